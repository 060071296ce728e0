"""How much a message asks of its reader, which sets how detailed the reply should be."""

import math

from heedful import tokenize

FENCE = "```"
KOREAN_WORD = 1.5
"""A Korean word carries its particles and endings, so it says about this many English words."""
LINK_WORDS = 4
REASONING_WORDS = 10
CODE_WORDS = 15
SCALE = 60
"""The load, in words, at which complexity reaches 1 - 1/e."""

_LINKS = frozenset(
    tokenize(
        "because although though whereas unless if while since however but otherwise then therefore whether either "
        "assuming 그런데 하지만 그리고 그래서 왜냐하면 만약 아니면 반면 대신 때문에 ? ;"
    )
)
_KOREAN_LINK_ENDINGS = ("지만", "는데", "니까", "다면", "려면", "으면", "면서", "거나", "더라도")
_REASONING = frozenset(
    tokenize("why how explain compare versus vs difference tradeoffs pros design analyse analyze evaluate 왜 어떻게")
)
_KOREAN_REASONING_STEMS = ("설명", "비교", "차이", "장단점", "설계", "분석", "평가")


def complexity(text: str) -> float:
    """From 0 to 1: length, plus a charge for each linked clause, each call for reasoning, and any code."""
    load = sum(map(_load, tokenize(text))) + CODE_WORDS * (FENCE in text)
    return 1 - math.exp(-load / SCALE)


def _load(word: str) -> float:
    if word.isascii():
        return word.isalnum() + LINK_WORDS * (word in _LINKS) + REASONING_WORDS * (word in _REASONING)
    links = word in _LINKS or word.endswith(_KOREAN_LINK_ENDINGS)
    reasons = word in _REASONING or word.startswith(_KOREAN_REASONING_STEMS)
    return KOREAN_WORD * word.isalnum() + LINK_WORDS * links + REASONING_WORDS * reasons
