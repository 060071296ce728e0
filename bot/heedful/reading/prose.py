"""Prepares a message for the grammar, hiding what the speaker shows and does not say: code, quotes, links, logs."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from ..grammar.rules import CUE_MARK, QUOTE_MARK, TIME_MARKS, USED_MARK
from ..language.packs import RECENT_TEXTS

_SPACES = re.compile(r"[^\S\n]+")
_INVISIBLE = re.compile(f"[\u200b\u2060\ufeff{TIME_MARKS}{QUOTE_MARK}{USED_MARK}{CUE_MARK}]")
_EMPHASIS = re.compile(
    r"""
      (?P<literal> ```[\s\S]*?(?:```|\Z) | `[^`\n]{1,400}` | \b(?:https?://|www\.)\S+ )
    | (?<![\w*/]) (?P<marks>\*{1,3}|_{1,2}) (?=\w) (?P<words>[^*_\n]{1,200}) (?P=marks) (?![a-zA-Z0-9*]|\.\w)
    """,
    re.VERBOSE,
)
_FULL_WIDTH = {code + 0xFEE0: chr(code).lower() for code in range(0x21, 0x7F)}
# Letter for letter, unlike str.lower, so that a position in the folded text is the same in the original.
_LOWER_CASE = {code: lower for code in range(0x530) if len(lower := chr(code).lower()) == 1 and lower != chr(code)}
_FOLD = _FULL_WIDTH | _LOWER_CASE | str.maketrans("‘’´“”–—", "'''\"\"--")
_SHOWN = re.compile(
    r"""
      ```[\s\S]*?(?:```|\Z) | `[^`\n]{1,400}`                       # code
    | ^>>>[\s\S]* | ^\ ?(?:>|&gt;).*                                # block quotes
    | (?<![^\s:])"(?=\S)[^"]{1,4000}(?<=\S)"(?![a-z0-9])            # quotations, even of several lines
    | "[^"\n]{1,400}" | (?<![a-z0-9])'(?:[^'\n]|'(?=[a-z])){1,200}'(?![a-z0-9]) | [「『][^」』\n]{1,200}[」』]
    | \b[a-z_][a-z_.]{0,60}\((?:[^()\n]{0,100}[,=*][^()\n]{0,100})?\)     # calls
    | ~~[^~\n]{1,400}~~                                             # struck out
    | \b(?:https?://|www\.)\S+
    | ^\ ?(?://|/\*|\$\ |\#\ (?:todo|fixme)).*                      # comments and shell lines
    | ^[\[\d][-\d:.,/tz\ \]]{7,32}\[?(?:info|warn|warning|error|debug|trace|fatal)\b.*
    | ^[\[\d][-\d:.,/tz\ \]]{7,32}\[[^\W\d]{2,10}\].*
    """,
    re.VERBOSE | re.MULTILINE,
)


@dataclass(frozen=True)
class Prose:
    """Two texts of one length: titles are cut from `original`, and the grammar reads `folded`."""

    original: str
    folded: str
    lines: tuple[str, ...] = ()
    """The lines of `original` as they were typed, with their indentation and emphasis."""

    @classmethod
    @lru_cache(RECENT_TEXTS)
    def of(cls, text: str) -> Self:
        lines = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).strip().splitlines()
        spaced = _SPACES.sub(" ", "\n".join(lines))
        original = _EMPHASIS.sub(lambda found: found["literal"] or found["words"], spaced)
        return cls(original, _SHOWN.sub(lambda shown: QUOTE_MARK * len(shown[0]), fold(original)), tuple(lines))

    def as_typed(self, start: int, end: int) -> str:
        """A stretch of `original`, in which each whole line is as it was typed."""
        first, pieces = self.original.count("\n", 0, start), self.original[start:end].split("\n")
        starts_a_line = not self.original[self.original.rfind("\n", 0, start) + 1 : start].strip()
        ends_a_line = self.original[end : end + 1] in ("", "\n")
        whole = range(not starts_a_line, len(pieces) - (not ends_a_line))
        return "\n".join(self.lines[first + n] if n in whole and piece else piece for n, piece in enumerate(pieces))


def fold(text: str) -> str:
    """Lower case with plain punctuation, and the same length."""
    return text.translate(_FOLD)
