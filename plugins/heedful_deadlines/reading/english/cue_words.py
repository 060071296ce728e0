"""The English words and fragments that cues are made of."""
# ruff: noqa: E501

from ..grammar import Term

_WORK = (
    "add answer apply approve arrange ask back book bring build buy call cancel change charge chase check circle clean "
    "close collect complete confirm contact cut debug deliver deploy dig dm do draft drop edit email file fill finali[sz]e "
    "finish fix follow forward get give grab grade hand handle have hop investigate invoice issue launch let look mail make "
    "merge message migrate order pack patch pay pick ping post prep prepare present print publish pull push put reach read "
    "record register release renew reply report respond return review revise rewrite run schedule send set settle share ship "
    "sign sort start study submit sync take tackle test text transfer try turn update upload verify wire work wrap write"
)
_WORKING = (
    "booking calling delivering deploying dropping emailing filing finishing fixing handing mailing merging paying posting "
    "presenting publishing pushing releasing reviewing sending sharing shipping submitting uploading wrapping"
)
_WORKED = (
    "answered approved booked bought called cleaned closed completed delivered deployed did emailed filed finished fixed "
    "handled mailed merged ordered paid posted published pushed released renewed replied resolved returned reviewed sent "
    "shared shipped signed sorted submitted texted took updated uploaded wrote"
)
_NOT_NAMES = (
    "me|to|at|in|on|the|an?|about|of|that|for|by|every|each|again|later|when|before|after|if|please|pls|and|so|but|also|it|you"
    "|him|her|them|ok|okay|hey|hi|yes|no|well|btw|thanks|sorry|now|then|actually|oh|yeah|sure|up|can|could|would|will|i|just"
)

VOCABULARY: dict[str, Term | str] = {
    "who": Term(
        r"[@#][-\w.가-힣]{1,40}+(?<!\.)|<[@#!][^>\s]{1,60}>|me and [a-z]+|us( all| both)?|me|every(one|body)( here)?"
        rf"|(the|this|my|our) (whole )?(team|channel|group|server)|(my )?(?!({_NOT_NAMES})\b)[a-z]{{2,20}}",
        str,
    ),
    "myself": "me|myself|m[ew]|meh|em",
    "work": _WORK.replace(" ", "|"),
    "working": _WORKING.replace(" ", "|"),
    "worked": _WORKED.replace(" ", "|")
    + "|(picked|wrapped|followed|wrote) up|(handed|turned) in|dropped off|t(ook|aken) care of",
    "interjection": (
        "ok(ay)?|kk?|yes|yeah?|yep|yup|sure( thing)?|and|also|so|but|then|hey|hi|yo|oh|ah|ugh|well|cool|great|np|alright|right"
        "|please|pls|plz|kindly|just|still|really|actually|btw|fyi|sorry|thanks|got it|on it|noted|now|lol|bot|heedful"
    ),
    # Where a sentence with no subject starts: "ok, will send it", "tomorrow need to call".
    "start": r"(^|(?<=[,:] ))(\W{0,3}({interjection}|{handle}|((by|on|at) )?{time})[,:!.]* )*+[^\w\s]{0,3} ?",
    "adverbs": (
        "((just|still|really|also|definitely|def|probably|prob|prolly|actually|absolutely|certainly|totally|finally|hopefully"
        "|likely|then|honestly|urgently|do|now|only) )*"
    ),
    "we": "i|we",
    "remind": "remind|remid|remnd|remaind|reming|remimd|remond|rimind|remined|reminde|remindr|rmd|rmnd",
    "nudge": "ping|nudge|poke|bug|nag|pester|buzz|alert|notify|warn|prompt|wake",
    "reminder": "(rem[ia]{1,2}nders?|remiders?|alarms?|timers?|alerts?|notifications?|nudges?|countdown|wake[ -]?up calls?)",
    "create": "set( ?up)?|create|add|make|schedule|put( in| on)?|start|place|program|leave|give|send|save|post|enter|need|want|like|get|have",
    "remove": "cancel|delete|remove|clear|drop|erase|scrap|kill|disable|dismiss|stop|silence|unset|(turn|shut|switch|take) off|get rid of|forget|skip",
    "move": (
        "mov(e|ed|ing)|push(ed|ing)?|bump(ed|ing)?|shift(ed)?|postpon(e|ed|ing)|reschedul(e|ed|ing)|delay(ed)?|extend(ed)?"
        "|chang(e|ed)|switch(ed)?|slip(ped|s)?|snooze|defer(red)?|pull(ed)?|bring|brought|reset|update|edit|adjust"
    ),
    "is": "( is| are| was| were| has been| have been| got| has| have|'s been|'s)( now| all| finally| already| just)?",
    "wh": "what('?s)?|when('?s)?|where('?s)?|who('?s)?|which|why|how",
    "auxiliary": "do|does|did|is|are|was|were|am|have|has|had|should|shall|will|would|can|could|must",
    "weather": (
        r"\b(weather|forecast|temperature|rain(s|ing|y)?|snow(s|ing|y)?|sunny|cloudy|windy|storm(s|y)?|humid(ity)?|hail"
        r"|degrees|freezing|sunset|sunrise)\b"
    ),
    "news": r"\b(weather|forecast|temperature|news|scores?|traffic|joke|story|schedule|agenda|calendar|events|plans|price)\b",
    # What, earlier in the sentence, makes a promise no promise.
    "unreal": (
        r"\b(if|unless|suppose|supposing|imagine|assuming|wish|pretend|hypothetically|what if|maybe|perhaps|someday|one day|doubt"
        r"|(not|n'?t) (think|sure|know|promise|guarantee|say|said|believe)|no way|never said|no idea|as if|yeah right|whether)\b"
        r"(?! (all goes|everything goes|that('s| is| works| helps)|it helps|you (want|like)|needed|so\b|not\b|nothing))((?!\bbut\b).)*$"
    ),
    "reported": (
        r"\b(?<!\bi )(?<!\bwe )(?<!\byou )(said|says|saying|goes|(was|is|be) like|wrote|claim(s|ed)|thinks|quote)( that)?[:,]? $"
        r"|\b(example|e\.g\.?|usage|syntax|(type|typing|say|write|try)( something like)?|like|phrase|command)[:,]? [/!]?$"
    ),
    "asking": r"\b({auxiliary}|{wh}|don'?t|didn'?t)( (time|day|you think))? $",
    "denied": r"(n'?t|\bnot|\bnever|\bstop|\bno need|\bwithout|\bforgot|\bfailed)( (need|have|want|bother|ever|you|even|to|really))* $",
    "habit": r"\b(usually|always|normally|sometimes|often|typically|used to|these days|jk|just kidding|in my dreams)\b",
    # What a person says they will do without owing it to anyone.
    "no_task": (
        r"(not|never|no longer|maybe|possibly|be(?! (done|ready|finished|sure|able|in touch|{working}|(there|back|in|online) by|[a-z]+ing (it|the|you|my)))"
        r"|(see|catch|ttyl|talk to) (you|u|ya|y'?all|everyone)|miss|love|hate|die|cry|regret|feel|sleep|nap|chill|relax|survive|bet|admit|say"
        r"|pass|stay|turn \d|have (fun|been|a (good|great|blast))|rain|snow|suck|hurt|need a|wait|know|remember (this|that)|go to (bed|sleep)"
        r"|get (some )?(sleep|rest)|think|hope|guess|lose|win|enjoy|watch(?! the (recording|deploy|logs))|play)\b"
    ),
    "to": "(on|at|by|for|to|until|till?) ",
}
