"""Collects a channel's daily stand-up, and posts one digest."""
