"""The English words and fragments that cues are made of."""

from ..grammar import Term, any_of

_NOT_NAMES = any_of(
    "me to at in on the an? about of that for by every each again later when before after if please pls and so but also"
    " it you him her them ok okay hey hi yes no well btw thanks sorry now then actually oh yeah sure up can could would"
    " will i just"
)

_WORDS: dict[str, Term | str] = {
    "who": Term(
        r"[@#][-\w.가-힣]{1,40}+(?<!\.)|<[@#!][^>\s]{1,60}>|me and [a-z]+|[a-z]+ and me|us( all| both)?|me"
        rf"|every(one|body)( here)?|(the|this|my|our)( [a-z]+){{1,2}}?|(?!({_NOT_NAMES})\b)[a-z]{{2,20}}",
        str,
    ),
    "we": "i|we",
    "we_are": "i'?m|i am|we'?re|we are",
    "you": "you|u",
    "not": r"not|never|cannot|(do|does|did|is|are|was|were|wo|ca|could|should|would|has|have|ai)n'?t",
    "dont": "do ?n'?t|do not",
    "wh": "(what|when|where|who)('?s)?|which|why|how",
    "auxiliary": any_of("do does did is are was were am have has had should shall will would can could must"),
    "is": "( is| are| was| were| has been| have been| got| has| have|'s been|'s)( now| all| finally| already| just)?",
    "to": "(on|at|by|for|to|until|till?) ",
    "adverbs": "(({adverb_word}) )*",
    "adverb_word": "(?!apply|reply|supply|fly)[a-z]+ly|just|still|also|def|prob|then|now",
    "interjection": any_of(
        "ok(ay)? kk? yes yeah? yep yup sure(_thing)? and also so but then hey hi yo oh ah ugh well cool great np"
        " alright right please pls plz kindly just still really actually btw fyi sorry thanks got_it on_it noted now"
        " lol bot"
    ),
    "remind": any_of(
        "remind (?<=mind_)reminding remid remnd remaind reming remimd remond rimind remined reminde remidn rmd rmnd"
    ),
    "nudge": any_of("ping nudge poke bug nag pester buzz alert notify warn prompt wake"),
    "reminder": "(rem[ia]{1,2}nder|remider|alarm|timer|alert|notification|nudge|countdown|wake[ -]?up call)s?",
    "create": any_of(
        "ring sound play open_up set(ting)?(_?up)? create add make schedule put(_in|_on)? start place program leave"
        " give send save post enter need want like get have"
    ),
    "remove": any_of(
        "cancel delete remove clear drop erase scrap kill disable dismiss stop silence unset forget skip discard trash"
        " wipe (turn|shut|switch|take)_off get_rid_of no_more"
    ),
    "show": any_of(
        "show list read display view see check find open pull_up bring_up look_up review repeat hear know any all"
        " go_(through|over) (tell|give|send)_me_(all|my|the|about|if|a_list)"
    ),
    "move": any_of(
        "mov(e|ed|ing) push(ed|ing)? bump(ed|ing)? shift(ed)? postpon(e|ed|ing) reschedul(e|ed|ing) delay(ed)? snooze"
        " extend(ed)? chang(e|ed) switch(ed)? slip(ped|s)? defer(red)? pull(ed)? bring reset update edit adjust"
    ),
    "moved": any_of("moved pushed bumped postponed rescheduled delayed extended slipped changed shifted"),
    "work": any_of(
        "phone ring shop decide continue proofread rehearse help announce apologi[sz]e attend come cook demo go join"
        " leave meet practi[cs]e resend resubmit revert speak talk tell vacuum visit vote add answer apply approve"
        " arrange ask back book bring build buy call cancel change charge chase check circle clean close collect"
        " complete confirm contact cover cut debug deliver deploy dig dm do draft drop edit email file fill finali[sz]e"
        " finish fix follow forward get give grab grade hand handle have hop investigate invoice issue knock land"
        " launch let look mail make merge message migrate open order pack patch pay pick ping polish post prep prepare"
        " present print publish pull push put reach read record redo refund register release renew reply report respond"
        " return review revise rewrite roll run schedule send set settle share ship sign sort start study submit sync"
        " tackle take test text transfer try turn update upload venmo verify wire work wrap write"
    ),
    "working": any_of(
        "giving booking calling delivering deploying dropping emailing filing finishing fixing handing mailing merging"
        " paying posting presenting publishing pushing releasing reviewing sending sharing shipping submitting"
        " uploading wrapping taking_a_look"
    ),
    "worked": any_of(
        "answered approved booked bought called cleaned closed completed delivered deployed emailed filed finished"
        " fixed handled mailed merged ordered paid posted published pushed released renewed replied resolved returned"
        " reviewed sent shared shipped signed sorted submitted texted updated uploaded wrote"
        " (picked|wrapped|followed)_up (handed|turned)_in dropped_off t(ook|aken)_care_of"
    ),
    "deliverable": any_of(
        "report essay paper assignment homework hw project proposal draft deck slides application form thesis abstract"
        " rent bill payment invoice tax(es)? fee review submission timesheet grant chapter manuscript budget lab pset"
        " problem_set presentation renewal return books? article revision quiz notes spec estimate"
    ),
    "weather": any_of(
        "weather forecast temperature rain(s|ing|y)? snow(s|ing|y)? sunny cloudy windy storm(s|y)? humid"
    ),
    "news": r"\b({weather}|news|scores?|traffic|joke|story|schedule|agenda|events|plans|price)\b",
}

