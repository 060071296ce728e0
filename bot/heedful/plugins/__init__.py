"""Finding plugins, what they declare, and calling them safely."""
