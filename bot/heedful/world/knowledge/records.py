"""Stores what a message says, and loads the facts that a scope may see."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, delete, insert, or_, select, update

from ...chat.people import Scope
from ...store.schema import facts, memories, mentions
from ...store.scope import Reach, stamp, visible
from .names import Kind, first_word, key_of
from .relations import ALIAS, HAS, RELATIONS
from .statements import SPEAKER, Reading, Statement
from .timeline import Fact
from .validity import validity
from .wellbeing import touches_wellbeing

MOST_FACTS = 2000
"""Past this many, the oldest are not loaded, so a superseded fact can never pass for a current one."""

_c = facts.c
_OF_THE_MEMORY = (memories.c.speaker, memories.c.place_name, memories.c.at.label("said_at"), memories.c.link)
_FACTS = select(*_OF_THE_MEMORY, *(_c[field.name] for field in fields(Fact) if field.name in _c))
_ADD_MENTIONS, _ADD_FACTS = insert(mentions), insert(facts)


@dataclass(frozen=True, slots=True)
class Source:
    """The memory that a reading came from."""

    memory: int
    scope: Scope
    said_at: datetime
    """On the speaker's clock."""
    times: Sequence[datetime] = ()
    sentiment: float | None = None


def store(connection: Connection, source: Source, reading: Reading) -> None:
    if not (reading.names or reading.statements):
        return
    is_private = source.scope.place.is_dm
    shared = {**stamp(source.scope, Reach.OWN), "memory": source.memory}
    named = [
        {"key": key_of(name.text), "name": name.text, "kind": name.kind, "sentiment": source.sentiment}
        for name in reading.names
        if is_private or not touches_wellbeing(name.text)
    ]
    stated = [
        _row(statement, source)
        for statement in reading.statements
        if is_private or not touches_wellbeing(f"{statement.subject} {statement.detail} {statement.value}")
    ]
    if named:
        connection.execute(_ADD_MENTIONS, [{**shared, **row, "at": source.said_at} for row in named])
    if stated:
        connection.execute(_ADD_FACTS, [shared | row for row in stated])


def supplement(connection: Connection, source: Source, reading: Reading) -> None:
    """Store what a second reading of a memory adds to the first."""
    if not (reading.names or reading.statements):
        return
    of_memory = mentions.c.memory == source.memory
    kinds = dict(connection.execute(select(mentions.c.key, mentions.c.kind).where(of_memory)).all())
    for name in reading.names:
        if kinds.get(key := key_of(name.text)) == Kind.TOPIC != name.kind:
            connection.execute(update(mentions).where(of_memory, mentions.c.key == key).values(kind=name.kind))
    stated = {*map(tuple, connection.execute(select(_c.relation, _c.value_word).where(_c.memory == source.memory)))}
    names = tuple(name for name in reading.names if key_of(name.text) not in kinds)
    statements = tuple(s for s in reading.statements if (s.relation.name, first_word(s.value)) not in stated)
    store(connection, source, Reading(names, statements))


def clear(connection: Connection, memory: int) -> None:
    for table in (mentions, facts):
        connection.execute(delete(table).where(table.c.memory == memory))


def load(connection: Connection, scope: Scope, *conditions: ColumnElement[bool]) -> list[Fact]:
    """In the order of saying."""
    query = _FACTS.join_from(facts, memories).where(visible(facts, scope), *conditions)
    rows = connection.execute(query.order_by(_c.memory.desc(), _c.id.desc()).limit(MOST_FACTS)).mappings()
    return [Fact(**row) for row in rows][::-1]


def load_around(connection: Connection, scope: Scope, words: Collection[str], *, with_own: bool) -> list[Fact]:
    """The facts that touch a name starting with one of `words`, with all that could supersede or rename them."""
    touching = _c.subject_word.in_(words) | _c.value_word.in_(words)
    if with_own:
        touching |= _c.about_speaker & (_c.person == scope.person.key)
    near = load(connection, scope, touching)
    if not near:
        return []
    subjects = {first_word(fact.subject) for fact in near}
    linked = {
        first_word(f.value) for f in near if f.relation in (ALIAS.name, HAS.name) or RELATIONS[f.relation].one_subject
    }
    speakers = {fact.person for fact in near if fact.about_speaker}
    rivals = (
        _c.subject_word.in_(subjects | linked),
        _c.value_word.in_(linked),
        _c.about_speaker & _c.person.in_(speakers),
    )
    return load(connection, scope, or_(touching, *rivals, _c.relation == ALIAS.name))


def _row(statement: Statement, source: Source) -> dict[str, object]:
    subject = source.scope.person.name if statement.subject == SPEAKER else statement.subject
    valid_from, expires_at = validity(statement, source.said_at, source.times)
    return {
        "about_speaker": statement.subject == SPEAKER,
        "subject": subject,
        "subject_word": first_word(subject),
        "relation": statement.relation.name,
        "detail": statement.detail,
        "value": statement.value,
        "value_word": first_word(statement.value),
        "stance": statement.stance,
        "valid_from": valid_from,
        "expires_at": expires_at,
    }
