"""Plugins' scheduled jobs, as rows, so that they outlive a restart."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, select, update

from ..chat.people import Scope
from ..goals.recurrence import Recurrence
from ..store.database import upsert
from ..store.keys import digest
from ..store.schema import jobs

LEASE = timedelta(minutes=10)


@dataclass(frozen=True, kw_only=True, slots=True)
class Booking:
    """One schedule of a job. Booking it again with the same `key` in the same place replaces it."""

    job: str
    scope: Scope
    key: str = ""
    repeat: Recurrence | timedelta | None = None
    arguments: Mapping[str, Any] = field(default_factory=dict)

    @property
    def row_key(self) -> str:
        return digest(self.job, self.scope.place_key, self.key)

    def after(self, now: datetime) -> datetime | None:
        if isinstance(self.repeat, Recurrence):
            return self.repeat.after(now)
        return now + self.repeat if self.repeat else None


_BOOKING = TypeAdapter(Booking)


def book(connection: Connection, booking: Booking, at: datetime, *, keep_time: bool = False) -> None:
    """With `keep_time` an existing booking stays due when it was, so that restarts cannot put it off for ever."""
    row = {
        "person": booking.scope.person.key,
        "platform": booking.scope.place.platform,
        "wake_at": at,
        "body": _BOOKING.dump_json(booking).decode(),
    }
    connection.execute(upsert(connection, jobs, *(["body"] if keep_time else row)), {"key": booking.row_key, **row})


def cancel(connection: Connection, booking: Booking) -> bool:
    return connection.execute(delete(jobs).where(jobs.c.key == booking.row_key)).rowcount > 0


def claim_due(connection: Connection, platform: str, now: datetime) -> list[tuple[Booking, datetime]]:
    """The bookings that are due, each with the time that it was due."""
    due = (jobs.c.platform == platform) & (jobs.c.wake_at <= now)
    rows = connection.execute(select(jobs.c.body, jobs.c.wake_at).where(due).with_for_update()).all()
    if rows:
        connection.execute(update(jobs).where(due).values(wake_at=now + LEASE))
    return [(_BOOKING.validate_json(body), wake_at) for body, wake_at in rows]


def complete(connection: Connection, booking: Booking, claimed_at: datetime) -> None:
    """Move on to the next run, unless the job has booked itself anew meanwhile."""
    claimed = (jobs.c.key == booking.row_key) & (jobs.c.wake_at == claimed_at + LEASE)
    following = booking.after(claimed_at)
    connection.execute(
        update(jobs).where(claimed).values(wake_at=following) if following else delete(jobs).where(claimed)
    )
