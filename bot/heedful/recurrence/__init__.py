"""Repeating schedules.

`rule` checks an RRULE, `expansion` finds its moments, `definition` holds a series with its exceptions, `series` steps
through it and edits it, and `words` describes it.
"""

from .calendars import holiday_country, lunar_to_solar
from .definition import Gap
from .series import Recurrence

__all__ = ["Gap", "Recurrence", "holiday_country", "lunar_to_solar"]
