"""Shows the agent's text, and keeps it from steering the terminal."""

import re
from itertools import dropwhile

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown
from rich.segment import SegmentLines

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL.sub("", text)


class ChatMarkdown:
    """Markdown as chat platforms show it: lines stay apart, and a list at the start has no empty line above it."""

    def __init__(self, text: str) -> None:
        self._markdown = Markdown(printable(text).replace("\n", "  \n"), hyperlinks=False)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lines = console.render_lines(self._markdown, options, pad=False)
        yield SegmentLines(dropwhile(lambda line: not any(part.text.strip() for part in line), lines), new_lines=True)
