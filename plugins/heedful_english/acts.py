"""How English promises, asks and decides, whether or not it names a time."""

from pathlib import Path

from heedful import ActGrammar
from heedful.grammar import any_of

from .grammar import GRAMMAR

_OPENER = any_of(
    "{interjection} {handle} and but nice awesome perfect thank_you no_(problem|worries) good_(idea|point|catch)"
    " ya righto ah hmm+ oops anyway otherwise probably definitely"
)
# Where a clause with no subject starts.
_START = rf"(^|(?<=[,:;)] )|(?<= - )|(?<= but ))\W{{0,3}}(?>(({_OPENER})[,:!.]* )*)"
_MORE_WORK = any_of(
    "address adjust archive assign audit benchmark blog bump catch_up chair chat comment configure convert coordinate"
    " copy correct create design discuss document double.?check enable export extend figure_out find_out flag gather"
    " generate host implement import improve include install integrate invite keep_(an_eye|working) lead loop mock"
    " move nudge organi[sz]e own pass_(it|that|this) plan poke port propose provide raise re-?[a-z]{3,}(?<!read)"
    " remove shoot spin split tag tidy track translate triage tweak upgrade volunteer whip"
)
_VERB = rf"({{work}}|{_MORE_WORK})\b"
_OBJECT = "(up |out |with |to )?(it|the|an?|me|us|my|our|your|this|that|these|those|them|him|her|some|all|{handle})"
_ORDER = rf"(go ahead and |(?!(do|have|remember|come|go|speak|look|read|check out|let)\b)){_VERB} {_OBJECT}\b(?!.*\?)"
_INTENDS = "(going|planning|aiming|hoping|trying(?= to (get|finish|have))) (to|on)|gonna|planning"
_WHEN = "({time}|my list|later|shortly|in a (bit|few))"
_UNDER_WAY = r"({working}|writing|working on|adding|doing) ((?!\b(is|was|will|are)\b).)*" + _WHEN

_PROMISE = (
    r"\b({i_will})\b",
    rf"\b{{we_are}} {{adverbs}}({_INTENDS}|(happy|glad|willing) to)\b",
    r"\b{we} {adverbs}((plan|intend|aim|hope|expect|promise|volunteer) (to|on)|volunteer)\b",
    rf"(?<!what )\bi('ve)? {{adverbs}}((need|have|got|want) to|gotta|must|can|could|should be able to|should(?= have))"
    rf"(?= {{adverbs}}({_VERB}|[a-z]+ into))",
    r"(?<!what )\bi (can|could)(?= {adverbs}[a-z]+ (it|that|this|the|an?|some|out|up|you)\b)|\bdon'?t mind(?= \w+ing)",
    r"\bi('d| would) be (happy|glad|willing) to\b|\bi can\b(?=\W*$)|\bi {adverbs}(?=owe )",
    rf"{_START}(will(?! be (?!{{finished}}))|{_INTENDS}|(happy|glad) to|let me|lemme)\b",
    rf"{_START}(should(?= have| be (done|ready))|can(?= do\b))",
    rf"(?<=\band )will(?= {{adverbs}}{_VERB})",
    rf"({_START}|\bi'?m |\bi am )(?=on it\b|{_UNDER_WAY})",
    rf"({_START}|\bi'?m )(?=(taking|grabbing|picking( up)?) (this|that|the|it)\b)|\bcount me in( (for|to))?\b",
    rf"\bi('d| would) like to(?= {_VERB})",
    r"\b(leave \w+( \w+){0,3} (to|with) me|(assign \w+( \w+)? to|count on) me|(put|sign) me (down|up)|i('ve)? got this"
    r"|action me|give me (an|the) action|(action( item)?|to-?do) for me|note to self|on my (to-?do|list|plate))\b",
    r"\b{you}('ll| will) (have|get)\b|\b(it|that|this|patch|fix|pr|draft)('ll| will| should) be(?= (up|ready|done))",
    r"^(?=\W*((?!is |are )\w+ ){1,3}(coming( (by |later )?{time}| soon| shortly| your way)|incoming|to follow\W*$))",
)
_ASK = (
    r"\b(can|could|would|will) ({you}|someone|somebody|anyone|anybody|one of you|y'?all)\b( two| guys| all)?",
    r"\b(please|pls|plz|kindly)\b(?<!you please)(?<!you pls)|\b(?=ptal\b)",
    r"\b(are you able to|any chance( you| of)|(think|if) you (can|could)|do you (mind|have time to))\b",
    r"\b(i|we)('d| would)? {adverbs}(need|want|like) (you|someone) to\b|\bi could use\b|\bwho (can|wants to)\b",
    r"(?<=\w )(?=need (your|an?) (review|approval|sign.?off|input|feedback))|\bcan we(?= get )",
    r"\b(don'?t forget|remember|make sure|be sure) to\b|\byou {adverbs}(?=owe )|\bwaiting (on|for) (?=your)",
    r"\b(?=assign(ed|ing) .{0,40}to (you|{handle}))|\bready for (?=(your )?review)|\bover to you\b",
    r"(^|(?<=: )){handle}[,:]? ((do you )?want to|mind|(i|we) need(?=.*(\byou|by {time})))",
    rf"(^|(?<=: )){{handle}}[,:]? (to(?= {_VERB})|(?={_ORDER}))",
)
_DECISION = (
    rf"({_START}|\[|\b(we|i|team|everyone|it)('ve|'s| have| has| is| was)? (all |just |finally )?)"
    r"(decided|agreed|settled|voted|ended up)\b(?=[]:]| (to|on|that|the|for|we|[a-z]+ing)\b|, (the|we)\b)",
    r"\b((decision|final call|consensus|plan)(:| is (to|that)\b)|(general )?agreement (that|to|on)\b|motion pass)",
    r"\b(is|are|'s) (approved|official|final)\b|\b(?=approved\W*($|go\b))|\bsigned off on\b",
    r"\b(let'?s|we('ll| will| won'?t|'re| are)( not)?)( going to| just)? "
    r"(go(ing)? (with|for)|us(e|ing)|stick|keep|drop|switch|mov(e|ing)|skip|cancel|leave|do(ing)?|support|postpon)\w*",
    r"\b(we (chose|picked)|that's settled|it's decided|from now on|going forward|change of plans?|won'?t ?fix\w*)\b",
    r"(?<=\w )it is(?=( then)?\W*$)",
)

