"""How English names a time of day, and a time from now."""

from heedful.grammar import JOINED, MARKED, Phrase, group, parts
from heedful.grammar.parts import HOUR, MINUTE, Parts

_DURATIONS = group(
    r"(?<![a-z])({_:unit})\b|\d ?[smhdwy](?![a-z])",
    # Reminder bots have taught people that "1d" is this time tomorrow, where "in three days" is only a day.
    Phrase(
        "in 2d",
        r"(in |after )(?=\d+[dw]|(1|a|one) day){shift:duration}(?! (of|before|after|from)\b)",
        Parts(same_time=True),
    ),
    Phrase("go +[5 days]", r"{shift:duration}", Parts(same_time=True), after=r"(?<= \+)"),
    Phrase(
        "in about 2 hours",
        r"(in|within|after) ?(?!a (sec|min)){roughly}?{shift:duration}{or_so}(?! (of|before|after|from|early)\b)",
    ),
    Phrase("remind me [in a minute]", "in {shift:duration}", after="{me}"),
    Phrase("3 weeks from now", "(in )?{shift:duration} (from now(?!{onwards})|out)"),
    Phrase("2 days ago", "{shift:negated} (ago|back)"),
    Phrase(
        "remind me [45m]",
        "(?!(an?|one) (second|quarter) [a-z]){shift:duration}(?! (before|after|from|prior|ahead|early|in adv))",
        Parts(same_time=True),
        after="{me}",
    ),
    Phrase(
        "remind me tea [45m]",
        r"(?=\d)(?<!for )(?<!every )(?<!about )(?<!by )(?<!under ){shift:duration}(?=[ .!]*$)",
        Parts(same_time=True),
        after=r"^remind (me|{handle}) (?!.*\d.* \d)[^\n]{1,200} ",
    ),
    Phrase("give me [2 hours] and", "{shift:duration}(?=,? (and|i'?ll))", after="(give me|gimme|need) "),
    Phrase("within the hour", "(within|in) the (next )?hour", Parts(shift=HOUR)),
)

_TIMERS = group(
    "{timer}",
    Phrase(
        "a timer for [ten minutes]",
        "{shift:duration}",
        after="{timer}( [a-z]+){0,3} for |timer( [a-z]+){0,3} (of|at|to) |timer:? ",
    ),
    Phrase("a [10 minute] timer", "{shift:duration}(?= (timer|alarm|countdown))"),
)

_OFFSETS = group(
    r"({_:unit}|half) ({beforehand}|from|after|later)|\d[smhdwy] |\b(by|back|out|it|that|up|forward) {_:duration}",
    Phrase(
        "[an hour after] the talk",
        "(in )?{offset:duration} after(?= [a-z])(?! (to|that|this|about|now)\\b)",
        Parts(from_event=True),
    ),
    Phrase("[a week from] friday", "(in )?{offset:duration} (from|after(wards?)?|later)"),
    Phrase("15 min before", "{offset:negated} {beforehand}"),
    Phrase("the week before", "(the )?week before", Parts(offset=parts.WEEK * -1)),
    Phrase(
        "push it back [a day]",
        "{offset:duration}(?![ -]old)",
        after="(by|back|out|(push|delay|postpone|extend) (it|that)) ",
    ),
    Phrase("move it [up an hour]", "(?<!heads.)(?<!me )(up|forward) (by )?{offset:negated}"),
)

_SOON = group(
    r"\bin ",
    Phrase("remind me [in 12] to go", "in {shift:minutes}{uncounted}", after="{me}"),
    Phrase("in 30", r"in (?=(5|10|15|20|30|45)(\W*$| (if|to|and|so) (?!\d))){shift:minutes}"),
    Phrase("remind me [in a bit]", "in a ?(little )?(bit|while)", Parts(shift=MINUTE * 30), after="{remind}.{0,60}"),
)

