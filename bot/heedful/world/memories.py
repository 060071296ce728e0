"""The memory stream: what was said, and what was concluded from it."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, delete, insert, select, update

from ..chat.events import Event
from ..chat.people import Person, Scope
from ..store import shown
from ..store.database import Database, announce, take_turns
from ..store.schema import memories
from ..store.scope import Reach, reader, stamp
from .encoder import Encoder, Encoding, Vectors
from .importance import LOWEST_IMPORTANCE, estimate_importance
from .knowledge.evidence import resting_on
from .memory import ECHO_KINDS, OWN_KINDS, Memory, MemoryKind, Recalled
from .recent_withdrawals import RecentWithdrawals
from .retrieval.cache import ViewCache, staleness
from .retrieval.reads import reads
from .retrieval.vectors import pack_vector, unpack_vector
from .retrieval.view import Search, View

AGENT_NAME = "Heedful"
STALE = "stale"
EMBED_BATCH = 32
MOST_WITHDRAWN = 50
"""When more of a place's memories change at once, loading its index again is quicker than taking them out."""
MOST_UNSAVED_ACCESSES = 1000
DELIBERATE_IMPORTANCE = 7
"""The least that a note or an insight gets."""

_c = memories.c
_INSERT = insert(memories).returning(_c.id)
_TOUCH = update(memories).where(_c.id == bindparam("touched")).values(accessed_at=bindparam("when"))
_WHEREABOUTS = (_c.id, _c.place, _c.person)


class Memories:
    """Methods that take a connection are part of their caller's write."""

    def __init__(self, database: Database, encoder: Encoder | None) -> None:
        self.encoder = encoder
        self.views = ViewCache(encoder)
        self.withdrawals = RecentWithdrawals()
        self._database = database
        self._accesses: deque[tuple[int, datetime]] = deque(maxlen=MOST_UNSAVED_ACCESSES)
        self._loading, self._embedding = asyncio.Lock(), asyncio.Lock()

    def use_encoder(self, encoder: Encoder) -> None:
        """For one that was loaded late. What was remembered until now gets its vectors when it is next searched."""
        self.encoder, self.views = encoder, ViewCache(encoder)

    def add(
        self,
        connection: Connection,
        event: Event,
        kind: MemoryKind,
        text: str,
        encoding: Encoding | None,
        importance: int | None = None,
    ) -> int:
        is_own = kind in OWN_KINDS
        row = {
            **stamp(event.scope, Reach.OWN if is_own else Reach.PLACE),
            **self._vector(encoding),
            "conversation": event.scope.conversation,
            "message_id": None if kind is MemoryKind.INSIGHT else event.id,
            "kind": kind,
            "speaker": event.person.name if is_own else AGENT_NAME,
            "place_name": event.place.name,
            "text": text,
            "link": event.link,
            "at": event.at,
            "accessed_at": event.at,
            "importance": importance or _importance(kind, text),
        }
        # An index picks up the ids above its newest, so those that it may see must be committed in order.
        take_turns(connection, f"memories:{event.scope.place_key}")
        take_turns(connection, f"memories:{event.person.key}")
        self._save_accesses(connection)
        return int(connection.execute(_INSERT, row).scalar_one())

    def edit(self, connection: Connection, event: Event, encoding: Encoding | None) -> int | None:
        """The id of the edited memory, or None if the message was never remembered or its words are the same."""
        own = select(_c.id, _c.kind, _c.text).where(of_message(event), _c.kind.in_(OWN_KINDS))
        first = connection.execute(own.order_by(_c.id).limit(1)).first()
        if first is None or first.text == event.text:
            return None
        values = {"text": event.text, "importance": _importance(MemoryKind(first.kind), event.text)}
        edited = update(memories).where(_c.id == first.id).values(**values, **self._vector(encoding))
        self._withdraw(connection, connection.execute(edited.returning(*_WHEREABOUTS)).all())
        return int(first.id)

    def forget(self, connection: Connection, condition: ColumnElement[bool]) -> int:
        """The one way that memories are deleted: with the insights that rest on them, and from the indexes too.

        Returns how many went.
        """
        condition |= _c.id.in_(resting_on(connection, condition))
        rows = connection.execute(delete(memories).where(condition).returning(*_WHEREABOUTS)).all()
        self._withdraw(connection, rows)
        return len(rows)

    async def search(self, search: Search) -> list[Recalled]:
        """What the scope may see and is at all relevant, best first."""
        found = None
        while found is None:
            view = self.views.open(search.scope)
            if not view.is_settled:
                await self._database.write(view.settle)
            found = await self._database.read(view.search, search)
            self.views.weigh(search.scope.place_key)
            if found is None and search.hurried and (stand_in := view.stand_in(search.scope)):
                while found is None:
                    found = await self._database.read(stand_in.search, search)
        self._accesses.extend([(recalled.memory.id, search.now) for recalled in found if recalled.fits])
        return found

    def is_loading(self, scope: Scope) -> bool:
        view = self.views.get(scope.place_key)
        return bool(view and view.is_loading)

    async def finish_loading(self, scope: Scope) -> None:
        async with self._loading:
            while (view := self.views.get(scope.place_key)) and view.is_loading:
                await self._database.read(view.load_more)
                self.views.weigh(scope.place_key)

    def lacks_vectors(self, scope: Scope) -> bool:
        view = self.views.get(scope.place_key)
        return bool(view and view.unembedded)

    async def embed_missing(self, scope: Scope) -> None:
        """Give a vector to each loaded memory that has none from this encoder, newest first."""
        async with self._embedding:
            while (encoder := self.encoder) and (view := self.views.get(scope.place_key)) and view.unembedded:
                ids = [view.unembedded.pop() for _ in range(min(EMBED_BATCH, len(view.unembedded)))]
                batch = await self._database.read(view.fetch, ids)
                encodings = await asyncio.to_thread(list, map(encoder.encode, [memory.text for memory in batch]))
                await self._database.write(self._store_vectors, view, batch, encodings)

    def _store_vectors(
        self, connection: Connection, view: View, batch: Sequence[Memory], encodings: Sequence[Encoding]
    ) -> None:
        stored = {}
        for memory, encoding in zip(batch, encodings, strict=True):
            values = self._vector(encoding)
            unchanged = (_c.id == memory.id) & (_c.text == memory.text)
            if connection.execute(update(memories).where(unchanged), values).rowcount:
                stored[memory.id] = values["vector"]
        view.set_vectors(stored)

    def _vector(self, encoding: Encoding | None) -> dict[str, Any]:
        if encoding and self.encoder:
            return {"encoder": self.encoder.fingerprint, "vector": pack_vector(encoding.vector)}
        return {"encoder": None, "vector": None}

    def _withdraw(self, connection: Connection, rows: Iterable[Row[Any, Any, Any]]) -> None:
        made_in, seen_in = defaultdict(list), defaultdict[str, set[int]](set)
        for memory_id, place, person in rows:
            made_in[place, person].append(memory_id)
        if made_in:
            shown.forget_words(connection, min(map(min, made_in.values())))
        for (origin, person), made in made_in.items():
            for place in (origin, Person.from_key(person).dm.place_key):
                seen_in[place].update(made)
        for place, ids in seen_in.items():
            are_many = len(ids) > MOST_WITHDRAWN
            announce(connection, STALE, staleness(place, () if are_many else ids))
            if are_many:
                self.views.drop(place)
            elif view := self.views.get(place):
                view.withdraw(ids)

    def _save_accesses(self, connection: Connection) -> None:
        """They ride along with the next new memory, so that a search costs no commit."""
        if accesses := [self._accesses.popleft() for _ in range(len(self._accesses))]:
            connection.execute(_TOUCH, [{"touched": memory_id, "when": when} for memory_id, when in accesses])


