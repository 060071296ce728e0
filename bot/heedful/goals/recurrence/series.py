"""The occurrences of a rule in a time zone."""

import calendar
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property
from itertools import islice
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dateutil.rrule import MONTHLY, rrule, weekdays

from .rule import Rule, parse_rule
from .words import describe_rule

HORIZON_YEARS = 30
"""A series with nothing for this long has ended."""

_YEARS = range(1970, 9000)
_DAY = timedelta(days=1)
# rrule searches up to the year 9999 for a rule that never occurs. This interval confines it to one month.
_ONE_MONTH_ONLY = 12 * 10_000


@dataclass(frozen=True)
class Recurrence:
    """A repeating schedule: an RRULE body, its first wall-clock moment, and an IANA zone.

    Times of day follow the wall clock: one that a clock change skips fires just after the change, and one that it
    repeats fires once. "Every N minutes" and "every N hours" count elapsed time. The 31st means the last day of a
    shorter month.

    Raises ValueError for a rule that is malformed, repeats more than once a minute or never occurs.
    """

    rule: str
    start: datetime
    zone: str

    def __post_init__(self) -> None:
        if self.start.tzinfo is not None:
            raise ValueError("The start is a wall-clock time, without an offset; the zone is given apart.")
        if self.start.year not in _YEARS:
            raise ValueError(f"The start must be in the years {_YEARS[0]} to {_YEARS[-1]}.")
        if next(self._occurrences(self.start.date()), None) is None:
            raise ValueError("This rule never occurs on or after its start.")

    def after(self, moment: datetime) -> datetime | None:
        """The first occurrence strictly after `moment`, or None once the series has ended."""
        return next(iter(self.upcoming(moment, 1)), None)

    def upcoming(self, moment: datetime, count: int) -> list[datetime]:
        """Up to `count` occurrences strictly after `moment`, in the series' zone."""
        if moment.tzinfo is None:
            raise ValueError("The moment needs a time zone.")
        # COUNT is counted from the start. Otherwise look back a day: a clock change can push a time past midnight.
        first_day = self.start.date() if self._rule.count else moment.astimezone(self._zone).date() - _DAY
        series = islice(self._occurrences(first_day), self._rule.count)
        return [found.astimezone(self._zone) for found in islice((o for o in series if o > moment), count)]

    def describe(self, language: str = "en") -> str:
        """The schedule in words, in English ("en") or Korean ("ko"): "every weekday at 09:00"."""
        return describe_rule(self._rule, language)

    @cached_property
    def _zone(self) -> ZoneInfo:
        try:
            return ZoneInfo(self.zone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise ValueError(f"{self.zone!r} is not a time zone. Use a name such as Europe/Berlin.") from None

    @cached_property
    def _rule(self) -> Rule:
        return parse_rule(self.rule, self.start, self._zone)

    @cached_property
    def _origin(self) -> datetime:
        return self.start.replace(tzinfo=self._zone, microsecond=0).astimezone(UTC)

    def _occurrences(self, first_day: date) -> Iterator[datetime]:
        """In UTC, because moments in one zone compare by wall clock, which is wrong in a repeated hour."""
        latest = self._origin - timedelta.resolution
        for day in self._days(max(first_day, self.start.date())):
            for moment in self._moments_on(day):
                if self._rule.until and moment > self._rule.until:
                    return
                if moment > latest:
                    latest = moment
                    yield moment

    def _moments_on(self, day: date) -> list[datetime]:
        step = self._rule.step
        if self._rule.times or step is None:
            return sorted(self._instant(day, clock) for clock in self._rule.times)
        first, end = (-((self._origin - self._instant(edge, time())) // step) for edge in (day, day + _DAY))
        return [self._origin + step * index for index in range(first, end)]

    def _instant(self, day: date, clock: time) -> datetime:
        return datetime.combine(day, clock, self._zone).astimezone(UTC)

    def _days(self, first_day: date) -> Iterator[date]:
        empty_months = 0
        for index in range(first_day.year * 12 + first_day.month - 1, _YEARS.stop * 12):
            days = [d for d in self._days_in(index // 12, index % 12 + 1) if d >= first_day and self._in_turn(d)]
            yield from days
            empty_months = 0 if days else empty_months + 1
            if empty_months > HORIZON_YEARS * 12:
                return

    def _days_in(self, year: int, month: int) -> list[date]:
        rule = self._rule
        if rule.months and month not in rule.months:
            return []
        # "Friday the 31st" names a rare day, not the end of the month.
        last = 31 if rule.weekdays else calendar.monthrange(year, month)[1]
        days = rrule(
            MONTHLY,
            dtstart=datetime(year, month, 1),
            interval=_ONE_MONTH_ONLY,
            bymonthday=[min(day, last) for day in rule.month_days] or None,
            byweekday=rule.weekdays or weekdays,
            bysetpos=rule.positions or None,
        )
        return [day.date() for day in days]

    def _in_turn(self, day: date) -> bool:
        """Whether INTERVAL leaves this day's period in."""
        start = self.start.date()
        elapsed = {
            "DAILY": (day - start).days,
            "WEEKLY": ((day - start).days + (start.weekday() - self._rule.week_start) % 7) // 7,
            "MONTHLY": (day.year - start.year) * 12 + day.month - start.month,
            "YEARLY": day.year - start.year,
        }
        return elapsed.get(self._rule.frequency, 0) % self._rule.interval == 0
