"""The memory stream: what was said, and what was concluded from it."""

from dataclasses import dataclass, fields
from datetime import datetime
from enum import StrEnum

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from ..chat.events import Event
from ..chat.people import Person, Scope
from ..store.database import Database
from ..store.schema import memories
from ..store.scope import Reach, stamp, visible
from .encoder import Encoder, Encoding

_c = memories.c


class MemoryKind(StrEnum):
    MESSAGE = "message"
    REPLY = "reply"
    NOTE = "note"
    INSIGHT = "insight"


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


class Memories:
    def __init__(self, database: Database, encoder: Encoder | None) -> None:
        self._database = database
        self.encoder = encoder

    def add(self, connection: Connection, event: Event, kind: MemoryKind, text: str, encoding: Encoding | None) -> int:
        is_own = kind in (MemoryKind.MESSAGE, MemoryKind.NOTE)
        row = {
            **stamp(event.scope, Reach.OWN if is_own else Reach.PLACE),
            "conversation": event.scope.conversation,
            "message_id": event.id,
            "kind": kind,
            "speaker": event.person.name if is_own else "Heedful",
            "place_name": event.place.name,
            "text": text,
            "link": event.link,
            "at": event.at,
            "accessed_at": event.at,
            "importance": 1.0,
            "encoder": encoding and self.encoder and self.encoder.name,
            "vector": encoding and encoding.vector.tobytes(),
        }
        return int(connection.execute(insert(memories).returning(_c.id), row).scalar_one())

    def edit(self, connection: Connection, event: Event, encoding: Encoding | None) -> None:
        vector = encoding and encoding.vector.tobytes()
        said = _of_message(event) & (_c.kind == MemoryKind.MESSAGE)
        connection.execute(update(memories).where(said).values(text=event.text, vector=vector))

    def forget_message(self, connection: Connection, event: Event) -> None:
        connection.execute(delete(memories).where(_of_message(event)))


def recent(connection: Connection, scope: Scope, limit: int) -> list[Memory]:
    """The end of this conversation, oldest first."""
    said = (_c.conversation == scope.conversation) & _c.kind.in_([MemoryKind.MESSAGE, MemoryKind.REPLY])
    columns = (_c[field.name] for field in fields(Memory))
    rows = connection.execute(
        select(*columns).where(said, visible(memories, scope)).order_by(_c.id.desc()).limit(limit)
    )
    return [Memory(*row) for row in rows][::-1]


def author_of(connection: Connection, event: Event) -> Person | None:
    row = connection.execute(select(_c.person, _c.speaker).where(_of_message(event)).order_by(_c.id)).first()
    return Person.from_key(*row) if row else None


def _of_message(event: Event) -> ColumnElement[bool]:
    return (_c.place == event.scope.place_key) & (_c.message_id == event.id)
