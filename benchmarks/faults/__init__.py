"""Breaks real `heedful run` processes on purpose, and checks from outside that nothing is lost."""
