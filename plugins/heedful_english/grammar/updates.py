"""How English reports that a task is done, moved or cancelled, and how it asks to change a series."""

from functools import partial

from heedful.grammar import Cue, group

_moved, _cancelled, _done = (partial(Cue, kind, unless="{question}") for kind in ("moved", "cancelled", "done"))
_LET_US = (
    "((can|could) (you|we|i) |let'?s |{we}('ve|'m|'re|'ll| have| will)? |(need|have|had|going) to |gonna |please )*"
)

_MOVED = group(
    "{time}",
    _moved(
        "push the deck to 5pm",
        "{start}" + _LET_US + "{move}( {subject})??( (back|out|up|forward))? (to|until|till?|by|for) {time}",
        unless=(
            r"\b(push(ing)?|update|bring|edit|pull|change|switch)\b"
            "(?!.* ((to|until|till?|back|out)( by)? {time}|(it|that) by {clock}))"
        ),
    ),
    _moved(
        "push it back a day",
        "{start}" + _LET_US + "{move}( {subject})??( back| out|(?<=snooze)|(?<=snooze it)|(?<=delay it)) {clock}",
    ),
    _moved(
        "move it up an hour",
        "{start}" + _LET_US + r"(move|pull|bring|push|delay|postpone) (it|that) {clock}\W*$",
        unless="'ll|will",
    ),
    _moved(
        "the review got pushed to next week",
        "{start}{subject}({is}? {moved}| (is|are) (slipping|moving|(being|getting) {moved}))"
        "( (back|out|up))?( from {time})? (to|until|till?|by) {time}",
    ),
    _moved("make it 4pm", r"\bmake (it|that) (at |on )?{time}", unless_after=r"\b({not}|to|ll|will|can|you) $"),
    _moved("the deadline is now friday", "{start}{subject}( is|'s| are) now (due )?{to}?{time}"),
    _moved("new deadline: friday", "{start}(new (deadline|due date|date|time)( is|:)?|(i )?need (until|till?)) {time}"),
    _moved("monday instead", r"^({interjection},? )*(do it |let'?s (do|say) )?{to}?{time} instead\b"),
)

_CANCELLED = group(
    r"r ?mind|nvm|scra|disregard|forget|cancel|off\b|dropped|no longer|not (hap|need)|after all|any ?more",
    _cancelled("never mind the deck", r"{start}(never ?mind|nvm|disregard)( about)?( {subject})?\W*$"),
    _cancelled(
        "forget about the deck",
        r"{start}(scratch|forget( about)?|cancel|scrap)( (?=(it|that|this|the|my)\b){subject})?\W*$",
        unless=r"\b(by|before) {time}",
    ),
    _cancelled(
        "the demo is cancelled",
        "{start}{subject}{is} (cancell?ed|called off|scrapped|dropped|no longer (needed|happening|due)"
        "|not (happening|needed))( any ?more| now| after all)?{end}",
    ),
    _cancelled(
        "I'm not doing the review after all",
        r"\b{not} (be )?(doing|{working}|(going|need|have) to) {subject} (after all|any ?more)",
    ),
    _cancelled("I no longer need to call", r"\bno longer (need|have) to {subject}$"),
    _cancelled("no longer needed", "{start}(no longer needed|not needed any ?more){end}"),
    _cancelled("we scrapped the demo", "{start}({we} )?(cancell?ed|scrapped)( {subject})?{end}"),
)

_DONE = group(
    r"\b(done|did|complete|care of|written|{worked})\b|[✅✔☑]",
    _done("mark the deck as done", r"\bmark( (?!as){subject})?? (as )?(done|completed?|finished)\b"),
    _done(
        "just sent the deck",
        "{start}({we}('ve|'m|'re| have| am)? )?((all|just|already|finally) )*"
        r"(done( with)?|(?<=i )did(?=\W*$)|did(?= (it|that|the|my))|{worked})"
        "( {subject})?{end}",
        unless=(
            r"\b({not}|nothing|yet|half|most of|part of|almost|wrong"
            r"|well done|done with (this|you|being))\b|\bby {time}"
        ),
    ),
    _done(
        "the deck is done",
        "{start}({subject}{is}|its|thats) (done|complete|taken care of|written|{worked})( now| already| {time})?{end}",
        unless=r"{question}|\b({not}|almost|nearly|half|if|when|once|until|will|he|she|they)\b|'ll",
    ),
    _done(
        "invoice sent",
        "{start}(?!well|half|almost|nearly|nicely|never|not)"
        r"(?=\w+( \w+)? \w+{end}){subject} (sent|done|submitted|paid){end}",
        unless=r"\b({not}|be|he|she|they|almost)\b",
    ),
    _done("got the deck done", r"{start}({we} )?(just |finally )?got {subject} (done|sent|submitted|finished)\b"),
    _done("✅", r"^[✅✔☑]\W*$"),
)

