"""Scripts that train the weights that the built-in plugins ship."""
