"""The English words that times are made of, with their common misspellings."""
# ruff: noqa: E501

import re
from datetime import date

from dateutil.easter import easter
from dateutil.relativedelta import FR, MO, SU, TH, relativedelta

from .. import parts
from ..grammar import Term, words
from ..notation import zone_of_city, zones
from ..parts import DAY, HOUR, MINUTE, MONTH, QUARTER, WEEK, WEEKDAYS, WEEKEND, YEAR, Duration, Holiday, on
from . import numbers

_WEEKDAY = words(
    {
        "mon(day)?": 0,
        "tue(s(day)?)?|teusday|tusday": 1,
        "wed(nesday|nsday|ensday|s)?|wend?sday": 2,
        "thu(r(s(day)?)?)?|thrusday|thurday": 3,
        "fri(day)?|firday": 4,
        "sat(urday|erday)?": 5,
        "sun(day)?": 6,
    }
)
_MONTHS = (
    "jan(uary)?", "feb(r?uary)?", "mar(ch)?", "apr(il)?", "may", "june?",
    "july?", "aug(ust)?", "sep(t(ember)?)?", "oct(ober)?", "nov(ember)?", "dec(ember)?",
)  # fmt: skip
_DAY_GROUPS = {"week ?(day|night)s?": WEEKDAYS, "weekends?": WEEKEND}
_ANY_DAYS = rf"({'|'.join(_DAY_GROUPS)}|({_WEEKDAY.pattern})('?s)?)\b"
_THROUGH = " ?- ?| to | through | thru "
_AND = ",? (and|&) (on |every )?|, ?| ?[/&+] ?| "


def _weekday_list(text: str) -> tuple[int, ...]:
    days: list[int] = []
    for item in re.finditer(
        rf"(?P<through>{_THROUGH})?\b(?P<name>{'|'.join(_DAY_GROUPS)}|{_WEEKDAY.pattern})('?s)?\b", text
    ):
        if item["name"].startswith("week"):
            days += words(_DAY_GROUPS).value(item["name"])
            continue
        day = _WEEKDAY.value(item["name"])
        days += [(days[-1] + step) % 7 for step in range((day - days[-1]) % 7 + 1)] if item["through"] else [day]
    return tuple(sorted(set(days)))


def _from_first_of(month: int, shift: relativedelta) -> Holiday:
    return lambda year: date(year, month, 1) + shift


