"""The database. Functions that take a `Connection` run inside `Database.read` or `Database.write`."""
