"""Supplies the English pack."""

import re
from functools import cache

from heedful import Language, hookimpl, word_list

_WORD = re.compile("[a-z]+")
OTHER_WORD, ALL_OTHER_WORDS = 0.25, 0.75
"""Speakers of every language borrow English nouns, so those alone never decide."""


def detect(text: str) -> float:
    words = _WORD.findall(text.casefold())
    common = sum(map(_common_words().__contains__, words))
    return common + min((len(words) - common) * OTHER_WORD, ALL_OTHER_WORDS)


@cache
def _common_words() -> frozenset[str]:
    return frozenset(" ".join(word_list("detection.common", "en")).split())


ENGLISH = Language(code="en", detect=detect, package=__package__)


@hookimpl
def heedful_languages() -> list[Language]:
    return [ENGLISH]
