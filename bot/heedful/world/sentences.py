"""Cuts a chat message into sentences, in English and Korean."""

import re

LONGEST_SENTENCE = 400
_ABBREVIATIONS = ("mr", "mrs", "ms", "dr", "prof", "st", "vs", "approx", r"e\.g", r"i\.e", r"a\.m", r"p\.m")
_NOT_ABBREVIATED = "".join(rf"(?<!\b{abbreviation}\.)" for abbreviation in _ABBREVIATIONS)

_BOUNDARY = re.compile(
    rf"""
      (?<=[.!?…]) {_NOT_ABBREVIATED} (?<!^\d\.) \s+   # but not after a list's number
    | (?<=[.!?…]["'”’)\]]) \s+
    | (?<=[。！？])
    | (?<=[가-힣][.!?]) (?=[가-힣])                    # Korean often drops the space after a stop,
    | (?<=[ㅋㅎㅠㅜ]{{2}}) \s+                          # or ends on laughter or tears instead of one
    """,
    re.VERBOSE | re.IGNORECASE,
)
_PIECE = re.compile(rf"\S.{{0,{LONGEST_SENTENCE - 1}}}(?!\S)|\S{{{LONGEST_SENTENCE}}}")


def split_sentences(text: str) -> list[str]:
    """The sentences of `text`, in order and trimmed. A line end closes one, and a very long one is cut at a space."""
    return [
        piece.rstrip()
        for line in text.splitlines()
        for sentence in _BOUNDARY.split(line.strip())
        for piece in _PIECE.findall(sentence)
    ]
