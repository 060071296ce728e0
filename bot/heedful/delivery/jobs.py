"""Plugins' scheduled jobs, as rows, so that they outlive a restart."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, bindparam, delete, select, true, update

from ..chat.people import NOBODY, Scope
from ..recurrence import Recurrence
from ..store.database import upsert
from ..store.keys import digest
from ..store.schema import jobs

LEASE = timedelta(minutes=10)
ATTEMPTS = 3
BATCH = 100
CLOCK_SLACK = timedelta(hours=1)
"""A clock that is set back by less than this was only inexact."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Booking:
    """One schedule of a job. Booking it again with the same `key` in the same place replaces it."""

    job: str
    scope: Scope
    key: str = ""
    repeat: Recurrence | timedelta | None = None
    arguments: Mapping[str, Any] = field(default_factory=dict)
    due: datetime | None = None
    """When the run that has been claimed, and not yet completed, was first due."""
    failures: int = 0

    @property
    def row_key(self) -> str:
        return digest(self.job, self.scope.place_key, self.key)

    def after(self, now: datetime) -> datetime | None:
        if isinstance(self.repeat, Recurrence):
            return self.repeat.after(now)
        return now + self.repeat if self.repeat else None


_BOOKING = TypeAdapter(Booking)
_DUE = (
    select(jobs.c.body, jobs.c.wake_at)
    .where(jobs.c.platform == bindparam("platform"), jobs.c.wake_at <= bindparam("now"))
    .order_by(jobs.c.wake_at)
    .limit(bindparam("limit"))
    .with_for_update()
)


def book(connection: Connection, booking: Booking, at: datetime, *, keep_time: bool = False) -> None:
    """With `keep_time` an existing booking stays due when it was, so that restarts cannot put it off for ever."""
    row = {
        "person": booking.scope.person.key,
        "platform": booking.scope.place.platform,
        "wake_at": at,
        "body": _body(booking),
    }
    connection.execute(upsert(connection, jobs, *(["body"] if keep_time else row)), {"key": booking.row_key, **row})


def bring_forward(connection: Connection, now: datetime) -> bool:
    """Rebook the series that ran while the clock was ahead. Whether it was shows in the periodic jobs' next runs."""
    periodic = _repeating(connection, jobs.c.platform == NOBODY.platform, now)
    if not any(isinstance(booking.repeat, timedelta) for booking, _ in periodic):
        return False
    for booking, following in _repeating(connection, true(), now):
        connection.execute(update(jobs).where(jobs.c.key == booking.row_key).values(wake_at=following))
    return True


def _repeating(connection: Connection, which: ColumnElement[bool], now: datetime) -> list[tuple[Booking, datetime]]:
    """The bookings that wait for longer than their schedule explains, each with its real next run."""
    rows = connection.execute(select(jobs.c.body, jobs.c.wake_at).where(which, jobs.c.wake_at > now + CLOCK_SLACK))
    bookings = ((_BOOKING.validate_json(body), wake_at) for body, wake_at in rows.all())
    return [(b, after) for b, wake_at in bookings if (after := b.after(now)) and wake_at > after + CLOCK_SLACK]


def find(connection: Connection, like: Booking) -> Booking | None:
    """The stored booking of the same job, place and key."""
    body = connection.scalar(select(jobs.c.body).where(jobs.c.key == like.row_key))
    return None if body is None else _BOOKING.validate_json(body)


def cancel(connection: Connection, booking: Booking) -> bool:
    return connection.execute(delete(jobs).where(jobs.c.key == booking.row_key)).rowcount > 0


def claim_due(connection: Connection, platform: str, now: datetime) -> list[Booking]:
    """A batch of those that are due, oldest first. Each comes due again after the lease, unless it is completed."""
    claimed = []
    for body, wake_at in connection.execute(_DUE, {"platform": platform, "now": now, "limit": BATCH}).all():
        booking = _BOOKING.validate_json(body)
        claimed.append(booking := replace(booking, due=booking.due or wake_at))
        connection.execute(
            update(jobs).where(jobs.c.key == booking.row_key).values(wake_at=now + LEASE, body=_body(booking))
        )
    return claimed


def complete(connection: Connection, booking: Booking, claimed_at: datetime) -> None:
    """Move on to the next run, if there is one."""
    if following := booking.after(claimed_at):
        fresh = _body(replace(booking, due=None, failures=0))
        connection.execute(update(jobs).where(_unchanged(booking)).values(wake_at=following, body=fresh))
    else:
        connection.execute(delete(jobs).where(_unchanged(booking)))


def fail(connection: Connection, booking: Booking, claimed_at: datetime) -> None:
    """Try again after the lease, unless that has not helped or the next run comes first."""
    following = booking.after(claimed_at)
    if booking.failures + 1 >= ATTEMPTS or (following and following <= claimed_at + LEASE):
        complete(connection, booking, claimed_at)
    else:
        counted = _body(replace(booking, failures=booking.failures + 1))
        connection.execute(update(jobs).where(_unchanged(booking)).values(body=counted))


def _unchanged(claimed: Booking) -> ColumnElement[bool]:
    """Its row, unless the job has been booked anew since it was claimed."""
    return (jobs.c.key == claimed.row_key) & (jobs.c.body == _body(claimed))


def _body(booking: Booking) -> str:
    return _BOOKING.dump_json(booking).decode()
