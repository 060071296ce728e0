"""Decides, with no model, whether a message brings a personal or work difficulty. In doubt, it does not."""

import re
from functools import cache
from pathlib import Path

from heedful import Encoding, LinearHead, Percept, asked_share, hash_ngrams, language_of, tokenize

FEWEST_WORDS = {"en": 5, "ko": 4}
"""Less than this is a sigh, which wants a kind word and not an analysis."""
LOW, NOT_CHEERFUL = -0.2, 0.1
"""Valence."""
MOSTLY = 0.6
WEIGHTS = Path(__file__).with_name("difficulty.npz")
SURE, UNLIKELY = 0.5, -1.0
"""The classifier's log-odds. Between the two, the word lists decide."""


def _any_of(english: str, korean: str) -> re.Pattern[str]:
    """For text as `tokenize` leaves it, so in lower case and without apostrophes. Korean matches inside words too."""
    return re.compile(rf"\b(?:{english})\b|{korean}".replace("\n", ""))


_SELF = _any_of("i|im|ive|id|me|my|myself|we", "[가-힣]")  # Korean leaves the speaker unsaid.
_IN_IT = _any_of("i|im|ive|id|me|myself|we|us", "[가-힣]")
_ASKS_FOR_COACHING = _any_of("coach me|i need (?:some )?coaching", "코칭 ?(?:좀 ?)?해|고민 ?상담")
_ASKS_FOR_ADVICE = _any_of(
    """what should i do|what do i do|dont know (?:what to do|how to|whether)|any advice|need (?:some )?advice|
how (?:do|can|should) i (?:deal|cope|handle|stop|get over|tell|bring|say no|approach)""",
    "어떻게 ?(?:해야|하면|하지|하죠|할까|말해)|어떡|어쩌[지죠면]|조언",
)
_STRUGGLE = _any_of(
    r"""stress(?:ed|ing)|anxi(?:ous|ety)|overwhelm\w*|burn(?:ed|t|ing)? ?out|drained|lonely|ashamed|guilty|
dread\w*|miserable|depress(?:ed|ion)|insecure|resent\w*|jealous|heartbroken|grieving|humiliated|embarrassed|
hopeless|worthless|unappreciated|demotivated|unmotivated|motivation|crying|cried|procrastinat\w*|drowning|torn|
(?:a|an) (?:fraud|failure|impost[eo]r)|(?:hate|blame|blaming|doubt\w*|beating|comparing) myself|good enough|
(?:feel|feeling|felt) (?:so |really |completely |totally )?(?:lost|stuck|awful|terrible|alone|invisible|useless|
left out|trapped|empty|hurt|small|stupid|down|low|sad|horrible|like (?:a|an|im|nobody))|struggling (?:to cope|with my)|
cant (?:sleep|cope|focus|concentrate|switch off|say no|stop (?:thinking|worrying))|(?:eating|getting) (?:at |to )?me|
keep (?:putting|avoiding|worrying|snapping|replaying)|falling apart|laid off|(?:got|get|be|being) (?:fired|let go)""",
    """스트레스|불안(?!정)|우울|외로[워운움]|외롭|속상|서운[해하했한]|자괴감|자존감|자신감이|죄책감|번아웃|무기력|창피|
지[쳐쳤친]|괴로[워운]|괴롭|버거[워운]|벅차|막막|두려[워운]|두렵|미루[게고는]|한심|비참|억울|의욕이|
잠[이을도] ?(?:안|못)""",
)
_FEELING = _any_of(  # These are said of printers and the weather too, so they count only with something at stake.
    r"""angry|furious|upset|worr(?:y|ied)|scared|terrified|nervous|panick\w*|sad|hurts?|hate|frustrat\w*|exhausted|
disappointed|devastated|struggling|miss|regret|sick of|tired of|fed up""",
    "힘들|힘드|걱정|화가|화나|짜증|싫[어고은다]|긴장|무서[워웠]|슬[퍼프픈]|눈물|답답|후회|고민",
)
_SOMEONE = _any_of(
    """boss|manager|lead|colleagues?|co ?workers?|team(?:mates?)?|co ?founder|client|partner|wife|husband|kids?|
(?:boy|girl)?friends?|sister|brother|m[ou]m|mother|dad|father|parents|son|daughter|family|roommate|ex|he|she|him|her""",
    "팀장|부장|과장|상사|사수|동료|팀원|선배|후배|친구|남친|여친|남편|아내|엄마|아빠|부모님|가족|동생|언니|오빠",
)
_AT_STAKE = _any_of(
    """job|career|raise|promotion|workload|interview|presentation|performance review|exams?|thesis|marriage|
relationship|my life|quit""",
    "회사|직장|이직|퇴사|승진|면접|발표|진로|취업|인간관계",
)
_CONFLICT = _any_of(
    r"""(?:a|big|huge|another) (?:fight|argument|row)|(?:fighting|arguing|argued|fell out) with|
keep (?:fighting|arguing)|(?:yell|shout|snap|scream)\w* at (?:me|my|him|her)|broke up|
(?:critici[sz]|ignor|undermin|belittl|interrupt|blam|dismiss|humiliat|bull[iy]|harass|exclud)\w* (?:me|my)|
(?:isnt|not|stopped) (?:speaking|talking) to me""",
    "싸[웠우워]|다[퉜투퉈]|갈등|무시[하해당했]|혼[났나]|가로[채챘]|헤어[졌지]",
)
_GRIEVANCE = _any_of(  # Unlike ignoring or interrupting, only a person does these.
    r"""(?:took|takes|taking) (?:the |all the )?credit for (?:my|our)|micromanag\w*|talk\w* over me|dumped me|
passed over for|behind my back""",
    "폭언|갑질|따돌|괴롭[히혀힘]",
)
_MACHINE = _any_of(
    """servers?|builds?|bugs?|errors?|code|query|database|script|tests|deploy|config|laptop|printer|wifi|app|api|
password|card|account""",
    "서버|빌드|버그|에러|오류|코드|쿼리|노트북|컴퓨터|프린터|와이파이",
)
_ERRAND = _any_of(
    """remind|reminders?|snooze|reschedule|translate|summari[sz]e|proofread|rewrite|regex|traceback|stack trace|
(?:(?:can|could|would|will) you|please|help me) (?:write|draft|fix|find|list|show|send|check|look|set|add|move|cancel|
book|debug|plan)|(?:tell|give|show|find|write) me|whats (?:due|on my|the)|when is|where is|what time""",
    "리마인드|알림|알려 ?[줘주]|번역|요약|추천|찾아 ?[줘주]|써 ?[줘주]|보여 ?[줘주]|고쳐 ?[줘주]",
)
_DEADLINE = _any_of("deadlines?|due", "마감|기한")
_CODE = "`"


