"""A series: the occurrences of its rules in a time zone, less its exceptions."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby, islice, pairwise, takewhile
from typing import Self

from dateutil import rrule

from ..language.packs import current_language, use_language
from .calendars import public_holidays
from .definition import ONE_OCCURRENCE, Definition, Gap
from .expansion import DAY, HORIZON_YEARS, YEARS, Expansion
from .rule import at_times, parts_of, with_parts
from .words import describe_series

MAX_EXTRA_RULES = 20
MAX_CHANGES = 200
"""The most gaps, and the most extra times, in one series."""
MAX_DAYS_EARLY = 366
SHORTEST_NAG = timedelta(minutes=1)

_HORIZON = DAY * 366 * HORIZON_YEARS
_SAMPLED_OCCURRENCES = 100


@dataclass(frozen=True)
class Recurrence(Definition):
    """A repeating schedule: an RRULE body, its first wall-clock moment, an IANA zone, and any exceptions.

    Times of day follow the wall clock: one that a clock change skips fires just after the change, and one that it
    repeats fires once. "Every N minutes" and "every N hours" count elapsed time. The 31st means the last day of a
    shorter month. COUNT counts what the skipped days, hours and holidays leave; a gap does not lengthen it.

    Raises ValueError for a rule that is malformed, repeats more than once a minute or never occurs.
    """

    def __post_init__(self) -> None:
        edges = (edge for gap in self.gaps for edge in (gap.start, gap.end))
        if any(moment.tzinfo for moment in (self.start, *self.extra_times, *edges)):
            raise ValueError("The start, gaps and extra times are wall-clock times; the zone is given apart.")
        if self.start.year not in YEARS:
            raise ValueError(f"The start must be in the years {YEARS[0]} to {YEARS[-1]}.")
        if len(self.extra_rules) > MAX_EXTRA_RULES or max(len(self.gaps), len(self.extra_times)) > MAX_CHANGES:
            raise ValueError(f"A series takes at most {MAX_EXTRA_RULES} extra rules and {MAX_CHANGES} exceptions.")
        if not 0 <= self.days_early <= MAX_DAYS_EARLY:
            raise ValueError(f"A series can come from 0 to {MAX_DAYS_EARLY} days early.")
        if self.nag_every is not None and self.nag_every < SHORTEST_NAG:
            raise ValueError("A reminder can repeat at most once a minute.")
        if next(self._regular(self.start.date()), None) is None:
            raise ValueError("This rule never occurs on or after its start.")

    def after(self, moment: datetime) -> datetime | None:
        """The first occurrence strictly after `moment`, or None once the series has ended."""
        return next(self.occurrences(moment), None)

    def upcoming(self, moment: datetime, count: int) -> list[datetime]:
        """Up to `count` occurrences strictly after `moment`, in the series' zone."""
        return list(islice(self.occurrences(moment), count))

    def occurrences(self, after: datetime) -> Iterator[datetime]:
        """Every occurrence strictly after a moment, in the series' zone. There may be no end to them."""
        if after.tzinfo is None:
            raise ValueError("The moment needs a time zone.")
        if count := self.rules[0].count:
            regular: Iterator[datetime] = islice(self._regular(self.start.date()), count)
        else:  # Look back a day: a clock change can push a time past midnight.
            regular = self._regular(self.wall_clock(after).date() - DAY, self.gaps)
        kept = (moment for moment in regular if moment > after and not self._is_in_a_gap(moment))
        extra = sorted(moment for wall in self.extra_times if (moment := self._instant(wall)) > after)
        return (moment.astimezone(self._zone) for moment in _merged([kept, extra]))

    def shortest_interval(self, after: datetime) -> timedelta | None:
        """The least time between two of its coming messages, or None if only one is left."""
        coming = [moment.astimezone(UTC) for moment in self.upcoming(after, _SAMPLED_OCCURRENCES)]
        intervals = [later - earlier for earlier, later in pairwise(coming)]
        return min(filter(None, [*intervals, self.nag_every]), default=None)

    def describe(self, language: str | None = None, *, reader_zone: str | None = None) -> str:
        """The schedule in words, by default in the current language: "every weekday at 09:00".

        It names its zone if that is not the reader's.
        """
        with use_language(language or current_language()):
            return describe_series(self, with_zone=reader_zone not in (None, self.zone))

    def wall_clock(self, moment: datetime) -> datetime:
        """What the series' clock shows at a moment."""
        return moment.astimezone(self._zone).replace(tzinfo=None)

    def pausing(self, start: datetime, end: datetime) -> Self:
        """The series without its occurrences from `start` up to, but not including, `end`."""
        gap = Gap(self.wall_clock(start), self.wall_clock(end))
        extra = tuple(wall for wall in self.extra_times if not gap.start <= wall < gap.end)
        return replace(self, gaps=tuple(sorted({*self.gaps, gap})), extra_times=extra)

    def skipping(self, occurrence: datetime) -> Self:
        """The series without one occurrence."""
        return self.pausing(occurrence, occurrence + ONE_OCCURRENCE)

    def moving(self, occurrence: datetime, to: datetime) -> Self:
        """The series with one occurrence at another time."""
        rest = self.skipping(occurrence)
        return replace(rest, extra_times=tuple(sorted({*rest.extra_times, self.wall_clock(to)})))

    def ending(self, last: datetime | None) -> Self:
        """The series with nothing after `last`, or with no end."""
        until = self.wall_clock(last) if last else None
        rule = with_parts(self.rule, COUNT=None, UNTIL=f"{until:%Y%m%dT%H%M%S}" if until else None)
        return replace(self, rule=rule, extra_times=tuple(t for t in self.extra_times if not until or t <= until))

    def at(self, clock: time, *, instead_of: time | None = None, weekdays: Sequence[int] = ()) -> Self:
        """The series at another time of day: on all its days or only on `weekdays`, or in place of one of its times.

        Raises ValueError if that cannot be said, as for a series that counts in hours.
        """
        if any(rule.step for rule in self.rules) or (self.comes_several_times_a_day and instead_of is None):
            raise ValueError("This series comes several times a day.")
        texts = []
        for text, rule in zip((self.rule, *self.extra_rules), self.rules, strict=True):
            for old in rule.times:
                new = old if self.comes_several_times_a_day and old != instead_of else clock
                texts += at_times(with_parts(text, COUNT=None, UNTIL=None), rule, old, new, weekdays)
        ends = {name: value for name, value in parts_of(self.rule).items() if name in ("COUNT", "UNTIL")}
        first, *extra = dict.fromkeys(texts)
        # An occurrence that was skipped at the old hour stays skipped at the new one.
        is_daily = not self.comes_several_times_a_day
        gaps = tuple(_whole_day(gap.start) if gap.is_one_occurrence and is_daily else gap for gap in self.gaps)
        start = datetime.combine(self.start.date(), min(clock, self.start.time()))
        return replace(self, rule=with_parts(first, **ends), extra_rules=tuple(extra), start=start, gaps=gaps)

    @property
    def comes_several_times_a_day(self) -> bool:
        days = [day for rule in self.rules for day in rule.weekdays or rrule.weekdays]
        return any(rule.step or len(rule.times) > 1 for rule in self.rules) or len(days) > len(set(days))

    def restarting(self, first: datetime) -> Self:
        """A series that comes once a period, on the day and at the time of `first` instead. Else raises ValueError."""
        if not self.is_once_a_period:
            raise ValueError("This series comes on several days or hours.")
        days = dict.fromkeys(("BYDAY", "BYMONTHDAY", "BYMONTH", "BYSETPOS", "BYHOUR", "BYMINUTE", "BYSECOND"))
        count = self.rules[0].count
        rule = with_parts(
            self.rule, **days, COUNT=str(len(self.upcoming(first - ONE_OCCURRENCE, count)) or 1) if count else None
        )
        return replace(self, rule=rule, start=self.wall_clock(first), extra_times=())

    @property
    def is_once_a_period(self) -> bool:
        """Whether it comes on just one day of its week, month or year, and once that day."""
        rule = self.rules[0]
        one_day = len(rule.weekdays) + len(rule.month_days) == 1 and len(rule.months) == (rule.frequency == "YEARLY")
        is_plain = not (self.extra_rules or self.lunar or self.days_early)
        return is_plain and one_day and len(rule.times) == 1 and rule.frequency in ("WEEKLY", "MONTHLY", "YEARLY")

    def without_changes_before(self, moment: datetime) -> Self:
        """The series without the gaps and extra times that are over, so that they do not pile up."""
        wall = self.wall_clock(moment)
        gaps, extra = (gap for gap in self.gaps if gap.end > wall), (t for t in self.extra_times if t > wall)
        return replace(self, gaps=tuple(gaps), extra_times=tuple(extra))

    def _instant(self, wall: datetime) -> datetime:
        return wall.replace(tzinfo=self._zone).astimezone(UTC)

    def _regular(self, first_day: date, gaps: Iterable[Gap] = ()) -> Iterator[datetime]:
        """In UTC, what the rules give outside the skipped days and hours. Days wholly in `gaps` are passed over."""
        first_day, until = max(first_day, self.start.date()), self.rules[0].until
        expansions = (Expansion(rule, self.start, self._zone, self.lunar) for rule in self.rules)
        moments = _merged([self._moments_of(expansion, first_day, gaps) for expansion in expansions])
        return takewhile(lambda moment: until is None or moment <= until, moments)

    def _moments_of(self, expansion: Expansion, first_day: date, gaps: Iterable[Gap]) -> Iterator[datetime]:
        if expansion.rule.times and all(map(self._skips_hour, expansion.rule.times)):
            return
        early, latest, last_found = DAY * self.days_early, expansion.origin - timedelta.resolution, first_day
        for day in (named - early for named in expansion.days(first_day + early)):
            if day - last_found > _HORIZON:
                return
            if self._skips_day(day) or any(gap.start.date() < day < gap.end.date() - DAY for gap in gaps):
                continue
            for moment in expansion.moments_on(day):
                if moment > latest and not (self.skipped_hours and self._skips_hour(self.wall_clock(moment).time())):
                    latest, last_found = moment, day
                    yield moment

    def _skips_day(self, day: date) -> bool:
        is_holiday = self.holidays is not None and day in public_holidays(self.holidays, day.year)
        return is_holiday or day.weekday() in self.skipped_weekdays

    def _skips_hour(self, clock: time) -> bool:
        start, end = self.skipped_hours or (clock, clock)
        return start <= clock < end if start <= end else not end <= clock < start

    def _is_in_a_gap(self, moment: datetime) -> bool:
        return any(gap.start <= self.wall_clock(moment) < gap.end for gap in self.gaps)


def _merged(ordered: list[Iterable[datetime]]) -> Iterator[datetime]:
    return (moment for moment, _ in groupby(heapq.merge(*ordered)))


def _whole_day(moment: datetime) -> Gap:
    midnight = datetime.combine(moment.date(), time())
    return Gap(midnight, midnight + DAY)
