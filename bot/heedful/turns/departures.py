"""Finds the owners of goals who have left unannounced: during downtime, or where the platform never says so."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from cachetools import TTLCache
from sqlalchemy import ColumnElement, Connection, select

from ..api.runtime import Runtime
from ..chat.events import Departure, Event
from ..chat.people import Person, Scope
from ..delivery.adapter import Adapter, RetryLaterError
from ..goals import records
from ..goals.goal import OPEN
from ..store.paging import distinct_pages
from ..store.schema import goals

LOOK_AHEAD = timedelta(minutes=2)
TRUSTED_SECONDS = 180
"""How long an answer holds: longer than the look ahead, so that goals which fall due together need not wait."""
MAX_TRUSTED = 100_000
LONGEST_DELAY_SECONDS = 2
CHECK_ALL_EVERY = timedelta(days=1)

Accept = Callable[[Event], Awaitable[asyncio.Future[Any] | None]]


class Departures:
    def __init__(self, runtime: Runtime, accept: Accept) -> None:
        self._runtime = runtime
        self._accept = accept
        self._asked: TTLCache[Scope, bool] = TTLCache(
            MAX_TRUSTED, TRUSTED_SECONDS, timer=lambda: runtime.clock.now().timestamp()
        )
        self._checked_all_at: dict[str, datetime] = {}
        self._checking: dict[tuple[str, str], asyncio.Task[None]] = {}

    async def before_delivery(self, platform: str) -> None:
        """Check those whose goals are due now, unless that takes so long that everybody else's would be late."""
        adapter = self._runtime.adapters.get(platform)
        if adapter and not adapter.reports_departures and (check := self._start(adapter, "now", timedelta(0))):
            await asyncio.wait([check], timeout=LONGEST_DELAY_SECONDS)

    def look_ahead(self, platform: str) -> None:
        """Call once a minute."""
        adapter, now = self._runtime.adapters.get(platform), self._runtime.clock.now()
        if adapter and not adapter.reports_departures:
            self._start(adapter, "soon", LOOK_AHEAD)
            if abs(now - self._checked_all_at.setdefault(platform, now)) >= CHECK_ALL_EVERY:
                self._checked_all_at[platform] = now
                self._start(adapter, "all", None)

    async def check(self, adapter: Adapter, waking_by: datetime | None = None) -> None:
        """End the goals of each who has left. It asks about those with a goal that speaks by then, or with any."""
        now = self._runtime.clock.now()
        async for scope in self._to_ask_about(adapter.name, waking_by, now):
            if scope in self._asked:
                continue
            if await adapter.has_left(scope):
                event_id = f"{scope.person.id}@{now.isoformat()}"
                departure = Departure(id=event_id, person=scope.person, place=scope.place, at=now, addressed=False)
                if turn := await self._accept(departure):
                    await asyncio.wait([turn])
            self._asked[scope] = True

    async def _to_ask_about(self, platform: str, waking_by: datetime | None, now: datetime) -> AsyncIterator[Scope]:
        database, c = self._runtime.database, goals.c
        if waking_by:
            for scope in await database.read(_memberships, (c.platform == platform) & (c.wake_at <= waking_by), now):
                yield scope
            return
        async for owners in distinct_pages(database, c.person):
            for scope in await database.read(_memberships, c.person.in_(owners), now):
                if scope.place.platform == platform:
                    yield scope

    def _start(self, adapter: Adapter, name: str, ahead: timedelta | None) -> asyncio.Task[None] | None:
        """None if the last check of this name is still under way."""

        async def check() -> None:
            with suppress(RetryLaterError):
                await self.check(adapter, None if ahead is None else self._runtime.clock.now() + ahead)

        if (last := self._checking.get((adapter.name, name))) and not last.done():
            return None
        self._checking[adapter.name, name] = self._runtime.activity.background.spawn(check())
        return self._checking[adapter.name, name]


def _memberships(connection: Connection, which: ColumnElement[bool], now: datetime) -> list[Scope]:
    """Each workspace and channel that somebody must be in for these goals to go on."""
    c = goals.c
    query = select(c.person, c.recipient, c.place).where(which, records.in_status(OPEN, now))
    found: dict[Scope, None] = {}
    for owner, recipient, key in connection.execute(query):
        place = Scope.from_place_key(key).place
        for person in map(Person.from_key, filter(None, (owner, recipient)) if place.workspace else ()):
            found |= dict.fromkeys([Scope(person, replace(place, channel=None)), Scope(person, place)])
    return list(found)
