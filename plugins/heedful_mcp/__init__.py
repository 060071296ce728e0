"""Turns the MCP servers listed in `config.toml` into tools."""
