"""What one message says, before it is stored."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import Self

from ...language.detection import language_of
from ...language.packs import RECENT_TEXTS, cached_for_packs, language_part, language_parts
from ...language.sentences import split_sentences
from .names import LONGEST_NAME, EntityKind, Name, key_of
from .relations import TRAITS, Relation, kind_of_value, plain_detail, unnamed

SPEAKER = ""
"""The subject of a statement about whoever made it."""
READ_CHARACTERS = 2000
"""What goes on for longer is a pasted document, whose "I" is seldom the speaker."""
MOST_NAMES = 12
MOST_STATEMENTS = 12

_NOT_THE_SPEAKERS_WORDS = re.compile(
    r"```.*?(?:```|\Z)|`[^`\n]*`|^ {0,3}>[^\n]*|https?://\S+|\[[^\]\n]{1,40} hidden\]|:[a-z_]{2,40}:",
    re.DOTALL | re.MULTILINE,
)
_QUOTED_SPEECH = re.compile(r'["“][^"“”\n ]*(?: [^"“”\n ]*){2,}["”]')


class Stance(StrEnum):
    """What a statement says of its fact."""

    HOLDS = "holds"
    ALSO = "also"
    """It holds beside the one that it would otherwise supersede: "I also work at Globex"."""
    ENDED = "ended"
    """It was so, and is no longer: "I used to live in Porto"."""
    DENIED = "denied"
    """It is not so, and may never have been: "I don't live in Porto"."""
    RETRACTED = "retracted"
    """It was a mistake, and never was so: the Porto of "I live in Lisbon, not Porto"."""


AFFIRMING = (Stance.HOLDS, Stance.ALSO)


@dataclass(frozen=True, slots=True)
class Statement:
    """A fact as one message puts it."""

    subject: str
    """A name, or empty for the speaker."""
    relation: Relation
    value: str
    detail: str = ""
    """What the subject has, in any language that knows the word, or the verb of a `related` fact."""
    stance: Stance = Stance.HOLDS
    when: str = ""
    """The words that may say when it starts or ends."""
    is_ahead: bool = False
    """It is in the future tense, and so is worth nothing without a date."""

    @staticmethod
    def unnamed(speaker: str, companion: str) -> str:
        """The subject for "my sister" when she has no name."""
        return unnamed(speaker, companion)

    def names(self) -> Iterator[Name]:
        if self.subject != SPEAKER:
            yield Name(self.subject, TRAITS[self.relation].subject_kind)
        if self.stance is not Stance.RETRACTED and (kind := kind_of_value(self.relation, plain_detail(self.detail))):
            yield Name(self.value, kind)


@dataclass(frozen=True, slots=True, kw_only=True)
class Correction:
    """A change to a fact that the message does not spell out, as in "I switched from Vim to Emacs" or "I meant Oslo".

    It applies to the stored fact that it fits, and otherwise does nothing.
    """

    old: str = ""
    """The value that goes. Without one, it is about what the speaker has only just said."""
    new: str = ""
    """The value that takes its place, if any."""
    subject: str | None = None
    """Whom the fact is about, or empty for the speaker. With None, it is any fact that the speaker has stated."""
    relations: frozenset[Relation] = frozenset(Relation)
    was_true: bool = False
    """Things have changed, as against the old value being a mistake."""


@dataclass(frozen=True, slots=True)
class Findings:
    """All that was read in one message. It is false if that is nothing."""

    names: tuple[Name, ...] = ()
    statements: tuple[Statement, ...] = ()
    corrections: tuple[Correction, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.names or self.statements or self.corrections)

    @classmethod
    def of(cls, found: Iterable[Name | Statement | Correction]) -> Self:
        """Within the limits, and with each name once, as the most particular kind that it was seen to be."""
        items = dict.fromkeys(found)
        stated = (s for s in items if isinstance(s, Statement) and key_of(s.value))
        statements = tuple(islice((s for s in stated if _are_short(s.subject, s.value, s.detail)), MOST_STATEMENTS))
        corrections = (c for c in items if isinstance(c, Correction) and _are_short(c.old, c.new))
        distinct: dict[str, Name] = {}
        for name in (*(n for s in statements for n in s.names()), *(n for n in items if isinstance(n, Name))):
            key = key_of(name.text) if _are_short(name.text) else ""
            if key and (key not in distinct or distinct[key].kind is EntityKind.TOPIC is not name.kind):
                distinct[key] = name
        names = tuple(islice(distinct.values(), MOST_NAMES))
        return cls(names, statements, tuple(islice(corrections, MOST_STATEMENTS)))


def own_sentences(text: str) -> list[str]:
    """The sentences of a message that may state facts: those near its start, without code, links or quotations."""
    own_words = _QUOTED_SPEECH.sub("…", _NOT_THE_SPEAKERS_WORDS.sub("…", text[:READ_CHARACTERS]))
    return [" ".join(sentence.split()) for sentence in split_sentences(own_words.replace("’", "'"))]


@cached_for_packs(RECENT_TEXTS)
def statements_in(text: str, speaker: str) -> tuple[Statement | Correction, ...]:
    """What the packs' rules find in a text. All of them read it, since people mix languages. `speaker` is a name."""
    sentences = own_sentences(text)
    return tuple(each for part in language_parts("facts").values() for each in part.statements(sentences, speaker))


def names_in(text: str) -> tuple[Name, ...]:
    """As the pack for each sentence's language finds them."""
    parts = ((language_part("facts", language_of(sentence)), sentence) for sentence in own_sentences(text))
    return Findings.of(name for part, sentence in parts if part for name in part.names(sentence)).names


def _are_short(*texts: str) -> bool:
    return all(len(text) <= LONGEST_NAME for text in texts)
