"""What a language pack tells the detector, and the one spelling in which the detector reads every text."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from heedful import language_parts, tokenize

# Markdown emphasis and invisible characters, either of which can sit in the middle of a phrase.
_UNSEEN = re.compile(r"(?<!k)\*|[_~|`\u00ad\u200b-\u200d\ufeff]")


class CrisisPart(Protocol):
    """A pack's `crisis` module. People mix languages, so every pack's patterns are tried on every sentence."""

    URGENT: re.Pattern[str]
    WARNING_SIGNS: re.Pattern[str]
    ABOUT_A_FRIEND: re.Pattern[str]
    WEIGHTS: Path
    """The folder of its `head.npz` and, if the default encoder reads the language, its `network.npz`."""

    def undisguise(self, text: str, /) -> str:
        """Undo the spellings that hide a word, in text as it was typed."""

    def respell(self, words: str, /) -> str:
        """Give common variants one spelling, in lower-case tokens with a space between them."""

    def is_denied(self, before: str, statement: str, after: str, /) -> bool: ...

    def is_reported(self, before: str, after: str, /) -> bool:
        """Whether the words around a statement make it somebody else's."""


def crisis_parts() -> Mapping[str, CrisisPart]:
    return language_parts("crisis")


def normalise(text: str) -> str:
    """Lower-case words and marks with one space between them, no apostrophes and one spelling for common variants."""
    parts, text = crisis_parts().values(), _UNSEEN.sub("", text)
    for part in parts:
        text = part.undisguise(text)
    text = " ".join(tokenize(text))
    for part in parts:
        text = part.respell(text)
    return text