_AFTER_CUE = r"» ?{adverbs}((try|make sure|be sure|have|need|be able) (to|and) |go ahead and |go (and )?|please )?"
_SIGNS = (
    _AFTER_CUE + _VERB,
    _AFTER_CUE + "({no_task})",
    _AFTER_CUE + r"be (?!\w+ing\b|{finished}|able|sure)",
    _AFTER_CUE + r"((be )?(travel|attend|join|miss)|come|make it\b|go\b(?! (through|over))|head|leave|see you)",
    _AFTER_CUE + r"(try (it|that|this)\b|give (it|that|this|\w+) a (try|go|shot)|check (\w+ )?out|try\W*¦)",
    _AFTER_CUE + r"(see|tell|say|admit|imagine|think|understand|hear|confirm|explain|assume|guess|show|paste)\b",
    _AFTER_CUE + r"(use|just|need|get (a|an)\b|have (a|an)\b(?! (look|go|chat)))",
    _AFTER_CUE + r"(let me know|note|ignore|welcome|feel free|see|continue|do not|don'?t)\b",
    _AFTER_CUE + r"[a-z]+ (it|that|this|them|the|an?|some|my|your|up)\b",
    _AFTER_CUE + r"(?!be\b|{no_task})[a-z]+ \w+ \w+",
    r"«i ?('ll|will)»",
    r"\b(let me know|lmk|anything|see|know) (if |what )?«",
    r"»[^¦]*\b(lunch|dinner|food|coffee|tea|beer|break|nap|bed|the call|home|off|a (day|night)|blame|believe)\b",
    r"» ?{adverbs}(meet|see|find|catch) {you}\b",
    r"» ?let (?!\w+( all)? know)",
    r"(can|could)» (do|make) {to}?({time}|(mon|tues?|wed|thu|thurs|fri|sat|sun)\b)",
    r"»\W*¦",
    r"»[^¦]*{time}",
    r"{time}[^«]*«",
    r"\b(later|soon|shortly|asap|after|once|when(ever)?|as soon as|next|first thing|in a (bit|while|few))\b",
    r"\b(now|real quick|quickly|one sec|a sec(ond)?|a min(ute)?|a moment|hang on|hold on|wait|brb|here)\b",
    r"\b(let ({you}|you all|everyone) know|get back to|report back|keep {you} (posted|updated)|follow up)\b",
    r"»[^¦]*\b({you}|your|me|us)\b",
    r"»[^¦]*\b({deliverable}|pr|patch|ticket|issue|bug|docs?|wiki|release|e-?mail|fix|tests?|team|list)s?\b",
    r"\b(maybe|perhaps|guess|suppose|might|some ?day|one day|sometime|eventually)\b",
    r"\b(i think|probably)\b",
    r"\b({not}|doubt)\b[^,]*«|» ?(not|never|'t)\b",
    r"\b(if|unless|whether)\b[^,]*«",
    r"\b({wh}|that|so|then|as|anything|way|because|where) «",
    r"\b(said|says|told|thinks?) (that )?«",
    r"\?",
    r"\b(thanks|thank you|thx|ty)\b",
    r"\b(lol|haha\w*|jk|xd)\b",
    r"{handle}",
    rf"^\W*(({_OPENER})[,:!.]* )*«",
    r"«we",
    r"«[^»]*\b(can|could|should)\b",
    r"«[^»]*\b(need|have|want|got|gotta|must)\b",
    r"«[^»]*\b(let me|lemme)\b",
    r"«[^»]*\b(some|any)(one|body)\b",
)

_TRIMS = (
    r"^({adverb_word}|please|pls|mind|be (able|willing) to|go ahead and|(try|have|need|make sure) (to|and))\b",
    r"^({adverb_word}|see if i can|be up for|be(?= \w+ing\b)|to)\b",
    r"\b(coming|incoming)$",
    r"\b(later( on)?|soon|shortly|asap|in a bit|when (i|you) (get|have) a (chance|moment|sec|minute))\b",
    r"(\s*([:;]-?[()dp]|:[\w+-]+:?|{handle}|\b(please|thanks|then|too|as well|though|and|so|for you|also)\b)\W*)+$",
)

ACTS = ActGrammar(
    grammar=GRAMMAR,
    letters="[a-z]{2}",
    cues={"promise": "|".join(_PROMISE), "ask": "|".join(_ASK), "decision": "|".join(_DECISION)},
    clause_break=r";|,? (but|because|cause|since|although|though|unless|so that|otherwise) |, (so|as|it'?s|i|we) | -+ ",
    signs=_SIGNS,
    edits=[(trim, "") for trim in _TRIMS],
    weights=Path(__file__).with_suffix(".npz"),
)
