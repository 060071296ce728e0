"""Cuts a chat message into sentences, and tells which of them ask."""

import re
from functools import cache

from .packs import RECENT_TEXTS, cached_for_packs
from .words import word_list, word_pattern

LONGEST_SENTENCE = 400

_QUESTION_MARK = re.compile(r"[?？]\W{0,8}$")


def split_sentences(text: str, longest: int = LONGEST_SENTENCE) -> list[str]:
    """The sentences of `text`, in order and trimmed. A line end closes one, and a very long one is cut at a space."""
    return list(_sentences(text, longest))


@cached_for_packs(RECENT_TEXTS)
def _sentences(text: str, longest: int) -> tuple[str, ...]:
    sentences = (sentence for line in text.splitlines() for sentence in _boundary().split(line.strip()))
    return tuple(piece.rstrip() for sentence in sentences for piece in _piece(longest).findall(sentence))


@cached_for_packs(RECENT_TEXTS)
def asked_share(text: str) -> float:
    """How much of `text`, from 0 to 1, is questions, with or without their question mark."""
    sentences = split_sentences(text)
    unmarked = word_pattern("sentences.questions")
    asked = sum(len(each) for each in sentences if _QUESTION_MARK.search(each) or unmarked.search(each))
    return asked / sum(map(len, sentences)) if asked else 0.0


@cache
def _piece(longest: int) -> re.Pattern[str]:
    return re.compile(rf"\S.{{0,{longest - 1}}}(?!\S)|\S{{{longest}}}")


@cached_for_packs()
def _boundary() -> re.Pattern[str]:
    abbreviations = word_list("sentences.abbreviations")
    not_abbreviated = "".join(rf"(?<!\b{re.escape(abbreviation)}\.)" for abbreviation in abbreviations)
    gaps = (
        rf"(?<=[.!?…]){not_abbreviated}(?<!^\d\.)\s+",  # Not after a list's number.
        r"""(?<=[.!?…]["'”’)\]])\s+""",
        "(?<=[。！？])",
        *word_list("sentences.boundaries"),
    )
    return re.compile(f"(?<![a-z ])(?:{'|'.join(gaps)})", re.IGNORECASE)  # Most places are ruled out at once.
