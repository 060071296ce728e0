"""The agent. Start reading at `_take_turn`."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from secrets import token_hex

from .api.context import Context
from .api.runtime import Runtime
from .api.turn import Turn, effects_of
from .chat.events import CommandCall, Event, Message, Press, Tick
from .chat.people import Person, Place
from .chat.replies import Reply
from .concurrency import Locks
from .delivery.adapter import Adapter
from .errors import StorageError, UserError
from .language.packs import use_language
from .loading.catalog import Catalog
from .loading.services import Services
from .logs import being_handled
from .plugins.declarations import Action, Command, Parameter
from .plugins.dispatcher import PluginError
from .store import inbox
from .store.inbox import SupersededError
from .turns.acting import Acting
from .turns.admission import Admission, Admitted
from .turns.backlog import Backlog
from .turns.catch_up import CatchUps
from .turns.departures import Departures
from .turns.due import Due
from .turns.history import look_back
from .turns.hooks import Hooks
from .turns.intake import Intake, propose_goals
from .turns.perception import Perception
from .turns.replying import annotate, commit_answer, commit_apology
from .turns.withdrawals import WithdrawingEvent, withdraw_words
from .world.percept import Percept

log = logging.getLogger(__name__)

SUGGEST_SECONDS = 2.0
LANGUAGE_SECONDS = 0.5
STALLED_AFTER = timedelta(seconds=10)


class Agent:
    """What adapters talk to. Make one with `open_agent`."""

    def __init__(self, runtime: Runtime, catalog: Catalog, backlogs: dict[str, Backlog]) -> None:
        self.runtime = runtime
        self.catalog = catalog
        self.hooks = Hooks(runtime)
        self._departures = Departures(runtime, self.accept)
        self._catch_ups = CatchUps(runtime, self.accept, self._departures)
        self.due = Due(self.hooks, runtime, self._departures)
        self._activity = runtime.activity
        self._perception = Perception(self.hooks, runtime)
        self._admission = Admission(runtime, self._perception.encode)
        self._intake = Intake(runtime)
        self._acting = Acting(self.hooks, runtime)
        self._services = Services(runtime.dispatcher)
        self._admitting = Locks()
        self._backlogs = backlogs

    async def _take_turn(self, admitted: Admitted, *, is_up_to_date: bool) -> Turn:
        runtime, hooks, perception, database = self.runtime, self.hooks, self._perception, self.runtime.database
        turn = admitted.turn
        # A crisis waits for no turn ahead of it.
        screening = self._activity.tasks.spawn(perception.screen(turn, admitted.being_encoded))
        async with database.lock(_queue_of(turn.event)):
            try:
                turn = turn if is_up_to_date else await look_back(runtime, turn)
                turn = replace(turn, encoding=await screening)
                turn = replace(turn, policy=await perception.choose_policy(turn))
                if isinstance(turn.event, WithdrawingEvent):
                    await withdraw_words(hooks, runtime, turn)
                turn = _having_perceived(turn, await perception.perceive(turn))
                taken = await self._intake.take_in(turn, await propose_goals(hooks, turn))
                turn = replace(turn, top_goal=taken.top_goal, open_goals=taken.open_goals)
                if not taken.is_finished:
                    answer = await self._acting.answer(turn)
                    notes = await annotate(hooks, turn, answer)
                    committing = database.write(commit_answer, runtime, turn, answer, notes, has_model=self.has_model)
                    runtime.hand_over(turn, await committing)
            except (StorageError, SupersededError):
                raise
            except Exception:  # Left unfinished, it would fail again at every sweep, and pay for the model each time.
                log.exception("A turn failed")
                runtime.hand_over(turn, await database.write(commit_apology, runtime, turn))
            if not isinstance(turn.event, WithdrawingEvent):
                await hooks.collect("observe", object, turn)
        if turn.erased:  # Last, because the request and its answer hold the words too.
            await asyncio.gather(*effects_of(turn).deliveries)
            await database.scrub()
        return turn

    async def _turn_away(self, turn: Turn) -> Turn:
        await self._perception.screen(turn, None)
        if turn.refusal and turn.event.addressed and not turn.sent:
            await self.hooks.context(turn).send(Reply(turn.refusal, private=True))
        return turn

    async def _handle(self, admitted: Admitted, is_up_to_date: bool) -> Turn:
        turn = admitted.turn
        being_handled.set(turn.event.text)
        try:
            with use_language(turn.profile.language):
                if turn.refusal is not None:
                    return await self._turn_away(turn)
                return await self._take_turn(admitted, is_up_to_date=is_up_to_date)
        except SupersededError:
            log.debug("A turn was dropped, because its event had been dealt with")
        except StorageError as error:
            log.error("A turn is put off until the database is back: %s", error)
        finally:
            if turn.event.addressed:
                self._admission.forget_who_is_overheard()
        return turn

    async def accept(self, event: Event) -> asyncio.Task[Turn] | None:
        """Record the event and start its turn. Once this returns, the platform may be told that it arrived.

        Raises `StorageError`, after telling the person, if it could not be recorded.
        """
        async with self._admitting[event.scope.conversation]:
            # With no turn ahead of it, here or on another worker, what is read as it is recorded stays true.
            is_first = not (self.has_peers or isinstance(event, Press) or self._activity.is_busy_in(event.scope))
            admitted = await self._admission.admit(event)
            return self._start(admitted, is_up_to_date=is_first) if admitted else None

    async def receive(self, event: Event) -> Turn | None:
        """Accept the event, and wait until its answers have been sent or put off. None if it was not taken in."""
        started = await self.accept(event)
        return await self.wait_for(started) if started else None

    async def wait_for(self, started: asyncio.Task[Turn]) -> Turn | None:
        """The turn that `accept` started, once its answers have been sent or put off. None if it was cancelled."""
        await asyncio.wait([started])
        if started.cancelled():
            return None
        turn = started.result()
        await asyncio.shield(asyncio.gather(*effects_of(turn).deliveries))
        return turn

    async def suggest(self, call: CommandCall, parameter: Parameter) -> Sequence[str]:
        """Completions for `call.text`, which is what has been typed for this parameter so far."""
        runtime, suggest = self.runtime, parameter.option.suggest
        if suggest is None or not runtime.adapters[call.place.platform].access.admits(call):
            return [choice for choice in parameter.choices if choice.startswith(call.text)]
        plugin = self.catalog.plugins[self.commands[call.name].plugin]
        ctx = self.hooks.context(await runtime.turn_for(call), plugin.name)
        try:
            return await runtime.dispatcher.call(plugin, partial(suggest, ctx, call.text), {}, str, SUGGEST_SECONDS)
        except (UserError, PluginError):
            return []

    async def context(self, person: Person, place: Place) -> Context:
        """What a plugin would be handed for this person in this place, now. It is for whoever opened the agent."""
        tick = Tick(id=token_hex(8), person=person, place=place, at=self.now())
        return self.hooks.context(await self.runtime.turn_for(tick))

    async def language_of(self, person: Person) -> str:
        """For what an adapter says by itself. Empty if it is unknown, or cannot be read within a moment."""
        with suppress(StorageError, TimeoutError):
            async with asyncio.timeout(LANGUAGE_SECONDS):
                return (await self.runtime.database.read(self.runtime.preferences.standing, person.dm)).profile.language
        return ""

    def now(self) -> datetime:
        return self.runtime.clock.now()

    @property
    def has_model(self) -> bool:
        return self.runtime.model.available

    @property
    def has_peers(self) -> bool:
        """Whether other workers may be serving the same platforms from the same database."""
        return self.runtime.database.is_shared

    @property
    def commands(self) -> Mapping[str, Command]:
        return self.catalog.commands

    @property
    def actions(self) -> Mapping[str, Action]:
        return self.catalog.actions

    async def start_plugins(self) -> None:
        await self.due.book_periodic_jobs()
        await self._services.start(self.catalog)

    async def replace_plugins(self, catalog: Catalog) -> None:
        """Go on with these plugins, once the turns in flight have ended."""
        runtime = self.runtime
        await self._services.stop()
        await self._activity.tasks.wait()
        self.catalog = catalog
        runtime.dispatcher.use(catalog)
        await self.start_plugins()
        runtime.courier.schedule_changed.set()

    async def connect(self, adapter: Adapter) -> None:
        """Call once the adapter can send. It resumes cut-off turns and hears what was missed before anything overdue
        goes out, because one of those messages may say that it is done."""
        backlog = self._backlogs.pop(adapter.name, Backlog())
        resumed = []
        with suppress(StorageError):  # The platform must still connect, and the sweep resumes what was cut off.
            resumed = [self._start(await self._admission.readmit(event, stage)) for event, stage in backlog.unfinished]
        if backlog.since:
            await self._catch_ups.start(adapter, backlog.since, resumed)
        self.due.platforms.add(adapter.name)
        self.runtime.courier.schedule_changed.set()

    async def catch_up(self, adapter: Adapter, since: datetime) -> None:
        """Hear what was missed after a connection was lost at this time, on a platform that does not replay it."""
        await self._catch_ups.start(adapter, since)

    async def sweep(self) -> None:
        """Once a minute: keep this worker's claims, and take up the work that a fault or a dead worker left."""
        runtime = self.runtime
        await runtime.courier.claims.renew()
        self._catch_ups.retry_failed_steps()
        for platform in self.due.platforms.copy():
            self._departures.look_ahead(platform)
            in_hand = self._activity.events_in_hand()  # A turn that ends during the read would seem to have stalled.
            stalled = await runtime.database.read(inbox.unfinished, platform, self.now(), STALLED_AFTER)
            in_hand |= self._activity.events_in_hand()
            for event, stage in stalled:
                if inbox.key_of(event) not in in_hand:
                    self._start(await self._admission.readmit(event, stage))

    async def idle(self) -> None:
        """Wait until no turn, delivery or background work is under way."""
        await self._activity.wait()

    async def close(self) -> None:
        """Cancel all work under way. What was unfinished resumes at the next start."""
        await self._activity.cancel()
        await self._services.stop()
        await self.runtime.model.close()

    def _start(self, admitted: Admitted, *, is_up_to_date: bool = False) -> asyncio.Task[Turn]:
        return self._activity.start(admitted.turn, self._handle(admitted, is_up_to_date))


def _having_perceived(turn: Turn, percept: Percept) -> Turn:
    is_new = isinstance(turn.event, Message) and turn.cut_off_at is None
    return replace(
        turn, perceived=percept, conversation=turn.conversation.followed_by(percept) if is_new else turn.conversation
    )


def _queue_of(event: Event) -> str:
    """Turns in one queue run in order. A button need not wait for a conversation, only for its own double click."""
    return f"presses:{event.person.key}" if isinstance(event, Press) else f"conversation:{event.scope.conversation}"
