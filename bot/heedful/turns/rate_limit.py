"""A token bucket for each person."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from ..chat.people import Person

BURST = timedelta(minutes=2)
"""Somebody who has been silent may send this much of their allowance at once."""
TIDY_ABOVE = 10_000


@dataclass(frozen=True, slots=True)
class Verdict:
    allowed: bool
    first_refusal: bool = False


class RateLimit:
    def __init__(self, per_minute: int) -> None:
        self._cost = timedelta(minutes=1) / per_minute
        self._paid_until: dict[Person, datetime] = {}
        self._warned_until: dict[Person, datetime] = {}

    def check(self, person: Person, now: datetime) -> Verdict:
        paid_until = max(self._paid_until.get(person, now), now) + self._cost
        if paid_until - now <= BURST:
            self._paid_until[person] = paid_until
            self._tidy(now)
            return Verdict(allowed=True)
        if now < self._warned_until.get(person, now):
            return Verdict(allowed=False)
        self._warned_until[person] = now + BURST
        return Verdict(allowed=False, first_refusal=True)

    def _tidy(self, now: datetime) -> None:
        if len(self._paid_until) % TIDY_ABOVE == 0:
            self._paid_until = {person: until for person, until in self._paid_until.items() if until > now}
            self._warned_until = {person: until for person, until in self._warned_until.items() if until > now}
