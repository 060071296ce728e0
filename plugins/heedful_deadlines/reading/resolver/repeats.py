"""Turns an expression that repeats into a `Recurrence`."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta, tzinfo
from math import prod
from typing import Literal
from zoneinfo import ZoneInfo

from heedful import Recurrence

from ..parts import DAY, HOUR, LAST, MINUTE, MONTH, WEEK, YEAR, Duration, Parts
from ..results import When
from .hours import last_hour, named_hours
from .moments import resolve
from .setting import Setting

_Fields = dict[str, frozenset[object]]

_EDGE_DAYS = {"start": 1, "middle": 15, "end": LAST}
_FREQUENCIES = (
    ("YEARLY", "months", YEAR),
    ("MONTHLY", "months", MONTH),
    ("WEEKLY", "days", WEEK),
    ("DAILY", "days", DAY),
    ("HOURLY", "seconds", HOUR),
    ("MINUTELY", "seconds", MINUTE),
)
_DAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_PINS = ("BYDAY", "BYMONTHDAY", "BYMONTH")


class TooOftenError(ValueError):
    """The expression repeats more than once a minute."""


def resolve_series(listed: Sequence[Parts], start: Parts | None, until: Parts | None, setting: Setting) -> list[When]:
    """One series for a list such as "daily at 9 and 21" if one rule can say it, otherwise one for each item."""
    if any(parts.every and 0 < parts.every.seconds < MINUTE.seconds for parts in listed):
        raise TooOftenError
    listed = [_with_bounds(parts, start, until) for parts in listed]
    if listed[0].last_hour is not None:
        start, until = (bound if bound and bound.has_day else None for bound in (start, until))
    try:
        rules = [_fields(parts, setting) for parts in listed]
        found = [
            _series(fields, parts, start, until, setting) for fields, parts in zip(_merged(rules), listed, strict=False)
        ]
    except (OverflowError, ValueError):  # No such time, or it never occurs.
        return []
    return [when for when in found if when]


def _with_bounds(parts: Parts, start: Parts | None, until: Parts | None) -> Parts:
    """Takes in what was said with a bound but belongs to the series: "daily until Friday at 9"."""
    if parts.every and parts.every.seconds:
        if start and until and start.hour is not None and not until.has_day:
            return replace(parts.inheriting(start.clock_only()), last_hour=until.hour, last_meridiem=_half(until))
        return parts
    for bound in (start, until):
        parts = parts.inheriting(bound.clock_only()) if bound else parts
    return parts


def _half(parts: Parts) -> Literal["am", "pm"] | None:
    return parts.meridiem if parts.meridiem != "24h" else None


def _step(parts: Parts) -> Duration:
    if parts.every and not parts.every.workdays and not (parts.every == DAY and parts.weekdays):
        return parts.every
    return MONTH if parts.nth else WEEK


def _fields(parts: Parts, setting: Setting) -> _Fields:
    step = _step(parts)
    frequency, interval = next(
        (
            (name, int(getattr(step, unit) // getattr(size, unit)))
            for name, unit, size in _FREQUENCIES
            if getattr(step, unit) and getattr(step, unit) % getattr(size, unit) == 0
        ),
        ("", 0),
    )
    fields: dict[str, list[object]] = {
        "FREQ": [frequency],
        "INTERVAL": [interval],
        **_day_fields(parts, step, setting),
        **_hour_fields(parts, step, setting),
    }
    return {name: frozenset(values) for name, values in fields.items() if values}


def _day_fields(parts: Parts, step: Duration, setting: Setting) -> dict[str, list[object]]:
    days = {*(parts.weekdays or ()), *([parts.weekday] if parts.weekday is not None and parts.every else ())}
    if parts.on_workdays or (parts.every and parts.every.workdays) or (parts.nth and not days):
        days |= setting.working_days
    if parts.skip:
        days = (days or set(range(7))) - set(parts.skip)
    if not step.months:
        return {"BYDAY": [_DAY_CODES[day] for day in days]}
    month, day = parts.month, parts.day or _EDGE_DAYS.get(parts.edge or "")
    if (parts.pair or parts.holiday) and (once := resolve(parts, setting)):
        month, day = once.due.month, once.due.day
    nth = parts.nth or (1 if days and not day else None)
    return {
        "BYMONTH": [month] if month and step.months % YEAR.months == 0 else [],
        "BYMONTHDAY": [day] if day else [],
        "BYDAY": [f"{nth if nth and len(days) == 1 else ''}{_DAY_CODES[weekday]}" for weekday in days],
        "BYSETPOS": [nth] if nth and len(days) > 1 else [],
    }


def _hour_fields(parts: Parts, step: Duration, setting: Setting) -> dict[str, list[object]]:
    hours = named_hours(parts, setting)
    if not hours:
        raise ValueError("no such time of day")
    hour, minute = divmod(hours[0].seconds // 60, 60)
    if not step.seconds:
        return {"BYHOUR": [hour], "BYMINUTE": [minute]}
    last = last_hour(parts, hour)
    # The last hour is in only if its first minute is the only occurrence in it.
    return {
        "BYHOUR": [h % 24 for h in range(hour, last + 24 * (last < hour) + (step.seconds >= HOUR.seconds))]
        if last is not None
        else []
    }


def _merged(rules: list[_Fields]) -> list[_Fields]:
    union = {name: frozenset().union(*(rule.get(name, ()) for rule in rules)) for name in rules[0]}
    same_shape = (
        all(rule.keys() == union.keys() for rule in rules) and len(union["FREQ"]) == len(union["INTERVAL"]) == 1
    )

    def size(fields: _Fields) -> int:
        return prod(map(len, fields.values()))

    return [union] if same_shape and size(union) == sum(map(size, rules)) else rules


def _series(fields: _Fields, parts: Parts, start: Parts | None, until: Parts | None, setting: Setting) -> When | None:
    zone = parts.zone or setting.zone
    begin = _beginning(fields, parts, start, setting).astimezone(zone).replace(tzinfo=None, microsecond=0)
    if not _step(parts).seconds:
        # The interval counts from the first match: "every other Friday" starts with the coming one.
        probe = Recurrence(_rule({**fields, "INTERVAL": frozenset([1])}), begin.replace(second=0), _zone_name(zone))
        begin = probe.upcoming(setting.now, 1)[0].replace(tzinfo=None)
    end = _ending(parts, until, begin, setting)
    limits = {"UNTIL": end and f"{end.astimezone(zone):%Y%m%dT%H%M%S}", "COUNT": None if end else parts.count}
    rule = _rule(fields | {name: frozenset([value]) for name, value in limits.items() if value})
    series = Recurrence(rule, begin, _zone_name(zone))
    if (due := series.after(setting.now)) is None:
        return None
    is_elapsed = bool(_step(parts).seconds) and not (parts.has_clock or start or "BYDAY" in fields)
    return When(due.astimezone(setting.zone), None, series, zone_named=bool(parts.zone), relative=is_elapsed)


def _beginning(fields: _Fields, parts: Parts, start: Parts | None, setting: Setting) -> datetime:
    step = _step(parts)
    if start is None and not step.months and parts.filled & {"day", "pair", "day_offset", "week_offset", "shift"}:
        start = replace(parts, every=None)
    if step.seconds:
        first = resolve(start or parts.clock_only(), setting)
        if first and parts.last_hour is not None and not start:
            return first.due - timedelta(days=1)
        return first.due if first and (start or parts.hour is not None) else setting.moment_plus(setting.now, step)
    if start and (first := resolve(start, setting)):
        return setting.at(first.due.date(), timedelta(), parts.zone)
    is_pinned = any(name in fields for name in _PINS) or parts.has_clock or step == DAY
    day = setting.now.astimezone(parts.zone or setting.zone).date()
    return setting.at(day if is_pinned else setting.day_plus(day, step), timedelta(), parts.zone)


def _ending(parts: Parts, until: Parts | None, begin: datetime, setting: Setting) -> datetime | None:
    if until and (end := resolve(until, replace(setting, is_limit=True))):
        is_exact = until.is_exact or (until.has_clock and _step(parts).seconds)
        return end.due if is_exact else end.due.replace(hour=23, minute=59, second=59)
    if parts.lasting:
        first = begin.replace(tzinfo=parts.zone or setting.zone)
        return setting.moment_plus(first, parts.lasting) - timedelta(seconds=1)
    return None


def _rule(fields: _Fields) -> str:
    said = {name: values for name, values in fields.items() if (name, values) != ("INTERVAL", frozenset([1]))}
    return ";".join(f"{name}={','.join(sorted(map(str, values)))}" for name, values in said.items())


def _zone_name(zone: tzinfo) -> str:
    """A fixed offset of whole hours has an IANA name too, with the sign reversed."""
    offset = zone.utcoffset(None)
    return str(zone) if isinstance(zone, ZoneInfo) or offset is None else f"Etc/GMT{-offset / timedelta(hours=1):+g}"
