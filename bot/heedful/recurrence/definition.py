"""What a series is stored as."""

from dataclasses import KW_ONLY, dataclass
from datetime import datetime, time, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from .rule import Rule, check_lunar, parse_rule

ONE_OCCURRENCE = timedelta(seconds=1)
"""The length of a gap that skips a single occurrence."""


@dataclass(frozen=True, order=True, slots=True)
class Gap:
    """Wall-clock time in which a series is silent: from `start` up to, but not including, `end`."""

    start: datetime
    end: datetime

    @property
    def is_one_occurrence(self) -> bool:
        return self.end - self.start == ONE_OCCURRENCE


@dataclass(frozen=True)
class Definition:
    """The fields of a `Recurrence`, which is all that putting one into words needs."""

    rule: str
    start: datetime
    zone: str
    _: KW_ONLY
    extra_rules: tuple[str, ...] = ()
    """More rules of the same series, such as another hour on Fridays. The COUNT or UNTIL of `rule` ends them all."""
    skipped_weekdays: tuple[int, ...] = ()
    """Monday is 0."""
    skipped_hours: tuple[time, time] | None = None
    """From the first time of day up to the second, which may be on the next day."""
    holidays: str | None = None
    """The code of the country whose public holidays are skipped."""
    gaps: tuple[Gap, ...] = ()
    """Pauses and skipped occurrences."""
    extra_times: tuple[datetime, ...] = ()
    """Single wall-clock moments that it also fires at, whatever its exceptions: occurrences that were moved."""
    lunar: bool = False
    """BYMONTH and BYMONTHDAY are in the Korean lunar calendar."""
    days_early: int = 0
    """Each occurrence comes this many days before the day that the rule gives."""
    until_done: bool = False
    """It nags about one task, so Done ends the whole series."""
    nag_every: timedelta | None = None
    """Each occurrence is repeated this often until it is marked done."""

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        """`rule` and the extra rules, parsed."""
        rules = tuple(parse_rule(text, self.start, self._zone) for text in (self.rule, *self.extra_rules))
        if any(rule.count or rule.until for rule in rules[1:]):
            raise ValueError("Only the first rule of a series takes COUNT or UNTIL.")
        for rule in rules if self.lunar else ():
            check_lunar(rule)
        return rules

    @cached_property
    def _zone(self) -> ZoneInfo:
        try:
            return ZoneInfo(self.zone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise ValueError(f"{self.zone!r} is not a time zone. Use a name such as Europe/Berlin.") from None