def speaks_of_a_deadline(text: str) -> bool:
    return bool(_DEADLINE.search(" ".join(tokenize(text))))


def brings_a_difficulty(text: str, percept: Percept, encoding: Encoding | None = None) -> bool:
    """It must be about the speaker, not cheerful, and ask for nothing else to be done."""
    words = [token for token in tokenize(text) if token.isalnum()]
    said = " ".join(words)
    if len(words) < FEWEST_WORDS[language_of(text)] or _CODE in text or _ERRAND.search(said):
        return False
    if _ASKS_FOR_COACHING.search(said):
        return True
    if not _SELF.search(said) or percept.valence > NOT_CHEERFUL or "goal_query" in percept.intents:
        return False
    if not (_IN_IT.search(said) or "emotional" in percept.intents):  # "My colleague is stressed" is only news.
        return _has_the_signs(text, said, percept)
    odds = _log_odds(text, encoding)
    return odds >= SURE or (odds > UNLIKELY and _has_the_signs(text, said, percept))


def _log_odds(text: str, encoding: Encoding | None) -> float:
    """Even, where the classifier cannot tell: it reads English alone, through the default encoder."""
    if encoding is None or not encoding.from_default_model or language_of(text) != "en":
        return 0.0
    return _head().score(hash_ngrams(text), encoding.vector)["difficulty"]


@cache
def _head() -> LinearHead:
    return LinearHead.load(WEIGHTS)


def _has_the_signs(text: str, said: str, percept: Percept) -> bool:
    """It takes signs that agree, such as a word for struggling and a low mood."""
    wants_advice, names_someone = bool(_ASKS_FOR_ADVICE.search(said)), bool(_SOMEONE.search(said))
    if (asked_share(text) > MOSTLY and not wants_advice) or (_MACHINE.search(said) and not names_someone):
        return False
    if _GRIEVANCE.search(said) or (_CONFLICT.search(said) and names_someone):
        return True
    is_low = percept.valence <= LOW and "emotional" in percept.intents
    if _STRUGGLE.search(said):
        return is_low or wants_advice
    matters = names_someone or bool(_AT_STAKE.search(said))
    return is_low and matters and (wants_advice or bool(_FEELING.search(said)))