# An order about a reminder. "I need to stop the server" is none, and with "by Friday" it is work for somebody.
_ORDER = (
    r"(^{subject}\b{reminder}[:,] )?"
    "{start}((can|could|would|will) ({you}|we) |let'?s |i('d like| want)( you)? to )?((please|pls|also|just) )*"
)
_IT = r"(reminding me( about| of| to)? )?{subject}??(\b{reminder}\b( (to|about|for|of|that))?( {subject})?)?"
_REMINDER = r"{subject}??\b({reminder}|(?<=[a-z] )one)\b( (to|about|for|of|that))?( {subject})?"
# A remark may follow, unless it limits the order.
_END = r"(?=\W*$|, (?!(unless|if|but|except|only|or|and|just|from|until|for|on|starting)\b))"
_REST = "( {subject})?" + _END
_edit = partial(Cue, unless="{deadline}")

_RENAMING = group(
    "rename|retitle|reword|say|read|title|name|text|wording|change|edit|update|{quote}",
    Cue(
        "renamed",
        "rename the reminder to call mom to call dad",
        _ORDER + "(rename|retitle|reword) (the|my) {reminder} (to|about|for) {subject} (to|as) {title:subject}",
    ),
    _edit(
        "renamed",
        "rename the milk reminder to oat milk",
        _ORDER + r"(rename|retitle|reword) ({subject}??\b{reminder}|{subject})( to| as|:) {title:subject}",
    ),
    Cue(
        "renamed",
        "change the milk reminder to say oat milk",
        _ORDER + "(change|edit|update|make|fix) (" + _REMINDER + "|it|that)"
        "( (to|so (that )?it))? (says?|reads?):? {title:subject}",
    ),
    Cue(
        "renamed",
        "change the text of the milk reminder to oat milk",
        _ORDER + "(change|edit|update|set) (the|its) (title|name|text|wording)( (of|for|on) "
        r"({subject}??\b{reminder}|it|that))? to {title:subject}",
    ),
    Cue(
        "renamed",
        'change the milk reminder to "oat milk"',
        _ORDER + r"(change|edit|update) {subject}??\b{reminder}('s)?"
        "( (title|name|text) to | to (?={quote})){title:subject}",
    ),
    Cue(
        "renamed",
        "change the milk reminder to buy oat milk",
        _ORDER + r"(change|edit|update) {subject}\b{reminder} to (?=({work}|walk|feed|water) ){title:subject}",
        unless="{time}",
    ),
    Cue(
        "renamed",
        'call the milk reminder "oat milk"',
        _ORDER + r"(call|name) {subject}\b{reminder} (?={quote}){title:subject}",
    ),
    Cue("renamed", 'change "milk" to "oat milk"', _ORDER + "change (?={quote}){subject} to (?={quote}){title:subject}"),
    Cue(
        "renamed", "it should say oat milk", r"{start}({subject}??\b{reminder}|it) should (say|read):? {title:subject}"
    ),
)

