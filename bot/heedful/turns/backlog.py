"""What a restart leaves to do: the turns that were cut off, and the gap in what the agent has heard."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, func, select

from ..chat.events import Event
from ..delivery import outbox
from ..store import documents, inbox, schema
from ..store.documents import CORE, Address
from ..world.stores import Stores

SHARED_LOOK_BACK = timedelta(hours=1)
"""Among several workers, the last event that any of them heard says little about when this one stopped."""


@dataclass(frozen=True, slots=True)
class Backlog:
    unfinished: Sequence[tuple[Event, inbox.Stage]] = ()
    since: datetime | None = None
    """When the agent last heard the platform. None if this is its first start there."""


async def take_over(stores: Stores, platform: str) -> Backlog:
    """Call before the platform's adapter listens, or new events would be taken for old ones."""
    database = stores.database

    def commit(connection: Connection, now: datetime) -> Backlog:
        if not database.is_shared:  # Where it is, the leases may be those of a worker that is alive.
            outbox.release(connection, platform, now)
        last_heard = _last_heard(connection, platform, now)
        if last_heard is None:
            close_gap(connection, platform, now)
        earlier = SHARED_LOOK_BACK if database.is_shared else timedelta(0)
        since = last_heard and open_gap(connection, platform, last_heard - earlier)
        return Backlog(inbox.unfinished(connection, platform, now), since)

    return await database.write(commit, stores.clock.now())


def open_gap(connection: Connection, platform: str, since: datetime) -> datetime:
    """Note that events may be missing from this time on, and return it, or the start of an earlier gap that is open.

    So a catch-up that is cut short is done again at the next start, whatever has been heard since.
    """
    gap = _gap(connection, platform)
    since = min(since, gap[0]) if gap and gap[1] else since
    documents.save(connection, _gap_of(platform), {"1": {"at": since.isoformat(), "open": True}})
    return since


def close_gap(connection: Connection, platform: str, heard_until: datetime) -> None:
    documents.save(connection, _gap_of(platform), {"1": {"at": heard_until.isoformat(), "open": False}})


def _last_heard(connection: Connection, platform: str, now: datetime) -> datetime | None:
    """What seems to be from the future was received while the clock was wrong."""
    heard, gap = schema.inbox.c, _gap(connection, platform)
    latest = select(func.max(heard.received_at)).where(heard.platform == platform, heard.received_at <= now)
    moments = [moment for moment in (connection.scalar(latest), gap and gap[0]) if moment and moment <= now]
    return max(moments, default=now if gap else None)


def _gap(connection: Connection, platform: str) -> tuple[datetime, bool] | None:
    gap = documents.load(connection, _gap_of(platform)).get("1")
    return (datetime.fromisoformat(gap["at"]), gap["open"]) if gap else None


def _gap_of(platform: str) -> Address:
    return Address(CORE, "gap", f"platform:{platform}", None)