VOCABULARY: dict[str, Term | str] = {
    "number": numbers.NUMBER,
    "hour": numbers.HOUR_NUMBER,
    "spelled_hour": numbers.SPELLED_HOUR,
    "minute": numbers.SPOKEN_MINUTE,
    "ordinal": numbers.ORDINAL,
    "day": numbers.DAY_NUMBER,
    "year": numbers.YEAR_NUMBER,
    "nth": numbers.NTH,
    "unit": numbers.UNIT,
    "duration": numbers.DURATION,
    "negated": Term(numbers.DURATION.pattern, lambda text: numbers.DURATION.value(text) * -1),
    "doubled": Term(numbers.UNIT.pattern, lambda text: numbers.UNIT.value(text) * 2),
    "minutes": Term(numbers.NUMBER.pattern, lambda text: MINUTE * numbers.number(text)),
    "fraction": words(
        {"(a )?quarter": 15, "half": 30, "five|5": 5, "ten|10": 10, "twenty[ -]five|25": 25, "twenty|20": 20}
    ),
    "letter": words({"a": "am", "p": "pm"}),
    "half_day": words({"am": parts.MORNING, "pm": parts.AFTERNOON}),
    "weekday": _WEEKDAY,
    "weekdays": Term(f"{_ANY_DAYS}(({_THROUGH}|{_AND}){_ANY_DAYS}){{0,6}}", _weekday_list),
    "month": words({name: index for index, name in enumerate(_MONTHS, start=1)}),
    "day_offset": words(
        {
            "(the )?day after (tomm?orr?ow|tmrw?)|overmorrow": 2,
            "tomm?orr?ow?|tomm?arr?ow|tomorw|tmrw?|tmw|tmo?rr?ow?|2 ?morr?ow?|2mrw?": 1,
            "today|tday|2day|tdy": 0,
            "yesterday|yday": -1,
            "(the )?day before yesterday": -2,
        }
    ),
    "which": words(
        {
            "this( coming)?|(the )?(up)?coming": "this",
            "(the |this )?(next|nxt|following)": "next",
            "last|(this )?past": "last",
        }
    ),
    "step": words({"this|(the )?current": 0, "(the )?(next|nxt|following|(up)?coming)": 1, "last": -1}),
    "quarter": words({"q1": 3, "q2": 6, "q3": 9, "q4": 12}),
    "edge": words({"start|beginning|top|early": "start", "mid(dle)?": "middle", "end|late|later": "end"}),
    "span": words(
        {"weekend|wknd": "weekend", "week|wk": "week", "month": "month", "quarter": "quarter", "year": "year"}
    ),
    "period": words(
        {
            "dawn|daybreak|sunrise": parts.DAWN,
            "early morning|breakfast( ?time)?": parts.EARLY,
            "(late|mid)[ -]?morning": parts.LATE_MORNING,
            "morning|morn|mornin": parts.MORNING,
            "lunch( ?time)?": parts.LUNCH,
            "early afternoon": parts.AFTER_LUNCH,
            "(mid[ -]?|late )?afternoon|arvo": parts.AFTERNOON,
            "(early )?evening|eve|(dinner|supper)( ?time)?|dusk|sunset|sundown|twilight": parts.EVENING,
            "bed ?time|late (night|evening)": parts.BEDTIME,
            "night|nite": parts.NIGHT,
        }
    ),
    "adverb": words(
        {
            "hourly": HOUR,
            "daily|everyday": DAY,
            "weekly": WEEK,
            "bi-?weekly|fortnightly": WEEK * 2,
            "monthly": MONTH,
            "quarterly": QUARTER,
            "yearly|annually": YEAR,
        }
    ),
    "a_while": words({"bit|little bit|little while|while|moment": Duration(seconds=30 * 60)}),
    "holiday": words(
        {
            "(christmas|xmas) eve": on(12, 24),
            "(christmas|xmas)( day)?": on(12, 25),
            "boxing day": on(12, 26),
            "new year'?s? eve|nye": on(12, 31),
            "new year('?s)?( day)?": on(1, 1),
            "valentine'?s?( day)?": on(2, 14),
            r"(st\.?|saint) (patrick|paddy)('?s)?( day)?": on(3, 17),
            "april fool'?s?'?( day)?": on(4, 1),
            "earth day": on(4, 22),
            "cinco de mayo": on(5, 5),
            "juneteenth": on(6, 19),
            "independence day": on(7, 4),
            "halloween": on(10, 31),
            "veteran'?s day": on(11, 11),
            "good friday": lambda year: easter(year) + relativedelta(weekday=FR(-1)),
            "easter monday": lambda year: easter(year) + relativedelta(weekday=MO),
            "easter( sunday| day)?": easter,
            "(mlk|martin luther king) day": _from_first_of(1, relativedelta(weekday=MO(3))),
            "mother'?s day": _from_first_of(5, relativedelta(weekday=SU(2))),
            "memorial day": _from_first_of(5, relativedelta(day=31, weekday=MO(-1))),
            "father'?s day": _from_first_of(6, relativedelta(weekday=SU(3))),
            "labou?r day": _from_first_of(9, relativedelta(weekday=MO)),
            "thanksgiving( day)?": _from_first_of(11, relativedelta(weekday=TH(4))),
            "black friday": _from_first_of(11, relativedelta(days=1, weekday=FR(4))),
        }
    ),
    "region": zones(
        {
            "eastern|east coast|nyc?": "America/New_York",
            "central european?|german|french": "Europe/Berlin",
            "central": "America/Chicago",
            "mountain": "America/Denver",
            "pacific|west coast|california|sf|la": "America/Los_Angeles",
            "uk|british": "Europe/London",
            "indian?": "Asia/Kolkata",
            "china|beijing": "Asia/Shanghai",
            "korean?": "Asia/Seoul",
            "japan(ese)?": "Asia/Tokyo",
        }
    ),
    "city": Term("((new|los|sao|hong|buenos) )?[a-z]{3,15}", zone_of_city),
    "every": "every( single)?|each|evry",
    "roughly": "(about|around|like|exactly|roughly|approx(imately)?|maybe|just|under|another|less than|the next|next) |~",
    "at": "(at|by|around|about|before|after|until|till?|from) (about |around |like )?|(?<=@)|(?<=@ )",
    "me": "(remind ?me|ping me|wake me( up)?|rmd me|remind|reminder|snooze( it| this)?)[:,]? ",
    "alarm_for": "(alarms?|reminders?)( [a-z]+){0,3} for |(another|one) for ",
    # A bare number is an hour only if no counted thing follows it: "at 5 to call", but "at 5 open bugs".
    "uncounted": (
        r"(?= ?($|\n|[^-+=*\w\s%']|- )| (to (?!\d)|(about|abt|that|and|or|for|on|in|at|so|if|but|then|when|with|re|i|im|ill"
        r"|we|you|the|my|this|next|every|each|daily|sharp|please|pls|plz|ok|no|not|actually|instead|tops|latest|thanks|though"
        r"|remind|ping|can|could|until|till?|from|starting|to(day|night|nite|mm?orr?ow)|tmrw?|[a-z]+days?|[ecmp][sd]?t"
        r"|utc|gmt|cet|eastern|central|pacific)\b))"
    ),
    "not_plural": r"(?! ?%| (of|out|more|percent|other|different|new|point|place|(?!pls|this|[a-z]+ss\b)[a-z]+s)\b|[-'])",
    "not_a_clock": r"(?! ?[ap]\.? ?m\b| o'?clock)",
}
