"""Fetches a feed, and reads what is coming up in it."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

import aiohttp
import recurring_ical_events
from icalendar import Calendar

MOST_BYTES = 5_000_000
MOST_ENTRIES = 50
FETCH_SECONDS = 20
END_OF_DAY = time(17)


class FeedError(Exception):
    """Its message never holds the address, which is often a secret."""


@dataclass(frozen=True)
class Entry:
    key: str
    """Stays the same when the event is moved or renamed."""
    title: str
    due: datetime


async def fetch(url: str) -> bytes:
    body = bytearray()
    timeout = aiohttp.ClientTimeout(FETCH_SECONDS)
    try:
        async with aiohttp.request("GET", url, allow_redirects=False, timeout=timeout) as response:
            if response.status != 200:
                raise FeedError(f"its server answered with status {response.status}")
            async for chunk in response.content.iter_any():
                body += chunk
                if len(body) > MOST_BYTES:
                    raise FeedError(f"it is larger than {MOST_BYTES:,} bytes")
    except (aiohttp.ClientError, TimeoutError):
        raise FeedError("its server could not be reached") from None
    return bytes(body)


def upcoming(body: bytes, now: datetime, days: int) -> list[Entry]:
    """Soonest first. Dates, and times without a zone, are read in the zone of `now`."""
    try:
        calendar = Calendar.from_ical(body)
        series = {part.get("UID") for part in calendar.walk() if part.keys() & {"RRULE", "RDATE", "RECURRENCE-ID"}}
        query = recurring_ical_events.of(calendar, components=["VEVENT", "VTODO"], skip_bad_series=True)
        found = query.between(now, now + timedelta(days=days))
    except ValueError:
        raise FeedError("it is not a valid iCalendar file") from None
    entries = []
    for event in found:
        when, uid = event.get("DUE") or event.get("DTSTART"), event.get("UID", event.get("SUMMARY"))
        if when and str(event.get("STATUS")).upper() not in ("CANCELLED", "COMPLETED"):
            key = f"{uid}/{event['RECURRENCE-ID'].dt.isoformat()}" if uid in series else str(uid)
            entries.append(Entry(key, str(event.get("SUMMARY") or "Untitled event"), _moment(when.dt, now)))
    coming = (entry for entry in entries if now < entry.due <= now + timedelta(days=days))
    return sorted(coming, key=lambda entry: entry.due)[:MOST_ENTRIES]


def _moment(when: date, now: datetime) -> datetime:
    moment = when if isinstance(when, datetime) else datetime.combine(when, END_OF_DAY)
    return moment if moment.tzinfo else moment.replace(tzinfo=now.tzinfo)
