"""A series in plain words, in the current language."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime, time, timedelta

from ..clock import zone_label
from ..language.dates import format_date, spell_day, spell_list, spell_moment
from ..language.packs import current_language
from ..language.translation import Translatable, tr, tr_plural
from .definition import Definition, Gap
from .rule import Rule

_MAX_LISTED_TIMES = 6
_MAX_LISTED_CHANGES = 5
_WORKWEEK, _WEEKEND, _WEEK = [0, 1, 2, 3, 4], [5, 6], [0, 1, 2, 3, 4, 5, 6]
_A_MONDAY = date(2024, 1, 1)
_DAY = timedelta(days=1)

_EVERY = {
    "MINUTELY": (Translatable("every minute"), Translatable("every {count} minutes")),
    "HOURLY": (Translatable("every hour"), Translatable("every {count} hours")),
    "DAILY": (Translatable("every day"), Translatable("every {count} days")),
    "WEEKLY": (Translatable("every week"), Translatable("every {count} weeks")),
    "MONTHLY": (Translatable("every month"), Translatable("every {count} months")),
    "YEARLY": (Translatable("every year"), Translatable("every {count} years")),
}
_EVERY_OTHER = {
    "DAILY": Translatable("every other day"),
    "WEEKLY": Translatable("every other week"),
    "MONTHLY": Translatable("every other month"),
    "YEARLY": Translatable("every other year"),
}
# By Unicode's categories of ordinal numbers.
_NTH = {
    "one": Translatable("{number}st", "position"),
    "two": Translatable("{number}nd", "position"),
    "few": Translatable("{number}rd", "position"),
    "other": Translatable("{number}th", "position"),
}
_DAY_OF_MONTH = {
    "one": Translatable("{number}st", "day of a month"),
    "two": Translatable("{number}nd", "day of a month"),
    "few": Translatable("{number}rd", "day of a month"),
    "other": Translatable("{number}th", "day of a month"),
}
_ORDER = Translatable("{every} {days} {months} {times}", "the parts of a schedule")
_FULL_DATE = Translatable("d MMM y", "date pattern")
_ANY_DAY = Translatable("day", "the last day of a month")


def describe_series(series: Definition, *, with_zone: bool) -> str:
    first = series.rules[0]
    parts = [
        spell_list([_rule(rule) for rule in series.rules]),
        f"({zone_label(series.zone)})" if with_zone and first.times else "",
        tr("(lunar calendar)") if series.lunar else "",
        tr("until {day}", day=format_date(first.until, _FULL_DATE())) if first.until else "",
        tr_plural("({count} time)", "({count} times)", first.count) if first.count else "",
    ]
    return ", ".join([" ".join(filter(None, parts)), *_qualifications(series)])


def _qualifications(series: Definition) -> Iterator[str]:
    if series.days_early:
        yield tr_plural("{count} day ahead", "{count} days ahead", series.days_early)
    if exceptions := list(_exceptions(series)):
        yield tr("except {exceptions}", exceptions=spell_list(exceptions))
    if series.extra_times:
        yield tr("and also {times}", times=spell_list(_first_few([spell_moment(t) for t in series.extra_times])))
    if series.nag_every:
        minutes = round(series.nag_every / timedelta(minutes=1))
        every = _every("MINUTELY", minutes) if minutes % 60 else _every("HOURLY", minutes // 60)
        yield tr("and then {every} until it is done", every=every)
    if series.until_done:
        yield tr("until it is done")


def _exceptions(series: Definition) -> Iterator[str]:
    days = sorted(series.skipped_weekdays)
    yield from [tr("weekends")] if days == _WEEKEND else [tr("weekdays")] if days == _WORKWEEK else map(_weekday, days)
    if series.skipped_hours:
        yield _range(*map(_clock, series.skipped_hours))
    if series.holidays:
        yield tr("public holidays ({country})", country=series.holidays)
    yield from _first_few([_gap(gap) for gap in series.gaps])


def _gap(gap: Gap) -> str:
    if gap.is_one_occurrence:
        return spell_moment(gap.start)
    last = gap.end - _DAY if gap.end.time() == time() else gap.end
    if gap.start.time() != time() and gap.end - gap.start < _DAY:
        return _range(spell_moment(gap.start), _clock(gap.end.time()))
    first_words, last_words = _edge(gap.start), _edge(last)
    return first_words if first_words == last_words else _range(first_words, last_words)


def _edge(moment: datetime) -> str:
    return spell_day(moment) if moment.time() == time() else spell_moment(moment)


def _first_few(items: list[str]) -> list[str]:
    left = len(items) - _MAX_LISTED_CHANGES
    return [*items[:_MAX_LISTED_CHANGES], tr("{count} more", count=left)] if left > 0 else items


def _rule(rule: Rule) -> str:
    every, days = _every(rule.frequency, rule.interval), _days(rule)
    if rule.frequency in ("DAILY", "WEEKLY") and rule.interval == 1 and rule.weekdays and not rule.month_days:
        every, days = tr("every day") if _plain_days(rule) == _WEEK else tr("every {days}", days=days), ""
    elif days:
        is_workweek = _plain_days(rule) == _WORKWEEK and not (rule.positions or rule.month_days)
        days = tr("on {days}", days=tr("weekdays") if is_workweek else days)
    months = spell_list([format_date(_A_MONDAY.replace(month=month), "MMM") for month in rule.months])
    if months:
        months = tr("of {months}", months=months) if rule.month_days else tr("in {months}", months=months)
    return " ".join(_ORDER(every=every, days=days, months=months, times=_times(rule)).split())


def _every(frequency: str, interval: int) -> str:
    if interval == 2 and frequency in _EVERY_OTHER:
        return _EVERY_OTHER[frequency]()
    return _EVERY[frequency][interval > 1](count=interval)


def _days(rule: Rule) -> str:
    names = spell_list([_nth([d.n], _weekday(d.weekday)) if d.n else _weekday(d.weekday) for d in rule.weekdays])
    plain = _plain_days(rule)
    names = tr("weekday") if plain == _WORKWEEK else _ANY_DAY() if plain == _WEEK else names
    dates = spell_list([_day_of_month(day) for day in sorted(rule.month_days, key=lambda day: day < 0)])
    if rule.positions:
        chosen = _nth(rule.positions, names or _ANY_DAY())
        return tr("{days} among the {dates}", days=chosen, dates=dates) if dates else chosen
    return " ".join(filter(None, [names, dates and tr("the {dates}", dates=dates)]))


def _plain_days(rule: Rule) -> list[int]:
    return [day.weekday for day in rule.weekdays if not day.n]


def _weekday(number: int) -> str:
    return format_date(_A_MONDAY + _DAY * number, "EEEE")


def _nth(positions: Iterable[int], day: str) -> str:
    return tr("the {position} {day}", position=spell_list([_position(each) for each in positions]), day=day)


def _position(number: int) -> str:
    if number < 0:
        return tr("last") if number == -1 else tr("{position} to last", position=_position(-number))
    return _ordinal(_NTH, number)


def _day_of_month(day: int) -> str:
    if day < 0:
        return tr("last day") if day == -1 else tr("{position} day", position=_position(day))
    return _ordinal(_DAY_OF_MONTH, day)


def _ordinal(forms: Mapping[str, Translatable], number: int) -> str:
    from babel import Locale

    return forms.get(Locale.parse(current_language()).ordinal_form(number), forms["other"])(number=number)


def _times(rule: Rule) -> str:
    if len(rule.times) > _MAX_LISTED_TIMES:
        return _range(_clock(rule.times[0]), _clock(rule.times[-1]))
    return tr("at {times}", times=spell_list([_clock(each) for each in rule.times])) if rule.times else ""


def _range(first: str, last: str) -> str:
    return tr("from {first} to {last}", first=first, last=last)


def _clock(moment: time) -> str:
    return moment.isoformat("minutes")
