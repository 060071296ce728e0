"""How English asks for a reminder, promises, asks of others and reports back. The first cue that applies decides."""
# ruff: noqa: E501

from ..grammar import Cue, TaskGrammar

_NOT_MEANT = "{denied}|{reported}"
_NO_PROMISE = "{unreal}|{reported}|{asking}"
_SOMEONE_ELSE = (
    r"\b(i|we|he|she|they|it|this|that|these|those|who|which|(did|didn'?t|do|does|why) (you|u|it)|(always|really|kinda|never))"
    r"( ?('ll|will|would|can|could|did|to|just|should))? $|\b(how (do|can|to)|asked you to|told you to|supposed to|(i|we)( [a-z]+)? (need|have|want|going) to)\b.*$"
)
_ITS_A_QUESTION = r"{start}({wh}|is|are|was|were|did|does|has|(do|have|am|will) (i|we|you have))\b"

_REQUESTS = (
    Cue(
        "lookup",
        r"\b{remind} me,? (again )?((of|about) )?({wh}(?! (i|it|we|to|the \w+ (is|are) (done|ready)))|what|(all )?my (reminders|schedule))\b",
        unless=r"{time}.*\b{wh}\b|when.* to ",
    ),
    Cue(
        "cancelled",
        r"(\b(stop|quit) (reminding|pinging|nagging|bugging)|(do ?n'?t|do not|no need to|n'?t (need|have) to) ({remind}|ping|wake)) me( up)?( (to|about|of))?( {subject})?$",
    ),
    Cue(
        "other",
        r"\b(you|u|they|these|those) {remind} me (so much |a lot )?of\b",
        unless_after=r"\b(can|could|will|would|please) $",
    ),
    Cue(
        "request",
        r"\b{remind} ?(?=m){who}\b",
        unless_after=rf"{_NOT_MEANT}|{_SOMEONE_ELSE}|\b{{remove}}\b.*{{reminder}}.*$",
    ),
    Cue(
        "request",
        r"({start}|\b(you|u) (please |pls )?){remind} {who}(?= (to|about|that|of|every|{to}?{time})|$)",
        unless_after=_NOT_MEANT,
    ),
    Cue(
        "request",
        r"{start}({remind}|reminder(?=:| (to|for|at|on|about|{time}))|timer|alarm(?= (at|for|{time})))\b",
        needs="{time}|^remind to",
        unless=r"\b(went|was|didn'?t|is|are)\b",
    ),
    Cue("request", r"\b(do ?n'?t|do not|never) let {who} (forget|miss)\b", unless_after="{reported}"),
    Cue(
        "request",
        r"\b(make sure (that )?i|help me( to)?) (remember|do ?n'?t forget|do not forget|not( to)? forget)\b",
        unless=r"\b{wh}\b",
    ),
    Cue(
        "request",
        r"\b(be|get) (reminded|notified|alerted|woken( up)?|pinged)\b",
        needs=r"\b(need|want|like|can i|could i|have to|must)\b",
        unless=_ITS_A_QUESTION,
        unless_after=_NOT_MEANT,
    ),
    Cue(
        "request",
        r"\b{nudge} (?=me|us|every|[@#<]){who}( up)?\b",
        needs="{time}",
        unless=r"\bif\b",
        unless_after=f"{_NOT_MEANT}|{_SOMEONE_ELSE}|feel free to $",
    ),
    Cue(
        "request",
        r"\b(give|send|shoot|drop) {who} an? (quick |little )?(nudge|ping|shout|poke|buzz|heads[ -]?up)\b",
        needs="{time}",
        unless_after=_NOT_MEANT,
    ),
    Cue(
        "request",
        r"\b(tell|dm|message|text|msg) (?=me){who}\b(?= ({to}?{clock}|({to}?{time} )?(to|that) ))",
        needs="{time}",
        unless="{news}|\\b{wh}\\b",
        unless_after=f"{_NOT_MEANT}|{_SOMEONE_ELSE}",
    ),
    Cue(
        "request",
        r"\b(let me know|tell me|check (in|back) (with|on) me|hit me up|holler at me|get me up)( when it('?s| is)| at| in)?(?= {clock})",
        unless=r"{news}|\b(if|whether|{wh}(?! it))\b",
        unless_after=_NOT_MEANT,
    ),
)

