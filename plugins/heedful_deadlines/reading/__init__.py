"""Reads times, tasks and follow-through from chat, in English and Korean, with no model.

`prose` hides quotes and code, `mentions` finds the times, `clauses` finds the cues, and `tasks` and `updates` put them
together. What a language says is declared in `english` and `korean`; what a time means is worked out in `resolver`.
"""

from .reader import read, read_time
from .results import DEADLINE_HOUR, REMINDER_HOUR, Reading, Task, Update, When

__all__ = ["DEADLINE_HOUR", "REMINDER_HOUR", "Reading", "Task", "Update", "When", "read", "read_time"]