_NUMBERED_HOURS = group(
    r"(?<![\d:])\d\d?(?![\d:]| ?[ap]m\b|st|nd|rd|th)|\b{_:spelled_hour}",
    Phrase(
        "friday [9 to 10am]",
        r"(?=\d\d?( ?- ?| to )(1[0-2]|\d)(?!\d)){hour}( ?- ?| to ){range_end}{uncounted}",
        after="{day_word},? ",
    ),
    Phrase(
        "at [5] to call",
        "{bare_clock}{uncounted}",
        after=r"{at}|{alarm_for}|{moved_to}|((?<=[ap]m )|(?<=:\d\d )|(?<=noon ))(and|or) ",
    ),
    Phrase("from [2] to 4pm", r"{bare_clock}(?=({through})({_:hour}|noon|midnight)\b|({through})\d)", after="from "),
    Phrase(
        "from 2 to [4]", "{bare_clock}{uncounted}", after=r"(from {_:hour}(:\d\d)?|(?<=[ap]m)|(?<=noon))( to | ?- ?)"
    ),
    Phrase("at 7 on weekdays and [9] on weekends", "{bare_clock}(?= on {_:weekdays})", after=",? (and|but) |, "),
    Phrase("at 9, [12] and 5", r"{bare_clock}(?=(,|,? and| &) \d)", after=r"{at}\d\d?(:\d\d)?, "),
    Phrase("at 9, 12, [3] and 5", r"{bare_clock}(?=(,|,? and| &) \d)", after=r"{at}\d\d?, \d\d?, "),
    Phrase("tomorrow about [5]", "{bare_clock}{uncounted}", after="{day_word} about ", strength=JOINED),
    Phrase("at 9 and [5]", "{bare_clock}{uncounted}", after=r"{at}\d\d?(, \d\d?)*,? (and|or) "),
    Phrase("remind me at [5] call ana", "{bare_clock}", after="(remind|ping|wake) me (up )?(at|@) ?"),
    Phrase("tomorrow at [5] call ana", "{bare_clock}{not_plural}", after="(at|by) ", strength=JOINED),
    Phrase("tomorrow [7]", "{bare_clock}{uncounted}", after="{day_word},? ", strength=JOINED),
    Phrase("[7] in the morning", "{bare_clock}(?= {part_of_a_day}|, tonight)"),
)

_SPELLED_HOURS = group(
    r"\b{_:spelled_hour}",
    Phrase("five thirty pm", "{hour:spelled_hour}([ -]{minute})? ?{meridiem}"),
    Phrase("[ten] tonight", "{hour:spelled_hour}(?= {tonight}\\b)", after="^|(say|about|for|is) "),
    Phrase("three thirty", "{hour:spelled_hour}[ -](?=fifteen|thirty|fou?rty.five){minute}{uncounted}"),
    Phrase("may 5th [nine thirty]", "{hour:spelled_hour}[ -]{minute}", strength=JOINED),
)

_HOURS_WITH_A_SUFFIX = group(
    r"\d ?[ap]\b|clock|ish|\dh|\bat\d|\d{3}",
    Phrase("at[5pm]", "{hour:digits}(:{minute:sixty})?{meridiem}?", after="at"),
    Phrase("at [9p]", "{hour:digits}(:{minute:sixty})?{meridiem:letter}", strength=MARKED),
    Phrase("remind me [9p]", "{hour:digits}{meridiem:letter}", after="{me}"),
    Phrase("8:45a", "{hour:digits}:{minute:sixty} ?{meridiem:letter}(?! [a-z])"),
    Phrase("4 o'clock", "{hour} ?o['. ]? ?clock( {meridiem})?"),
    Phrase("sevenish", "{hour}(:{minute:sixty})?[ -]?ish"),
    Phrase("at [1530]", "{hour:digits}{minute:sixty}( ?(hrs|hours|h))?{uncounted}", after="at |{alarm_for}|by (?!20)"),
    Phrase("at [0930]", "{hour:padded_hour}{minute:sixty}( ?(hrs|hours|h))?", Parts(meridiem="24h"), strength=MARKED),
    Phrase(
        "friday [1400 hrs]", "{hour:two_digits}{minute:sixty} ?(hrs|hours|h)", Parts(meridiem="24h"), strength=JOINED
    ),
    Phrase("at [17h30]", "{hour:digits}h{minute:sixty}?", Parts(meridiem="24h"), after="at |{day_word} "),
)

_PAST_AND_TO = group(
    r"(half|past|after|to|till?) ({_:hour}|noon|midnight)",
    Phrase("half past five", "({minute:fraction}|{minute:number} min(ute)?s?) (past|after) {hour}( ?{meridiem})?"),
    Phrase(
        "quarter to 4", "((?=a |qu){minutes_to:fraction}|{minutes_to:number} minutes) (to|till?) {hour}( ?{meridiem})?"
    ),
    Phrase("at [ten to five]", "{minutes_to:fraction} (to|till?) {hour}( ?{meridiem}|{uncounted})", after="(at|by) "),
    Phrase(
        "twenty to three", "(?=twenty|ten to (?!eleven|twelve)){minutes_to:fraction} to {hour:spelled_hour}{uncounted}"
    ),
    Phrase("[quarter to] midnight", "{minutes_to:fraction} (to|till?)(?= (noon|midnight))"),
    Phrase("[half past] noon", "{minute:fraction} (past|after)(?= (noon|midnight))"),
    Phrase("at [half 3]", "half {hour}{uncounted}", Parts(minute=30), after="{at}|{day_word} "),
)