_ABOUT_REMINDERS = (
    Cue("other", r"\b(how (do|can|to|does)|is there a way)\b.*\b{reminder}"),
    Cue(
        "lookup",
        _ITS_A_QUESTION + r".*\b({reminder}|remind(ed)?|to remember|(to-?do|to do) list)\b",
        unless=r"\bpossible\b|\bable to\b",
    ),
    Cue(
        "moved",
        r"\b{move} (the time (of|for) )?{subject}?\b{reminder}( (to|about|for|of))?( {subject})? (to|until|till?|by|for) {time}",
        unless_after=r"\b{reminder}.*$|{denied}",
    ),
    Cue(
        "cancelled",
        r"\b{remove} {subject}??\b{reminder}\b( (to|about|for|of|that))?( {subject})?$",
        unless_after=r"\b{reminder}.*$|{denied}|n'?t $",
    ),
    Cue(
        "cancelled",
        r"(do ?n'?t|do not|no longer) (need|want) {subject}??\b{reminder}\b( (to|about|for))?( {subject})?$",
    ),
    Cue(
        "cancelled",
        r"\b(turn|take|shut|switch) {subject}??\b{reminder}( {subject})? off\b|\b(take|remove|delete) {subject} (off|from|out of) (of )?(my|the) {reminder}",
    ),
    Cue(
        "lookup",
        r"\b(show|list|read|display|view|see|check|find|open|pull up|bring up|look up|review|repeat|hear|know|go (through|over)|(tell|give) me (all|my|the|about|{wh}|if)|any|all( of)?( my)?)\b.*\b({reminder}|deadlines)\b",
        unless_after=r"\b{reminder}.*$|\b(set|create|add|make)\b.*$",
    ),
    Cue(
        "request",
        r"\b{create} ((me|us|myself|up|for me) )?((an?|one|two|another|my|the|some) )?(([a-z]+|{time}) ){0,2}?{reminder}\b( set( up)?)?( to go off)?( for (me|(?=us|every|the team|[@#]){who})\b)?",
        unless=r"\b(went off|yesterday)\b|\b(get|have) (my|the|any|all)\b",
        unless_after=r"{denied}|{reported}|{asking}|\b(i|we|he|she|they|it)('ll|'ve| will| already| just)? (?<!i )$|\b(he|she|they|it) $|\b(did|do|have) (i|you) $",
    ),
    Cue(
        "request",
        r"{start}(new |a )?({time} )?{reminder}(?= ?$|[:,]| (please|to|for|at|on|about)\b)",
        needs="{time}|new",
        unless=r"\b(went|was|didn'?t|is|are)\b|reminders",
    ),
    Cue("request", r"\b(add|put) {subject} (to|on|in|as) (my |the |a )?{reminder}( list)?"),
    Cue(
        "lookup",
        r"\b(what('?s| is| else is| do (i|we) have)?|anything|which \w+ (is|are)) (due|overdue|coming up|on my (plate|list)|pending|outstanding)\b",
    ),
    Cue(
        "lookup",
        r"{start}({wh}|do i have|any)\b.*\b(deadlines?|due|(do|did) i (need|have|promise|say i'?d|owe)( to do)?)\b",
    ),
    Cue("lookup", r"{start}(my |upcoming |{time}'s )*(reminders|deadlines|alarms)( (for )?{time})?\W*$"),
)

