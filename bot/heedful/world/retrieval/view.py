"""Keeps an index in step with the stored memories that one place can see."""

import threading
import time
from collections import deque
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Executable, Row

from ...chat.people import Scope
from ...store.scope import reader
from ..encoder import Encoder, Encoding, Vectors
from ..excerpt import LONGEST_QUESTION
from ..knowledge.neighbours import related_names
from ..memory import ECHO_KINDS, FITTING_RELEVANCE, OWN_KINDS, SPOKEN_KINDS, Memory, Recalled
from .corrections import changing_facts, corrections_of, next_messages
from .index import Entry, Index
from .query import Query, parse_query
from .ranking import Hit, Ranking
from .reads import reads

# A large place loads in steps this size, so that it never keeps a database thread from other work for long.
LOAD_BATCH = 250
PATIENCE_SECONDS = 2.0
STAND_IN_MEMORIES = 2000


@dataclass(frozen=True)
class Search:
    scope: Scope
    text: str
    now: datetime
    """On the asker's clock, which decides what "yesterday" means."""
    limit: int = 10
    encoding: Encoding | None = None
    """Of `text`, if it has been encoded already."""
    referent: str = ""
    """What an "it" in the text stands for."""
    replies: bool = False
    """Whether the agent's own replies may be returned."""
    during: str | None = None
    """The id of the message being answered, which is no answer to itself."""
    hurried: bool = False
    """Whether the newest memories will do, while a large place is still loading."""

    @property
    def wording(self) -> str:
        return f"{self.text} {self.referent}" if self.referent else self.text


