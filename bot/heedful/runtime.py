"""The parts of one agent, wired together. Nothing here is global, so several agents can share a process."""

import asyncio
from collections import Counter
from collections.abc import Coroutine, Mapping, Sequence
from contextlib import nullcontext
from itertools import takewhile
from typing import Any, TypeVar

from .chat.adapter import Adapter
from .chat.events import Event
from .chat.people import NOBODY, Person
from .chat.text import shorten, storable
from .clock import Clock
from .concurrency import Interruptions, Locks, Tasks
from .config import Config
from .context import Context
from .delivery.composer import Composer
from .delivery.courier import Courier
from .delivery.parcel import Parcel
from .goals.records import WAKE
from .llm.model import Model
from .plugins import health
from .plugins.answers import Expected
from .plugins.catalog import Catalog
from .plugins.declarations import Declaration, Tool
from .plugins.dispatcher import CALL_SECONDS, SLOW_SECONDS, Dispatcher
from .plugins.plugin import Plugin
from .plugins.services import Services
from .store.database import Database, announce
from .store.documents import CORE
from .store.inbox import key_of
from .store.preferences import Preferences
from .turns.turn import Turn
from .world.encoder import Encoder
from .world.environment import Environment
from .world.memories import STALE, Memories
from .world.percept import Crisis
from .world.thinking import Thinking

D = TypeVar("D", bound=Declaration)

INTERRUPT = "interrupt"
LONGEST_CAUSE = 300


class Runtime:
    def __init__(
        self, config: Config, database: Database, clock: Clock, catalog: Catalog, encoder: Encoder | None
    ) -> None:
        self.config = config
        self.database = database
        self.clock = clock
        self.catalog = catalog
        self.adapters: dict[str, Adapter] = {}
        self.tasks = Tasks()
        """Turns and deliveries, which a shutdown waits for."""
        self.background = Tasks()
        """Work that a shutdown cancels."""
        self._turns: dict[Turn, asyncio.Task[Turn]] = {}
        self.turns_taken: Counter[str] = Counter()
        self.interruptions = Interruptions()
        self.long_texts = Locks()
        self.environment = Environment()
        self.dispatcher = Dispatcher(catalog, clock, self._record_failure)
        self.services = Services(self.dispatcher)
        self.preferences = Preferences(config.settings.people)
        self.memories = Memories(database, encoder)
        self.model = Model(config, database, clock, self.environment)
        self.thinking = Thinking(self)
        self.composer = Composer(database, self.preferences, self.dispatcher)
        self.courier = Courier(database, clock, self.adapters, self.composer, self.tasks)
        database.listeners |= {
            WAKE: lambda _: self.courier.schedule_changed.set(),
            INTERRUPT: self.interruptions.interrupt,
            STALE: self.memories.views.drop_stale,
        }

    async def interrupt(self, person: Person) -> None:
        """Stop the model calls being made for this person, on every worker."""
        self.interruptions.interrupt(person.key)
        if self.database.is_shared:
            await self.database.write(announce, INTERRUPT, person.key)

    def events_in_hand(self) -> set[str]:
        """The inbox keys of the turns under way."""
        return {key_of(turn.event) for turn in self._turns}

    async def turn_for(self, event: Event) -> Turn:
        """A turn for an event that does not come through the door."""
        standing = await self.database.read(self.preferences.standing, event.scope)
        return Turn(event, standing.profile, standing.disabled_plugins)

    def context(self, turn: Turn, plugin: str = CORE) -> Context:
        return Context(self, self.catalog.plugins[plugin], turn)

    def available(self, declared: Mapping[str, D], turn: Turn) -> dict[str, D]:
        """Those whose plugin is neither set aside nor switched off in the turn's workspace."""
        plugins, is_active = self.catalog.plugins, self.dispatcher.is_active
        return {name: item for name, item in declared.items() if is_active(plugins[item.plugin], turn.disabled_plugins)}

    async def collect(self, hook: str, expect: Expected, turn: Turn) -> list[Any]:
        return await self.dispatcher.collect(hook, expect, self.context(turn))

    async def invoke(
        self, declared: Declaration, turn: Turn, arguments: Mapping[str, Any], expect: Expected, record: str = ""
    ) -> list[Any]:
        """Call a command, tool, action or job. Raises `UserError` or `PluginError`."""
        plugin = self.catalog.plugins[declared.plugin]
        ctx = self.context(turn, plugin.name)
        bound = declared.bind(arguments, ctx, record)
        seconds = SLOW_SECONDS if declared.slow else CALL_SECONDS
        sets_aside = not isinstance(declared, Tool)  # A tool that keeps failing is rested alone.
        async with self.interruptions.of(turn.event.person.key) if declared.slow else nullcontext():
            return await self.dispatcher.call(
                plugin, declared.function, bound, expect, seconds, ctx, sets_aside=sets_aside
            )
        return []

    def start(self, turn: Turn, work: Coroutine[Any, Any, Turn]) -> asyncio.Task[Turn]:
        def ended(_task: object) -> None:
            del self._turns[turn]
            self.environment.load -= 1

        task = self._turns[turn] = self.tasks.spawn(work)
        self.environment.load += 1
        self.turns_taken[turn.event.kind] += 1
        task.add_done_callback(ended)
        return task

    async def cancel_turns_before(self, turn: Turn) -> None:
        """End the turns that this turn's person began earlier, in any conversation."""
        earlier = takewhile(lambda other: other is not turn, self._turns)
        if tasks := [self._turns[other] for other in earlier if other.event.person == turn.event.person]:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def hand_over(self, turn: Turn, parcels: Sequence[Parcel]) -> None:
        """Follows each commit of a turn: start sending what it stored, and let the timer see what it scheduled."""
        turn.sent += parcels
        turn.deliveries += self.courier.dispatch(parcels)
        if turn.changes:
            self.courier.schedule_changed.set()

    async def close(self) -> None:
        await self.tasks.cancel()
        await self.background.cancel()
        await self.services.stop()
        await self.model.close()

    def _record_failure(self, plugin: Plugin, ctx: Context | None) -> None:
        cause = plugin.last_error or ""
        if ctx and (ctx.turn.erased or ctx.turn.crisis is not Crisis.NONE or ctx.profile.opted_out):
            cause = ":".join(cause.split(":")[:2])  # The function and the kind of error, which quote nobody.
        cause = storable(shorten(cause, LONGEST_CAUSE))
        failure = health.Failure(plugin.name, cause, self.clock.now(), plugin.set_aside_until)
        self.tasks.spawn(self.database.write(health.record, failure, ctx.person if ctx else NOBODY))
