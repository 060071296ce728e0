"""Works out from a statement's own words when it starts and stops being true."""

import re
from collections.abc import Sequence
from datetime import datetime

from dateutil.relativedelta import relativedelta

from .statements import Stance, Statement

Span = tuple[datetime, datetime]

_DAY, _WEEK, _MONTH, _YEAR = (relativedelta(**{unit: 1}) for unit in ("days", "weeks", "months", "years"))  # type: ignore[arg-type]
_UNITS = {"day": _DAY, "week": _WEEK, "month": _MONTH, "year": _YEAR}
_UNITS |= {"일": _DAY, "주": _WEEK, "달": _MONTH, "개월": _MONTH, "년": _YEAR}
_NUMBERS = {
    "a": 1,
    "one": 1,
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "ten": 10,
    "한": 1,
    "두": 2,
    "세": 3,
}
_WEEKDAYS = ("mon", "tues", "wednes", "thurs", "fri", "satur", "sun", *"월화수목금토일")

_AMOUNT = rf"(?P<count>\d{{1,2}}|{'|'.join(_NUMBERS)}) ?(?P<unit>{'|'.join(_UNITS)})s?"
_LENGTH = re.compile(rf"(?:\bfor (?:the next |another )?|(?=.{{,8}}(?:동안|간\b)))\b{_AMOUNT}")
_YEARS_AGO = re.compile(rf"\b(?=\S+ ?(?:year|년)){_AMOUNT} ?(?:ago|전)")
_IN_YEAR = re.compile(r"\bin ((?:19|20)\d\d)\b|\b((?:19|20)\d\d)년에")
_UNTIL = re.compile(r"\b(?:until|till?|through|thru)\b|까지")
_FROM = re.compile(r"\b(?:from|starting)\b|부터")
_PERIOD = re.compile(
    rf"""(?P<today>\bto(?:day|night)\b|오늘) | (?P<tomorrow>\btomorrow\b|내일)
       | (?:(?P<next>\bnext|다음)\ ?(?:주\ ?)?)? (?P<weekday>{"|".join(_WEEKDAYS)})(?:day\b|요일)
       | (?P<which>\b(?:this|next|all|the)|이번|다음)\ ?(?P<unit>weekend|week|month|주말|주|달)""",
    re.VERBOSE,
)
_DATE = re.compile(r"\d")


def validity(
    statement: Statement, said_at: datetime, times: Sequence[datetime] = ()
) -> tuple[datetime, datetime | None] | None:
    """When it became true, and when it expires. `said_at` is on the speaker's clock, and `times` are the future
    moments that perception found in the message, which cover the dates that are not read here.

    None if it is about a time to come that cannot be told.
    """
    words, lifetime = statement.when.casefold(), statement.relation.lifetime
    if statement.stance is not Stance.HOLDS:
        return said_at, None
    until = _UNTIL.search(words)
    if not (lifetime or until):
        return _since(words, said_at), None

    spans = [_span(found, said_at) for found in _PERIOD.finditer(words)]
    if _DATE.search(words) or (words.strip(" .!") and not spans):
        spans = [_day_of(moment.astimezone(said_at.tzinfo)) for moment in sorted(times)] or spans
    if statement.is_ahead and not spans:
        return None
    starts_later = spans and (not until or (_FROM.search(words) and len(spans) > 1))
    start = max(spans[0][0], said_at) if starts_later else said_at
    if length := _LENGTH.search(words):
        return start, start + _amount(length)
    if spans:
        end = spans[-1][1]
        return start, end if end > start else end + _WEEK  # "From Friday to Monday", said on a Monday.
    return start, start + lifetime if lifetime else None


def _since(words: str, said_at: datetime) -> datetime:
    """News of a move long ago must not supersede where somebody lives now."""
    if ago := _YEARS_AGO.search(words):
        return said_at - _amount(ago)
    if (found := _IN_YEAR.search(words)) and (year := int(found[1] or found[2])) < said_at.year:
        return _midnight(said_at).replace(year=year, month=1, day=1)
    return said_at


def _span(period: re.Match[str], said_at: datetime) -> Span:
    today = _midnight(said_at)
    monday = today - _DAY * today.weekday()
    if period["today"] or period["tomorrow"]:
        return _day_of(today + _DAY * bool(period["tomorrow"]))
    if period["weekday"]:
        day = monday + _DAY * (_WEEKDAYS.index(period["weekday"]) % 7)
        return _day_of(day + _WEEK * bool(period["next"] or day < today))
    ahead = period["which"] in ("next", "다음")
    if period["unit"] in ("month", "달"):
        first = today.replace(day=1) + _MONTH * ahead
        return first, first + _MONTH
    monday += _WEEK * ahead
    return monday + _DAY * (5 if period["unit"] in ("weekend", "주말") else 0), monday + _WEEK


def _amount(found: re.Match[str]) -> relativedelta:
    return _UNITS[found["unit"]] * (_NUMBERS.get(found["count"]) or int(found["count"]))


def _day_of(moment: datetime) -> Span:
    return _midnight(moment), _midnight(moment) + _DAY


def _midnight(moment: datetime) -> datetime:
    return moment.replace(hour=0, minute=0, second=0, microsecond=0)
