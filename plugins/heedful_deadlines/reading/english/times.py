"""How English says when."""
# ruff: noqa: E501

from .. import notation, parts
from ..grammar import Phrase, Role, Strength, TimeGrammar
from ..parts import DAY, HOUR, LAST, MONTH, WEEK, Parts

MARKED, JOINED = Strength.MARKED, Strength.JOINED

_RELATIVE = (
    Phrase(
        r"(in|within|after) {roughly}?{shift:duration}('?s?'? time| or so| from now)?(?! (of|before|after|from|early)\b)"
    ),
    Phrase("(in )?{shift:duration} (from now|out)"),
    Phrase("{shift:negated} (ago|back)"),
    Phrase("in {shift:minutes}{uncounted}", after="{me}"),
    Phrase("in a ?{shift:a_while}"),
    Phrase("{shift:duration}(?! (before|after|from|prior|ahead|early|in advance))", after=r"{me}|give me (?=\d)"),
    Phrase("{shift:duration}", after="(timer|alarm|reminder|snooze|countdown)( [a-z]+){0,3} for |timer:? "),
    Phrase("{shift:duration}(?= (timer|alarm|countdown))"),
    Phrase("(in )?{offset:duration} (from|after(wards?)?|later)"),
    Phrase("{offset:negated} (before(hand)?|prior( to)?|ahead( of( time)?)?|in advance( of)?|earlier|early|sooner)"),
    Phrase("(the )?(day|night) before", Parts(offset=DAY * -1)),
    Phrase("(the )?day after", Parts(offset=DAY)),
    Phrase("(the )?week before", Parts(offset=WEEK * -1)),
    Phrase("{offset:duration}", after="(by|back|out|(push|delay|postpone|extend|bump)(ed)? (it|that)) "),
    Phrase("(up|forward) (by )?{offset:negated}"),
    Phrase("(this|same) time {day_offset}", Parts(same_time=True)),
    Phrase("(this|same) time next week", Parts(same_time=True, shift=WEEK)),
    Phrase("(the )?(next|following) (business|work(ing)?) ?day", Parts(shift=parts.WORKDAY)),
    Phrase("(the )?(next|following) day", Parts(offset=DAY)),
    Phrase("(the )?(next|top of the) hour|within the hour", Parts(shift=HOUR)),
)

_DAYS = (
    Phrase("(later |earlier )?{day_offset}"),
    Phrase("tom", Parts(day_offset=1), after=r"{me}(?=tom (at|\d|morning|to ))"),
    Phrase("(later )?(tonight|tonite|2nite|2night|tn)", Parts(day_offset=0, period=parts.NIGHT)),
    Phrase("last night", Parts(day_offset=-1, period=parts.NIGHT)),
    Phrase("(later )?this {period}", Parts(day_offset=0)),
    Phrase(r"(?!(sat|sun|wed|mon)\b){weekday}(\.(?= ?\d| at))?"),
    Phrase(r"{weekday}(\.(?= ?\d| at))?", strength=MARKED),
    Phrase("{weekday}", after=r"(me|it|you|that|them|this|due|to|for|make it) (?=(mon|wed|sat|sun)({uncounted}| \d))"),
    Phrase("{which} {weekday}"),
    Phrase("{weekday} (after next|week)", Parts(which="this", offset=WEEK)),
    Phrase(r"{weekday},? (the )?{day:ordinal}(?! (of )?{_:month}\b)"),
    Phrase(r"{weekday},? (the {day}{uncounted}|(?=1[3-9]|[23]\d){day}(?= ?($|[.,!?])| at ))"),
    Phrase(
        r"(the )?{day:ordinal}( day)?({uncounted}|(?= of (the|this|next|every|each) | \d))",
        after="{at}|on |for |due |of |and ",
    ),
    Phrase("the {day:ordinal}{uncounted}(?! (to|that|and) last)", strength=MARKED),
    Phrase(r"the (?=\d){day:ordinal}( day)?({uncounted}|(?= of ))"),
    Phrase(r"(?=\d){day:ordinal}(?= of (the|this|next|every|each) | and (the )?\d+(st|nd|rd|th))"),
    Phrase("(the )?{day:ordinal}( day)?(?= of (this|next|every|each) month)"),
    Phrase("(the )?first( day)? of the month", Parts(day=1)),
    Phrase("(the )?last day(?= of )( of the month)?", Parts(day=LAST)),
    Phrase(
        "(the )?{nth} ({weekday}|(business |work(ing)? ?|week)day)(?= (of|in) | (every|each) month)( of the month)?"
    ),
    Phrase("(the )?{nth} week(?= (of|in) )", Parts(span="week")),
    Phrase(
        r"{month}\.?[ /-]?(the )?{day}{not_a_clock}(?! (hours?|min|days?|weeks?|people|times))((,? |, ?|/|-| of | in ){year})?"
    ),
    Phrase(
        r"(the )?{day}( day)?( of |[ /.-]?){month}(?! \d\d?(st|nd|rd|th)\b| (be|have|not|need|want)\b)(\.?(,? |/|-| of | in ){year})?"
    ),
    Phrase("{day:digits}[/-]{month}[/-]{year:any_year}"),
    Phrase("{year:full_year}[ /-]{month}[ /-]{day:digits}"),
    Phrase(r"{pair:slashed_pair}(?! (of|cups?|tsp|tbsp|inch|mile|done|stars?)\b)", strength=MARKED),
    Phrase("{pair:slashed_pair}", after=r"{me}|(reminder|alarm|it|that|moved) (for|to) |(is|due) (?=\d+/(?!10\b))"),
    Phrase("{pair}(?! ?[ap]m)", after="on "),
    Phrase(
        "{holiday}( (of |in )?{year})?(?! (party|gifts?|presents?|cards?|tree|lights|dinner|eggs?|costumes?|shopping))"
    ),
)

