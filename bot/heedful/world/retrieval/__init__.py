"""Hybrid search over the memories that one place can see."""