_UPDATES = (
    Cue("commitment", r"\b(note to self|to-?do:|action item for me|my (todo|task):)"),
    Cue(
        "moved",
        r"{start}((can|could) (you|we|i) |let'?s |(i|we)('ve|'m|'re|'ll| have| had to| need to| have to| will)? |(need|have|had|going) to |gonna |please )*{move}( {subject})??( (back|out|up|forward))?( (to|until|till?|by|for) |(?<=back|.out) |(?<= it) |(?<=snooze) | (?=up|forward)){time}",
        unless=r"\b(push(ing)?|update|bring|edit|pull|change|switch)\b(?!.* (to|until|till?|back|out)( by)? {time})",
    ),
    Cue(
        "moved",
        r"{start}{subject}{is}? (moved|pushed|bumped|postponed|rescheduled|delayed|extended|slipped|changed|shifted)( (back|out|up))?( from {time})? (to|until|till?|by) {time}",
        unless=_ITS_A_QUESTION,
    ),
    Cue(
        "moved",
        r"\b(make (it|that)|let'?s (do|say)(?=.* instead)) {to}?{time}",
        unless_after=r"(n'?t|not|to|'ll|will|can|you) $",
    ),
    Cue(
        "moved",
        r"{start}({subject}( is|'s| are) now (due )?|new (deadline|due date|date|time)( is|:)? |(i )?need (until|till?) ){to}?{time}",
    ),
    Cue("moved", r"{start}(do it )?{to}?{time} instead\b"),
    Cue(
        "cancelled",
        r"{start}(never ?mind|nvm|scratch that|disregard|forget( about)?(?= (it|that|the))|(cancel|scrap)(?= (it|that|this|the|my)|\W*$))( about)?( {subject})?\W*$",
    ),
    Cue(
        "cancelled",
        r"{start}{subject}{is} (cancell?ed|called off|scrapped|dropped|off|no longer (needed|happening|due)|not (happening|needed))( any ?more| now| after all)?\W*$",
        unless=_ITS_A_QUESTION,
    ),
    Cue(
        "cancelled",
        r"\b(not (doing|{working}|going to)|won'?t be (doing|{working})|do ?n'?t (need|have) to) {subject} (after all|any ?more)|\bno longer (need|have) to {subject}$",
    ),
    Cue(
        "cancelled", r"{start}(no longer needed|not needed any ?more|((i|we) )?(cancell?ed|scrapped)( {subject})?)\W*$"
    ),
    Cue("done", r"\bmark (?!as){subject} (as )?(done|complete(d)?|finished)\b|\bmark (as )?done\b"),
    Cue(
        "done",
        r"{start}((i|we)('ve|'m|'re| have| am)? )?((all|just|already|finally) )*(done( with)?|{worked})( {subject})?[^\w?]*$",
        unless=r"\?|\b(not|n't|nothing|yet|half|most of|part of|almost|wrong)\b|^did (you|u|we|i|he|she|they|any)",
    ),
    Cue(
        "done",
        r"{start}({subject}{is}|its|thats|{subject}(?= (sent|done|submitted)\W*$)) (done|complete|taken care of|written|{worked}|out the door)( now| already| {time})?[^\w?]*$",
        unless=_ITS_A_QUESTION
        + r"|\?|\b(not|never|almost|nearly|half|well|if|when|once|until|be|get|have it|need|want|will)\b|n'?t\b|'ll",
    ),
    Cue("done", r"{start}((i|we) )?(just |finally )?got {subject} (done|sent|submitted|finished)\b|^[✅✔☑]\W*$"),
)

