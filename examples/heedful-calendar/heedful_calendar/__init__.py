"""Turns the events of an iCalendar feed into deadlines that Heedful follows up on."""
