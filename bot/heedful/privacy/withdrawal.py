"""Says which words are taken back, and why. `erasure.withdraw` carries it out."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple, Self

from sqlalchemy import ColumnElement, FromClause, and_, or_, true

from ..chat.events import Event
from ..chat.people import Person, Scope
from ..language.terms import terms_of
from ..store.scope import Reach, pinned_place


class Reason(Enum):
    """It decides what becomes of the goals that were made from the words."""

    EDITED = auto()
    """They lose the words that the edit removed."""
    DELETED = auto()
    """They lose all their words, and their plugins settle them."""
    FORGOTTEN = auto()
    """At the author's request. The author's own are erased, and other people's lose their words."""
    REMOVED = auto()
    """By a manager or the operator, or with their place. As when forgotten, and the owners are told."""
    EXPIRED = auto()
    """By the retention period. They stay."""


class MessageKey(NamedTuple):
    place: str
    id: str


@dataclass(frozen=True, kw_only=True)
class Withdrawal:
    """Words that are taken back. With none of the fields from `messages` on, all of the person's in the places."""

    reason: Reason
    person: Person | None = None
    """Whose words; None for anybody's."""
    places: frozenset[str] | None = None
    """The keys of the places where they were said; None for everywhere."""
    messages: frozenset[MessageKey] = frozenset()
    memories: frozenset[int] = frozenset()
    goals: frozenset[str] = frozenset()
    words: str = ""
    """What plugins keep that holds all of these words."""
    before: datetime | None = None
    """What plugins keep that was said before this time."""
    new_text: str | None = None
    """What an edited message says now."""

    @classmethod
    def of_message(cls, reason: Reason, event: Event, new_text: str | None = None) -> Self:
        messages = frozenset(MessageKey(scope.place_key, event.id) for scope in cls.scopes_of(event))
        places = frozenset(message.place for message in messages)
        return cls(reason=reason, person=event.person, places=places, messages=messages, new_text=new_text)

    @staticmethod
    def scopes_of(event: Event) -> list[Scope]:
        """Where a message's words may be kept: also in its author's DM, as `coach` does, or among the pinned notes."""
        return list(dict.fromkeys([event.scope, event.person.dm, Scope(event.person, pinned_place(event.place))]))

    @property
    def is_wholesale(self) -> bool:
        return not (self.messages or self.memories or self.goals or self.words or self.before)

    def covers(self, text: str, *, person: str, place: str, message_id: str, at: datetime | None = None) -> bool:
        """Whether this text must go, given the keys of who said it and where. With no time, it counts as old."""
        if (place, message_id) in self.messages:
            return self.new_text is None or not set(terms_of(text)) <= set(terms_of(self.new_text))
        if (self.person and self.person.key != person) or (self.places is not None and place not in self.places):
            return False
        if self.before:
            return at is None or at < self.before
        return self.is_wholesale or self.is_worded_in(text)

    def is_worded_in(self, text: str) -> bool:
        wanted = set(terms_of(self.words))
        return bool(wanted) and wanted <= set(terms_of(text))

    def with_messages(self, messages: frozenset[MessageKey]) -> Self:
        return self if self.is_wholesale else replace(self, messages=self.messages | messages)

    def bounds(self, table: FromClause, author: str = "person") -> ColumnElement[bool]:
        """The rows of its person in its places. A manager's reach ends at what the channel can see."""
        c, conditions = table.c, []
        if self.person:
            conditions.append(c[author] == self.person.key)
        if self.places is not None:
            conditions.append(c.place.in_(self.places))
        if self.reason is Reason.REMOVED and self.person and self.places and self.is_wholesale and "reach" in c:
            conditions.append(c.reach != Reach.PRIVATE)
        return and_(true(), *conditions)


def is_among(
    messages: frozenset[MessageKey], place: ColumnElement[str], id_: ColumnElement[str]
) -> ColumnElement[bool]:
    by_place: dict[str, list[str]] = {}
    for message in messages:
        by_place.setdefault(message.place, []).append(message.id)
    if not by_place:
        return place.in_([])  # Unlike a plain false, it lets SQLite keep to the indexes when it is part of an OR.
    return or_(*((place == key) & id_.in_(ids) for key, ids in by_place.items()))
