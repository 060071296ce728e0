"""A rule in plain English or Korean."""

from collections.abc import Iterable
from datetime import time

from .rule import FREQUENCIES, Rule

_MAX_LISTED_TIMES = 6
_WORKWEEK, _WEEKEND = [0, 1, 2, 3, 4], [5, 6]

_EN_UNITS = dict(zip(FREQUENCIES, ("minute", "hour", "day", "week", "month", "year"), strict=True))
_EN_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_EN_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_KO_UNITS = dict(zip(FREQUENCIES, ("분", "시간", "일", "주", "개월", "년"), strict=True))
_KO_EVERY = dict(zip(FREQUENCIES, ("1분마다", "매시간", "매일", "매주", "매월", "매년"), strict=True))
_KO_DAYS = "월화수목금토일"


def describe_rule(rule: Rule, language: str) -> str:
    return " ".join(filter(None, _korean(rule) if language == "ko" else _english(rule)))


def _english(rule: Rule) -> list[str]:
    unit, days = _EN_UNITS[rule.frequency], _english_days(rule)
    every = {1: f"every {unit}", 2: f"every other {unit}"}.get(rule.interval, f"every {rule.interval} {unit}s")
    if rule.frequency in ("DAILY", "WEEKLY") and rule.interval == 1 and rule.weekdays and not rule.month_days:
        every, days = f"every {days}", ""
    return [
        every,
        days and f"on {days}{'s' * (days == 'weekday')}",
        f"{'of' if rule.month_days else 'in'} {_and(_EN_MONTHS[m - 1] for m in rule.months)}" if rule.months else "",
        _times(rule, listed="at {}", ranged="from {} to {}", joiner=" and "),
        f"until {rule.until.day} {_EN_MONTHS[rule.until.month - 1]} {rule.until.year}" if rule.until else "",
        f"({rule.count} time{'s' * (rule.count > 1)})" if rule.count else "",
    ]


def _english_days(rule: Rule) -> str:
    plain = [day.weekday for day in rule.weekdays if not day.n]
    names = _and(f"the {_ordinal(d.n)} {_EN_DAYS[d.weekday]}" if d.n else _EN_DAYS[d.weekday] for d in rule.weekdays)
    names = "weekday" if plain == _WORKWEEK else "day" if len(plain) == len(_EN_DAYS) else names
    dates = _and(_ordinal(day) + " day" * (day < 0) for day in sorted(rule.month_days, key=lambda day: day < 0))
    if rule.positions:
        return f"the {_and(map(_ordinal, rule.positions))} {names or 'day'}" + (dates and f" among the {dates}")
    return " ".join(filter(None, [names, dates and f"the {dates}"]))


def _ordinal(number: int) -> str:
    if number < 0:
        return "last" if number == -1 else f"{_ordinal(-number)} to last"
    return f"{number}{'th' if 10 < number < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _and(items: Iterable[str], joiner: str = " and ") -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)}{joiner}{last}" if others else last


def _korean(rule: Rule) -> list[str]:
    every = _KO_EVERY[rule.frequency] if rule.interval == 1 else f"{rule.interval}{_KO_UNITS[rule.frequency]}마다"
    plain = [day.weekday for day in rule.weekdays if not day.n]
    names = ", ".join(f"{_korean_ordinal(d.n) + ' ' if d.n else ''}{_KO_DAYS[d.weekday]}요일" for d in rule.weekdays)
    return [
        every,
        ", ".join(f"{month}월" for month in rule.months),
        ", ".join(f"{d}일" if d > 0 else "말일" if d == -1 else f"{_korean_ordinal(d)} 날" for d in rule.month_days),
        ", ".join(map(_korean_ordinal, rule.positions)),
        "평일" if plain == _WORKWEEK else "주말" if plain == _WEEKEND else names,
        _times(rule, listed="{}", ranged="{}~{}", joiner=", "),
        f"({rule.until.year}년 {rule.until.month}월 {rule.until.day}일까지)" if rule.until else "",
        f"(총 {rule.count}회)" if rule.count else "",
    ]


def _korean_ordinal(number: int) -> str:
    if number < 0:
        return "마지막" if number == -1 else f"끝에서 {-number}번째"
    return "첫 번째" if number == 1 else f"{number}번째"


def _times(rule: Rule, *, listed: str, ranged: str, joiner: str) -> str:
    if len(rule.times) > _MAX_LISTED_TIMES:
        return ranged.format(_clock(rule.times[0]), _clock(rule.times[-1]))
    return listed.format(_and(map(_clock, rule.times), joiner)) if rule.times else ""


def _clock(moment: time) -> str:
    return moment.isoformat("minutes")
