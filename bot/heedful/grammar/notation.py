"""Times written the same way in every language: digits, timestamps and zones."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo

from ..clock import zone_names
from .parts import END_OF_DAY, Parts
from .rules import (
    CLOCK_MARK,
    CUE_MARK,
    QUOTE_MARK,
    REPEAT_MARK,
    TIME_MARKS,
    TODAY_MARK,
    USED_MARK,
    Phrase,
    Term,
    group,
    words,
)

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
    keys = [key for key in zone_names().values() if "/" in key and not key.startswith(("Etc", "US", "Canada"))]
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
    "short_year": Term(r"\d\d", lambda text: 2000 + int(text)),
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
    "minutes_and_seconds": r"(:| : ){minute:sixty}(:{second:sixty}(\.\d{1,9})?)?",
    # For cues.
    "time": f"[{TIME_MARKS}]++",
    "clock": f"[{CLOCK_MARK}{REPEAT_MARK}]++",
    "repeat": f"{REPEAT_MARK}++",
    "today": f"{TODAY_MARK}++",
    "used": f"{USED_MARK}++",
    "cue": f"{CUE_MARK}++",
    "quote": f"{QUOTE_MARK}++",
    "untimed": f"[^{TIME_MARKS}]",
    "timeless": f"[^{TIME_MARKS}]*",
    "handle": r"[@#](?u:[-\w.]{1,40}+)|<[@#!][^>\s]{1,60}>",
    "subject": Term(r"[^,;:!?]{1,120}?", str),
}

_TIMESTAMPS = group(
    r"<[t!]|\d{4}|\d[-/]\d\d?[-/]",
    Phrase("<t:1804867200:f>", "<t:{instant:epoch}(:[a-z])?>"),  # Discord
    Phrase("<!date^1804867200^{date}|mar 12>", r"<!date\^{instant:epoch}\^[^>]{0,200}>"),  # Slack
    Phrase("2027-03-12", "{iso_date}"),
    Phrase(
        "2027-03-12t10:00+01:00",
        "{iso_date}[t ]{hour:two_digits}{minutes_and_seconds}{zone:iso_offset}?(?! ?[ap]m)",
        Parts(meridiem="24h"),
    ),
    Phrase("12.3.2027", "{pair}[-/.]{year:full_year}"),
    Phrase("3-12-27", r"(?=\d\d?-\d\d?-){pair}-{year:any_year}(?!-)"),
    Phrase("2027 03 12", "{year:full_year} {month:two_digits} {day:two_digits}"),
    Phrase("15 03 2027", r"(?=1[3-9]|[23]){day:two_digits} {month:two_digits} {year:full_year}"),
    Phrase("3/12/27", "{pair:slashed_pair}/{year:any_year}"),
)

_CLOCKS = group(
    r"\d( ?: ?\d|[. ]?[ap])",
    Phrase("07:30", "{hour:padded_hour}{minutes_and_seconds}", Parts(meridiem="24h")),
    Phrase("7:30", "{hour:digits}{minutes_and_seconds}"),
    Phrase("7.30pm", "{hour:digits}({minutes_and_seconds}|[. ]?{minute:sixty})?[. ]?{meridiem}(ish)?"),
)

_ABBREVIATED = group(
    r"\b(eo[db]|cob|utc|gmt|{_:zone_abbreviation}\b)|[a-z]/[a-z]",
    Phrase("eod", "eod|cob|eob", Parts(period=END_OF_DAY)),
    Phrase("utc+9", "(utc|gmt) ?{zone:utc_offset}"),
    Phrase("kst", "{zone:zone_abbreviation}( time)?"),
    Phrase("europe/berlin", "{zone:iana_name}"),
)

PHRASES = (_TIMESTAMPS, _CLOCKS, _ABBREVIATED)


def signed(example: str) -> tuple[Phrase, Phrase]:
    """A bare shift, such as +2h, in the durations of the language that `example` is in."""
    return (
        Phrase(f"+[{example}]", "{offset:duration}", after=r"(?<=^\+)"),
        Phrase(f"-[{example}]", "{offset:negated}", after="(?<=^-)"),
    )
