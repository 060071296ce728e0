"""Estimates, without a model, how much a message is worth remembering."""

import re

from .sentences import asked_share

LOWEST_IMPORTANCE = 1
HIGHEST_IMPORTANCE = 10
_JUDGED_CHARACTERS = 2000
_CHARACTERS_FOR_A_POINT = (20, 80)

_ABOUT_THE_SPEAKER = re.compile(
    r"\b(?:i|im|ive|my|we|our|나는|난|내가|내|저는|제가|제|우리\w*|저희\w*)\b",
)
_TIME = re.compile(
    r"""\b(?:yesterday|today|tonight|tomorrow|tmrw?|ago|recently|lately|since|week(?:end)?s?|months?|years?
        |(?:last|this|next)\ (?:night|morning|evening|spring|summer|autumn|fall|winter)
        |(?:mon|tues|wednes|thurs|fri|satur|sun)days?|\d{1,2}(?::\d\d|\ ?[ap]m)
        |january|february|march|april|(?:in|of)\ may|june|july|august|september|october|november|december)\b
        |어제|오늘|내일|모레|주말|작년|내년|(?:지난|이번|다음)\ ?[주달]|[월화수목금토일]요일|\d\ ?[년월일시]""",
    re.VERBOSE,
)
_MILESTONE = re.compile(
    r"""\b(?:moved|moving|married|engaged|wedding|divorce\w*|broke\ up|pregnant|born|birthday|died|passed\ away|funeral
        |diagnos\w+|surgery|hospital|accident|allerg\w+|graduat\w+|hired|fired|laid\ off|quit|resign\w*|promot(?:ed|ion)
        |new\ job|adopted|bought|won|signed|started|joined|launch\w*|shipped|decided|agreed|approved|cancell?ed
        |deadline|due|promised?|outage|incident|important|remember|favou?rite)\b
        |이사[했하가갔]|결혼|이혼|헤어졌|임신|출산|생일|돌아가셨|장례|수술|입원|알레르기|졸업|합격|입사|퇴사|이직|승진
        |계약|출시|결정|승인|취소|마감|약속|장애|중요|기억해""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"\d")
_CUES = ((_ABOUT_THE_SPEAKER, 2), (_TIME, 2), (_MILESTONE, 2), (_NUMBER, 1))


def estimate_importance(text: str) -> int:
    """From 1 for "ok" to 10 for a dated, detailed piece of personal or project news. Asking counts for little."""
    text = text[:_JUDGED_CHARACTERS].casefold()
    points = sum(worth for cue, worth in _CUES if cue.search(text))
    points += sum(len(text) >= length for length in _CHARACTERS_FOR_A_POINT)
    return LOWEST_IMPORTANCE + round(points * (1 - asked_share(text) / 2))


def mentions_time(text: str) -> bool:
    """Whether `text` says when something happens."""
    return bool(_TIME.search(text[:_JUDGED_CHARACTERS].casefold()))