_SERIES = group(
    r"{reminder}|\bone\b|skip|pause|suspend|hold|mute|silence|resume|back on|nudges|exclude|leave out|repeat|recur|only"
    r"|(should|can|must) (end|stop)|(until|till|through) {time}",
    _edit("resumed", "resume the gym reminder", _ORDER + r"(resume|un-?pause|un-?mute|un-?skip)( " + _IT + ")?" + _END),
    _edit("resumed", "restart the gym reminder", _ORDER + r"(restart|re-?enable|reactivate) " + _REMINDER + _END),
    _edit(
        "resumed",
        "turn the gym reminder back on",
        _ORDER + "(turn|switch) (" + _REMINDER + "|it|them) back on" + _REST,
    ),
    _edit("resumed", "don't skip the gym tomorrow", _ORDER + "{dont} skip " + _IT + _END),
    _edit(
        "paused",
        "pause the gym reminder until friday",
        _ORDER + r"(pause|suspend|hold off on)( " + _IT + ")?" + _END,
    ),
    _edit(
        "paused",
        "put the gym reminder on hold",
        _ORDER + "put (" + _REMINDER + "|it|them) on (hold|pause)" + _REST,
    ),
    _edit("paused", "mute the gym reminder this week", _ORDER + "(mute|silence|hold) " + _REMINDER + _END),
    _edit("paused", "take a break from the gym reminder", _ORDER + "take a break from " + _REMINDER + _END),
    _edit(
        "paused",
        "gym reminder off until friday",
        r"{start}(?!.*\b(turn|switch|shut) ){subject}\b{reminder} off (until|till) {time}" + _END,
    ),
    _edit("paused", "mute gym until friday", _ORDER + r"(mute|silence) {subject}\W*$", needs="(until|till) {time}"),
    _edit("paused", "no nudges until monday", "{start}no( more)? (?=nudges){subject}" + _END, needs="{time}"),
    _edit("skipped", "skip the gym tomorrow", _ORDER + r"(skip|exclude|leave out)( " + _IT + ")?" + _END),
    _edit(
        "skipped",
        "no gym reminder tomorrow",
        "{start}no (?!more|need|wait|it|i |the |my |{remind})" + _REMINDER + _END,
        needs="{time}|holiday|night",
    ),
    _edit(
        "ended",
        "end the gym reminder on friday",
        _ORDER + r"(end|finish) " + _REMINDER + _END,
        needs="{time}",
    ),
    _edit(
        "ended",
        "the gym reminder should end on friday",
        "{start}(" + _REMINDER + "|it) (should|can|must) (end|stop)" + _REST,
        needs="{time}",
    ),
    _edit(
        "ended",
        "keep the gym reminder going until june",
        _ORDER + "(keep|continue|run) (" + _REMINDER + "|it)( going| running)?( only)? (until|till|through) {time}",
    ),
    _edit(
        "ended", "extend the gym reminder until june", _ORDER + "extend " + _REMINDER + " (until|till|through) {time}"
    ),
    Cue(
        "moved",
        "move the gym reminder an hour earlier",
        _ORDER + r"{move} {subject}??\b({reminder}|one)( (back|out|up|forward))?( by)? {clock}\W*$",
    ),
    Cue(
        "moved",
        "make the gym reminder 7am",
        _ORDER + r"(make|set) (?=the|my|that){subject}??\b({reminder}|one)( (go off|come|repeat|fire))?( only)?"
        r" {to}?{time}( only)?( instead( of {time})?| from now on)?\W*$",
        unless=r"\bset (the|my) {reminder}",
    ),
    Cue(
        "moved",
        "can the gym reminder be at 7 from now on",
        r"{start}((can|could) {subject}\b({reminder}|one)|{subject}\b({reminder}|one) (should|needs to|has to))"
        r" (be|come|go off|fire|ring) {to}?{time}",
        unless=r"\b(an?|another|new) {reminder}",
    ),
    Cue(
        "moved",
        "I'd like the gym reminder at 7 instead",
        r"{start}(i('d| would)? (want|like|prefer|need)|(can|could) i (have|get)) (?=the|my){subject}\b({reminder}|one)"
        " {to}?{time} (instead|from now on)",
    ),
    Cue("moved", "gym reminder only on weekdays", r"{start}{subject}\b{reminder} (only|just) {to}?{repeat}\W*$"),
    Cue(
        "moved",
        "make it repeat every week",
        _ORDER + r"(make|have) (it|that|this) (repeat|recur|recurring|repeating) {repeat}\W*$",
    ),
    _edit(
        "cancelled",
        "don't send the gym reminder on friday",
        _ORDER + r"{dont} (send|give|show|fire|run)( me)? " + _REMINDER + _END,
    ),
    _edit(
        "cancelled",
        "turn the gym reminder off until friday",
        _ORDER + r"(turn|switch|shut) {subject}??\b{reminder} off {subject}\W*$",
    ),
    Cue(
        "moved",
        "only remind me about the gym on weekdays",
        _ORDER + r"only {remind} me (about|of) {subject} {to}?{repeat}\W*$",
    ),
)

EDITS = (_RENAMING, _SERIES)
"""Tried before requests, whose words they share."""
# These are news only if they name a series, which leaves that day out.
_CALLED_OFF = group(
    r"\b(no|off|instead)\b",
    Cue(
        "excepted",
        "there's no standup on friday",
        "{start}(there('s| is| will be) )?no (?!(wait|sorry|actually|make|i|it|not|on|at|just|do|let'?s|more)\\b)"
        "{subject} {to}?{time}{end}",
    ),
    Cue("excepted", "standup is off tomorrow", "{start}(?!{we}\\b){subject} is off {to}?{time}{end}"),
    _moved("standup is at 11 instead", "{start}{subject} (is|will be) at {clock} instead{end}"),
)

UPDATES = (_MOVED, _CANCELLED, _DONE, _CALLED_OFF)