_SPANS = (
    Phrase("{week_offset:step} (week|wk)"),
    Phrase("(the )?week after next", Parts(week_offset=2)),
    Phrase("{month_offset:step} month"),
    Phrase("{year_offset:step} year"),
    Phrase("({which}|the) (weekend|wknd)", Parts(span="weekend")),
    Phrase("(the )?{edge}( of|-)? ?(the )?{span}"),
    Phrase("(the )?{edge}( of)?(?= (this|next|the next) (week|month|year))"),
    Phrase("(the )?{edge}( of)? this {span}"),
    Phrase(r"(the )?{edge}( of|-)? ?{month}( {year})?(?! \d)"),
    Phrase("(the )?{edge} of {year}"),
    Phrase("((the )?end of )?{month:quarter}( {year})?", Parts(edge="end"), strength=MARKED),
    Phrase("{span}[ -]end", Parts(edge="end")),
    Phrase("eow", Parts(span="week", edge="end")),
    Phrase("eom", Parts(span="month", edge="end")),
    Phrase("eoq", Parts(span="quarter", edge="end")),
    Phrase("eoy", Parts(span="year", edge="end")),
    Phrase(r"(in|next|this) {month}( (of )?{year})?(?! (\d|be\b|have\b|not\b|take\b|need\b))"),
    Phrase("{month}( {year})?", after=r"(by|until|(day|week) of) (?=[a-z]+( \d{4})?{uncounted})"),
)