class View:
    """Rows are the truth: new ones are picked up at each search, and changed ones are read again.

    Every method but `stand_in` and `doubt` blocks, and may be called from any thread.
    """

    def __init__(self, scope: Scope, encoder: Encoder | None, after: int = 0) -> None:
        self.index = Index(encoder.dimensions if encoder else 0)
        self.unembedded: deque[int] = deque()
        """Ids of the memories that have no vector from this encoder, oldest first."""
        self._has_settled = False
        self._doubted: deque[Collection[int]] = deque()
        self._encoder = encoder
        self._reads = reads(scope.place.is_dm)
        self._reader = reader(replace(scope, reads_history=True))  # All who ask in a channel share its view.
        self._withdrawn: set[int] = set()
        self._unloaded: list[int] = []
        self._newest = after
        self._opened = time.monotonic()
        self._lock = threading.Lock()

    @property
    def is_settled(self) -> bool:
        """False while a transaction that changes its rows may be open: always at first, when nobody could tell it."""
        return self._has_settled and not (self._doubted or self._withdrawn)

    @property
    def is_loading(self) -> bool:
        return bool(self._unloaded)

    def stand_in(self, scope: Scope) -> "View | None":
        """A view of the newest memories alone, if this one has been loading for long and is far from them."""
        just_before = self._unloaded[-STAND_IN_MEMORIES - 1 : -STAND_IN_MEMORIES]
        is_overdue = time.monotonic() - self._opened >= PATIENCE_SECONDS
        return View(scope, self._encoder, after=just_before[0]) if just_before and is_overdue else None

    def load_more(self, connection: Connection) -> None:
        with self._lock:
            self._catch_up(connection)

    def search(self, connection: Connection, search: Search) -> list[Recalled] | None:
        """None if it must be called again: there is more to load, or something to settle."""
        with self._lock:
            if not self._catch_up(connection):
                return None
            hits = self._rank(search, related_names(connection, search.scope, search.wording))
            following = {hit.id: list(next_messages(self.index, hit.row)) for hit in hits}
        changing = changing_facts(connection, list(following))
        # The index only proposes. What is returned comes from the rows, under the scope rule.
        wanted = set(following).union(*following.values(), *changing.values())
        stored = {memory.id: memory for memory in self.fetch(connection, list(wanted))}
        if deleted_elsewhere := [hit.id for hit in hits if hit.id not in stored]:
            self.withdraw(deleted_elsewhere)
            return None
        if not search.scope.reads_history:
            seen = connection.execute(self._reads.memories, {**reader(search.scope), "ids": list(stored)})
            stored = {row.id: Memory(*row) for row in seen}
        return [
            Recalled(
                memory,
                hit.relevance,
                search.wording,
                corrections_of(memory, following[hit.id], changing.get(hit.id, ()), stored),
            )
            for hit in hits
            if (memory := stored.get(hit.id))
        ]

    def fetch(self, connection: Connection, ids: Sequence[int]) -> list[Memory]:
        return [Memory(*row) for row in connection.execute(self._reads.memories, {**self._reader, "ids": ids}).all()]

    def withdraw(self, ids: Collection[int]) -> None:
        """Take out memories that are being edited or deleted, until `settle` sees what became of them."""
        self.doubt(ids)
        self.withdraw_doubted()

    def doubt(self, ids: Collection[int]) -> None:
        """The half of `withdraw` that cannot wait: no search begins until these are settled."""
        self._doubted.append(ids)

    def withdraw_doubted(self) -> None:
        with self._lock:
            while self._doubted:
                self._withdrawn.update(self._doubted[0])
                self.index.remove(self._doubted.popleft())

    def settle(self, connection: Connection) -> None:
        """Run it as a write, so that it comes after the transactions that withdrew memories."""
        self.withdraw_doubted()
        with self._lock:
            self.index.remove(self._withdrawn)  # A search may have loaded them again before the commit.
            remaining = self._read(connection, self._reads.rows, ids=list(self._withdrawn))
            for entry in remaining:
                self.index.restore(entry)
            self._note_unembedded(remaining)
            self._withdrawn.clear()
            self._has_settled = True

    def set_vectors(self, vectors: Mapping[int, bytes]) -> None:
        with self._lock:
            self.index.set_vectors(vectors)

    def _catch_up(self, connection: Connection) -> bool:
        if not self._unloaded:
            news = self._read(connection, self._reads.newer_rows, newest=self._newest, limit=LOAD_BATCH)
            if len(news) < LOAD_BATCH:  # As usual, one query has found them all.
                self._extend(news)
                return True
            self._unloaded = list(connection.scalars(self._reads.newer_ids, {**self._reader, "newest": self._newest}))
        self._extend(self._read(connection, self._reads.rows, ids=self._unloaded[:LOAD_BATCH]))
        del self._unloaded[:LOAD_BATCH]
        return not self._unloaded

    def _read(self, connection: Connection, statement: Executable, **parameters: object) -> list[Entry]:
        return list(map(self._entry, connection.execute(statement, {**self._reader, **parameters}).all()))

    def _extend(self, entries: Sequence[Entry]) -> None:
        if entries:
            self.index.extend(entries)
            self._newest = entries[-1].id
            self._note_unembedded(entries)

    def _note_unembedded(self, entries: Sequence[Entry]) -> None:
        if self._encoder:
            self.unembedded.extend([entry.id for entry in entries if entry.vector is None])

    def _entry(self, row: Row[Any]) -> Entry:
        is_own = row.kind in OWN_KINDS
        return Entry(
            id=row.id,
            text=row.text,
            source=hash((row.place, row.message_id)),
            speaker=row.person if is_own else "",
            speaker_name=row.speaker if is_own else "",
            conversation=row.conversation if row.kind in SPOKEN_KINDS else None,
            created=row.at.timestamp(),
            accessed=row.accessed_at.timestamp(),
            importance=round(row.importance),
            vector=row.vector if self._encoder and row.encoder == self._encoder.fingerprint else None,
            is_reply=row.kind in ECHO_KINDS,
        )

    def _rank(self, search: Search, related: Sequence[str]) -> list[Hit]:
        index = self.index
        query = parse_query(search.text, index.speakers, search.now, search.scope.person.key, related, search.referent)
        hidden = index.is_reply.values & (not search.replies)
        if not search.scope.reads_history:
            hidden |= index.speaker.values != index.speakers.number(search.scope.person.key)
        if search.during:
            hidden |= index.source.values == hash((search.scope.place_key, search.during))
        hits = Ranking(index, query, self._vector(query, search)).best(search.limit, hidden)
        index.accessed.values[[hit.row for hit in hits if hit.relevance >= FITTING_RELEVANCE]] = query.now
        return hits

    def _vector(self, query: Query, search: Search) -> Vectors | None:
        if not (self._encoder and query.has_topic and len(self.index) and self._encoder.understands(query.topic)):
            return None
        return (search.encoding or self._encoder.encode(search.text[:LONGEST_QUESTION])).vector
