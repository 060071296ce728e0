"""A run of one place's messages, numbered for the model, and the checks on what it says of them."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from pydantic import BaseModel

from ..chat.text import shorten
from ..language.terms import terms_of
from ..llm.quoting import quote
from ..llm.tokens import estimate
from .memory import Memory

BATCH_MESSAGES = 60
SHOWN_CHARACTERS = 1200
LINE_TOKENS = 6
"""What a line costs beside its speaker and its text."""
PAUSE = timedelta(minutes=30)


@dataclass(frozen=True)
class Batch:
    """Messages as the model is shown them: oldest first, and numbered from 1."""

    messages: tuple[Memory, ...]
    first_new: int = 1
    """The messages before this number have been read already, and are only there as context."""
    changed: frozenset[int] = frozenset()
    """The numbers of those that were edited or erased, or whose authors opted out, while the model read."""

    @property
    def new(self) -> tuple[Memory, ...]:
        return self.messages[self.first_new - 1 :]

    @property
    def transcript(self) -> str:
        """One line a message, quoted as data. No text can begin a line, and so pass as somebody else's."""
        return quote("messages", "\n".join(self._lines()))

    def shown(self, number: int) -> Memory | None:
        """The message with this number, if there is one and it is unchanged."""
        return self.messages[number - 1] if 1 <= number <= len(self.messages) and number not in self.changed else None

    def cited(self, number: int) -> Memory | None:
        """Like `shown`, for a message that is new. Believe nothing of the model's that does not cite one."""
        return self.shown(number) if number >= self.first_new else None

    def is_whole(self, number: int) -> bool:
        """Whether it could be cited, and the model saw it to its end."""
        message = self.cited(number)
        return message is not None and len(message.text) <= SHOWN_CHARACTERS

    def nearest_first(self, number: int) -> list[int]:
        """The numbers of the unchanged messages, starting from this one."""
        intact = (other for other in range(1, len(self.messages) + 1) if other not in self.changed)
        return sorted(intact, key=lambda other: (abs(other - number), other))

    def sources_of(self, text: str, number: int) -> tuple[str, ...] | None:
        """The ids of the other messages from which the model took words for a text about this one.

        Whatever keeps the text must be erased with them. None if some of its words are from a changed message.
        """
        untraced, sources = set(terms_of(text)), []
        for other in self.nearest_first(number):
            message = self.messages[other - 1]
            if taken := untraced.intersection(terms_of(message.text)):
                untraced -= taken
                sources += [message.message_id] if other != number and message.message_id else []
        is_tainted = any(untraced.intersection(terms_of(self.messages[other - 1].text)) for other in self.changed)
        return None if is_tainted else tuple(sources)

    def _lines(self) -> Iterator[str]:
        threads: dict[str | None, int] = {}
        for number, message in enumerate(self.messages, 1):
            if number == 1 or message.at - self.messages[number - 2].at >= PAUSE:
                yield f"-- {message.at:%a %Y-%m-%d %H:%M} UTC"
            if number == self.first_new > 1:
                yield "-- new from here"
            root = threads.setdefault(message.thread or message.message_id, number)
            thread = f" (thread of {root})" if root != number else ""
            yield f"{number} {shorten(message.speaker, 80)}{thread}: {_text(message)}"


@dataclass(frozen=True)
class BatchSection:
    """One plugin's part of the single call in which the model reads a batch."""

    instructions: str
    """What to put in the schema's fields. Every call pays for them, so keep them short."""
    schema: type[BaseModel]
    """Its fields join those of the other sections in one answer, so give them names of their own."""
    apply: Callable[[Any, Batch], Awaitable[None]]
    """Gets the answer, as an instance of the schema, and the batch with its `changed` messages marked."""
    notes: str = ""
    """What else the model needs to know, already passed through `quote`."""


def in_runs(messages: Sequence[Memory], tokens: int) -> Iterator[tuple[Memory, ...]]:
    """Consecutive runs, each of which fits in this many tokens."""
    start, room = 0, tokens
    for index, message in enumerate(messages):
        cost = LINE_TOKENS + estimate(f"{message.speaker} {_text(message)}")
        if cost > room and index > start:
            yield tuple(messages[start:index])
            start, room = index, tokens
        room -= cost
    if messages:
        yield tuple(messages[start:])


def _text(message: Memory) -> str:
    return shorten(" / ".join(filter(str.strip, message.text.splitlines())), SHOWN_CHARACTERS)
