"""Finds the days that a question looks back on: "in March", "on 3 May 2026", "last week", "어제"."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_KOREAN_WEEKDAYS = "월화수목금토일"
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "a couple of": 2, "a few": 3}
_UNITS = {"일": "day", "주": "week", "달": "month", "개월": "month", "년": "year", "해": "year"}
_NAMED = {
    **dict.fromkeys(("today", "this morning", "오늘"), ("day", 0)),
    **dict.fromkeys(("yesterday", "last night", "어제", "어젯밤"), ("day", 1)),
    **dict.fromkeys(("day before yesterday", "그제", "그저께"), ("day", 2)),
    "올해": ("year", 0),
    "작년": ("year", 1),
}


@dataclass(frozen=True)
class Period:
    """Whole days, from `first` up to but not including `end`."""

    first: date
    end: date


def _span(day: date, unit: str) -> Period:
    """The calendar day, week, weekend, month or year that holds `day`."""
    monday = day - timedelta(day.weekday())
    first, length = {
        "day": (day, relativedelta(days=1)),
        "week": (monday, relativedelta(weeks=1)),
        "weekend": (monday + timedelta(5), relativedelta(days=2)),
        "month": (day.replace(day=1), relativedelta(months=1)),
        "year": (day.replace(month=1, day=1), relativedelta(years=1)),
    }[unit]
    return Period(first, first + length)


def _back(today: date, unit: str, count: int) -> Period:
    unit = _UNITS.get(unit, unit)
    step = {"day": relativedelta(days=1), "month": relativedelta(months=1), "year": relativedelta(years=1)}
    return _span(today - step.get(unit, relativedelta(weeks=1)) * count, unit)


def _calendar(found: dict[str, str], today: date) -> Iterator[Period]:
    """A date with some of its parts. With no year it is the latest that has begun."""
    name = found.get("month", "1")
    month = int(name) if name.isdigit() else _MONTHS.index(name[:3]) + 1
    day = int(found.get("day", 1))
    year = int(found.get("year", today.year - ((month, day) > (today.month, today.day))))
    with suppress(ValueError):  # 31 February names no day
        yield _span(date(year, month, day), next(unit for unit in ("day", "month", "year") if unit in found))


def _either_order(found: dict[str, str], today: date) -> Iterator[Period]:
    """3/5/2026 is March in some countries and May in others, and a search can afford both."""
    year = found["year"] if len(found["year"]) == 4 else "20" + found["year"]
    for day, month in ((found["one"], found["other"]), (found["other"], found["one"])):
        yield from _calendar({"year": year, "month": month, "day": day}, today)


def _named(found: dict[str, str], today: date) -> Iterator[Period]:
    yield _back(today, *_NAMED[found["name"]])


def _last_or_this(found: dict[str, str], today: date) -> Iterator[Period]:
    yield _back(today, found["unit"], 0 if "this" in found else 1)


def _ago(found: dict[str, str], today: date) -> Iterator[Period]:
    yield _back(today, found["unit"], _COUNTS.get(found["count"]) or int(found["count"]))


def _weekday(found: dict[str, str], today: date) -> Iterator[Period]:
    name = found["weekday"]
    weekday = _KOREAN_WEEKDAYS.index(name) if name in _KOREAN_WEEKDAYS else _WEEKDAYS.index(name[:3])
    yield _back(today, "day", (today.weekday() - weekday) % 7 or 7)


_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_LEAD = r"(?:\b(?:on|in|during|around|from|of) (?:the )?)?"
_Reader = Callable[[dict[str, str], date], Iterator[Period]]
_FORMS: tuple[tuple[str, _Reader], ...] = (
    (rf"\b{_YEAR}[-./](?P<month>\d\d?)[-./](?P<day>\d\d?)(?!\d)", _calendar),
    (r"\b(?P<one>\d\d?)[-./](?P<other>\d\d?)[-./](?P<year>(?:19|20)\d\d|(?<=/)\d\d)\b", _either_order),
    (rf"\b{_DAY} ?(?:of )?{_MONTH}(?:,? ?{_YEAR}\b)?", _calendar),
    (rf"\b{_MONTH} (?:the )?{_DAY}(?:,? ?{_YEAR}\b)?", _calendar),
    (rf"\b{_MONTH},? (?:of )?{_YEAR}\b", _calendar),
    (rf"\b(?:in|during|of|last|this|early|late|mid)[ -]{_MONTH}", _calendar),
    (rf"(?:{_YEAR}년 ?)?(?P<month>\d\d?)월(?: ?(?P<day>\d\d?)일)?", _calendar),
    (rf"\b{_YEAR}년", _calendar),
    (rf"\b(?:in|during|of) {_YEAR}\b", _calendar),
    (rf"\b(?P<name>{'|'.join(_NAMED)})(?![a-z])", _named),
    (r"\b(?:last|(?P<this>this)) (?P<unit>weekend|week|month|year)\b", _last_or_this),
    (r"(?:지난|저번|(?P<this>이번)) ?(?P<unit>[주달해])말?", _last_or_this),
    (rf"\b(?P<count>\d\d?|{'|'.join(_COUNTS)}) (?P<unit>day|week|month|year)s? ago\b", _ago),
    (r"\b(?P<count>\d\d?) ?(?P<unit>일|주|달|개월|년)일? ?전", _ago),
    (r"\b(?:on|last) (?P<weekday>mon|tues|wednes|thurs|fri|satur|sun)day\b", _weekday),
    (rf"(?:지난 ?)?(?P<weekday>[{_KOREAN_WEEKDAYS}])요일", _weekday),
)
_PATTERNS = tuple((re.compile(f"{_LEAD}(?:{form})(?:에는|에)?"), read) for form, read in _FORMS)
# Every form holds one of these, and most questions hold none.
_HINT = re.compile("|".join([r"\d", "day", "last", "this", "ago", "[가-힣]", *(rf"\b{month}" for month in _MONTHS)]))


def take_periods(question: str, today: date) -> tuple[list[Period], str]:
    """The periods that a lower-case, single-spaced question names, and the question without them."""
    periods: list[Period] = []
    for pattern, read in _PATTERNS if _HINT.search(question) else ():
        for match in pattern.finditer(question):
            periods += read({name: text for name, text in match.groupdict().items() if text}, today)
        question = pattern.sub("", question)
    return periods, question