_COMMITMENTS = (
    Cue("other", r"\b(was|were) (supposed|going|meant|gonna|planning)\b"),
    Cue(
        "commitment",
        r"\b({we} ?'ll|ill|{we} will|{we} shall|i'?mm?a) {adverbs}(?!{adverbs}{no_task})((try|aim|make sure|be sure|have|need) (to|and) )?",
        needs=r"\b(by )?then\W*$",
        unless="{habit}|{time}",
        unless_after=_NO_PROMISE,
        borrows=True,
    ),
    Cue(
        "commitment",
        r"\b({we} ?'ll|ill(?= {adverbs}({work}|be)\b)|{we} {adverbs}(will|shall)|i'?mm?a) {adverbs}(?!{adverbs}{no_task})((try|aim|make sure|be sure|have|need) (to|and) )?",
        unless="{habit}",
        unless_after=_NO_PROMISE,
    ),
    Cue(
        "commitment",
        r"\b(i'?m|i am|we'?re|we are) {adverbs}(going to|gonna|planning (to|on)|aiming (to|for)|hoping to|about to) (?={work}\b|{working}|{time})",
        unless="{habit}",
        unless_after=_NO_PROMISE,
    ),
    Cue(
        "commitment",
        r"\b({we} {adverbs}(need|have|got|ought|plan|intend|aim|promised?|agreed|committed|expect) to|{we}('ve| have)? {adverbs}(got to|gotta|must|hafta)|(i'?m|i am|we'?re|we are) {adverbs}(supposed|meant|due|expected|required|on the hook) to) (remember to )?(?!{no_task})",
        unless="{habit}",
        unless_after=_NO_PROMISE,
    ),
    Cue(
        "commitment",
        r"\b{we} {adverbs}(can|should|'d better|better)( be able to)? {adverbs}(?={work}\b|be (done|ready|finished))",
        unless=r"{habit}|\?",
        unless_after=_NO_PROMISE,
    ),
    Cue(
        "commitment",
        r"\b{we} (promised|told|said)( [@\w]+){0,3} (i'?d|we'?d|{we} would) ",
        unless=r"\b(but|never)\b",
        unless_after=_NO_PROMISE,
    ),
    Cue(
        "commitment",
        r"\b{we} (still )?(?=owe |promised (?!to))|\b{we} (only )?(have|'ve got|got) (?=(until|till?) {time})",
        unless_after=_NO_PROMISE,
    ),
    Cue(
        "commitment",
        r"{start}(will|gonna|going to|(need|have|got|planning|plan|aiming|promise|hoping) to|gotta|must|let me|lemme|should(?= (have|be))|can(?= (have|get|do))|(can'?t|mustn'?t|must not) forget to) {adverbs}(remember to )?(?={work}\b|be (done|ready|finished)|go to)(?!{no_task}|let me)",
        unless=r"{habit}|{weather}|^(will|can|should).*\?",
        unless_after=_NO_PROMISE,
    ),
    Cue(
        "commitment",
        r"\b(you'?ll|you will|you should|u'?ll) (have|get|receive|hear)\b|{start}expect\b",
        needs=r"\b(from me|my|by {time}|it {to}?{time})",
        unless=r"\b(have to|fun)\b|\?",
        unless_after=_NO_PROMISE,
    ),
    Cue(
        "commitment",
        r"{start}{subject}( will|'ll| should) be (done|ready|finished|up|out|live|with you|in your inbox|on your desk|{worked})\b",
        needs="by {time}|^(it|that|my|our)",
        unless=r"\?|\b(he|she|they|his|her|their|you will)\b",
        unless_after=_NO_PROMISE,
    ),
    Cue(
        "commitment",
        r"\b(i'?m|i am|we'?re|we are) (?={working} )|{start}(?={working} (it|the|my|this|that|them|you|over|{to}?{time}))",
        unless=r"{habit}|\?|\b(is|was|are|were)\b",
        unless_after=_NO_PROMISE,
    ),
    Cue(
        "commitment",
        r"{start}((i|we)('ve| have)? (have|got) )?{subject}( is| are|'s)?(?<!not)(?<!n't) due(?= {to}?{time}|: {time})",
        unless=r"\?|\b(his|her|their|your|he|she|they|baby|rain|storm|train|bus|flight|was|were|nothing|no|if|isn'?t|said)\b|\w's \w+ (is|are)",
        unless_after=_NO_PROMISE,
    ),
    Cue(
        "commitment",
        r"{start}((my|our|the) )?((hard|final) )?(deadline|due date)( (for|on|to) {subject})?( is|:|'s) {to}?{time}",
        unless=r"\?|\b(his|her|their|your)\b",
        unless_after=_NO_PROMISE,
    ),
    Cue(
        "commitment",
        r"{start}(?=my|our|the|i have|i've got)(i have |i've got )?{subject} (deadline|due date)( is|:|'s)? {to}?{time}",
        unless=r"\?|\b(no|was)\b",
        unless_after=_NO_PROMISE,
    ),
    Cue(
        "commitment",
        r"{start}(my )?eta( is|:)? (?={to}?{time})|\b(i'?m on it|leave it (to|with) me|count on me|consider it done)\b",
        needs="eta|by {time}",
        unless=r"\?",
    ),
)

_ASKS = (
    Cue(
        "request",
        r"{start}((do ?n'?t|do not) forget|remember(?= to))\b",
        needs="{time}",
        unless="{handle}",
        unless_after=r"\w, $",
    ),
    Cue(
        "ask",
        r"\b(can|could|would|will) (you|u|someone|anyone) (please |pls |maybe |also )*(be able to |mind )?(?={work}\b|{working})",
        unless=r"{news}|{weather}|\b(let me know|(get|give|read) me (my|a list))\b",
    ),
    Cue(
        "ask",
        r"\b(please|pls|plz|(need|want|like) you to|you (need|have) to|make sure (you|to)|any chance you (can|could)|(do ?n'?t forget|remember) to) (?={work}\b)",
        unless="{news}|{weather}",
    ),
)

