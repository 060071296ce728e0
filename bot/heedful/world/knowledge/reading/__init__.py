"""Finds the names and the plain statements in a message, with no model. A doubtful sentence is left alone."""

import re
from collections.abc import Iterable
from itertools import islice

from ....chat.text import language_of
from ...sentences import split_sentences
from ..names import LONGEST_NAME, Kind, Name, key_of
from ..statements import Reading, Statement
from . import english, english_names, korean

READ_CHARACTERS = 2000
"""What goes on for longer is a pasted document, whose "I" is seldom the speaker."""
MOST_NAMES = 12
MOST_STATEMENTS = 12

_NOT_THE_SPEAKERS_WORDS = re.compile(
    r"```.*?(?:```|\Z)|`[^`\n]*`|^ {0,3}>[^\n]*|https?://\S+|\[[^\]\n]{1,40} hidden\]|:[a-z_]{2,40}:",
    re.DOTALL | re.MULTILINE,
)
_QUOTED_SPEECH = re.compile(r'["“][^"“”\n ]*(?: [^"“”\n ]*){2,}["”]')


def read(text: str, speaker: str) -> Reading:
    """`speaker` is the display name, which names "my sister" where she has no name of her own."""
    names: list[Name] = []
    statements: list[Statement] = []
    own_words = _QUOTED_SPEECH.sub("…", _NOT_THE_SPEAKERS_WORDS.sub("…", text[:READ_CHARACTERS]))
    for sentence in split_sentences(own_words.replace("’", "'")):
        statements += english.statements(sentence, speaker)  # An English sentence may hold a Korean name.
        if language_of(sentence) == "ko":
            statements += korean.statements(sentence, speaker)
            names += korean.names(sentence)
        else:
            names += english_names.names(sentence)
    return gather(names, statements)


def gather(names: Iterable[Name], statements: Iterable[Statement]) -> Reading:
    """Within the limits, and with each name once, as the most particular kind that it was seen to be."""
    usable = (
        s for s in statements if key_of(s.value) and max(map(len, (s.subject, s.value, s.detail))) <= LONGEST_NAME
    )
    kept = tuple(islice(dict.fromkeys(usable), MOST_STATEMENTS))
    distinct: dict[str, Name] = {}
    for name in (*(name for statement in kept for name in statement.names()), *names):
        key = key_of(name.text) if len(name.text) <= LONGEST_NAME else ""
        if key and (key not in distinct or (distinct[key].kind is Kind.TOPIC and name.kind is not Kind.TOPIC)):
            distinct[key] = name
    return Reading(tuple(islice(distinct.values(), MOST_NAMES)), kept)