def recent(connection: Connection, scope: Scope, limit: int) -> list[Memory]:
    """The end of this conversation, oldest first."""
    parameters = {**reader(scope), "conversation": scope.conversation, "limit": limit}
    rows = connection.execute(reads(scope.place.is_dm).latest, parameters)
    return [Memory(*row) for row in rows.all()][::-1]


def vectors(connection: Connection, scope: Scope, ids: Sequence[int], encoder: str) -> dict[int, Vectors]:
    rows = connection.execute(reads(scope.place.is_dm).vectors, {**reader(scope), "ids": ids, "encoder": encoder})
    return {memory_id: unpack_vector(vector) for memory_id, vector in rows.all()}


def author_of(connection: Connection, event: Event) -> Person | None:
    row = connection.execute(select(_c.person, _c.speaker).where(of_message(event)).order_by(_c.id)).first()
    return Person.from_key(*row) if row else None


def is_noted(connection: Connection, event: Event, text: str) -> bool:
    noted = select(_c.id).where(of_message(event), _c.kind == MemoryKind.NOTE, _c.text == text)
    return connection.scalar(noted) is not None


def of_message(event: Event) -> ColumnElement[bool]:
    return (_c.place == event.scope.place_key) & (_c.message_id == event.id)


def _importance(kind: MemoryKind, text: str) -> int:
    if kind in ECHO_KINDS:
        return LOWEST_IMPORTANCE
    return (
        estimate_importance(text)
        if kind is MemoryKind.MESSAGE
        else max(estimate_importance(text), DELIBERATE_IMPORTANCE)
    )
