"""What `heedful plugins` does: scaffolding, installing and listing plugins."""
