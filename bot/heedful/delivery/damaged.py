"""A due row that cannot be read would fail its whole batch, again and again. It is named and put off instead."""

import logging
from datetime import datetime, timedelta
from typing import Any

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Column, Connection, select, update

from ..goals.goal import Goal
from ..store import schema
from ..store.preferences import Preferences
from .jobs import Booking
from .parcel import Parcel

log = logging.getLogger(__name__)

PUT_OFF = timedelta(hours=1)
"""It is not deleted, because a repair or a newer version may make it readable."""
MOST_CHECKED = 5000
_KINDS: dict[Column[Any], type] = {schema.goals.c.id: Goal, schema.outbox.c.id: Parcel, schema.jobs.c.key: Booking}


def put_off_unreadable(connection: Connection, preferences: Preferences, platform: str, now: datetime) -> int:
    count = 0
    for key, kind in _KINDS.items():
        table, reader = key.table, TypeAdapter[Any](kind)
        due = select(key, table.c.body).where(table.c.platform == platform, table.c.wake_at <= now)
        for name, body in connection.execute(due.order_by(table.c.wake_at).limit(MOST_CHECKED)).all():
            try:
                if isinstance(record := reader.validate_json(body), Goal):
                    preferences.profiles(connection, [record.scope.person])
            except ValidationError:  # Its message would quote the row.
                log.error(
                    "Row %s of `%s`, or its person's profile, cannot be read. It waits an hour.", name, table.name
                )
                connection.execute(update(table).where(key == name).values(wake_at=now + PUT_OFF))
                count += 1
    return count
