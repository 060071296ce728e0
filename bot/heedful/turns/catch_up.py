"""Asks a platform what was written, edited and deleted while the agent was not listening, and hands it to the agent."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from sqlalchemy import Connection

from ..api.runtime import Runtime
from ..chat.events import Event, Message
from ..chat.people import Person, Scope
from ..delivery.adapter import Adapter, UndeliverableError
from ..errors import StorageError
from ..store import inbox
from . import backlog, whereabouts
from .departures import Accept, Departures
from .whereabouts import Whereabouts

log = logging.getLogger(__name__)

LOOK_BACK = timedelta(days=7)
"""An older message is no longer answered. Edits and deletions are found however old they are."""
OVERLAP = timedelta(minutes=1)
MAX_MESSAGES = 5000
MAX_URGENT_DMS = 200
URGENT_SECONDS = 120
RECHECK_HEAD_START_SECONDS = 20
RETRY_AFTER = timedelta(minutes=5)

Step = Callable[[], Awaitable[object]]


class CatchUps:
    """All that are under way. A platform's gap stays open in the store until the last of them is complete."""

    def __init__(self, runtime: Runtime, accept: Accept, departures: Departures) -> None:
        self._runtime = runtime
        self._accept = accept
        self._departures = departures
        self._incomplete: set[CatchUp] = set()
        self._failed_at: dict[CatchUp, datetime] = {}

    async def start(self, adapter: Adapter, since: datetime, resumed: Sequence[asyncio.Future[Any]] = ()) -> None:
        """Returns once overdue goals may speak: when nothing that was missed can change them, or after two minutes."""
        catch_up = CatchUp(self._runtime, adapter, since, self._accept, self._departures, resumed)
        self._incomplete.add(catch_up)
        with suppress(StorageError):
            await self._runtime.database.write(backlog.open_gap, adapter.name, since)
        self._runtime.activity.background.spawn(self._work_off(catch_up))
        with suppress(TimeoutError):
            await asyncio.wait_for(catch_up.urgent_is_done.wait(), URGENT_SECONDS)

    def retry_failed_steps(self) -> None:
        for catch_up, failed_at in list(self._failed_at.items()):
            if abs(self._runtime.clock.now() - failed_at) >= RETRY_AFTER:
                del self._failed_at[catch_up]
                self._runtime.activity.background.spawn(self._work_off(catch_up))

    async def _work_off(self, catch_up: "CatchUp") -> None:
        if not await catch_up.work_off():
            self._failed_at[catch_up] = self._runtime.clock.now()
            return
        self._incomplete.remove(catch_up)
        if not any(other.adapter is catch_up.adapter for other in self._incomplete):
            await self._runtime.database.write(backlog.close_gap, catch_up.adapter.name, catch_up.began)


class CatchUp:
    """The steps for one gap. What bears on overdue goals comes first. Nothing is dropped for being slow."""

    def __init__(
        self,
        runtime: Runtime,
        adapter: Adapter,
        since: datetime,
        accept: Accept,
        departures: Departures,
        resumed: Sequence[asyncio.Future[Any]],
    ) -> None:
        self.adapter = adapter
        self.began = runtime.clock.now()
        self.urgent_is_done = asyncio.Event()
        self._since = since - OVERLAP
        self._runtime = runtime
        self._database = runtime.database
        self._accept = accept
        self._departures = departures
        self._turns = list(resumed)
        self._head_start: asyncio.Future[Any] | None = None
        self._steps_left: list[Step] = [self._run]

    async def work_off(self) -> bool:
        """False if some steps failed. The next call tries those again."""
        steps, self._steps_left = self._steps_left, []
        await self._attempt(steps)
        self._turns.clear()
        self.urgent_is_done.set()
        return not self._steps_left

    async def _run(self) -> None:
        now, background = self._runtime.clock.now(), self._runtime.activity.background
        where = await self._database.read(whereabouts.find, self.adapter.name, now)
        since, urgent_people = max(self._since, now - LOOK_BACK), where.owners[:MAX_URGENT_DMS]
        await self._attempt(partial(self._recheck_goals, scope) for scope in where.overdue)
        await self._wait_for_turns()
        rechecking = background.spawn(self._recheck_everything(where))
        self._head_start = background.spawn(asyncio.wait([rechecking], timeout=RECHECK_HEAD_START_SECONDS))
        await self._attempt(partial(self._read, scope, max(since, began)) for scope, began in where.watched)
        await self._attempt(partial(self._read, person.dm, since) for person in urgent_people)
        await self._attempt([partial(self._departures.check, self.adapter, waking_by=now)])
        await self._wait_for_turns()
        self.urgent_is_done.set()
        await self._attempt([partial(self._read_addressed, since, where, set(urgent_people))])
        await self._attempt([partial(self._departures.check, self.adapter)])
        await rechecking

    async def _recheck_everything(self, where: Whereabouts) -> None:
        """Every place's goals, then its newest memories, and only then anybody's older ones."""
        done = set(where.overdue)
        async for scope in whereabouts.known_places(self._database, where):
            await self._attempt([] if scope in done else [partial(self._recheck_goals, scope)])
        pending = deque((scope, whereabouts.AFTER_EVERY_MEMORY) for scope in where.remembered)
        while pending:
            scope, before = pending.popleft()
            links, next_before = await self._database.read(whereabouts.links_of_memories, scope, before)
            await self._attempt([partial(self._recheck, scope, links)] if links else [])
            if next_before:
                pending.append((scope, next_before))

    async def _recheck_goals(self, scope: Scope) -> None:
        links = await self._database.read(whereabouts.links_of_goals, scope)
        if links or not scope.place.is_dm:  # A channel may be gone even if it has no message to look for.
            await self._recheck(scope, links)

    async def _recheck(self, scope: Scope, links: Mapping[str, str]) -> None:
        await self._hear(await self.adapter.recheck(scope, links, self._since))

    async def _read(self, scope: Scope, since: datetime) -> None:
        await self._hear_missed(await self.adapter.read_since(scope, since, MAX_MESSAGES))

    async def _read_addressed(self, since: datetime, where: Whereabouts, done: set[Person]) -> None:
        others = (person async for person in whereabouts.known_people(self._database, where) if person not in done)
        async for message in self.adapter.read_addressed(since, others, MAX_MESSAGES):
            await self._hear_missed([message])

    async def _hear_missed(self, messages: Sequence[Message]) -> None:
        """Words that were taken back should be gone before they could be quoted in an answer."""
        has_news = bool(messages) and await self._database.read(_any_is_new, messages)
        if has_news and self._head_start:
            await asyncio.wait([self._head_start])
            await self._wait_for_turns()
            self._head_start = None
        await self._hear(messages)

    async def _hear(self, events: Iterable[Event]) -> None:
        """The agent passes over those that it has had before."""
        for event in events:
            self._turns += filter(None, [await self._accept(event)])

    async def _wait_for_turns(self) -> None:
        if turns := [turn for turn in self._turns if not turn.done()]:
            await asyncio.wait(turns)

    async def _attempt(self, steps: Iterable[Step]) -> None:
        for step in steps:
            try:
                await step()
            except UndeliverableError as error:
                log.info("A place on %s cannot be caught up on: %s", self.adapter.name, error)
            except Exception as error:
                log.warning("Could not catch up on part of %s, and will try again: %r", self.adapter.name, error)
                self._steps_left.append(step)


def _any_is_new(connection: Connection, messages: Iterable[Message]) -> bool:
    return not all(inbox.heard_message(connection, message) for message in messages)
