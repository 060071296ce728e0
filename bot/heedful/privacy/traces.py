"""Finds the rows that a withdrawal is about, and reads the words in them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, false, or_, select

from ..chat.people import Person
from ..goals import records
from ..goals.goal import Goal
from ..language.terms import terms_of
from ..store import schema
from ..store.scope import Reach
from ..world.memory import ECHO_KINDS, OWN_KINDS
from .goal_words import words_of
from .withdrawal import MessageKey, Reason, Withdrawal, is_among

_memories, _goals, _quotations = schema.memories.c, schema.goals.c, schema.quotations.c


class Said(NamedTuple):
    """A text that is withdrawn."""

    person: str
    speaker: str
    place: str
    message_id: str | None
    at: datetime
    text: str


@dataclass(frozen=True, kw_only=True)
class Traces:
    """The conditions also hold for rows that are added after the traces were found."""

    said: Sequence[Said]
    messages: frozenset[MessageKey]
    memories: ColumnElement[bool]
    raised_goals: ColumnElement[bool]
    """Those that were worded from the messages, whoever owns them."""
    own_goals: ColumnElement[bool]
    """Those among them that are the author's."""
    citing_goals: ColumnElement[bool]
    people: frozenset[str]
    """The authors, and whoever has a part in one of the goals."""
    elsewhere: frozenset[str]
    """Where the words were seen, besides their own place and their author's DM."""
    summaries: Sequence[int]
    """The replies that were written in view of a message whose words were never kept."""
    edited_away: frozenset[str] | None = None
    """The terms that an edit removed. None if it is no edit, or the message's earlier text is not known."""


def find_traces(connection: Connection, withdrawal: Withdrawal) -> Traces:
    memories = _memories_of(withdrawal)
    query = select(*_memories[Said._fields]).where(memories, _memories.kind.in_(OWN_KINDS)).order_by(_memories.id)
    said = [Said(*row) for row in connection.execute(query)]
    remembered = _keys(said)
    withdrawal = withdrawal.with_messages(remembered)

    raised, own, citing = _goals_of(withdrawal)
    goals = [] if withdrawal.reason is Reason.EXPIRED else records.select_goals(connection, raised | own)
    quoting = false() if withdrawal.reason is Reason.EXPIRED else _quotations_of(withdrawal)
    quoted = connection.execute(select(schema.quotations).where(quoting)).all()
    unkept = (MessageKey(q.quoted_in, q.quoted_by) for q in quoted if (q.place, q.message_id) not in remembered)
    summaries = _replies_to(connection, frozenset(unkept))

    edited_away = None
    if withdrawal.new_text is not None and said:
        edited_away = frozenset(terms_of(said[0].text)).difference(terms_of(withdrawal.new_text))
    drawn = said[:1] if edited_away is not None else [*said, *map(_said_in, goals), *summaries.values()]
    parties = {person.key for goal in goals for person in (goal.owner, goal.recipient, goal.owed_to) if person}
    if withdrawal.person:
        parties.add(withdrawal.person.key)
    messages = withdrawal.messages | remembered | {MessageKey(q.place, q.message_id) for q in quoted}
    readers = select(_quotations.quoted_in).where(_quotations.place.in_({one.place for one in drawn})).distinct()
    return Traces(
        said=drawn,
        messages=messages | _keys(_said_in(g) for g in goals if withdrawal.is_wholesale and _is_authors(g, withdrawal)),
        memories=memories,
        raised_goals=raised,
        own_goals=own,
        citing_goals=citing,
        people=frozenset(parties | {one.person for one in said}),
        elsewhere=frozenset(
            set(connection.scalars(readers))
            | {Person.from_key(key).dm.place_key for key in parties}
            | {goal.destination.place_key for goal in goals}
        ),
        summaries=list(summaries),
        edited_away=edited_away,
    )


