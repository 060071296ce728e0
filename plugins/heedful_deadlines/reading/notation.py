"""Times written the same way in every language: digits, timestamps and zones."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from .grammar import CLOCK_MARK, DAY_MARK, Phrase, Term, words
from .parts import END_OF_DAY, Parts

# People write EST all year round, so an abbreviation stands for its region's clock and not for a fixed offset.
_ABBREVIATIONS = {
    "utc|gmt|zulu": "UTC",
    "e[sd]?t": "America/New_York",
    "c[sd]?t": "America/Chicago",
    "m[sd]?t": "America/Denver",
    "p[sd]?t": "America/Los_Angeles",
    "ak[sd]t": "America/Anchorage",
    "hst": "Pacific/Honolulu",
    "brt": "America/Sao_Paulo",
    "bst": "Europe/London",
    "ces?t": "Europe/Berlin",
    "ees?t": "Europe/Athens",
    "msk": "Europe/Moscow",
    "sast": "Africa/Johannesburg",
    "ist": "Asia/Kolkata",
    "sgt": "Asia/Singapore",
    "hkt": "Asia/Hong_Kong",
    "pht": "Asia/Manila",
    "kst": "Asia/Seoul",
    "jst": "Asia/Tokyo",
    "awst": "Australia/Perth",
    "ac[sd]t": "Australia/Adelaide",
    "ae[sd]?t": "Australia/Sydney",
    "nz[sd]?t": "Pacific/Auckland",
    "aoe": "Etc/GMT+12",
}
_MAX_OFFSET = timedelta(hours=14)


def zones(names: dict[str, str]) -> Term:
    """A term from a table of spellings and IANA names."""
    table = words(names)
    return Term(table.pattern, lambda text: ZoneInfo(table.value(text)))


def zone_of_city(name: str) -> tzinfo | None:
    """The zone for an IANA name, or for its city alone, in lower case."""
    key = _zone_keys().get(name.replace(" ", "_"))
    return ZoneInfo(key) if key else None


@cache
def _zone_keys() -> dict[str, str]:
    keys = [key for key in sorted(available_timezones()) if "/" in key and not key.startswith(("Etc", "US", "Canada"))]
    return {name: key for key in keys for name in (key.lower(), key.lower().rpartition("/")[2])}


def _utc_offset(text: str) -> tzinfo | None:
    if text == "z":
        return UTC
    digits = text[1:].replace(":", "")
    hours, minutes = (digits, "0") if len(digits) <= 2 else (digits[:-2], digits[-2:])
    offset = timedelta(hours=int(hours), minutes=int(minutes))
    return timezone(offset if text[0] == "+" else -offset) if offset <= _MAX_OFFSET else None


def _pair(text: str) -> tuple[int, int] | None:
    first, second = map(int, re.findall(r"\d+", text))
    return (first, second) if 1 <= min(first, second) <= 12 and max(first, second) <= 31 else None


VOCABULARY: dict[str, Term | str] = {
    "digits": Term(r"\d\d?", int),
    "two_digits": Term(r"\d\d", int),
    "sixty": Term(r"[0-5]\d", int),
    "padded_hour": Term(r"0\d", int),
    "full_year": Term(r"(19|20|21)\d\d", int),
    "any_year": Term(r"(19|20|21)?\d\d", lambda text: int(text) if len(text) == 4 else 2000 + int(text)),
    "pair": Term(r"\d\d? ?[-/.] ?\d\d?", _pair),
    "slashed_pair": Term(r"\d\d?/\d\d?", _pair),
    "meridiem": words({r"a ?\.? ?m( ?\.)?": "am", r"p ?\.? ?m( ?\.)?": "pm"}),
    "epoch": Term(r"\d{1,11}", lambda text: datetime.fromtimestamp(int(text), UTC)),
    "utc_offset": Term(r"z|[+-]\d\d?(:?[0-5]\d)?", _utc_offset),
    "iso_offset": Term(r"z|[+-]\d\d:?[0-5]\d", _utc_offset),
    "zone_abbreviation": zones(_ABBREVIATIONS),
    "iana_name": Term(
        r"(africa|america|asia|atlantic|australia|europe|indian|pacific)(/[a-z_-]{2,20}){1,2}", zone_of_city
    ),
    "iso_date": "{year:full_year}[-/.] ?{month:digits}[-/.] ?{day:digits}",
    "minutes_and_seconds": r":{minute:sixty}(:{second:sixty}(\.\d{1,9})?)?",
    # For cues.
    "time": f"[{DAY_MARK}{CLOCK_MARK}]++",
    "clock": f"{CLOCK_MARK}++",
    "timeless": f"[^{DAY_MARK}{CLOCK_MARK}]*",
    "handle": r"[@#][-\w.가-힣]{1,40}+|<[@#!][^>\s]{1,60}>",
    "subject": Term(r"[^,;:!?]{1,120}?", str),
}

PHRASES = (
    Phrase(r"(?<=<)t:{instant:epoch}(:[a-z])?>"),  # Discord
    Phrase(r"(?<=<!)date\^{instant:epoch}\^[^>]{0,200}>"),  # Slack
    Phrase("{iso_date}"),
    Phrase("{iso_date}t{hour:two_digits}{minutes_and_seconds}{zone:iso_offset}?", Parts(meridiem="24h")),
    Phrase("{iso_date} {hour:two_digits}{minutes_and_seconds}{zone:iso_offset}?(?! ?[ap]m)", Parts(meridiem="24h")),
    Phrase("{pair}[-/.]{year:full_year}"),
    Phrase("{pair:slashed_pair}/{year:any_year}"),
    Phrase("{hour:padded_hour}{minutes_and_seconds}", Parts(meridiem="24h")),
    Phrase("{hour:digits}{minutes_and_seconds}(?<!1:1)"),
    Phrase(r"{hour:digits}({minutes_and_seconds}|[. ]?{minute:sixty})?[. ]?{meridiem}(ish)?"),
    Phrase("eod|cob|eob", Parts(period=END_OF_DAY)),
    Phrase("(utc|gmt) ?{zone:utc_offset}"),
    Phrase("{zone:zone_abbreviation}( time)?"),
    Phrase("{zone:iana_name}"),
)
