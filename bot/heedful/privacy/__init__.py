"""A person's data: exporting it, and erasing it along with all that was drawn from it."""
