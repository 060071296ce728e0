"""The platform-neutral values that adapters, plugins and the core exchange."""
