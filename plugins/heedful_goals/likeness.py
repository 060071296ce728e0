"""Whether two questions ask the same thing. Pure functions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from heedful import Vectors, cached_for_packs, terms_of, word_list, word_pattern

SAME_MEANING = 0.6
SAME_DESPITE_A_SWAP = 0.85
"""Questions that differ by one swapped word have close vectors, whether or not that word is a synonym."""
SHARED_TERMS = 0.7
READ_CHARACTERS = 500
RECENT_QUESTIONS = 128
"""Each question is compared with the later ones of its hour, so the wording of this many is kept."""

_WORD = re.compile(r"\w+")
_NAME_OR_NUMBER = re.compile(r"(?<=[\w,] )[A-Z]\w+|\d+")
WANTED = ("time", "place", "person", "cause")


@dataclass(frozen=True, slots=True)
class Wording:
    words: tuple[str, ...]
    all_terms: frozenset[str]
    terms: frozenset[str]
    """Without those that only ask."""
    particulars: frozenset[str]
    """Names, numbers and days."""
    wanted: frozenset[str]
    """The kinds of answer that it asks for."""


@dataclass(frozen=True, eq=False)
class Question:
    text: str
    vector: Vectors | None = None
    asks_for_clarity: bool = False

    @cached_property
    def wording(self) -> Wording:
        return _wording_of(self.text[:READ_CHARACTERS])


def repeats(questions: Sequence[Question]) -> list[Question]:
    """Those that ask what the last one does, latest first. "I still don't get it" repeats the question before it."""
    meant: list[Question] = []
    for question in questions:
        meant.append(meant[-1] if meant and question.asks_for_clarity and not question.wording.terms else question)
    alike = meant[-1:]
    for earlier in reversed(meant[:-1]):  # Each rewording may be closer to the one before it than to the first.
        if any(is_same(earlier, later) for later in alike) and not _conflict(earlier.wording, alike[0].wording):
            alike.append(earlier)
    return alike


def is_same(one: Question, other: Question) -> bool:
    a, b = one.wording, other.wording
    cosine = None if one.vector is None or other.vector is None else float(one.vector @ other.vector)
    return a.words == b.words or (bool(a.terms and b.terms) and _is_alike(a, b, cosine) and not _conflict(a, b))


@cached_for_packs(RECENT_QUESTIONS)
def _wording_of(text: str) -> Wording:
    particular = _NAME_OR_NUMBER, word_pattern("goals.day")
    return Wording(
        words=tuple(_WORD.findall(text.casefold())),
        all_terms=frozenset(terms_of(text)),
        terms=frozenset(terms_of(word_pattern("goals.asking_phrases").sub("", text))) - _asking_terms(),
        particulars=frozenset(found.casefold() for pattern in particular for found in pattern.findall(text)),
        wanted=frozenset(kind for kind in WANTED if word_pattern(f"goals.wants_{kind}").search(text)),
    )


@cached_for_packs()
def _asking_terms() -> frozenset[str]:
    return frozenset(terms_of(" ".join(word_list("goals.asking_words"))))


def _is_alike(a: Wording, b: Wording, cosine: float | None) -> bool:
    if cosine is None:
        return len(a.terms & b.terms) >= SHARED_TERMS * min(len(a.terms), len(b.terms)) and not _is_a_swap(a, b)
    return a.terms == b.terms or cosine >= SAME_DESPITE_A_SWAP or (cosine >= SAME_MEANING and not _is_a_swap(a, b))


def _conflict(a: Wording, b: Wording) -> bool:
    """Each asks for something that the other does not, as with "due today?" and "due tomorrow?"."""
    return any(one - other and other - one for one, other in ((a.particulars, b.particulars), (a.wanted, b.wanted)))


def _is_a_swap(a: Wording, b: Wording) -> bool:
    """Each has a term of its own, and either that is all that differs or a name is all that they share."""
    one_word_differs = len(a.words) == len(b.words) and sum(map(str.__ne__, a.words, b.words)) == 1
    shared, names = a.terms & b.terms, terms_of(" ".join(a.particulars & b.particulars))
    return bool(a.terms - b.terms and b.terms - a.terms) and (one_word_differs or (bool(shared) and shared <= {*names}))
