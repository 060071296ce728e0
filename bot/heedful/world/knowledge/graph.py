"""The knowledge graph as one scope sees it: whole, or around the names in a text."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection

from ...chat.people import Scope
from ..retrieval.terms import STOP_WORDS
from . import entities, questions, records
from .entities import Entity
from .names import phrases_in, readings, words_of
from .relations import ALIAS
from .timeline import Fact, Identities, Tense, settle

SEARCHED_CHARACTERS = 600
MOST_NEIGHBOURS = 6


@dataclass(frozen=True, slots=True)
class Edge:
    """A fact between the entities with these ids. A speaker who was never named, or a date, has no `Entity`."""

    source: str
    target: str
    fact: Fact


@dataclass(frozen=True, slots=True)
class Graph:
    entities: Sequence[Entity]
    """The most important first."""
    edges: Sequence[Edge]
    """Those that hold now first, and then the latest."""


def whole(connection: Connection, scope: Scope, now: datetime) -> Graph:
    said = records.load(connection, scope)
    identities = Identities(said)
    return Graph(entities.load(connection, scope, identities, now), _edges(said, identities, now))


def around(connection: Connection, scope: Scope, text: str, now: datetime) -> Graph:
    """The entities that `text` names, and the facts that touch them."""
    said, keys = _said_around(connection, scope, text, with_own=False), phrases_in(text[:SEARCHED_CHARACTERS])
    identities = Identities(said)
    edges = _touching(_edges(said, identities, now), set(map(identities.of, keys)))
    return Graph(entities.load(connection, scope, identities, now, keys - STOP_WORDS), edges)


def about_person(connection: Connection, scope: Scope, now: datetime) -> list[Fact]:
    said = _said_around(connection, scope, "", with_own=True)
    edges = _edges(said, Identities(said), now)
    return [edge.fact for edge in edges if edge.source == scope.person.key]


def answer(connection: Connection, scope: Scope, question: str, now: datetime) -> list[Fact]:
    if not questions.is_question(question):
        return []
    return _answer(_said_around(connection, scope, question, with_own=True), scope, question, now)


def related_names(connection: Connection, scope: Scope, question: str, now: datetime) -> list[str]:
    """Names to search for besides the question's own: its answer, else the neighbours of what it names.

    A speaker's neighbours are left out: they are everything that the person ever spoke of.
    """
    said = _said_around(connection, scope, question, with_own=True)
    if answers := _answer(said, scope, question, now):
        return [fact.value for fact in answers[:MOST_NEIGHBOURS]]
    identities = Identities(said)
    named = set(map(identities.of, phrases_in(question[:SEARCHED_CHARACTERS]))) - {fact.person for fact in said}
    edges = [edge for edge in _touching(_edges(said, identities, now), named) if edge.fact.tense is Tense.CURRENT]
    names = (
        name
        for edge in edges
        for name, entity in ((edge.fact.subject, edge.source), (edge.fact.value, edge.target))
        if edge.fact.relation == ALIAS.name or (entity not in named and entity != edge.fact.person)
    )
    return list(dict.fromkeys(names))[:MOST_NEIGHBOURS]


def _said_around(connection: Connection, scope: Scope, text: str, *, with_own: bool) -> list[Fact]:
    words = {key for word in words_of(text[:SEARCHED_CHARACTERS]) if word not in STOP_WORDS for key in readings(word)}
    return records.load_around(connection, scope, words, with_own=with_own)


def _answer(said: Sequence[Fact], scope: Scope, question: str, now: datetime) -> list[Fact]:
    identities, asker = Identities(said), questions.Asker(scope.person.key, scope.person.name)
    return questions.answer(question, asker, settle(said, identities, now), identities)


def _edges(said: Sequence[Fact], identities: Identities, now: datetime) -> list[Edge]:
    return [Edge(identities.subject(fact), identities.value(fact), fact) for fact in settle(said, identities, now)]


def _touching(edges: Sequence[Edge], named: Collection[str]) -> list[Edge]:
    return [edge for edge in edges if edge.source in named or edge.target in named]
