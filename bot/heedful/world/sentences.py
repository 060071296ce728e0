"""Cuts a chat message into sentences, in English and Korean."""

import re
from functools import lru_cache

LONGEST_SENTENCE = 400
_ABBREVIATIONS = ("mr", "mrs", "ms", "dr", "prof", "st", "vs", "approx", r"e\.g", r"i\.e", r"a\.m", r"p\.m")
_NOT_ABBREVIATED = "".join(rf"(?<!\b{abbreviation}\.)" for abbreviation in _ABBREVIATIONS)

_BOUNDARY = re.compile(
    rf"""
    (?<![a-z\ ]) (?:                                   # most places are ruled out at once
      (?<=[.!?…]) {_NOT_ABBREVIATED} (?<!^\d\.) \s+   # but not after a list's number
    | (?<=[.!?…]["'”’)\]]) \s+
    | (?<=[。！？])
    | (?<=[가-힣][.!?]) (?=[가-힣])                    # Korean often drops the space after a stop,
    | (?<=[ㅋㅎㅠㅜ]{{2}}) \s+                          # or ends on laughter or tears instead of one
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_PIECE = re.compile(rf"\S.{{0,{LONGEST_SENTENCE - 1}}}(?!\S)|\S{{{LONGEST_SENTENCE}}}")
_QUESTION = re.compile(
    r"""
      [?？] \W{0,8} $
    | ^ (?:what|when|where|who|why|which|how) (?:['’]?s | \ (?:is|are|was|were|do|does|did|can|should)) \b
    | ^ (?:do|did|are|have|can|could|would) \ (?:you|u) \b
    | (?:나요|까요|습니까|뭐야|뭐지|뭐였지|언제야|어디야|누구야|뭐였죠|뭐더라|였더라) $
    | \b몇 \ ?\w{1,3} (?:이지|이야|이죠|였지|인가요) $
    """,
    re.VERBOSE | re.IGNORECASE,
)


def split_sentences(text: str) -> list[str]:
    """The sentences of `text`, in order and trimmed. A line end closes one, and a very long one is cut at a space."""
    return [
        piece.rstrip()
        for line in text.splitlines()
        for sentence in _BOUNDARY.split(line.strip())
        for piece in _PIECE.findall(sentence)
    ]


@lru_cache(maxsize=16)  # Several plugins ask about each message.
def asked_share(text: str) -> float:
    """How much of `text`, from 0 to 1, is questions, with or without their question mark."""
    sentences = split_sentences(text)
    asked = sum(len(sentence) for sentence in sentences if _QUESTION.search(sentence))
    return asked / sum(map(len, sentences)) if asked else 0.0
