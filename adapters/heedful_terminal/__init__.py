"""Heedful in a terminal: the live chat, and transcripts replayed on a virtual clock."""
