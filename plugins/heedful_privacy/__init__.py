"""Lets people see, export and erase what is kept about them, and opt out."""
