"""The English words that times are made of, with their common misspellings."""

import re
from datetime import date

from dateutil.easter import easter
from dateutil.relativedelta import FR, MO, SU, TH, relativedelta

from heedful.grammar import Term, any_of, notation, parts, words
from heedful.grammar.parts import DAY, HOUR, MINUTE, MONTH, QUARTER, WEEK, WEEKDAYS, WEEKEND, YEAR, Holiday, on

from . import numbers

_DAY = "d{1,2}(a{1,2}y{1,2}|ya|y)"
_WEEKDAY = words(
    {
        f"mon|m[ou]{{1,2}}n{{1,2}}{_DAY}|mno{_DAY}|modnay": 0,
        f"tues?|t(ue|eu|u|use|uee)s{{0,2}}{_DAY}": 1,
        f"weds?|we(dn|nd|d|n)[dens]{{0,4}}{_DAY}": 2,
        f"thu(rs?)?|t(hur|hru|hu|ur|hir|her|hr)s{{0,2}}{_DAY}": 3,
        f"fri|f(ri|ir|rii|ry|r){_DAY}": 4,
        f"sat|sa[tr]{{1,2}}[uea]?[rt]?u?{_DAY}": 5,
        f"sun|s(un{{1,2}}|nu){_DAY}": 6,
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


_WORDS: dict[str, Term | str] = {
    "number": numbers.NUMBER,
    "hour": numbers.HOUR_NUMBER,
    "spelled_hour": numbers.SPELLED_HOUR,
    "minute": numbers.SPOKEN_MINUTE,
    "ordinal": numbers.ORDINAL,
    "day": numbers.DAY_NUMBER,
    "year": numbers.YEAR_NUMBER,
    "nth": numbers.NTH,
    "nths": Term(
        rf"({numbers.NTH.pattern})((,| and|, and| &) (the )?({numbers.NTH.pattern})){{1,3}}",
        lambda text: tuple(numbers.NTH.value(word) for word in re.findall(numbers.NTH.pattern, text)),
    ),
    "day_of_month": Term(r"[12]\d|3[01]|[1-9]", int),
    "unit": numbers.UNIT,
    "duration": numbers.DURATION,
    "negated": Term(numbers.DURATION.pattern, lambda text: numbers.DURATION.value(text) * -1),
    "unit_back": Term(numbers.UNIT.pattern, lambda text: numbers.UNIT.value(text) * -1),
    "weeks_after_first": Term(numbers.NUMBER.pattern, lambda text: WEEK * (numbers.number(text) - 1)),
    "tripled": Term(numbers.UNIT.pattern, lambda text: numbers.UNIT.value(text) * 3),
    "weeks": Term(numbers.NUMBER.pattern, lambda text: WEEK * numbers.number(text)),
    "doubled": Term(numbers.UNIT.pattern, lambda text: numbers.UNIT.value(text) * 2),
    "minutes": Term(numbers.NUMBER.pattern, lambda text: MINUTE * numbers.number(text)),
    "fraction": words(
        {
            "(a )?quarter": 15,
            "fifteen|15": 15,
            "half": 30,
            "five|5": 5,
            "ten|10": 10,
            "twenty[ -]five|25": 25,
            "twenty|20": 20,
        }
    ),
    "letter": words({"a": "am", "p": "pm"}),
    "half_day": words({r"a\.?m": parts.MORNING, r"p\.?m": parts.AFTERNOON}),
    "weekday": _WEEKDAY,
    "weekdays": Term(f"{_ANY_DAYS}(({_THROUGH}|{_AND}){_ANY_DAYS}){{0,6}}", _weekday_list),
    "month": words({name: index for index, name in enumerate(_MONTHS, start=1)}),
    "day_offset": words(
        {
            "(the )?day after (tomm?orr?ow|tmrw?|next)|overmorrow": 2,
            "tomm?[oa]rr?ow?|tomorw|tomrr?ow|tmrw?|tmw|tmo?rr?ow?|2 ?morr?ow?|2mrw?": 1,
            "tom{1,3}o{1,2}r{1,3}o{0,2}w{1,2}|tomorrwo|tomo[sz]|tomm?oz?|2moro": 1,
            "today|tday|2day|tdy|todya": 0,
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
            "half[ -]yearly|semi-?annually": MONTH * 6,
            "yearly|annually": YEAR,
        }
    ),
    "routine": words(
        {
            "before (work|school)": parts.EARLY,
            "after lunch": parts.AFTER_LUNCH,
            "after (work|school|class)": parts.EVENING,
            "after (dinner|supper)": parts.NIGHT,
            "before (bed|i go to (bed|sleep))": parts.BEDTIME,
        }
    ),
    "how_often": words({"twice|(two|2) times|2x": 2, "thrice|(three|3) times|3x": 3, "(four|4) times|4x": 4}),
    "span_letter": words({"w": "week", "m": "month", "q": "quarter", "y": "year"}),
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
            "groundhog day": on(2, 2),
            "earth day": on(4, 22),
            "may day|(international )?workers'? day": on(5, 1),
            "cinco de mayo": on(5, 5),
            "juneteenth": on(6, 19),
            "halloween": on(10, 31),
            "all saints'? day": on(11, 1),
            "veteran'?s day": on(11, 11),
            "good friday": lambda year: easter(year) + relativedelta(weekday=FR(-1)),
            "easter monday": lambda year: easter(year) + relativedelta(weekday=MO),
            "easter( sunday| day)?": easter,
            "(mlk|martin luther king) day": _from_first_of(1, relativedelta(weekday=MO(3))),
            "president'?s'? day": _from_first_of(2, relativedelta(weekday=MO(3))),
            "columbus day": _from_first_of(10, relativedelta(weekday=MO(2))),
            "cyber monday": _from_first_of(11, relativedelta(days=4, weekday=MO(4))),
            "black friday": _from_first_of(11, relativedelta(days=1, weekday=FR(4))),
        }
    ),
    # Other countries keep these on other days.
    "us_holiday": words(
        {
            "independence day": on(7, 4),
            "mother'?s day": _from_first_of(5, relativedelta(weekday=SU(2))),
            "memorial day": _from_first_of(5, relativedelta(day=31, weekday=MO(-1))),
            "father'?s day": _from_first_of(6, relativedelta(weekday=SU(3))),
            "labou?r day": _from_first_of(9, relativedelta(weekday=MO)),
            "thanksgiving( day)?": _from_first_of(11, relativedelta(weekday=TH(4))),
        }
    ),
    "region": notation.zones(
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
    "city": Term("((new|los|sao|hong|buenos) )?[a-z]{3,15}", notation.zone_of_city),
}

_FRAGMENTS: dict[str, Term | str] = {
    "every": "every( single)?|each( and every)?|evry|ev",
    "except": (
        "(except|excluding|apart from|other than|besides|(but )?not|but never|(but |and )?skip(ping)?|minus|without"
        "|(?<=day )but) ((on|for|at|in|during|over|from|between) ){0,2}"
    ),
    # After a verb and its object, "tom" is not the person to call.
    "task_is_complete": (
        "{remind} me to [a-z]+( up| out| off)? (the|my|an?|some) "
        "(?!friend|brother|son|uncle|cousin|colleague|boss|neighbou?r|dad|buddy|mate|husband|partner|cat|dog)"
        "[a-z]+ "
    ),
    "on_a_holiday": r"( (of |in )?{year})?(?! (party|gift|present|card|tree|light|egg|costume|shop))",
    "for_some_days": r"for (the next )?((?=\w+ (days|weeks?)\b){lasting:duration}|(?<=next )(?=week){lasting:unit})",
    "each_month": "(month|months|monthly|quarter|quarterly),? (on )?",
    "of_each_month": "( (of|in) (the|{every}|a) month)?",
    "rest_of": "(for )?(the (rest|remainder) of|all( of)?)( the| this)?",
    "days_off": "(the )?((public|bank|federal|national|statutory|official) )?holidays",
    "through": " ?- ?| (to|until|till?|through|thru) ",
    "nagging": "(nag|remind|bug|ping|pester|nudg|pok|ask|tell|annoy)(g?ing) (me|us)",
    "it_is_done": (
        "(until|untill|'?till?) ((i|we)('ve| have)? (actually |finally )?"
        "((do|did|done|finish(ed)?|complete(d)?|confirm|take|pay|send|submit)( (it|so|that|them|this))?"
        "|(say|tell you|mark it|confirm|press|click|hit|reply|respond|answer|acknowledge)"
        "( (you )?(to )?(stop|so|(as |it'?s |i'?m )?(done|complete)))?|get it done|(tick|check) it off|stop (it|you))"
        "|(it'?s|it is|i'?m|i am|it gets) (marked )?(done|finished|completed?|paid|sent|submitted)|done|completed?)"
        r"(?= ?($|[^\w\s']|\n)| (to|about|and|please|pls|starting|from|every|at|but|except)\b)"
    ),
    "tonight": "tonight|tonite|2nite|2night|tn",
    "day_word": r"({_:weekday}|{_:day_offset}|{_:period}|{tonight})\b",
    "part_of_a_day": "(in( the)?|this|at|tomorrow|(on )?{_:weekday}) (early |late )?(morning|afternoon|evening|night)",
    "working_day": "(business |work(ing)? ?|week)day",
    "timer": "(timer|alarm|reminder|countdown|snooze)s?",
    "stop": r"(\.(?= ?\d| at))?",
    "of_year": "(,? |, ?|/|-| of | in ){year}|,? '{year:short_year}",
    "in_a_month": (
        r" of the month"
        r"|(?= ((of|in) )?(this|next|{every}( other)?) (month|quarter|year)| (of|in) {_:month}\b)"
    ),
    "roughly": "(about|around|like|exactly|roughly|approx(imately)?|maybe|just|under|another|less than|(the )?next) |~",
    "onwards": r" on(wards?\b|\W*$|,| please\b)",
    "or_so": "('?s?'? time| or so| from now(?!{onwards}))?",
    "beforehand": "before(hand)?|prior( to)?|ahead( of( time)?)?|in advance( of)?|earlier|early|sooner",
    "bare_clock": r"{hour}([ -]{minute}( minutes)?|\.{minute:sixty})?",
    "range_start": "{hour}(:{minute:sixty})? ?{meridiem}?",
    "range_end": r"{last_hour:hour}(:{last_minute:sixty})?( ?{last_meridiem:meridiem})?",
    # What makes the number after it an hour.
    "at": (
        "(?<!look )(?<!looking )(?<!stuck )(at|by|around|before|b4|after|until"
        "|till?|from) (about |around |like |approx(imately)? |roughly |exactly )?|(?<=@)|(?<=@ )|when it('?s| is) "
    ),
    "me": "({remind} ?me|ping me|wake me( up)?|remind (us|{handle})|remind|reminder|snooze( it| this)?)[:,!]? ",
    "alarm_for": "(alarms?|reminders?)( [a-z]+){0,3} for |(another|one) for ",
    "moved_to": (
        "((mov|push|reschedul|postpon)[a-z]*( [a-z0-9]+){0,5} to|make (it|that)|no wait,?|i mean,?|actually,?) "
    ),
    # A bare number is an hour only if no counted thing follows it: "at 5 to call", but "at 5 open bugs".
    "uncounted": r"(?= ?($|\n|[^-+=*\w\s%']|- )| (to (?!\d)|({function_word}|{day_word}|{_:zone_abbreviation})\b))",
    "function_word": any_of(
        "about abt that and or for on in at so if but then when with re i im ill we you the my this next every"
        " each_[a-z]+ daily sharp please pls plz ok no not actually instead tops latest thanks though remind ping can"
        " could until till? from starting eastern central mountain pacific [a-z]+days [a-z]+_time"
        " ugh lol haha tho btw fyi because cause since as which unless is would will should works suits sounds"
        " except excluding ending beginning through thru during between only today tomorrow"
        " set tell wake let give send notify alert"
    ),
    "not_plural": (
        "(?! ?%| (of|out|more|percent|other|different|new|point" r"|place|(?!pls|this|[a-z]+ss\b)[a-z]+s)\b|[-'])"
    ),
    "not_a_measure": r"(?! ?[ap]\.? ?m\b| (o'?clock|hours?|min|days?|weeks?|people|times)\b)",
    "not_an_event": "(?! (with|meeting|plans|shift|routine|run|walk|meds|reservation))",
    "ratio": r"(\d\d?/10|\d/[2-58]|24/7)\b",
    # "The sun", "we sat", "newly wed".
    "before_a_homonym": any_of(
        "the an? my your his their our some more no of in much full hot morning evening i we he she they who just and"
        " have has had was were been be get got newly [a-z]+ing"
    ),
    "not_a_verb": r"(?! (be|have|not|need|want|take)\b)",
}

VOCABULARY = _WORDS | _FRAGMENTS
