"""The `heedful` shell command. Modules here import the rest only when run, so that `--help` is instant."""
