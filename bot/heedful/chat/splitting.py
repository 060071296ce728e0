"""Splits a long reply into messages, at the most natural breaks, with every code fence closed and reopened."""

import re

_FENCE = re.compile(r"^ {0,3}(`{3,10}|~{3,10})([\w+#.-]{0,20})([^`\n]*)$", re.MULTILINE)
_BREAKS = ("\n\n", "\n", ". ", " ")
_UNBREAKABLE = re.compile(r"(?:<t:\d{0,11}:?f?|(?<!\\)\\)$")
_ROOM_TO_CLOSE = 11


def split_markdown(text: str, limit: int) -> list[str]:
    """Pieces of at most `limit` characters, which must be 100 or more. There is always at least one."""
    pieces, start, reopening = [], 0, ""
    while len(reopening) + len(text) - start > limit:
        window = text[start : start + limit - len(reopening) - _ROOM_TO_CLOSE]
        taken = window[: _best_break(window)]
        piece, start = reopening + taken, start + len(taken)
        fence, language = _open_fence(piece)
        pieces.append(f"{piece.rstrip()}\n{fence}" if fence else piece.rstrip())
        reopening = f"{fence}{language}\n" if fence else ""
    return [piece for piece in (*pieces, reopening + text[start:]) if piece.strip()] or [""]


def _best_break(window: str) -> int:
    for mark in _BREAKS:
        if (found := window.rfind(mark, len(window) // 2)) >= 0:
            return found + len(mark)
    cut_short = _UNBREAKABLE.search(window)
    return cut_short.start() if cut_short else len(window)


def _open_fence(piece: str) -> tuple[str, str]:
    fence = language = ""
    for marks, word, rest in _FENCE.findall(piece):
        if not fence:
            fence, language = marks, word
        elif marks.startswith(fence) and not (word + rest).strip():
            fence = ""
    return fence, language
