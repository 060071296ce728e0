"""Putting words and times into Markdown."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from ..language.dates import spell_moment
from ..language.packs import current_language, use_language

# An underscore inside a word and a lone "#" or ">" in mid-line mean nothing in Markdown, so they stay readable.
_MARKUP = re.compile(r"[\\*`~|\[\]<]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^[#>+-]", re.MULTILINE)
_WEB_ADDRESS = re.compile(r"(https?://[^\s<>\[\]\\`*|]+)")
_TIME = re.compile(r"(?<!\\)<t:(\d{1,11}):f>")


def escape(text: str) -> str:
    """People's words as Markdown that shows exactly those words."""
    if not _MARKUP.search(text):
        return text
    pieces = _WEB_ADDRESS.split(text)
    pieces[::2] = [_MARKUP.sub(r"\\\g<0>", piece) for piece in pieces[::2]]
    return "".join(pieces)


def storable(text: str) -> str:
    """No database takes half a surrogate pair, and PostgreSQL takes no NUL."""
    return text.encode(errors="replace").decode().replace("\0", "")


def with_forward(text: str, forward: str) -> str:
    """A message's text with what it forwards as a block quote, which is never taken for the speaker's own promise."""
    return "\n".join(filter(None, [text, *(f"> {line}" for line in forward.splitlines() if line.strip())]))


def shorten(text: str, limit: int) -> str:
    """The text on one line, cut to `limit` characters."""
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def in_quotes(text: str, limit: int) -> str:
    """People's words for a reply: shortened, escaped and in quotation marks."""
    return f"“{escape(shorten(text, limit))}”"


def show_time(moment: datetime) -> str:
    """A placeholder that each adapter shows in the reader's zone. Discord understands it as it is."""
    return f"<t:{int(moment.timestamp())}:f>"


def replace_times(text: str, show: Callable[[datetime], str]) -> str:
    return _TIME.sub(lambda found: show(datetime.fromtimestamp(int(found[1]), UTC)), text)


def spell_time(moment: datetime, zone: str, now: datetime, language: str | None = None) -> str:
    """For example "Thu 4 Mar 17:00", with the year if it is another one. By default in the current language."""
    local = moment.astimezone(ZoneInfo(zone))
    with use_language(language or current_language()):
        return spell_moment(local, with_year=local.year != now.astimezone(local.tzinfo).year)
