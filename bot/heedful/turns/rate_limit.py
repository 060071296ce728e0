"""A token bucket for each person."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from cachetools import LRUCache

from ..chat.people import Person

BURST = timedelta(minutes=2)
"""Somebody who has been silent may send this much of their allowance at once."""
CHARACTERS_A_MESSAGE = 2000
"""A longer text counts as several messages, since it takes as long to read."""
REMEMBERED_PEOPLE = 10_000
_NONE = timedelta(0)


@dataclass(frozen=True, slots=True)
class Verdict:
    allowed: bool
    first_refusal: bool = False
    charged: timedelta = _NONE


@dataclass(slots=True)
class _Bucket:
    """It holds lengths of time and not moments, so that a clock set back, or an old event, locks nobody out."""

    at: datetime
    owed: timedelta = _NONE
    warned_for: timedelta = _NONE

    def drain(self, now: datetime) -> None:
        passed, self.at = max(now - self.at, _NONE), now
        self.owed, self.warned_for = max(self.owed - passed, _NONE), self.warned_for - passed


class RateLimit:
    def __init__(self, per_minute: int) -> None:
        self._cost = timedelta(minutes=1) / per_minute
        self._buckets: LRUCache[Person, _Bucket] = LRUCache(REMEMBERED_PEOPLE)

    def check(self, person: Person, now: datetime, characters: int = 0) -> Verdict:
        bucket = self._buckets.setdefault(person, _Bucket(now))
        bucket.drain(now)
        if bucket.owed + self._cost <= BURST:
            charged = self._cost * (1 + characters // CHARACTERS_A_MESSAGE)
            bucket.owed += charged
            return Verdict(allowed=True, charged=charged)
        if bucket.warned_for > _NONE:
            return Verdict(allowed=False)
        bucket.warned_for = BURST
        return Verdict(allowed=False, first_refusal=True)

    def refund(self, person: Person, verdict: Verdict) -> None:
        """For an event that was not recorded after all: a redelivery, or one that will come again."""
        if bucket := self._buckets.get(person):
            bucket.owed -= verdict.charged
            if verdict.first_refusal:
                bucket.warned_for = _NONE