_CLOCKS = (
    Phrase("{hour:spelled_hour}([ -]{minute})? ?{meridiem}"),
    Phrase("{hour:digits}(:{minute:sixty})?{meridiem:letter}", strength=MARKED),
    Phrase("{hour} ?o['. ]? ?clock( {meridiem})?"),
    Phrase("{hour}(:{minute:sixty})?[ -]?ish"),
    Phrase(r"{hour}([ -]{minute}( minutes)?|\.{minute:sixty})?{uncounted}", after="{at}|{alarm_for}|make (it|that) "),
    Phrase(r"{hour}([ -]{minute}|\.{minute:sixty})?{not_plural}", after="(at|by) ", strength=JOINED),
    Phrase(r"{hour}([ -]{minute}|\.{minute:sixty})?", after="(remind|ping|wake) me (up )?(at|@) ?"),
    Phrase(
        r"{hour}([ -]{minute}|\.{minute:sixty})?{uncounted}",
        after="({_:weekday}|{_:day_offset}|{_:period}|tonight),? ",
        strength=JOINED,
    ),
    Phrase("{hour}([ .-]{minute})?(?= (in the|this|at) (morning|afternoon|evening|night))"),
    Phrase("{hour:spelled_hour}[ -]{minute}", strength=JOINED),
    Phrase(
        "{hour}{uncounted}",
        after="((mov|push|chang|reschedul|bump|postpon|snooz)[a-z]*( [a-z]+){0,4} to|no wait,?|i mean,?|actually,?) ",
    ),
    Phrase("{hour:digits}{minute:sixty}( ?(hrs|hours|h))?{uncounted}", after="at |{alarm_for}|by (?!20[2-9])"),
    Phrase("{hour:padded_hour}{minute:sixty}( ?(hrs|hours|h))?", Parts(meridiem="24h"), strength=MARKED),
    Phrase("{hour:digits}h{minute:sixty}?", Parts(meridiem="24h"), after="at "),
    Phrase("({minute:fraction}|{minute:number} min(ute)?s?) (past|after) {hour}( ?{meridiem})?"),
    Phrase("((?=a |quarter){minutes_to:fraction}|{minutes_to:number} min(ute)?s?) (to|till?|of) {hour}( ?{meridiem})?"),
    Phrase("{minutes_to:fraction} (to|till?) {hour}( ?{meridiem}|{uncounted})", after="(at|by) "),
    Phrase("half {hour}{uncounted}", Parts(minute=30), after="{at}"),
    Phrase("(12(:00)? ?|twelve |high )?(noon(ish|time)?|mid[ -]?day)", Parts(hour=12, meridiem="pm")),
    Phrase("(12(:00)? ?|twelve )?mid[ -]?ni(ght|te)", Parts(hour=24, meridiem="24h")),
    Phrase(
        r"(from |between ){hour}(:{minute:sixty})? ?{meridiem}?( ?- ?| (to|and|until|till?) ){last_hour:hour}(:\d\d)?( ?{last_meridiem:meridiem}|{uncounted})(?!\d)",
        strength=JOINED,
    ),
    Phrase(
        r"(from |between )?{hour}(:{minute:sixty})? ?{meridiem}?( ?- ?| to ){last_hour:hour}(:\d\d)? ?{last_meridiem:meridiem}"
    ),
    Phrase("(early |later? )?in the {period}"),
    Phrase(r"in the (early )?a\.?m", Parts(period=parts.MORNING)),
    Phrase(r"in the p\.?m", Parts(period=parts.AFTERNOON)),
    Phrase("{period}(?! (with|meeting|plans|shift|routine|run|walk|meds))", strength=MARKED),
    Phrase("{period}", after="{alarm_for}|during "),
    Phrase("{period:half_day}", after="(tomorrow|tmrw?|day|mon|tues?|wed|thu|thurs|fri) "),
    Phrase(
        "first thing( in the morning)?|start of (the )?(day|business)", Parts(period=parts.MORNING), strength=MARKED
    ),
    Phrase(r"first thing( in the morning)?{uncounted}(?! (i|we|you|that)\b)", Parts(period=parts.MORNING)),
    Phrase("(the )?(end|close) of (the )?(work ?day|day|business( day)?|play)(?!,)", Parts(period=parts.END_OF_DAY)),
    Phrase("(the )?end of(?= (today|tomorrow|[a-z]+day))", Parts(period=parts.END_OF_DAY)),
    Phrase("after (work|school|class)", Parts(period=parts.EVENING)),
    Phrase("before (work|school)", Parts(period=parts.EARLY)),
    Phrase("after lunch", Parts(period=parts.AFTER_LUNCH)),
    Phrase("after (dinner|supper)", Parts(period=parts.NIGHT)),
    Phrase("before (bed|i go to (bed|sleep))", Parts(period=parts.BEDTIME)),
)

_ZONES = (
    Phrase("{zone:region}( (standard|daylight))? time|{zone:region}(?<=tern|tral|tain|ific){uncounted}"),
    Phrase("{zone:city} time"),
)

