"""Hybrid search over the memories of one place, in memory and with no knowledge of the database."""
