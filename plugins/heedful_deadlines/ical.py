"""Goals as an iCalendar file."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from heedful import Goal, Recurrence

SHORTEST_MONTH = 28
ZONE_HORIZON = timedelta(days=10 * 365)
"""How far ahead the file spells out its zones' clock changes."""


def export(goals: Iterable[Goal], now: datetime) -> bytes:
    from icalendar import Calendar, Event, vRecur  # Slow to import, and seldom needed.

    calendar = Calendar(prodid="-//Heedful//Goals//EN", version="2.0")
    starts = [now]
    for goal in goals:
        assert goal.due
        event, series = Event(), goal.recurrence
        starts.append(start := _first_occurrence(series) if series else goal.due.replace(microsecond=0))
        fields = {
            "uid": f"{goal.id}@heedful",
            "dtstamp": now.astimezone(UTC),
            "sequence": goal.edition,
            "summary": goal.description,
            "dtstart": start,
            "rrule": series and vRecur.from_ical(_standard_rule(series)),
        }
        for name, value in fields.items():
            if value is not None:
                event.add(name, value)
        calendar.add_component(event)
    calendar.add_missing_timezones(min(starts).date() - timedelta(days=1), (now + ZONE_HORIZON).date())
    return bytes(calendar.to_ical())


def _first_occurrence(series: Recurrence) -> datetime:
    """Calendars count the start as an occurrence, whether or not the rule gives it."""
    start = series.start.replace(tzinfo=ZoneInfo(series.zone))
    return series.after(start.astimezone(UTC) - timedelta(seconds=1)) or start


def _standard_rule(series: Recurrence) -> str:
    """Heedful puts the 31st on the last day of a shorter month, which calendars would skip. They want UNTIL in UTC."""
    parts = dict(part.split("=") for part in series.rule.upper().removeprefix("RRULE:").split(";") if part)
    day = parts.get("BYMONTHDAY", str(series.start.day))
    if parts["FREQ"] == "MONTHLY" and "BYDAY" not in parts and day.isdecimal() and int(day) > SHORTEST_MONTH:
        parts |= {"BYMONTHDAY": ",".join(map(str, range(SHORTEST_MONTH, int(day) + 1))), "BYSETPOS": "-1"}
    if local := re.fullmatch(r"(\d{8})(T\d{6})?", parts.get("UNTIL", "")):
        until = datetime.fromisoformat(local[1] + (local[2] or "T235959")).replace(tzinfo=ZoneInfo(series.zone))
        parts["UNTIL"] = f"{until.astimezone(UTC):%Y%m%dT%H%M%SZ}"
    return ";".join(f"{name}={value}" for name, value in parts.items())
