"""What the agent makes of one message, and of a conversation's recent ones."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from statistics import fmean
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, delete, insert, select

from ..chat.people import Scope
from ..language.words import word_pattern
from ..store.database import among
from ..store.schema import percepts
from ..store.scope import Reach, stamp

BUFFER, DROPPED_TOGETHER = 100, 20
SESSION_GAP = timedelta(minutes=30)
LATEST, EARLIER = 3, 7
"""A trend is the mean of the latest percepts less the mean of those before them."""


class Crisis(StrEnum):
    NONE = "none"
    CHECK = "check"
    URGENT = "urgent"


@dataclass(frozen=True, kw_only=True, slots=True)
class Percept:
    """What the agent makes of one message."""

    intents: tuple[str, ...] = ()
    """Of goal_query, emotional, task, information_query, feedback and clarification."""
    valence: float = 0.0
    arousal: float = 0.0
    emotion: str = "neutral"
    entities: tuple[str, ...] = ()
    complexity: float = 0.0
    crisis: Crisis = Crisis.NONE
    times: tuple[datetime, ...] = ()
    """The future moments that the text mentions, best first."""
    events: tuple[str, ...] = ()
    """What is going on in the agent that bears on this person, such as a failed delivery or a resting tool."""
    at: datetime | None = None
    """When it was said, on the speaker's clock."""


_BLANK = asdict(Percept())
_PERCEPT = TypeAdapter(Percept)
_c = percepts.c
_THEIRS_HERE = (_c.person == bindparam("person")) & (_c.conversation == bindparam("conversation"))
_STORED = select(_c.body).where(_THEIRS_HERE).order_by(_c.id)
_INSERT = insert(percepts)
_DROP_OLDEST = delete(percepts).where(
    _THEIRS_HERE, _c.id.not_in(select(_c.id).where(_THEIRS_HERE).order_by(_c.id.desc()).limit(BUFFER).correlate(None))
)


def merge(parts: Iterable[Percept]) -> Percept:
    """Lists are joined; for any other field the first part to set it wins."""
    merged: dict[str, Any] = {}
    for part in parts:
        for name, blank in _BLANK.items():
            if (value := getattr(part, name)) == blank:
                continue
            if isinstance(value, tuple):
                merged[name] = tuple(dict.fromkeys(merged.get(name, ()) + value))
            else:
                merged.setdefault(name, value)
    return Percept(**merged)


class Conversation:
    """One person's last percepts in one conversation. Nobody else's mood is in it."""

    def __init__(self, stored: Sequence[str] = ()) -> None:
        self._stored = stored

    @classmethod
    def load(cls, connection: Connection, scope: Scope) -> "Conversation":
        return cls(connection.scalars(_STORED, _key(scope)).all())

    def followed_by(self, percept: Percept) -> "Conversation":
        return Conversation([*self._stored, _PERCEPT.dump_json(percept, exclude_defaults=True).decode()])

    def save_latest(self, connection: Connection, scope: Scope, at: datetime) -> None:
        """Add a row for the last percept, and now and then drop those that have left the buffer."""
        row = {**stamp(scope, Reach.PRIVATE), **_key(scope), "at": at, "body": self._stored[-1]}
        connection.execute(_INSERT, row)
        if len(self._stored) >= BUFFER + DROPPED_TOGETHER:
            connection.execute(_DROP_OLDEST, _key(scope))

    @cached_property
    def percepts(self) -> list[Percept]:
        """Oldest first."""
        return self.last(BUFFER)

    def last(self, count: int) -> list[Percept]:
        """The end of `percepts`, without the cost of reading the rest."""
        return [*map(_PERCEPT.validate_json, self._stored[-min(count, BUFFER) :])] if count > 0 else []

    @cached_property
    def session(self) -> list[Percept]:
        """The percepts since the last long silence."""
        return _since_silence(self.percepts)

    @cached_property
    def latest(self) -> list[Percept]:
        """The last ten of `session` at most, which are much quicker to get."""
        return _since_silence(self.last(LATEST + EARLIER))

    @property
    def session_length(self) -> timedelta:
        moments = [percept.at for percept in self.session if percept.at]
        return moments[-1] - moments[0] if moments else timedelta(0)

    @property
    def topic(self) -> str | None:
        """The entity named most often of late; in a tie, the latest."""
        named = Counter(entity for percept in reversed(self.latest) for entity in percept.entities)
        return next((entity for entity, _ in named.most_common(1)), None)

    def referent(self, text: str) -> str | None:
        """The topic, if this text, which is the latest message, says "it" or the like and names nothing itself."""
        if not word_pattern("topic.pronoun").search(text) or not self.latest or self.latest[-1].entities:
            return None
        return self.topic

    @property
    def emotion_trend(self) -> float:
        return _trend([percept.valence for percept in self.latest])

    @property
    def complexity_trend(self) -> float:
        return _trend([percept.complexity for percept in self.latest])


def forget_percepts(connection: Connection, person_key: str, moments: Collection[datetime]) -> None:
    """Drop a person's percepts of what they said at these moments."""
    theirs = connection.execute(select(_c.id, _c.at).where(_c.person == person_key))
    connection.execute(
        delete(percepts).where(among(_c.id, "ids")), {"ids": [row.id for row in theirs if row.at in moments]}
    )


def _since_silence(perceived: list[Percept]) -> list[Percept]:
    pairs = enumerate(pairwise(perceived), 1)
    starts = [start for start, (a, b) in pairs if a.at and b.at and b.at - a.at > SESSION_GAP]
    return perceived[max(starts, default=0) :]


def _trend(values: Sequence[float]) -> float:
    earlier = values[:-LATEST]
    return fmean(values[-LATEST:]) - fmean(earlier) if earlier else 0.0


def _key(scope: Scope) -> dict[str, str]:
    return {"person": scope.person.key, "conversation": scope.conversation}
