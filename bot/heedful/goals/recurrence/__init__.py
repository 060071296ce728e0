"""Repeating schedules: `rule` checks an RRULE, `series` finds its occurrences and `words` describes it."""

from .series import Recurrence

__all__ = ["Recurrence"]
