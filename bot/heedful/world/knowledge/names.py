"""When two ways of writing a name mean the same thing."""

import re
from dataclasses import dataclass
from enum import StrEnum

from ...language.terms import fold, stop_words
from ...language.words import word_pattern

LONGEST_NAME = 60
SEARCHED_CHARACTERS = 600
MOST_WORDS_IN_A_NAME = 4
_ALSO_NAMES = frozenset({"will", "may"})
_WORD = re.compile(r"\w+(?:\+\+|#)?")
_POSSESSIVE = re.compile(r"['’]s\b")


class EntityKind(StrEnum):
    """What sort of thing a name stands for."""

    PERSON = "person"
    PROJECT = "project"
    ORGANISATION = "organisation"
    PLACE = "place"
    TOPIC = "topic"
    """Also whatever is not known to be one of the others."""


@dataclass(frozen=True, slots=True)
class Name:
    """A person, project or topic, as a message writes it."""

    text: str
    kind: EntityKind = EntityKind.TOPIC

    def is_written_in(self, text: str) -> bool:
        """Whether a text really has this name in it, as whole words or with a particle glued to it."""
        key = key_of(self.text)
        # Only the scripts beyond Latin's glue their particles on.
        return bool(key and re.search(rf"(?<!\w){re.escape(key)}(?![^\W\u1000-\uffff])", " ".join(words_of(text))))


def words_of(text: str) -> list[str]:
    return _WORD.findall(_POSSESSIVE.sub("", fold(text)))


def key_of(name: str) -> str:
    """The same for "Apollo", "project apollo" and "the Apollo project"."""
    return word_pattern("facts.name_affix").sub("", " ".join(words_of(name)))


def first_word(name: str) -> str:
    """What a name is looked up by, since a question does not say where the names in it end."""
    return key_of(name).partition(" ")[0]


def readings(phrase: str) -> set[str]:
    """The keys that a run of `words_of` a sentence may stand for: a particle may be glued to them."""
    if phrase.isascii():
        return {word_pattern("facts.name_affix").sub("", phrase) if " " in phrase else phrase} - {""}
    particle = word_pattern("facts.particle", within="(?<=.){}$")
    bare = particle.sub("", phrase)
    return set(map(key_of, {phrase, bare, particle.sub("", bare)})) - {""}


def lookup_words(text: str) -> set[str]:
    """The words of `text` with which a name could start."""
    return {key for word in words_of(text[:SEARCHED_CHARACTERS]) if _may_be_a_name(word) for key in readings(word)}


def phrases_in(text: str) -> set[str]:
    """The key of every run of words in `text` that could be a name."""
    words = words_of(text[:SEARCHED_CHARACTERS])
    starts = [start for start, word in enumerate(words) if _may_be_a_name(word)]
    runs = {" ".join(words[start : start + extra + 1]) for start in starts for extra in range(MOST_WORDS_IN_A_NAME)}
    return {key for run in runs for key in readings(run)}


def _may_be_a_name(word: str) -> bool:
    return word in _ALSO_NAMES or word not in stop_words()
