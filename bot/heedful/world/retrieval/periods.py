"""The days that a question looks back on: "in March", "on 3 May 2026", "last week"."""

import re
from collections.abc import Collection, Iterator
from datetime import datetime, time, timedelta

from ...reading import Prose, TimeSpan, find_times

Period = tuple[datetime, datetime]
"""Whole days, from one midnight up to another."""

_MONTHS = 12
_WORD = re.compile(r"\w+")


def take_periods(question: str, now: datetime, names: Collection[str] = ()) -> tuple[list[Period], str]:
    """The periods that a question names, and the question without them. Among `names`, April is a person."""
    found = find_times(question, now, prefer="past")
    spans = [span for span in found if _is_a_period(span) and set(names).isdisjoint(_WORD.findall(span.words))]
    rest = Prose.of(question).original if spans else question
    for start, end in sorted({span.position for span in spans}, reverse=True):
        rest = rest[:start] + rest[end:]
    return [period for span in spans for period in _periods(span, now)], rest


def _is_a_period(span: TimeSpan) -> bool:
    """A holiday is left as a topic, since people name it when they talk about it."""
    parts = span.parts
    looks_back = span.direction != "future" and not span.repeats and not parts.holiday
    return looks_back and (
        parts.has_day or bool(parts.offset and parts.offset.days) or bool(parts.lasting and parts.lasting.is_negative)
    )


def _periods(span: TimeSpan, now: datetime) -> Iterator[Period]:
    start, end = (datetime.combine(day, time(), now.tzinfo) for day in (span.start.date(), span.last_day))
    # "The week before 3 May" is all of that week, and the day itself, since people tell of things afterwards.
    before = -span.parts.offset.days if span.parts.offset and span.parts.has_day else 0
    yield start, end + timedelta(days=max(before, 0) + 1)
    # 3/5/2026 is March in some countries and May in others, and a search can afford both.
    if span.parts.pair and start.month != start.day <= _MONTHS:
        swapped = start.replace(month=start.day, day=start.month)
        yield swapped, swapped + timedelta(days=1)