_RANGES = group(
    r"(-|to|and) ?{_:hour}",
    Phrase("3-5pm", r"{range_start} ?- ?{range_end}(?<=[m.])"),
    Phrase("between 3 and 5", "between {range_start} and {range_end}{uncounted}"),
    Phrase("every hour [from 9 to 5]", "(from )?{range_start}( ?- ?| to ){range_end}", after="(hour|min|day)[a-z]* "),
)

_NAMED_HOURS = group(
    r"noon|mid|\b{_:period}|\b[ap]\.?m\b",
    Phrase("noon", "(12(:00)? ?|twelve |high )?(noon(-?ish|time)?|mid[ -]?day)", Parts(hour=12, meridiem="pm")),
    Phrase("midnight", "(12(:00)? ?|twelve )?mid[ -]?ni(ght|te)", Parts(hour=24, meridiem="24h")),
    Phrase("this evening", "(later )?this {period}", Parts(day_offset=0)),
    Phrase("the next morning", "(the )?(next|following) {period}{not_an_event}", Parts(day_offset=1)),
    Phrase("in the morning", "(early |later? )?in (the |(?=morning|afternoon|evening)){period}"),
    Phrase("in the am", "in the {period:half_day}"),
    Phrase("at [lunch]", "{period}", after="{at}|{alarm_for}|during "),
    Phrase("remind me [evening]", "(?!(lunch|dinner|supper|breakfast)\\b){period}{not_an_event}", after="{me}"),
    Phrase(
        "friday [night]", "{period}{not_an_event}", after=r"{day_word},? |(week|weekday|weekend|\d+(st|nd|rd|th)?) "
    ),
    Phrase("[dinnertime] 8", "(?=[a-z]+ ?time){period}", strength=MARKED),
    Phrase("[the morning] of may 5", "(the )?{period}(?= of )", strength=JOINED),
    Phrase("friday [pm]", "{period:half_day}", after="{day_word} "),
)

_DAILY_ROUTINE = group(
    "first thing|(start|end|close)[ -]of|after |before | hours|the day",
    Phrase(
        "first thing", r"first thing( in the morning)?{uncounted}(?! (i|we|you|that)\b)", Parts(period=parts.MORNING)
    ),
    Phrase("by [start of day]", "start of (the )?(day|business)", Parts(period=parts.MORNING), strength=MARKED),
    Phrase(
        "close of business",
        "(the )?(end|close)[ -]of[ -](the )?(work ?day|day|business( day)?|play)(?!,)",
        Parts(period=parts.END_OF_DAY),
    ),
    Phrase("[the end of] friday", "(the )?end of(?= (this |next )?{day_word})", Parts(period=parts.END_OF_DAY)),
    Phrase(
        "during business hours",
        "(during|in|within) (my |the |normal )?(work(ing)?|business|office) hours",
        Parts(hour=9, last_hour=17, on_workdays=True),
    ),
    Phrase(
        "hourly [during the day]", "(during|through(out)?) the day(time)?", Parts(hour=9, last_hour=21), strength=JOINED
    ),
    Phrase("after work", "{period:routine}"),
)

_ZONES = group(
    " time|ern|central|mountain|pacific",
    Phrase("uk time", "{zone:region}( (standard|daylight))? time"),
    Phrase("eastern", "(?=eastern|central|mountain|pacific){zone:region}{uncounted}"),
    Phrase("tokyo time", "{zone:city} time"),
)

_ROUGHLY = group(
    "about ",
    Phrase(
        "tomorrow [about] 5pm",
        r"about(?= (\d|noon|midnight|{_:spelled_hour} ?([ap]m|o'?clock)))",
        after="{day_word} ",
        strength=JOINED,
    ),
)

CLOCKS = (
    _ROUGHLY,
    _DURATIONS,
    _TIMERS,
    _OFFSETS,
    _SOON,
    _NUMBERED_HOURS,
    _SPELLED_HOURS,
    _HOURS_WITH_A_SUFFIX,
    _PAST_AND_TO,
    _RANGES,
    _NAMED_HOURS,
    _DAILY_ROUTINE,
    _ZONES,
)
