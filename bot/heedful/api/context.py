"""What a plugin is handed: the agent's abilities, limited to one person in one place."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, Unpack, cast

from sqlalchemy import Connection
from tinydb.table import Table

from ..chat.events import Event, Message, Tick
from ..chat.people import Person, Place
from ..chat.replies import Reply, as_reply
from ..delivery import jobs, outbox
from ..delivery.adapter import RetryLaterError
from ..environment import Environment
from ..errors import UserError
from ..goals.goal import Goal
from ..language.packs import current_language
from ..language.translation import tr
from ..plugins.answers import Expected, check_field, checked
from ..plugins.declarations import Command, Declaration, Job, Tool, check_period
from ..plugins.dispatcher import CALL_SECONDS, SLOW_SECONDS, Circumstances, PluginError
from ..plugins.plugin import Plugin
from ..plugins.preference import Preference
from ..plugins.tool_rules import allows
from ..policy import Experiment
from ..reading.results import Interpretation
from ..recurrence import Recurrence
from ..store import documents, preferences
from ..store.documents import Address, Per, open_table
from ..store.preferences import Profile, ProfileChanges, Watch, WatchMode
from ..tracking.changes import reschedule
from ..world.memory import Memory
from ..world.percept import Crisis, Percept, merge
from .action_log import recorded
from .batches import ScopedBatches
from .goals import ScopedGoals
from .knowledge import ScopedKnowledge
from .memory import ScopedMemory
from .model import ScopedModel
from .moderation import ScopedModeration
from .plugins import ScopedPlugins
from .privacy import ScopedPrivacy
from .runtime import Runtime
from .sharing import ScopedSharing, shared_channel_turns
from .turn import Turn, effects_of

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(slots=True)
class Context:
    """All that a plugin can see and do, with the rights of one person in one place.

    Each hook, command, tool, action and job gets one as `ctx`. What it reads obeys the scope rule, and what it writes
    is stamped with that person, so that export and erasure find it.
    """

    _runtime: Runtime
    _plugin: Plugin
    _turn: Turn

    @property
    def turn(self) -> Turn:
        return self._turn

    def for_plugin(self, plugin: Plugin) -> "Context":
        return Context(self._runtime, plugin, self._turn)

    @property
    def event(self) -> Event:
        return self._turn.event

    @property
    def person(self) -> Person:
        return self._turn.event.person

    @property
    def place(self) -> Place:
        return self._turn.event.place

    @property
    def profile(self) -> Profile:
        return self.turn.profile

    @property
    def now(self) -> datetime:
        """On the person's clock. To read a time out of a message, use `said_at`."""
        return self.profile.local(self._runtime.clock.now())

    @property
    def said_at(self) -> datetime:
        """When the event happened, on the person's clock."""
        return self.profile.local(self.event.at)

    @property
    def settings(self) -> Any:
        """This plugin's table of `config.toml`, as the class that `heedful_settings` named."""
        return self._plugin.settings

    @property
    def folder(self) -> Path:
        """Where this plugin may keep files, once it has made it. Export and erase them in the hooks for that."""
        return self._runtime.config.data_folder / "plugins" / self._plugin.name

    @property
    def scratch(self) -> dict[str, Any]:
        """Carries this plugin's findings from one hook to the next, within the turn."""
        return self.turn.scratch.setdefault(self._plugin.name, {})

    @property
    def cache(self) -> dict[str, Any]:
        """This plugin's, in this agent, until it stops. Erasure does not reach it, so keep nobody's words there."""
        return self._plugin.cache

    @property
    def goals(self) -> ScopedGoals:
        return ScopedGoals(self._runtime, self.turn)

    @property
    def in_dm(self) -> "Context":
        """As if this had happened in the person's DM. Keep private things with it; never show here what it reads."""
        if self.place.is_dm:
            return self
        return replace(self, _turn=replace(self.turn, event=replace(self.event, place=self.person.dm.place)))

    def for_place(self) -> "Context":
        """For work that is the whole channel's and nobody's in particular, such as a job that outlasts this person."""
        return replace(self, _turn=self.turn.for_place(self._runtime.clock.now()))

    def with_thread(self, thread: str | None) -> "Context":
        """As if this had happened in that thread of the channel or, with none, in the channel itself."""
        place = replace(self.place, thread=thread)
        return replace(self, _turn=replace(self.turn, event=replace(self.event, place=place)))

    async def as_author_of(self, message: Memory) -> "Context":
        """As when this message of this place was overheard. It is for reading a channel some time afterwards."""
        if message.place != self.event.scope.place_key or message.message_id is None:
            raise ValueError("Only a message of this place has an author to act as.")
        author = Person.from_key(message.person, message.speaker)
        place = replace(self.place, thread=message.thread)
        said = Message(id=message.message_id, person=author, place=place, at=message.at, addressed=False)
        return replace(self, _turn=await self._runtime.turn_for(replace(said, text=message.text, link=message.link)))

    async def in_dm_of(self, person: Person) -> "Context":
        """As in a job of this person's. It is for booking one: never show anyone else what it reads."""
        tick = Tick(id=self.event.id, person=person, place=person.dm.place, at=self._runtime.clock.now())
        return replace(self, _turn=await self._runtime.turn_for(tick))

    async def in_place_of(self, goal: Goal) -> "Context":
        """As in a job of this person's, in the place where this goal of theirs was made. Ask `can_read` first."""
        if goal.owner != self.person:
            raise ValueError("Only a goal's owner can act in its place.")
        tick = Tick(id=self.event.id, person=self.person, place=goal.scope.place, at=self._runtime.clock.now())
        return replace(self, _turn=await self._runtime.turn_for(tick))

    @property
    def memory(self) -> ScopedMemory:
        return ScopedMemory(self._runtime, self.turn, self)

    @property
    def knowledge(self) -> ScopedKnowledge:
        return ScopedKnowledge(self._runtime, self.turn, lambda: self.for_place().batches)

    @property
    def batches(self) -> ScopedBatches:
        return ScopedBatches(self._runtime, self.turn, self)

    @property
    def model(self) -> ScopedModel:
        return ScopedModel(self._runtime, self.turn)

    @property
    def privacy(self) -> ScopedPrivacy:
        return ScopedPrivacy(self._runtime, self.turn, self)

    @property
    def moderation(self) -> ScopedModeration:
        return ScopedModeration(self._runtime, self.turn, self)

    @property
    def sharing(self) -> ScopedSharing:
        return ScopedSharing(self._runtime, self.turn)

    async def can_post(self, place: Place) -> bool:
        """Whether the bot may post there. If the platform cannot be asked just now, it is taken that it may."""
        try:
            return await self._runtime.adapters[place.platform].can_post(place)
        except RetryLaterError:
            return True

    async def can_read(self) -> bool:
        """Whether the person can read this place now. A job should ask before it shows them anything of a channel."""
        return self.place.is_dm or await self._runtime.adapters[self.place.platform].can_read(self.event.scope)

    async def shared_channels(self) -> list["Context"]:
        """In a DM: a context for each shared channel that the person can read now. Only read with it."""
        return [replace(self, _turn=turn) for turn in await shared_channel_turns(self._runtime, self.turn)]

    @property
    def plugins(self) -> ScopedPlugins:
        return ScopedPlugins(self._runtime, self.turn)

    @property
    def environment(self) -> Environment:
        return self._runtime.environment

    @property
    def commands(self) -> Mapping[str, Command]:
        """The commands that work here."""
        return self._runtime.dispatcher.available(
            self._runtime.dispatcher.registry.commands, self.turn.disabled_plugins
        )

    @property
    def tools(self) -> Mapping[str, Tool]:
        """The tools that this person may use here, including any that are resting."""
        dispatcher, rules = self._runtime.dispatcher, self._runtime.config.settings.model.tool_rules
        available = dispatcher.available(dispatcher.registry.tools, self.turn.disabled_plugins)
        return {name: tool for name, tool in available.items() if allows(rules, name, self.event)}

    @property
    def command_prefix(self) -> str:
        """What comes before a command's name on this platform."""
        adapter = self._runtime.adapters.get(self.place.platform)
        return adapter.command_prefix if adapter else "/"

    def table(self, name: str, per: Per = "person_in_place") -> AbstractAsyncContextManager[Table]:
        """One of this plugin's TinyDB tables, locked for the block and committed after it. Never call the model inside.

        A table per `person` or `workspace` is the same in every place, so keep what people said out of those.
        """
        address = Address.of(self._plugin.name, name, self.event.scope, per)
        return open_table(self._runtime.database, address, self.person.key)

    async def peek(self, name: str, per: Per = "person_in_place") -> list[dict[str, Any]]:
        """The documents of a table as last committed. It waits for no lock, so use it where you only read."""
        address = Address.of(self._plugin.name, name, self.event.scope, per)
        return list((await self._runtime.database.read(documents.load, address)).values())

    async def send(self, reply: str | Reply, *, dm: bool = False) -> None:
        """Say something now, here or in the person's DM. Unlike a returned answer, it is private only if marked so."""
        now = self._runtime.clock.now()
        parcel = self.turn.parcel(checked(as_reply(reply)), now, private=False)
        parcel = replace(parcel, to=self.person.dm) if dm else parcel
        self._runtime.hand_over(self.turn, await self._runtime.database.write(outbox.enqueue, [parcel], now))

    async def mask(self, text: str) -> str:
        """The text without its secrets. Only what did not come in an event needs it."""
        return await self._runtime.dispatcher.mask(text)

    async def read(
        self, text: str | None = None, *, said_at: datetime | None = None, as_command: bool = False
    ) -> Interpretation:
        """The times, tasks and news in a text. By default it is the event's, which is read once for all plugins."""
        if text is not None or said_at or as_command:
            return await self._read(self.event.text if text is None else text, said_at or self.said_at, as_command)
        shared, key = self.turn.scratch.setdefault(documents.CORE, {}), f"reading of {self.event.text}"
        if key not in shared:
            shared[key] = asyncio.create_task(self._read(self.event.text, self.said_at, as_command))
        # A caller that runs out of time behind a slow reader must not stop the next reader from being asked.
        reading: Interpretation = await asyncio.shield(shared[key])
        return reading

    async def _read(self, text: str, said_at: datetime, as_command: bool) -> Interpretation:
        answers = self._runtime.dispatcher.answers(
            "read", Interpretation, self, text=text, said_at=said_at, as_command=as_command
        )
        async for _, (reading, *_others) in answers:
            return cast(Interpretation, reading)
        return Interpretation(current_language())

    async def perceive(self, text: str) -> Percept:
        """What the plugins make of this text, such as a command's, had the person said it here. Nothing is kept."""
        message = Message(id=self.event.id, person=self.person, place=self.place, at=self.event.at, text=text)
        encoding = self.turn.encoding if text == self.event.text else None
        turn = replace(self.turn, event=message, encoding=encoding, scratch={})
        return merge(await self._runtime.dispatcher.collect("perceive", Percept, replace(self, _turn=turn)))

    async def briefing_parts(self) -> list[Reply]:
        """What the plugins add to this person's morning briefing. It is for the plugin that sends one."""
        return await self._runtime.dispatcher.collect("briefing", Reply, self.in_dm)

    async def preferences(self) -> list[Preference]:
        """The person's choices, from every plugin that keeps one."""
        return await self._runtime.dispatcher.collect("preferences", Preference, self.in_dm)

    async def change_preference(self, preference: Preference, typed: str) -> list[Reply]:
        """Run its action with these words, and give the action's answers. Raises `UserError`."""
        action = self._runtime.dispatcher.registry.actions[preference.action]
        try:
            return list(map(as_reply, await self._invoke(action, {action.parameters[0].name: typed}, str | Reply)))
        except PluginError as error:
            raise UserError(str(error)) from error

    async def use_tool(self, name: str, /, **arguments: Any) -> None:
        """Run any plugin's tool, as the model would. Raises `UserError` if it is missing, fails or needs approval."""
        tool = self.tools.get(name)
        if tool is None or tool.confirm:
            raise UserError(tr("The tool `{name}` is not available.", name=name))
        try:
            await self._invoke(tool, arguments, object)
        except PluginError as error:
            raise UserError(str(error)) from error

    async def schedule(
        self, job: Job, at: datetime, *, repeat: Recurrence | timedelta | None = None, key: str = "", **arguments: Any
    ) -> None:
        """Run one of this plugin's jobs later, as this person in this place. The same `key` here replaces a booking."""
        job.bind(arguments)
        check_field("at", at, at)
        check_period(None if isinstance(repeat, Recurrence) else repeat)
        await self._runtime.database.write(
            jobs.book, replace(self._booking(job, key), repeat=repeat, arguments=arguments), at
        )
        self._runtime.courier.schedule_changed.set()

    async def scheduled(self, job: Job, *, key: str = "") -> Mapping[str, Any] | None:
        """The arguments with which the job is booked here, if it is."""
        booking = await self._runtime.database.read(jobs.find, self._booking(job, key))
        return None if booking is None else booking.arguments

    async def unschedule(self, job: Job, *, key: str = "") -> bool:
        """False if there was no such booking here."""
        return await self._runtime.database.write(jobs.cancel, self._booking(job, key))

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Carry on with this after the turn. It is cancelled at shutdown."""
        task = self._runtime.activity.background.spawn(self._runtime.dispatcher.watch(self._plugin, work, self))
        task.add_done_callback(lambda _: work.close())  # The task may be cancelled before the work has begun.

    async def in_thread(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run blocking code on this plugin's own threads, where a hang holds up nobody else."""
        return await self._plugin.threads.run(function, *args, **kwargs)

    async def experiments(self) -> dict[str, Experiment]:
        """Those that the plugins which work here declare, by name. In a clash, the first keeps the name."""
        declared: list[Experiment] = await self._runtime.dispatcher.collect("experiments", Experiment, self)
        return {experiment.name: experiment for experiment in reversed(declared)}

    def report(self, experiment: Experiment, *, succeeded: bool) -> None:
        """Say, in any hook, command, tool or action of a turn, how its thread went. A thread's first report counts."""
        effects_of(self.turn).reports.setdefault(experiment.name, succeeded)

    def raise_crisis(self, level: Crisis) -> None:
        """Raise the turn's crisis level, which never falls. `urgent` ends the model's answer."""
        effects_of(self.turn).raise_crisis(level)

    def mark_harmless(self, part: str) -> None:
        """Of an overheard message at the level `check`, which is not remembered, name the part that may be."""
        effects_of(self.turn).harmless_part = part

    def answer_privately(self, private: bool = True) -> None:
        """Choose whether the rest of this turn's answers and confirmations go to the person alone."""
        effects_of(self.turn).answers_privately = private

    def mark_handled(self) -> None:
        """Say that this turn's confirmations and questions answer all of the message, so the model is not called."""
        effects_of(self.turn).handled = True

    def mark_erased(self) -> None:
        """Say that this turn erased something, so that nothing is kept of it and the database's files are scrubbed."""
        effects_of(self.turn).erased = True

    def cite(self, memories: Sequence[Memory]) -> None:
        """Name the memories that the answer rests on. They go first in `turn.recalled`."""
        recalled = effects_of(self.turn).recalled
        recalled[:] = dict.fromkeys([*memories, *recalled])

    async def update_profile(self, **changes: Unpack[ProfileChanges]) -> Profile:
        """Change the person's own profile. Their coming nudges move to fit it."""

        def commit(connection: Connection) -> Profile:
            profile = self._runtime.preferences.update_profile(connection, self.person, **changes)
            reschedule(connection, self.person, profile, self._runtime.clock.now())
            return profile

        effects_of(self.turn).profile = await self._runtime.database.write(commit)
        return self.profile

    async def is_watched(self) -> bool:
        return await self.watch_mode() is not None

    async def watch_mode(self) -> WatchMode | None:
        """How this channel is overheard, if it is. Only with "on" may what is overheard be shown to the model."""
        return (await self._runtime.database.read(self._runtime.preferences.standing, self.event.scope)).watch_mode

    async def check_can_overhear(self) -> None:
        """Raises `UserError`, with the fix, if the platform would not pass this channel's messages on."""
        await self._runtime.adapters[self.place.platform].check_can_overhear(self.place)

    async def set_watched(self, watched: bool, mode: WatchMode = "local") -> None:
        """Start or stop overhearing this channel. Check that the person manages it, and tell the channel."""
        watch = Watch(self.place, self._runtime.clock.now(), mode) if watched else None
        await self._runtime.database.write(preferences.set_watch, self.event.scope, watch)

    async def _invoke(
        self, declared: Declaration, arguments: Mapping[str, Any], expect: Expected, record: str = ""
    ) -> list[Any]:
        runtime = self._runtime
        ctx = self.for_plugin(runtime.dispatcher.registry.plugins[declared.plugin])
        bound = declared.bind(arguments, ctx, record)
        seconds = SLOW_SECONDS if declared.slow else CALL_SECONDS
        sets_aside = not isinstance(declared, Tool)  # A tool that keeps failing is rested alone.
        is_outside = isinstance(declared, Tool) and declared.is_outside
        async with (
            runtime.activity.interruptions.of(self.person.key) if declared.slow else nullcontext(),
            recorded(runtime, self.event, declared.name, arguments) if is_outside else nullcontext(),
        ):
            return await runtime.dispatcher.call(
                ctx._plugin, declared.function, bound, expect, seconds, ctx, sets_aside=sets_aside
            )
        return []

    def _circumstances(self) -> Circumstances:
        turn = self.turn
        is_sensitive = turn.erased or turn.crisis is not Crisis.NONE or turn.profile.opted_out
        return Circumstances(self.person.key, turn.event.id, turn.disabled_plugins, len(turn.event.text), is_sensitive)

    def _awaits_model(self) -> bool:
        return self.turn.usage.open_calls > 0

    def _booking(self, job: Job, key: str) -> jobs.Booking:
        name = f"{self._plugin.name}.{job.name}"
        if name not in self._runtime.dispatcher.registry.jobs:
            raise ValueError(f"`{job.name}` is not one of this plugin's jobs.")
        return jobs.Booking(job=name, scope=self.event.scope, key=key)
