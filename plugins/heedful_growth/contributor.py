"""What one person has contributed to one workspace, so that repeating it counts for less. Pure."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from .ledger import Outcome
from .maths.xp import diminished, faded

REMEMBERED_OUTCOMES = 200
HEAD_START = 10
"""In an experiment a person may give this many outcomes more than everyone else together."""


@dataclass(frozen=True, slots=True)
class Streak:
    length: float
    at: datetime


@dataclass(frozen=True, slots=True)
class Contributor:
    streaks: Mapping[str, Streak] = field(default_factory=dict)
    seen: tuple[str, ...] = ()
    reports: Mapping[str, int] = field(default_factory=dict)
    """By run of an experiment."""

    def weigh(self, outcome: Outcome, now: datetime) -> tuple["Contributor", float]:
        """The record after this outcome, and how much the outcome counts, from 0 to 1."""
        subject = f"{outcome.kind}:{outcome.tool}" if outcome.tool else outcome.kind
        key, last = f"{subject}:{outcome.about}", self.streaks.get(subject)
        streak = faded(last.length, now - last.at) if last else 0
        if key in self.seen or not (weight := diminished(streak)):
            return self, 0
        streaks = {**self.streaks, subject: Streak(streak + 1, now)}
        return replace(self, streaks=streaks, seen=(*self.seen, key)[-REMEMBERED_OUTCOMES:]), weight

    def may_report(self, run: str, everyones: int) -> bool:
        own = self.reports.get(run, 0)
        return own < HEAD_START + (everyones - own)

    def after_report(self, run: str) -> "Contributor":
        return replace(self, reports={**self.reports, run: self.reports.get(run, 0) + 1})