def of_thread(connection: Connection, removal: Withdrawal, conversation: str) -> list[Withdrawal]:
    """Narrows the removal of a channel to the messages of one of its threads, author by author."""
    said = select(_memories.person, _memories.place, _memories.message_id).where(_memories.conversation == conversation)
    goals = records.select_goals(connection, removal.bounds(schema.goals))
    made = [_said_in(goal) for goal in goals if goal.scope.conversation == conversation]
    by_author: dict[str, set[MessageKey]] = {}
    for person, place, message_id in [*connection.execute(said), *((s.person, s.place, s.message_id) for s in made)]:
        if message_id:
            by_author.setdefault(person, set()).add(MessageKey(place, message_id))
    return [replace(removal, person=Person.from_key(key), messages=frozenset(keys)) for key, keys in by_author.items()]


def _memories_of(withdrawal: Withdrawal) -> ColumnElement[bool]:
    if withdrawal.is_wholesale:
        return withdrawal.bounds(schema.memories)
    chosen = _memories.id.in_(withdrawal.memories) & withdrawal.bounds(schema.memories)
    of_messages = is_among(withdrawal.messages, _memories.place, _memories.message_id)
    return chosen | of_messages if withdrawal.memories else of_messages


def _quotations_of(withdrawal: Withdrawal) -> ColumnElement[bool]:
    if withdrawal.is_wholesale:
        return withdrawal.bounds(schema.quotations)
    return is_among(withdrawal.messages, _quotations.place, _quotations.message_id)


def _goals_of(withdrawal: Withdrawal) -> tuple[ColumnElement[bool], ColumnElement[bool], ColumnElement[bool]]:
    """The conditions for `raised_goals`, `own_goals` and `citing_goals`."""
    # An ask is its asker's until somebody accepts it.
    theirs = withdrawal.bounds(schema.goals) | (
        withdrawal.bounds(schema.goals, "owed_to") & (_goals.reach == Reach.PLACE)
    )
    if withdrawal.is_wholesale:
        raised, citing = _from_rows_of(withdrawal)
        return _with_steps(raised), theirs, citing
    raised = is_among(withdrawal.messages, _goals.place, _goals.source)
    own = _with_steps((raised | _goals.id.in_(withdrawal.goals)) & theirs if withdrawal.goals else raised & theirs)
    in_their_places = _goals.place.in_({message.place for message in withdrawal.messages})
    return _with_steps(raised), own, in_their_places & _goals.cited.is_not(None)


def _from_rows_of(withdrawal: Withdrawal) -> tuple[ColumnElement[bool], ColumnElement[bool]]:
    """The goals whose source is among the withdrawal's messages, and those that may cite one."""
    raised, citing = [], []
    for table in (schema.memories, schema.quotations):
        bounds = withdrawal.bounds(table)
        there = _goals.place.in_(select(table.c.place).where(bounds).distinct().correlate(None))
        is_source = (table.c.place == _goals.place) & (table.c.message_id == _goals.source)
        # `IS TRUE` keeps SQLite to the index of messages. It would otherwise go through all of theirs for each goal.
        raised.append(there & exists().where(bounds.is_(True), is_source))
        citing.append(there & _goals.cited.is_not(None))
    return or_(*raised), or_(*citing)


def _with_steps(goals: ColumnElement[bool]) -> ColumnElement[bool]:
    """Steps are worded from their parents."""
    return goals | _goals.parent.in_(select(_goals.id).where(goals).correlate(None))


def _replies_to(connection: Connection, messages: frozenset[MessageKey]) -> dict[int, Said]:
    answering = is_among(messages, _memories.place, _memories.message_id) & _memories.kind.in_(ECHO_KINDS)
    rows = connection.execute(select(_memories.id, *_memories[Said._fields]).where(answering)) if messages else ()
    return {memory_id: Said(*fields) for memory_id, *fields in rows}


def _author_of(goal: Goal) -> Person:
    return goal.owed_to if goal.asked and goal.owed_to else goal.owner


def _is_authors(goal: Goal, withdrawal: Withdrawal) -> bool:
    return withdrawal.person in (None, _author_of(goal))


def _said_in(goal: Goal) -> Said:
    author = _author_of(goal)
    return Said(author.key, author.name, goal.scope.place_key, goal.source, goal.created_at, words_of(goal))


def _keys(said: Iterable[Said]) -> frozenset[MessageKey]:
    return frozenset(MessageKey(one.place, one.message_id) for one in said if one.message_id)
