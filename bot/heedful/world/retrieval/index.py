"""Everything that ranking needs to know about the memories of one place, as columns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ...language.sentences import asked_share
from ...language.terms import terms_of
from ..importance import mentions_time
from .column import Column, Rows
from .keywords import KeywordTable
from .speakers import Speakers
from .vectors import VectorTable

# Row 0 is blank and is its own neighbour, so walking off the end of an exchange needs no special case.
NOWHERE = 0
EXCHANGE_GAP_SECONDS = 3 * 3600
_BYTES_WHEN_EMPTY = 8000
_BYTES_A_SPEAKER = 2000
_BYTES_A_CONVERSATION = 250


@dataclass(frozen=True, slots=True)
class Entry:
    """A memory as the index takes it. Times are Unix seconds, and `vector` comes from `pack_vector`."""

    id: int
    text: str
    speaker: str
    speaker_name: str
    conversation: str | None
    """None for a memory that is no turn of a conversation, and so has no neighbours."""
    created: float
    accessed: float
    importance: int
    vector: bytes | None
    is_reply: bool = False
    source: int = 0
    """A hash that is the same for all the memories of one message."""


class Index:
    """The searchable form of a place's memories. It keeps no text, and is for one thread at a time."""

    def __init__(self, dimensions: int) -> None:
        self.speakers = Speakers()
        self.keywords = KeywordTable()
        self.vectors = VectorTable(dimensions)
        self.ids = Column(np.int64)
        self.source = Column(np.int64)
        self.live = Column(np.bool_)
        self.is_reply = Column(np.bool_)
        self.speaker = Column(np.int32)
        self.created = Column(np.float64)
        self.accessed = Column(np.float64)
        self.importance = Column(np.uint8)
        self.new_terms = Column(np.float32)
        self.asked_share = Column(np.float32)
        self.mentions_time = Column(np.bool_)
        self.previous = Column(np.int32)
        self.following = Column(np.int32)
        self._latest: dict[str, tuple[int, float]] = {}
        self._count = 0

    def __len__(self) -> int:
        return self._count

    @property
    def nbytes(self) -> int:
        """Roughly the memory that the index takes."""
        tables = sum(getattr(part, "nbytes", 0) for part in vars(self).values())
        people = len(self.speakers) * _BYTES_A_SPEAKER
        return _BYTES_WHEN_EMPTY + tables + people + len(self._latest) * _BYTES_A_CONVERSATION

    def extend(self, entries: Sequence[Entry]) -> None:
        """Add new memories, oldest first."""
        if not entries:
            return
        rows = np.arange(len(entries)) + max(len(self.ids.values), NOWHERE + 1)
        self._write(rows, entries)
        previous = np.array([self._link(row, entry) for row, entry in zip(rows.tolist(), entries, strict=True)])
        self.previous.put(rows, previous)
        self.following.put(rows, NOWHERE)
        self.following.values[previous] = np.where(previous == NOWHERE, NOWHERE, rows)

    def restore(self, entry: Entry) -> None:
        """Put a removed memory back between the same neighbours, as it reads now. Any other is ignored."""
        rows = np.flatnonzero((self.ids.values == entry.id) & ~self.live.values)
        if len(rows := rows[rows != NOWHERE]):
            self._write(rows, [entry])

    def remove(self, ids: Iterable[int]) -> None:
        """Erase the terms and vectors of these memories. Ids from other places are ignored."""
        for row in self.rows_of(ids).tolist():
            self.keywords.remove(row)
            self.vectors.put(np.array([row]), [None])
            self.live.values[row] = False
            self.speaker.values[row] = self.asked_share.values[row] = 0
            self._count -= 1

    def set_vectors(self, vectors: Mapping[int, bytes]) -> None:
        if len(rows := self.rows_of(vectors)):
            self.vectors.put(rows, [vectors[memory_id] for memory_id in self.ids.values[rows].tolist()])

    def rows_of(self, ids: Iterable[int]) -> Rows:
        return np.flatnonzero(np.isin(self.ids.values, list(ids), kind="sort") & self.live.values)

    def surroundings(self, rows: Rows, reach: int) -> Rows:
        """For each of `rows`, a column: `reach` turns before it, itself, and `reach` turns after it."""
        turns = np.empty((2 * reach + 1, len(rows)), np.intp)
        turns[reach] = rows
        for step in range(1, reach + 1):
            turns[reach - step] = self.previous.values[turns[reach - step + 1]]
            turns[reach + step] = self.following.values[turns[reach + step - 1]]
        return turns

    def _write(self, rows: Rows, entries: Sequence[Entry]) -> None:
        self._count += len(entries)
        texts = [entry.text for entry in entries]
        self.ids.put(rows, [entry.id for entry in entries])
        self.source.put(rows, [entry.source for entry in entries])
        self.live.put(rows, True)
        self.is_reply.put(rows, [entry.is_reply for entry in entries])
        self.speaker.put(rows, [self.speakers.add(entry.speaker, entry.speaker_name) for entry in entries])
        self.created.put(rows, [entry.created for entry in entries])
        self.accessed.put(rows, [entry.accessed for entry in entries])
        self.importance.put(rows, [entry.importance for entry in entries])
        self.new_terms.put(rows, list(map(self.keywords.add, rows.tolist(), map(terms_of, texts))))
        self.asked_share.put(rows, [asked_share(text) for text in texts])
        self.mentions_time.put(rows, [mentions_time(text) for text in texts])
        self.vectors.put(rows, [entry.vector for entry in entries])

    def _link(self, row: int, entry: Entry) -> int:
        """The row that `entry` follows in its conversation, unless a long silence lies between them."""
        if entry.conversation is None:
            return NOWHERE
        previous, said_at = self._latest.get(entry.conversation, (NOWHERE, 0.0))
        self._latest[entry.conversation] = row, entry.created
        return previous if abs(entry.created - said_at) <= EXCHANGE_GAP_SECONDS else NOWHERE
