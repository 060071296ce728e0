"""One item of the memory stream, and one result of searching it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from .excerpt import excerpt

UNSTORED = 0
FITTING_RELEVANCE = 0.25
"""From this relevance, a memory is likely to answer the question."""


class MemoryKind(StrEnum):
    MESSAGE = "message"
    REPLY = "reply"
    NOTE = "note"
    INSIGHT = "insight"
    RESULT = "result"


OWN_KINDS = (MemoryKind.MESSAGE, MemoryKind.NOTE)
"""A person's own words."""
SPOKEN_KINDS = (MemoryKind.MESSAGE, MemoryKind.REPLY)
"""The turns of a conversation."""
ECHO_KINDS = (MemoryKind.REPLY, MemoryKind.RESULT)
"""The agent's replies and its tools' results, which may repeat what people said."""


@dataclass(frozen=True, slots=True)
class Memory:
    id: int
    kind: str
    person: str
    """The key of whoever said it or, for a reply, was answered."""
    place: str
    speaker: str
    place_name: str
    text: str
    at: datetime
    importance: float
    message_id: str | None
    link: str | None
    conversation: str = ""

    @property
    def thread(self) -> str | None:
        return self.conversation.partition("#")[2] or None

    @property
    def is_stored(self) -> bool:
        """False for a message that was only read from the platform's history."""
        return self.id != UNSTORED


@dataclass(frozen=True, slots=True)
class Recalled:
    memory: Memory
    relevance: float
    """From 0 to 1, on the same scale in every search."""
    query: str
    corrections: tuple[Memory, ...] = ()
    """The messages in which its speaker corrected it, oldest first. Quote them with it."""

    @property
    def fits(self) -> bool:
        """Whether it is likely to answer the query, and is not merely the nearest thing."""
        return self.relevance >= FITTING_RELEVANCE

    def excerpt(self, limit: int) -> str:
        """The text on one line or, if that exceeds `limit` characters, the part that the query is about."""
        return excerpt(self.memory.text, self.query, limit)