_REPEATS = (
    Phrase("{every} {every:duration}"),
    Phrase("({every}|once (an?|per|every)) {every:unit}"),
    Phrase("{every} (other|second|2nd|alternate) {every:doubled}"),
    Phrase("{every} half( an)?[ -]hour", Parts(every=HOUR * 0.5)),
    Phrase(r"(repeat(ing|s|ed)? |recurring |on a )?{every:adverb}( basis|{uncounted}|(?= (reminder|alarm|\d)))"),
    Phrase("{every} {period}", Parts(every=DAY)),
    Phrase("nightly", Parts(every=DAY, period=parts.NIGHT)),
    Phrase("{period}s(?<=ings|ghts|oons)", Parts(every=DAY), strength=MARKED),
    Phrase("{every} {weekdays}"),
    Phrase(r"(?=week[de]|[a-z]+days\b){weekdays}(?<=s)"),
    Phrase("weekday(?= (morning|evening|night)s| (alarm|reminder))", Parts(weekdays=parts.WEEKDAYS)),
    Phrase(r"(?={_:weekday}( ?[/-] ?| thr(ough|u) |,? {_:weekday},? (and )?){_:weekday}\b){weekdays}"),
    Phrase("mwf", Parts(weekdays=(0, 2, 4))),
    Phrase("({every} (other|second|alternate)|alternat(e|ing)) {weekdays}(?! (of|in) )", Parts(every=WEEK * 2)),
    Phrase(
        "{every} {nth} ({weekday}|(business |work(ing)? ?|week)day)( of (the|each|every) month)?", Parts(every=MONTH)
    ),
    Phrase("{every} {day:ordinal}(( day)? of (the|each|every) month|{uncounted})", Parts(every=MONTH)),
    Phrase("{every} (last day|end) of the month|{every} month[ -]end", Parts(every=MONTH, day=LAST)),
    Phrase("(the )?{edge}(?= of {every} )"),
    Phrase("{every} ({month} {day}|{day} (of )?{month}|{holiday})", Parts(every=parts.YEAR)),
    Phrase("{every} (work(ing)?|business) ?day|(on )?(work(ing)?|business) ?days", Parts(on_workdays=True)),
    Phrase("(except|excluding|but not|apart from|other than|skip(ping)?) (on |for )?(the )?{skip:weekdays}"),
    Phrase("for (the next |the following )?{lasting:duration}|for the next {lasting:unit}"),
    Phrase("(for )?{count:number} times(?! (a|per|each) )"),
)

TIMES = TimeGrammar(
    phrases=(*notation.PHRASES, *_RELATIVE, *_DAYS, *_SPANS, *_CLOCKS, *_ZONES, *_REPEATS),
    answers=(
        Phrase("{shift:duration}"),
        Phrase("{offset:duration}", after=r"\+|(?<=\+)"),
        Phrase("{offset:negated}", after="(?<=^-)"),
        Phrase("{hour}([ .-]?{minute})?"),
        Phrase("(the )?{day:ordinal}"),
        Phrase("{month}( {year})?"),
        Phrase("weekend", Parts(span="weekend")),
    ),
    edges=(r"\b(?<![$€£#])(?<!\d[.,:/])", r"(?![\w%]|[.,:/]\d)"),
    glue=r",? ?\(?((at|on|of|in|by|around|about|before|@|-|at around|at about|at like|sometime|early|late) ?)?",
    also=r" ?(,? and|,|&) ?(again |also )?((at|on) )?",
    either=r",? (or|maybe) ((at|on|by|maybe) )?| ?/ ?",
    correction=(
        r"([-,.! ]*(no|wait|actually|sorry|oops|err?|um+|i meant?|make (it|that)|scratch that|or rather|rather|nvm)\b){1,4}"
        r"[-,.! ]*((at|on|by) )?"
    ),
    before={
        Role.REJECTED: "(not|instead of|rather than) ((on|at|by) )?",
        Role.DUE: "(by|before|b4|no later than|due( (on|by|at|for))?:?) ({roughly})?",
        Role.UNTIL: "(until|untill|'?till?|through|thru|ending( on)?) ",
        Role.START: "((starting|beginning|start)( (on|from|at))?|from|as of) ",
        Role.AT: "((sometime|early|late) )?(on|at|around|over|during|after|sometime) ({roughly})?|@ ?",
        Role.FOR: "(for|to) ",
        Role.TOPIC: "(the|my|our|your|his|her|their|an?|that|about|of|since|said|good|happy|great|nice) ",
    },
    after={
        Role.TOPIC: r"'s\b|(?= (was|were|went)\b)",
        Role.DUE: r",? (at the (very )?latest|latest|tops|max)\b",
        Role.PLAIN: r"\)| (sharp|on the dot|(my|local) time|or so)\b",
    },
    hints={
        "am": r"\b(wake|get up|alarms?|breakfast)\b",
        "pm": r"\b(dinner|supper|bed|sleep)\b",
    },
)
