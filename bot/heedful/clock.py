"""Time is injected, so that replays and tests can run a week in a moment."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Protocol
from zoneinfo import available_timezones

from .errors import did_you_mean


class Clock(Protocol):
    def now(self) -> datetime:
        """The current moment, in UTC."""


class SystemClock:
    def now(self) -> datetime:
        return datetime.now(UTC)


@dataclass
class VirtualClock:
    """A clock that moves only when `moment` is set."""

    moment: datetime

    def now(self) -> datetime:
        return self.moment.astimezone(UTC)


@cache
def zone_names() -> dict[str, str]:
    """Every IANA zone, by its name in lower case."""
    return {name.casefold(): name for name in sorted(available_timezones())}


def zone_name(typed: str) -> str:
    """The IANA spelling of a zone's name, whatever its case."""
    folded = "_".join(typed.casefold().split())
    if folded not in zone_names():
        raise ValueError(f"{typed!r} is not a time zone such as Europe/Berlin.{did_you_mean(folded, zone_names())}")
    return zone_names()[folded]
