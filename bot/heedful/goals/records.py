"""Goals in the database: the whole goal as JSON, beside the columns that queries need."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, bindparam, func, insert, select, update

from ..chat.people import Person, Scope
from ..store.database import announce
from ..store.keys import digest
from ..store.schema import goals
from ..store.scope import Reach, stamp, visible
from .goal import Goal, Status

WAKE = "wake"
"""Announced so that every worker's timer looks again, and a reminder does not depend on the one that took it."""

_GOAL = TypeAdapter(Goal)
_c = goals.c


def fingerprint(goal: Goal) -> str:
    """The same for goals that duplicate each other. Never across places: calling one a duplicate would leak it."""
    scope, audience = goal.scope, goal.audience.id if goal.audience else None
    words = " ".join(goal.description.casefold().split())
    due = goal.due.timestamp() if goal.due else None
    rule = goal.recurrence.rule if goal.recurrence else None
    return digest(scope.person.key, scope.place_key, goal.type, words, due, rule, audience, goal.parent)


def add(connection: Connection, goal: Goal) -> None:
    connection.execute(insert(goals), row_of(goal))
    if goal.wake_at:
        announce(connection, WAKE)


def save(connection: Connection, changed: Sequence[Goal]) -> None:
    if changed:
        rows = [{**row_of(goal), "saved": goal.id} for goal in changed]
        connection.execute(update(goals).where(_c.id == bindparam("saved")), rows)
        announce(connection, WAKE)


def select_goals(
    connection: Connection, *conditions: ColumnElement[bool], limit: int | None = None, offset: int = 0
) -> list[Goal]:
    """Soonest first. It checks no scope, so what is shown to people must come with `within` or `reachable`."""
    query = select(_c.body).where(*conditions).order_by(_c.due.nulls_last(), _c.created_at, _c.id)
    return [_GOAL.validate_json(body) for body in connection.scalars(query.limit(limit).offset(offset or None))]


def count(connection: Connection, *conditions: ColumnElement[bool]) -> int:
    return connection.scalar(select(func.count()).select_from(goals).where(*conditions)) or 0


def by_id(connection: Connection, ids: Iterable[str]) -> dict[str, Goal]:
    return {goal.id: goal for goal in select_goals(connection, _c.id.in_(list(ids)))}


def claim_due(connection: Connection, platform: str, now: datetime, limit: int) -> list[Goal]:
    query = select(_c.body).where(_c.platform == platform, _c.wake_at <= now).order_by(_c.wake_at).limit(limit)
    return [_GOAL.validate_json(body) for body in connection.scalars(query.with_for_update(skip_locked=True))]


def within(scope: Scope) -> ColumnElement[bool]:
    """The goals that may be listed here. A DM also lists the reminders that others have set for its person."""
    seen = visible(goals, scope)
    return seen | (_c.recipient == scope.person.key) if scope.place.is_dm else seen


def reachable(scope: Scope) -> ColumnElement[bool]:
    """The goals that may be fetched by id here: also the person's private ones, and reminders to be posted here."""
    return within(scope) | (owned_by(scope.person) & (_c.place == scope.place_key)) | (_c.recipient == scope.place_key)


def owned_by(person: Person) -> ColumnElement[bool]:
    return _c.person == person.key


def in_status(statuses: Iterable[Status], now: datetime) -> ColumnElement[bool]:
    return _c.status.in_(list(statuses)) & (_c.expires_at.is_(None) | (_c.expires_at > now))


def row_of(goal: Goal) -> dict[str, Any]:
    channel = None if goal.destination.place.is_dm else goal.destination.place_key
    return {
        **stamp(goal.scope, Reach.PRIVATE if goal.private else Reach.OWN),
        "id": goal.id,
        "platform": goal.scope.place.platform,
        "recipient": goal.recipient.key if goal.recipient else channel,
        "status": goal.status,
        "fingerprint": fingerprint(goal),
        "source": goal.source,
        "parent": goal.parent,
        "created_at": goal.created_at,
        "due": goal.due,
        "wake_at": goal.wake_at,
        "expires_at": goal.expires_at,
        "body": _GOAL.dump_json(goal).decode(),
    }