TASKS = TaskGrammar(
    cues=(*_REQUESTS, *_ABOUT_REMINDERS, *_UPDATES, *_COMMITMENTS, *_ASKS),
    verb_last=False,
    clause_break=(
        r";|,? \b(but|because|cause|cuz|since|although|though|otherwise)\b ?"
        r"|(,| -+|,? (and|so|then|and then|also))( also)? (?=(i|we|i'?ll|i'?m|please|pls|(can|could) (you|u)|{remind}|set an?|will)\b(?!\W*$)(?! (to|about)\b))"
        r"|(,| -+) (?!to |that |about |and )(?=[^,]{0,80}\b(i|we|he|she|they|is|are|was|were|does|it'?s|that'?s|see you|need to|gotta|going to|{remind})\b)"
        r"|(?<=mind|.nvm|done|sent|t it), "
    ),
    next_task=r",? (and|then|plus)( (then|also|again|another( one)?|one|an alarm))*( |$)|, ",
    aside=r"\b(that|about|for|when|which|if|whether|re)\b(?!\W*$)(?<!reminder for).*\b(is|are|was|'s|starts?|ends?|closes?|opens?|expires?|due)\b",
    vocative=r"^((hey|hi|yo|ok|also|and|so),? )?{who}([,:]| -)? (?=(can|could|would|will|please|pls|any chance|i need you|make sure|do ?n'?t|remember))|(, | (?=[@<])){who}\W*$",
    myself="{myself}",
    pronoun=r"((to )?(do|of|about) )?(it|this|that|them|these|those|that one|this one|something|so|again|later|now|just now|the|my|a|i|we)( (just )?now| already| again| later)?",
    title_edits=(
        (r"^(({interjection}|{handle})[,:!]? )+(?=(can|could|would|will) (you|u)\b)", ""),
        (
            r"(,? |^)((can|could|would|will) (you|u)( please)?|i (need|want|would like|'d like)( you)?( to)?|i'd like( you)?( to)?)$",
            "",
        ),
        (r"^(please|pls|plz|again|up|also)\b", ""),
        (r"^((to|for|that will|and) {remind} me|for me|set)\b", ""),
        (r"^(to|about|abt|that|of|for|re|on|saying|called)\b(?!')", ""),
        (r"^(i (need|have) to|i must|i gotta|remember to)\b", ""),
        (
            r"(,? |^)(please|pls|plz|thanks|thank you|thx|ty|lol|ok|i promise|promise|for sure|instead|just now|already)$",
            "",
        ),
        (r"(,? |^)(to you|for you|for me|from me|by then|and|on|at|by|for)$", ""),
    ),
    agreement=(
        r"(?!.*\b(can'?t|cannot|won'?t|not|nope|no way|unable|maybe)\b)({handle},? )?"
        r"((({interjection}|no problem|no worries)[,.! ]+)*(will do|on it|i'?m on it|can do|you got it|consider it done|leave it (to|with) me"
        r"|i'?ll (do|take|handle|get on|take care of) (it|that|this)|i can do (it|that))\b(?!.*\?)"
        r"|((ok(ay)?|kk?|yes|yeah?|ye[sp]|yup|sure( thing)?|of course|absolutely|definitely|certainly|no prob(lem)?|np|no worries|got it|gotcha"
        r"|roger( that)?|sounds good|deal|alright|agreed|works for me|that works|i can|i will|👍|🫡|👌|:\+1:|:thumbsup:)[^\w?👍🫡👌]*(thanks\W*)?){1,3}$)"
    ),
    filler=(
        r"\b({interjection}|make (it|that)|let'?s (say|do)|(how|what) about|maybe|say|like|um+|hm+|no|instead|to|for|at|on|in|by|it|is|the"
        r"|would be|works|good|fine|thank you|(can|could) (you|u)|again|up|move|push|back|set|try|do)\b"
    ),
)
