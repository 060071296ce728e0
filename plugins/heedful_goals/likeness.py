"""Whether two questions ask the same thing. Pure functions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from heedful import Vectors, terms_of

SAME_MEANING = 0.6
SAME_DESPITE_A_SWAP = 0.85
"""Questions that differ by one swapped word have close vectors, whether or not that word is a synonym."""
SHARED_TERMS = 0.7
READ_CHARACTERS = 500

_ASKING_WORDS = """
    again still explain understand understood mean help know get really exactly sorry ok okay hey way need want remind
    sure confused unclear clear follow huh wait once more time times one also actually simply
"""
_ASKING_TERMS = frozenset(terms_of(_ASKING_WORDS))
# Korean is matched by pairs of syllables, so its asking words and the endings of its 하다 verbs go before that.
_KOREAN_ASKING = re.compile(
    r"(?<!\S)(?:다시|아직|여전|설명|알려|가르쳐|방법|이해|모르|그래서|그러니까|어디|언제|뭔|뭐|주세요|줘|줄래|되나|돼|거야|건데)\S*"
    r"|(?<!\S)(?:법|잘|안)(?!\S)|(?:해|해요|해야|하는|하려면|하나요|하지|할까|합니까)(?![가-힣])"
)
_WORD = re.compile(r"\w+")
_PARTICULAR = re.compile(
    r"(?<=[\w,] )[A-Z]\w+|\d+|(?i:\b(?:today|tonight|tomorrow|yesterday|week|month|year|(?:mon|tues|wednes|thurs|fri"
    r"|satur|sun)day)\b)|오늘|내일|모레|어제|(?:이번|다음|지난) ?[주달]|[월화수목금토일]요일"
)
_WANTED = re.compile(
    r"(?P<time>\bwhen\b|언제)|(?P<place>\bwhere\b|어디)|(?P<person>\bwho\b|누[구가])|(?P<cause>\bwhy\b|왜)",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Question:
    text: str
    vector: Vectors | None = None
    asks_for_clarity: bool = False

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(terms_of(_KOREAN_ASKING.sub("", self.text[:READ_CHARACTERS]))) - _ASKING_TERMS

    @cached_property
    def words(self) -> list[str]:
        return _WORD.findall(self.text[:READ_CHARACTERS].casefold())

    @cached_property
    def particulars(self) -> frozenset[str]:
        """Names, numbers and days."""
        return frozenset(found.casefold() for found in _PARTICULAR.findall(self.text[:READ_CHARACTERS]))

    @cached_property
    def wanted(self) -> frozenset[str | None]:
        """The kinds of answer that it asks for."""
        return frozenset(found.lastgroup for found in _WANTED.finditer(self.text[:READ_CHARACTERS]))


def repeats(questions: Sequence[Question]) -> list[Question]:
    """Those that ask what the last one does, latest first. "I still don't get it" repeats the question before it."""
    meant: list[Question] = []
    for question in questions:
        meant.append(meant[-1] if meant and question.asks_for_clarity and not question.terms else question)
    alike = meant[-1:]
    for earlier in reversed(meant[:-1]):  # Each rewording may be closer to the one before it than to the first.
        if any(is_same(earlier, later) for later in alike) and not _conflict(earlier, alike[0]):
            alike.append(earlier)
    return alike


def is_same(a: Question, b: Question) -> bool:
    return a.words == b.words or (bool(a.terms and b.terms) and _is_alike(a, b) and not _conflict(a, b))


def _is_alike(a: Question, b: Question) -> bool:
    if a.vector is None or b.vector is None:
        return len(a.terms & b.terms) >= SHARED_TERMS * min(len(a.terms), len(b.terms)) and not _is_a_swap(a, b)
    cosine = float(a.vector @ b.vector)
    return a.terms == b.terms or cosine >= SAME_DESPITE_A_SWAP or (cosine >= SAME_MEANING and not _is_a_swap(a, b))


def _conflict(a: Question, b: Question) -> bool:
    """Each asks for something that the other does not, as with "due today?" and "due tomorrow?"."""
    return any(one - other and other - one for one, other in ((a.particulars, b.particulars), (a.wanted, b.wanted)))


def _is_a_swap(a: Question, b: Question) -> bool:
    """Each has a term of its own, and either that is all that differs or a name is all that they share."""
    one_word_differs = len(a.words) == len(b.words) and sum(map(str.__ne__, a.words, b.words)) == 1
    shared, names = a.terms & b.terms, terms_of(" ".join(a.particulars & b.particulars))
    return bool(a.terms - b.terms and b.terms - a.terms) and (one_word_differs or (bool(shared) and shared <= {*names}))
