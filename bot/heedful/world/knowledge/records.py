"""Stores what a message says, and loads the facts that a scope may see."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from functools import cache
from typing import Any

from sqlalchemy import Connection, Select, delete, insert, select, union_all, update

from ...chat.people import Scope
from ...store.database import among
from ...store.schema import facts, memories, mentions
from ...store.scope import Reach, reader, stamp, visible_to_reader
from .names import Kind, first_word, key_of
from .relations import ALIAS, COMPANIONS, RELATIONS
from .statements import SPEAKER, Reading, Statement
from .timeline import Fact
from .validity import validity
from .wellbeing import touches_wellbeing

MOST_FACTS = 2000
"""Past this many, the oldest are not loaded, so a superseded fact can never pass for a current one."""
MOST_ROUNDS = 3

_c = facts.c
_COLUMNS = {**memories.c, **_c, "said_at": memories.c.at}
_FACTS = select(*(_COLUMNS[field.name] for field in fields(Fact) if field.name in _COLUMNS)).join_from(facts, memories)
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
        _row(statement, source, *span)
        for statement in reading.statements
        if is_private or not touches_wellbeing(f"{statement.subject} {statement.detail} {statement.value}")
        if (span := validity(statement, source.said_at, source.times))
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


def load(connection: Connection, scope: Scope) -> list[Fact]:
    """In the order of saying."""
    return [Fact(*row) for row in connection.execute(_newest(scope.place.is_dm), reader(scope))][::-1]


def load_around(connection: Connection, scope: Scope, words: Collection[str]) -> list[Fact]:
    """The facts about the person, and those that touch a name starting with one of `words`, in the order of saying.

    With them comes all that could supersede them, under any alias.
    """
    sought = {"subjects": {*words, first_word(scope.person.name)}, "values": set(words), "people": {scope.person.key}}
    for _ in range(MOST_ROUNDS):
        parameters = {name: list(items) for name, items in sought.items()} | reader(scope)
        found = [Fact(*row) for row in connection.execute(_newest_sought(scope.place.is_dm), parameters)]
        leads = _leads(found)
        if all(leads[name] <= sought[name] for name in sought):
            break
        sought = {name: sought[name] | leads[name] for name in sought}
    return found[::-1]


def _leads(found: Sequence[Fact]) -> dict[str, set[str]]:
    """Where the facts that rival these may be."""
    aliases = [fact for fact in found if fact.relation == ALIAS.name]
    subjects = {fact.subject for fact in found} | {fact.value for fact in aliases}
    subjects |= {fact.value for fact in found if fact.detail in COMPANIONS}
    values = {fact.value for fact in found if RELATIONS[fact.relation].one_subject}
    values |= {name for fact in aliases if not fact.about_speaker for name in (fact.subject, fact.value)}
    people = {fact.person for fact in found if fact.about_speaker}
    return {"subjects": set(map(first_word, subjects)), "values": set(map(first_word, values)), "people": people}


@cache
def _newest(in_dm: bool) -> Select[*tuple[Any, ...]]:
    in_scope = _FACTS.where(visible_to_reader(facts, in_dm=in_dm))
    return in_scope.order_by(_c.memory.desc(), _c.id.desc()).limit(MOST_FACTS)


@cache
def _newest_sought(in_dm: bool) -> Select[*tuple[Any, ...]]:
    conditions = (
        among(_c.subject_word, "subjects"),
        among(_c.value_word, "values"),
        among(_c.value_word, "subjects") & (_c.relation == ALIAS.name),
        among(_c.person, "people") & _c.about_speaker,
    )
    # With OR in place of a union, SQLite would go through all the facts of the place.
    return _newest(in_dm).where(_c.id.in_(union_all(*(select(_c.id).where(condition) for condition in conditions))))


def _row(statement: Statement, source: Source, valid_from: datetime, expires_at: datetime | None) -> dict[str, object]:
    subject = source.scope.person.name if statement.subject == SPEAKER else statement.subject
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
