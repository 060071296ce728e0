"""Spreads steps over the hours in which a person works. Pure functions."""

from collections.abc import Collection, Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import accumulate
from zoneinfo import ZoneInfo

from heedful import Profile

WORK_STARTS, WORK_ENDS = time(9), time(18)
DAY = timedelta(days=1)
ROOM_FOR_A_STEP = timedelta(minutes=30)
ROUND_TO = (timedelta(hours=1), timedelta(minutes=15), timedelta(minutes=5), timedelta(minutes=1))
ROUNDING_SHARE = 1 / 3
"""Rounding takes at most this share of the shortest step."""
EVERY_DAY = range(7)

Span = tuple[datetime, datetime]


def on(day: date, wall: time, profile: Profile) -> datetime:
    return datetime.combine(day, wall, ZoneInfo(profile.zone)).astimezone(UTC)


def due_dates(weights: Sequence[float], start: datetime, end: datetime, profile: Profile) -> list[datetime]:
    """One for each weight, in order, the last at `end`. Each step gets its share of the hours in between."""
    start, end = start.astimezone(UTC), end.astimezone(UTC)
    spans = _best_hours(start, end, profile, ROOM_FOR_A_STEP * len(weights))
    per_weight = _total(spans) / sum(weights)
    unit = next((unit for unit in ROUND_TO if unit <= per_weight * min(weights) * ROUNDING_SHARE), timedelta.resolution)
    return [*(_after(per_weight * done, spans, unit, profile) for done in accumulate(weights[:-1])), end]


def _best_hours(start: datetime, end: datetime, profile: Profile, needed: timedelta) -> list[Span]:
    """Working hours if there are enough of them, then waking hours, and then any."""
    for hours in ((WORK_STARTS, WORK_ENDS, profile.working_days), (profile.quiet_until, profile.quiet_from, EVERY_DAY)):
        if _total(spans := _spans(start, end, profile, *hours)) >= needed:
            return spans
    return [(start, end)]


def _spans(
    start: datetime, end: datetime, profile: Profile, opens: time, closes: time, weekdays: Collection[int]
) -> list[Span]:
    eve = profile.local(start).date() - DAY
    days = (eve + DAY * ahead for ahead in range((profile.local(end).date() - eve).days + 1))
    spans = (
        (max(start, on(day, opens, profile)), min(end, on(day + DAY * (closes <= opens), closes, profile)))
        for day in days
        if day.weekday() in weekdays
    )
    return [(first, last) for first, last in spans if first < last]


def _total(spans: Sequence[Span]) -> timedelta:
    return sum((last - first for first, last in spans), timedelta(0))


def _after(worked: timedelta, spans: Sequence[Span], unit: timedelta, profile: Profile) -> datetime:
    """When this much of the spans has passed, rounded down. Nothing falls due the moment that a morning starts."""
    evening_before = None
    for first, last in spans:
        if worked <= last - first:
            local = profile.local(first + worked)
            rounded = first + worked - (local - local.replace(hour=0, minute=0, second=0, microsecond=0)) % unit
            return rounded if rounded > first else evening_before or first + worked
        worked, evening_before = worked - (last - first), last
    return spans[-1][1]
