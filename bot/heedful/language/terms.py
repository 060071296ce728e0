"""Reduces text to the terms that keyword search compares. Each pack's `terms` module does so for its own script."""

import re
import unicodedata
from itertools import chain, pairwise

from .packs import cached_for_packs, language_parts
from .words import word_list, word_pattern

INDEXED_CHARACTERS = 40_000
_LONGEST_WORD = 40
_CACHED_WORDS = 16_384

# In Hangul, kana and Chinese characters, a space does not end every word.
_UNSPACED = r"\uac00-\ud7a3\u3041-\u30ff\u4e00-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]{{1,{_LONGEST_WORD}}}|[^\W_{_UNSPACED}]{{1,{_LONGEST_WORD}}}")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_LATIN_ACCENT = re.compile("[\u0300-\u036f]")


def fold(text: str) -> str:
    """`text` without case, accents or full-width forms."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", _LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", text))).casefold()


@cached_for_packs()
def stop_words() -> frozenset[str]:
    """The words of every language that a search ignores."""
    return frozenset(" ".join(word_list("search.stop_words")).split())


def terms_of(text: str) -> list[str]:
    """The distinct terms of `text`, in order: stems in English, and pairs of characters in Korean."""
    words = _WORD.findall(word_pattern("search.contractions").sub("", fold(text[:INDEXED_CHARACTERS])))
    return list(dict.fromkeys(chain.from_iterable(map(_terms_of_word, words))))


@cached_for_packs(_CACHED_WORDS)
def _terms_of_word(word: str) -> tuple[str, ...]:
    """The first pack that knows the word's script decides, so that a question and a memory always agree."""
    if word in stop_words():
        return ()
    for part in language_parts("terms").values():
        if (terms := part.terms_of_word(word)) is not None:
            return tuple(terms)
    return tuple(map("".join, pairwise(word))) if len(word) > 1 and _IS_UNSPACED.match(word) else (word,)