_FRAGMENTS: dict[str, Term | str] = {
    # Where a sentence with no subject starts: "ok, will send it", "tomorrow need to call".
    "start": r"(^|(?<=[,:] ))(\W{0,3}({interjection}|{handle}|((by|on|at) )?{time})[,:!.]* )*+[^\w\s]{0,3} ?",
    "end": r"[^\w?]*$",
    "question": (
        r"^(({interjection}|{handle})[,:]? )*({wh}(?! ({we}|it|you|the|he|she|they)\b)"
        r"|is|are|was|were|did|does|has|(do|have|am|will) (i|we))\b"
    ),
    "i_will": "{we} ?'ll|ill(?= {adverbs}({work}|be) )|{we} {adverbs}(will|shall)|i'?mm?a",
    "doing": r"{work}\b|(?!the |my |an? )[a-z]+ (the|it|my|your|our|you|them)\b",
    "finished": "done|ready|finished",
    # Before a cue, these take its force away.
    "denied": r"\b({not}|stop|no need|without|forgot|failed)( (need|have|want|bother|ever|you|even|to|really))* $",
    "reported": (
        r"\b(?<!\bi )(?<!\bwe )(said|says|saying|goes|(was|is|be) like|wrote|claim(s|ed)|thinks)( that)?[:,]? $"
        r"|\b(example|e\.g\.?|usage|syntax|(type|typing|say|write|try)( something like)?|phrase|command)[:,]? [/!]?$"
        r"|\b(words|quote|message|text|sign|he|she|they|them|him|her): $"
    ),
    "asked": r"\b({auxiliary}|{wh}|don'?t|didn'?t)( (time|day|you think))? $|{question}[^,]*$",
    "unreal": (
        r"\b(if(?! (all goes|everything|that('s| is| works| helps)|it helps|you (want|like)|needed|so|not|nothing)\b)"
        "|unless|suppose|supposing|imagine|assuming|wish|i hope|pretend"
        "|hypothetically|maybe|perhaps|someday|one day|doubt|bet"
        r"|{not} (think|sure|know|promise|guarantee|say|said|believe)|no way|no idea|as if|yeah right|whether)\b"
        r"((?!\bbut\b).)*$"
    ),
    "someone_else": (
        r"\b(i|we|he|she|they|it|this|that|these|those|who|which|(did|didn'?t|do|does|why) {you}( need)?|always|kinda)"
        r"( ?('ll|will|would|can|could|did|to|just|should))? $|(?<!you )\b(will|would) $"
        r"|\b(how|used|has|needs|tr(ied|ies)|going|supposed|(ask(ed)?|told|tell) (you|it|him|her|them)) to $"
    ),
    # In a clause, these show that it promises nothing.
    "habit": r"\b(usually|always|normally|sometimes|often|typically|used to|these days|jk|just kidding|in my dreams)\b",
    "routine_only": r"^(?!.*\b(by|before) {time}).*{repeat}",
    "about_the_past": r"\b(had|was|were|did|went|saw|happened)\b((?!\bby\b).)*{time}\W*$",
    # What a person says they will do without owing it to anyone.
    "no_task": (
        r"(not|never|no longer|maybe|possibly|{state}|see(?! (to|if|what|about|whether) )|(catch|talk to) ({you}|ya)"
        "|have {adverbs}(fun|been|got|said|done|left|[a-z]+ed|sent|a (good|great|blast)|dreams|nightmares)"
        r"|turn \d|go to (bed|sleep)"
        r"|get ((some )?(sleep|rest)|paid|[a-z]+ed\b(?! [a-z]+s))|take .{1,20} off|need an?"
        r"|remember (this|that)|watch(?! the (recording|deploy|logs))|{pastime})\b"
        r"|(?!(re-?|double[ -])?{work}\b|{working})[a-z]+ ((on|at|in) )?{time}|(get|have) (some |more )?{weather}\b"
    ),
    "state": r"be(?! ({finished}|sure|able|in touch|{working}|(there|back|in|online) by|[a-z]+ing (it|the|you|my))\b)",
    "pastime": any_of(
        "stop quit miss love hate die cry regret feel sleep nap chill relax survive bet admit say pass stay rain snow"
        " suck hurt wait know think(?!_(about|it)) hope guess lose win enjoy play listen eat drink party dream believe"
        " agree wonder laugh waste live forget"
    ),
}

VOCABULARY = _WORDS | _FRAGMENTS
