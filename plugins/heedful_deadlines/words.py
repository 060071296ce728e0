"""Reduces a task's name to the words that tell it from another."""

import re
from functools import lru_cache

import Stemmer

_EMPTY = frozenset(
    """
    a about again all already also an and any are as at be been both but by can could did do done everything for from
    had has have her him his i i'll i'm i've in into is it it's its just me my now of off on one or our out over please
    so that that's the their them then these they thing this those to too up us was we were will with you your
    deadline deadlines due goal goals reminder reminders task tasks
    이거 그거 저거 이것 그것 이 그 저 내 제 거 것 건 좀 다 방금 아까 이미 다시 알림 알람 리마인더 마감 일정 하기
    """.split()  # noqa: SIM905
)
IRREGULAR_PAST = dict(
    pair.split(":")
    for pair in """
    bought:buy brought:bring built:build fed:feed gave:give got:get made:make met:meet paid:pay ran:run rang:ring
    sent:send sold:sell spoke:speak told:tell took:take went:go written:write wrote:write
    """.split()  # noqa: SIM905
)
_WORD = re.compile(r"[가-힣]+|[^\W_가-힣]+(?:'[a-z]+)?")
_KOREAN_ENDING = re.compile(
    "(?:(?<=..)(?:[은는이가도에의기]|에서|에게|한테|까지|으로|하기|하는|할게|해야)|(?<=.)[을를])$"
)


def tokens(text: str) -> list[str]:
    return _WORD.findall(text.casefold().replace("’", "'"))


def key_words(text: str) -> tuple[str, ...]:
    """In the order spoken, without their endings. Empty for a pronoun."""
    stems = (stem(token) for token in tokens(text) if token not in _EMPTY)
    return tuple(dict.fromkeys(word for word in stems if word not in _EMPTY))


@lru_cache(maxsize=10_000)
def stem(word: str) -> str:
    # A stemmer is not safe to share between threads, and is cheap to make.
    return str(Stemmer.Stemmer("english", 0).stemWord(IRREGULAR_PAST.get(word, _KOREAN_ENDING.sub("", word))))
