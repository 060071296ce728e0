"""Where to look for what happened during downtime: the places, people and messages that the agent knows of."""

import json
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import filterfalse

from sqlalchemy import Connection, exists, select

from ..chat.people import NOBODY, Person, Scope
from ..store import preferences, schema
from ..store.database import Database
from ..store.documents import CORE
from ..store.paging import distinct_pages
from ..store.scope import PINNED

SOONEST_GOALS = 1000
MEMORIES_AT_ONCE = 1000
AFTER_EVERY_MEMORY = 2**63 - 1
_AFTER_EVERY_PLACE = "z"
_goals, _memories, _documents = schema.goals.c, schema.memories.c, schema.documents.c
# `IS TRUE` keeps SQLite to the index of people. It would otherwise go through every profile for each page.
_IS_PROFILE = ((_documents.plugin == CORE) & (_documents.name == "profile")).is_(True)


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """Where to look first on one platform, with the most urgent first. Goals that are far off add nothing to it."""

    platform: str
    overdue: Sequence[Scope]
    """The places that have a goal which should have spoken by now."""
    soon: Sequence[Scope]
    """The places of the goals that speak next."""
    owners: Sequence[Person]
    """The owners of those goals."""
    watched: Sequence[tuple[Scope, datetime]]
    """Each with the time at which watching began."""
    remembered: Sequence[Scope]
    """The places that have memories, the most recently active first."""


def find(connection: Connection, platform: str, now: datetime) -> Whereabouts:
    waking = select(_goals.place, _goals.person).where(_goals.platform == platform).order_by(_goals.wake_at)
    soonest = connection.execute(waking.where(_goals.wake_at.is_not(None)).limit(SOONEST_GOALS)).all()
    watches = [watch for watch in preferences.watches(connection) if watch.place.platform == platform]
    return Whereabouts(
        platform=platform,
        overdue=_scopes(platform, connection.scalars(waking.where(_goals.wake_at <= now))),
        soon=_scopes(platform, (goal.place for goal in soonest)),
        owners=_people(platform, (goal.person for goal in soonest)),
        watched=[(Scope(NOBODY, replace(watch.place, thread=None)), watch.since) for watch in watches],
        remembered=_scopes(platform, _places_with_memories(connection)),
    )


async def known_places(database: Database, where: Whereabouts) -> AsyncIterator[Scope]:
    """Every place of which something is kept, once, with the most urgent first."""
    first = dict.fromkeys([*where.soon, *where.remembered, *(scope for scope, _ in where.watched)])
    for scope in first:
        yield scope
    async for keys in distinct_pages(database, _goals.place):
        for scope in filterfalse(first.__contains__, _scopes(where.platform, keys)):
            yield scope


async def known_people(database: Database, where: Whereabouts) -> AsyncIterator[Person]:
    """Everyone who is known to talk to the agent, once, with the most urgent first."""
    first = dict.fromkeys([*where.owners, *(scope.person for scope in where.remembered if scope.place.is_dm)])
    for person in first:
        yield person
    has_profile = exists().where(_IS_PROFILE, _documents.person == _goals.person)
    for column, condition in ((_documents.person, _IS_PROFILE), (_goals.person, ~has_profile)):
        async for keys in distinct_pages(database, column, condition):
            for person in filterfalse(first.__contains__, _people(where.platform, keys)):
                yield person


def links_of_goals(connection: Connection, scope: Scope) -> dict[str, str]:
    """The link of each message that a goal of this place came from, by its id."""
    links = {}
    for source, body in connection.execute(select(_goals.source, _goals.body).where(_goals.place == scope.place_key)):
        with suppress(ValueError, AttributeError):  # A damaged row is reported when it falls due.
            links[source] = json.loads(body).get("link")
    return {source: link for source, link in links.items() if source and link}


def links_of_memories(connection: Connection, scope: Scope, before: int) -> tuple[dict[str, str], int | None]:
    """The same for this place's newest memories below the id `before`, and the `before` for the next ones, if any."""
    query = select(_memories.id, _memories.message_id, _memories.link)
    query = query.where(_memories.place == scope.place_key, _memories.id < before)
    rows = connection.execute(query.order_by(_memories.id.desc()).limit(MEMORIES_AT_ONCE)).all()
    links = {row.message_id: row.link for row in rows if row.message_id and row.link}
    return links, rows[-1].id if len(rows) == MEMORIES_AT_ONCE else None


def _places_with_memories(connection: Connection) -> list[str]:
    """Their keys, the most recently active first. It steps through the index a place at a time, not a row at a time."""
    last = select(_memories.place, _memories.id).order_by(_memories.place.desc(), _memories.id.desc()).limit(1)
    newest: dict[str, int] = {}
    key = _AFTER_EVERY_PLACE
    while row := connection.execute(last.where(_memories.place < key)).first():
        key, newest[row.place] = row
    return sorted(newest, key=newest.__getitem__, reverse=True)


def _scopes(platform: str, place_keys: Iterable[str]) -> list[Scope]:
    scopes = map(Scope.from_place_key, dict.fromkeys(place_keys))
    return [scope for scope in scopes if scope.place.platform == platform and scope.place.channel != PINNED]


def _people(platform: str, keys: Iterable[str]) -> list[Person]:
    return [person for person in map(Person.from_key, dict.fromkeys(keys)) if person.platform == platform]
