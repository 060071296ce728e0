"""Goals in the database: the whole goal as JSON, beside the columns that queries need."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache, cached_property, lru_cache
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json
from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Connection,
    Select,
    bindparam,
    false,
    func,
    insert,
    select,
    update,
)

from ..chat.people import Person, Scope
from ..store.database import among, announce, one_of
from ..store.schema import goals
from ..store.scope import READER, READER_PLACE, Reach, reader, stamp, visible_to_reader
from .goal import Goal, Status, altered

log = logging.getLogger(__name__)

WAKE = "wake"
"""Announced so that every worker's timer looks again, and a reminder does not depend on the one that took it."""
NOW: BindParameter[datetime] = bindparam("now")
OWNED = goals.c.person == bindparam("owner")
NO_LIMIT = 2**31 - 1
RECENTLY_READ = 1000
"""A channel's open loops are read for many of its messages, so this many rows are kept parsed."""
LONGEST_KEPT_PARSED = 8000

Values = Mapping[str, object]


_GOAL = TypeAdapter(Goal)
_parsed = lru_cache(RECENTLY_READ)(_GOAL.validate_json)
_c = goals.c
_ADD = insert(goals)
_SAVE = update(goals).where(_c.id == bindparam("saved"))
_IS_CHOSEN = among(_c.id, "ids")
_BY_ID = select(_c.body).where(_IS_CHOSEN)
_DUE = (
    select(_c.body)
    .where(_c.platform == bindparam("platform"), _c.wake_at <= NOW)
    .order_by(_c.wake_at)
    .limit(bindparam("limit"))
    .with_for_update(skip_locked=True)
)


class Query:
    """The goals that meet some conditions. One that is run often is kept, and given its values as parameters, because
    building a statement costs several times what running it does.

    It checks no scope, so what is shown to people must come with `within` or `reachable`.
    """

    def __init__(self, *conditions: ColumnElement[bool]) -> None:
        self._conditions = conditions

    def find(self, connection: Connection, values: Values, limit: int | None = None, offset: int = 0) -> list[Goal]:
        """Soonest first."""
        page = {"limit": NO_LIMIT if limit is None else limit, "offset": offset}
        return _readable(connection.scalars(self._page, {**values, **page}).all(), _parse_again)

    def count(self, connection: Connection, values: Values) -> int:
        return connection.scalar(self._count, values) or 0

    @cached_property
    def _page(self) -> Select[str]:
        ordered = select(_c.body).where(*self._conditions).order_by(_c.due.nulls_last(), _c.created_at, _c.id)
        return ordered.limit(bindparam("limit")).offset(bindparam("offset"))

    @cached_property
    def _count(self) -> Select[int]:
        return select(func.count()).select_from(goals).where(*self._conditions)


def add(connection: Connection, *made: Goal) -> None:
    connection.execute(_ADD, [_lasting_columns(goal) | _changing_columns(goal) for goal in made])
    if any(goal.wake_at for goal in made):
        announce(connection, WAKE)


def save(connection: Connection, changed: Sequence[Goal]) -> None:
    if changed:
        connection.execute(_SAVE, [{**_changing_columns(goal), "saved": goal.id} for goal in changed])
        announce(connection, WAKE)


def select_goals(connection: Connection, *conditions: ColumnElement[bool]) -> list[Goal]:
    """A `Query` that is run once."""
    return Query(*conditions).find(connection, {})


def by_id(connection: Connection, ids: Iterable[str]) -> dict[str, Goal]:
    bodies = connection.scalars(_BY_ID, {"ids": list(ids)}).all()
    return {goal.id: goal for goal in _readable(bodies, _GOAL.validate_json)}


def claim_due(connection: Connection, platform: str, now: datetime, limit: int) -> list[Goal]:
    bodies = connection.scalars(_DUE, {"platform": platform, "now": now, "limit": limit}).all()
    return [_GOAL.validate_json(body) for body in bodies]


def within(*, in_dm: bool) -> ColumnElement[bool]:
    """The goals that a reader may list. A DM also lists the reminders that others have set for its person."""
    seen = visible_to_reader(goals, in_dm=in_dm)
    return seen | (_c.recipient == READER) if in_dm else seen


def reachable(*, in_dm: bool) -> ColumnElement[bool]:
    """The goals that a reader may fetch by id: also their private ones, and reminders to be posted in their place."""
    return within(in_dm=in_dm) | ((_c.person == READER) & (_c.place == READER_PLACE)) | (_c.recipient == READER_PLACE)


def reached(connection: Connection, scope: Scope, ids: Iterable[str]) -> dict[str, Goal]:
    """Those of the goals with these ids that may be fetched here."""
    found = _chosen(scope.place.is_dm).find(connection, {**reader(scope), "ids": list(ids)})
    return {goal.id: goal for goal in found}


def owned_by(person: Person) -> ColumnElement[bool]:
    return _c.person == person.key


def in_status(statuses: Iterable[Status], now: datetime | BindParameter[datetime]) -> ColumnElement[bool]:
    return one_of(_c.status, statuses) & (_c.expires_at.is_(None) | (_c.expires_at > now))


@cache
def _chosen(in_dm: bool) -> Query:
    # `IS TRUE` keeps SQLite to the primary key. It would otherwise go through all that the reader can reach.
    own_loops = (_c.owed_to == READER) | (_c.person == READER) if in_dm else false()
    return Query(_IS_CHOSEN, (reachable(in_dm=in_dm) | own_loops).is_(True))


def _readable(bodies: Iterable[str], parse: Callable[[str], Goal]) -> list[Goal]:
    """One damaged goal must not hide the others. The timer names it when it falls due."""
    found = []
    for body in bodies:
        try:
            found.append(parse(body))
        except ValidationError:
            log.error("A row of `goals` cannot be read, and is passed over.")
    return found


def _parse_again(body: str) -> Goal:
    """With a copy of `details`, the one part that a reader could change for the next."""
    if len(body) > LONGEST_KEPT_PARSED:
        return _GOAL.validate_json(body)
    goal = _parsed(body)
    return altered(goal, details=from_json(to_json(goal.details)))


def _lasting_columns(goal: Goal) -> dict[str, Any]:
    """They are never written again, which spares their indexes."""
    channel = None if goal.destination.place.is_dm else goal.destination.place_key
    return {
        **stamp(goal.scope, _reach(goal)),
        "id": goal.id,
        "platform": goal.scope.place.platform,
        "recipient": goal.recipient.key if goal.recipient else channel,
        "source": goal.source,
        "parent": goal.parent,
        "created_at": goal.created_at,
    }


def _reach(goal: Goal) -> Reach:
    """Until its owner accepts an ask it belongs to its channel, which they may not even be able to read."""
    return Reach.PRIVATE if goal.private else Reach.PLACE if goal.trigger == "ask" else Reach.OWN


def _changing_columns(goal: Goal) -> dict[str, Any]:
    return {
        "reach": _reach(goal),
        "owed_to": goal.owed_to and goal.owed_to.key,
        "cited": "\n".join(["", *goal.cites, ""]) if goal.cites else None,
        "closed_at": goal.closed_at,
        "status": goal.status,
        "due": goal.due,
        "wake_at": goal.wake_at,
        "expires_at": goal.expires_at,
        "body": _GOAL.dump_json(goal).decode(),
    }
