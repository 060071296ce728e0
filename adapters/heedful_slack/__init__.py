"""Heedful in Slack, over Socket Mode or signed HTTP events."""
