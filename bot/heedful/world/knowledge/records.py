"""Stores what a message says, and loads the facts that a scope may see."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from functools import cache
from typing import Any

from sqlalchemy import Connection, Select, bindparam, delete, insert, select, union_all, update

from ...chat.people import Scope
from ...store.database import among
from ...store.schema import facts, memories, mentions
from ...store.scope import READER_PLACE, Reach, reader, stamp, visible_to_reader
from .names import EntityKind, Name, first_word, key_of
from .relations import COMPANIONS, TRAITS, Relation, plain_detail
from .statements import SPEAKER, Findings, Statement
from .timeline import Fact
from .validity import validity
from .wellbeing import touches_wellbeing

MOST_FACTS = 2000
"""Past this many, the oldest are not loaded, so a superseded fact can never pass for a current one."""
MOST_ROUNDS = 3

_c = facts.c
_COLUMNS = {**memories.c, **_c, "said_at": memories.c.at}
_FACTS = select(*(_COLUMNS[field.name] for field in fields(Fact) if field.name in _COLUMNS)).join_from(
    facts, memories, _c.memory == memories.c.id
)
_ADD_MENTIONS, _ADD_FACTS = insert(mentions), insert(facts)
_MENTIONED = select(mentions.c.key, mentions.c.kind).where(mentions.c.memory == bindparam("memory"))
_STATED = select(_c.relation, _c.value).where(_c.memory == bindparam("memory"))


@dataclass(frozen=True, slots=True)
class Origin:
    """The memory in which something was found."""

    memory: int
    scope: Scope
    said_at: datetime
    """On the speaker's clock."""
    sentiment: float | None = None


def store(connection: Connection, origin: Origin, found: Findings, *, rests_on: int | None = None) -> None:
    """Add the names and statements that the memory does not have yet, so that reading it again does no harm.

    What was put together from an earlier memory as well `rests_on` that one, and goes when either of them does.
    """
    shared = {**stamp(origin.scope, Reach.OWN), "memory": origin.memory}
    is_private = origin.scope.place.is_dm
    if names := [name for name in found.names if is_private or not touches_wellbeing(name.text)]:
        _add_mentions(connection, origin, names, shared)
    statements = [
        s for s in found.statements if is_private or not touches_wellbeing(f"{s.subject} {s.detail} {s.value}")
    ]
    if statements:
        known = {(relation, key_of(value)) for relation, value in connection.execute(_STATED, shared)}
        rows = [
            shared | _row(statement, origin, *span) | {"rests_on": rests_on}
            for statement in statements
            if (statement.relation, key_of(statement.value)) not in known
            if (span := validity(statement, origin.said_at))
        ]
        if rows:
            connection.execute(_ADD_FACTS, rows)


def _add_mentions(connection: Connection, origin: Origin, names: Sequence[Name], shared: dict[str, Any]) -> None:
    kinds, rows = dict(connection.execute(_MENTIONED, shared).all()), []
    for name in names:
        if (key := key_of(name.text)) not in kinds:
            rows.append({"key": key, "name": name.text, "kind": name.kind, "sentiment": origin.sentiment})
        elif kinds[key] == EntityKind.TOPIC != name.kind:
            same = (mentions.c.memory == origin.memory) & (mentions.c.key == key)
            connection.execute(update(mentions).where(same).values(kind=name.kind))
    if rows:
        connection.execute(_ADD_MENTIONS, [{**shared, **row, "at": origin.said_at} for row in rows])


def clear(connection: Connection, memory: int) -> None:
    connection.execute(delete(mentions).where(mentions.c.memory == memory))
    connection.execute(delete(facts).where((_c.memory == memory) | (_c.rests_on == memory)))


def load(connection: Connection, scope: Scope) -> list[Fact]:
    """In the order of saying."""
    return [Fact(*row) for row in connection.execute(_newest(scope.place.is_dm), reader(scope))][::-1]


def of_message(connection: Connection, scope: Scope, message_id: str) -> list[Fact]:
    """As they were stated by a message in this very place."""
    rows = connection.execute(_of_message(scope.place.is_dm), {**reader(scope), "message": message_id})
    return [Fact(*row) for row in rows][::-1]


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
    aliases = [fact for fact in found if fact.relation == Relation.ALIAS]
    subjects = {fact.subject for fact in found} | {fact.value for fact in aliases}
    subjects |= {fact.value for fact in found if fact.detail in COMPANIONS}
    values = {fact.value for fact in found if TRAITS[fact.relation].one_subject}
    values |= {name for fact in aliases if not fact.about_speaker for name in (fact.subject, fact.value)}
    people = {fact.person for fact in found if fact.about_speaker}
    return {"subjects": set(map(first_word, subjects)), "values": set(map(first_word, values)), "people": people}


@cache
def _newest(in_dm: bool) -> Select[*tuple[Any, ...]]:
    in_scope = _FACTS.where(visible_to_reader(facts, in_dm=in_dm))
    return in_scope.order_by(_c.memory.desc(), _c.id.desc()).limit(MOST_FACTS)


@cache
def _of_message(in_dm: bool) -> Select[*tuple[Any, ...]]:
    return _newest(in_dm).where(memories.c.place == READER_PLACE, memories.c.message_id == bindparam("message"))


@cache
def _newest_sought(in_dm: bool) -> Select[*tuple[Any, ...]]:
    conditions = (
        among(_c.subject_word, "subjects"),
        among(_c.value_word, "values"),
        among(_c.value_word, "subjects") & (_c.relation == Relation.ALIAS),
        among(_c.person, "people") & _c.about_speaker,
    )
    # With OR in place of a union, SQLite would go through all the facts of the place.
    return _newest(in_dm).where(_c.id.in_(union_all(*(select(_c.id).where(condition) for condition in conditions))))


def _row(statement: Statement, origin: Origin, valid_from: datetime, expires_at: datetime | None) -> dict[str, object]:
    subject = origin.scope.person.name if statement.subject == SPEAKER else statement.subject
    return {
        "about_speaker": statement.subject == SPEAKER,
        "subject": subject,
        "subject_word": first_word(subject),
        "relation": statement.relation,
        "detail": plain_detail(statement.detail),
        "value": statement.value,
        "value_word": first_word(statement.value),
        "stance": statement.stance,
        "valid_from": valid_from,
        "expires_at": expires_at,
    }
