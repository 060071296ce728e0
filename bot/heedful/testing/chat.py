"""A whole agent, with its real plugins, store and delivery, on a virtual clock."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count
from tempfile import TemporaryDirectory
from typing import Any, Self

from ..agent import Agent
from ..api.turn import Turn
from ..chat.events import Deletion, Edit, Event, Message, Press
from ..chat.people import Person, Place, Scope
from ..clock import VirtualClock
from ..config import Config, plugins_named
from ..delivery.adapter import Adapter, Outgoing
from ..errors import UserError
from ..goals.goal import Goal
from ..goals.records import owned_by, select_goals
from ..language.translation import tr
from ..lifecycle import load_plugins, open_agent, run_until
from ..plugins.sources import PluginSource, installed
from ..store.opening import temporary_database
from .model import ScriptedModel

MONDAY_MORNING = datetime(2027, 3, 1, 9, tzinfo=UTC)
PLATFORM = "test"
WORKSPACE = "team"
ENCODER = ""
"""None, so that a plugin's tests download nothing."""
PACKS = ("english", "korean")


class Heard(list[Outgoing]):
    """The messages that the agent sent."""

    @property
    def text(self) -> str:
        """All their text, with times spelled out as in "Mon 1 Mar 09:00"."""
        return "\n".join(message.spelled_text for message in self)

    @property
    def buttons(self) -> list[str]:
        return [button.label for message in self for button in message.reply.buttons]


class Recorder(Adapter):
    name = PLATFORM

    def __init__(self) -> None:
        self.sent = Heard()
        self.before_send: Callable[[Outgoing], object] = lambda _outgoing: None
        """Replace it with something that raises, to make the platform fail."""
        self.history: list[Message] = []
        """What people have said, for `read_history`. `Chat` keeps it up to date."""
        self.unreadable: set[tuple[str, str]] = set()
        """Each user, with a channel that they cannot read."""
        self.unwritable: set[str] = set()
        """The channels in which the bot cannot post."""

    def note(self, event: Event) -> None:
        """Change the history as this event would change a platform's."""
        match event:
            case Message():
                self.history.append(event)
            case Edit():
                self.history = [replace(m, text=event.text) if m.id == event.id else m for m in self.history]
            case Deletion():
                self.history = [message for message in self.history if message.id != event.id]

    async def read_history(self, scope: Scope, since: datetime, until: datetime, limit: int) -> list[Message]:
        if not await self.can_read(scope):
            raise UserError(tr("You can't read that channel."))
        here = (message for message in self.history if message.scope.place_key == scope.place_key)
        in_thread = (message for message in here if scope.place.thread in (None, message.place.thread, message.id))
        return [message for message in in_thread if since <= message.at <= until][-limit:]

    async def can_read(self, scope: Scope) -> bool:
        return (scope.person.id, scope.place.channel) not in self.unreadable

    async def can_post(self, place: Place) -> bool:
        return place.channel not in self.unwritable

    async def send(self, outgoing: Outgoing) -> str:
        self.before_send(outgoing)
        self.sent.append(outgoing)
        return outgoing.id


class Chat:
    """`plugins` adds modules by name to the installed ones, of which `only` keeps just those named and the languages.

    `config` holds the tables of `config.toml`. Unless it says otherwise there is no encoder, no welcome message
    and a temporary data folder.
    """

    agent: Agent
    turn: Turn
    """The last turn that was taken."""

    def __init__(
        self,
        *,
        plugins: Mapping[str, object] | None = None,
        only: Iterable[str] | None = None,
        config: Mapping[str, Mapping[str, Any]] | None = None,
        secrets: Mapping[str, str] | None = None,
        model: ScriptedModel | None = None,
        now: datetime = MONDAY_MORNING,
    ) -> None:
        added = {name: PluginSource(name, _loader(module)) for name, module in (plugins or {}).items()}
        wanted = None if only is None else plugins_named([*only, *PACKS])
        kept = {source.name: source for source in installed() if wanted is None or source.name in wanted}
        self._sources = list((kept | added).values())
        self._storage, self._running = AsyncExitStack(), AsyncExitStack()
        folder = self._storage.enter_context(TemporaryDirectory(prefix="heedful-"))
        tables = {name: dict(table) for name, table in (config or {}).items()}
        tables.setdefault("memory", {}).setdefault("encoder", ENCODER)
        tables.setdefault("people", {}).setdefault("welcome", False)
        tables.setdefault("storage", {}).setdefault("folder", folder)
        self._config = Config.of(tables, {**({"ANTHROPIC_API_KEY": "test"} if model else {}), **(secrets or {})})
        self._model = model
        self._ids = count(1)
        self.clock = VirtualClock(now)
        self.adapter = Recorder()

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as on_failure:
            on_failure.push_async_exit(self)
            self.database = await self._storage.enter_async_context(temporary_database())
            await self.restart()
            on_failure.pop_all()
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self._running.aclose()
        await self._storage.aclose()

    async def say(self, text: str, **details: Any) -> Heard:
        """Send a message, or a command if it starts with "/". `details` are those of `event`."""
        return await self.send(Message(text=text, **self.event(**details)))

    async def overhear(self, text: str, channel: str = "general", **details: Any) -> Heard:
        return await self.say(text, channel=channel, addressed=False, **details)

    async def press(self, label: str, form: Mapping[str, Any] | None = None, **details: Any) -> Heard:
        """Press the latest button with this label; by default as the person it was sent to, where it was sent."""
        for message in reversed(self.adapter.sent):
            for button in message.reply.buttons:
                if button.label == label:
                    to = message.to
                    where: dict[str, Any] = {
                        "user": to.person.id,
                        "channel": to.place.channel,
                        "workspace": to.place.workspace,
                    }
                    fields = self.event(**where | details)
                    return await self.send(
                        Press(name=button.action, record=button.record, arguments=form or {}, **fields)
                    )
        raise LookupError(f"There is no {label!r} button, only {self.adapter.sent.buttons}.")

    async def send(self, event: Event) -> Heard:
        mark = len(self.adapter.sent)
        self.adapter.note(event)
        if turn := await self.agent.receive(event):
            self.turn = turn
        await run_until(self.agent, self.clock, self.clock.now())
        return Heard(self.adapter.sent[mark:])

    async def wait(self, **duration: float) -> Heard:
        """Let time pass, as in `wait(hours=2)`."""
        mark = len(self.adapter.sent)
        await run_until(self.agent, self.clock, self.clock.now() + timedelta(**duration))
        return Heard(self.adapter.sent[mark:])

    async def restart(self, **downtime: float) -> Heard:
        """Stop the agent wherever it is, and start a new one on the same data after this much time."""
        await self._running.aclose()
        self.clock.moment += timedelta(**downtime)
        opening = open_agent(
            self._config,
            [self.adapter],
            catalog=load_plugins(self._config, self._sources),
            database=self.database,
            clock=self.clock,
            http_client=self._model.http_client() if self._model else None,
        )
        self.agent = await self._running.enter_async_context(opening)
        mark = len(self.adapter.sent)
        await self.agent.connect(self.adapter)
        await self.wait()
        return Heard(self.adapter.sent[mark:])

    async def goals(self, user: str = "ana", workspace: str = WORKSPACE) -> list[Goal]:
        """All of a person's goals, whatever their place or status, soonest first."""
        return await self.database.read(select_goals, owned_by(Person(PLATFORM, user, workspace)))

    def event(
        self,
        user: str = "ana",
        channel: str | None = None,
        thread: str | None = None,
        workspace: str = WORKSPACE,
        **fields: Any,
    ) -> dict[str, Any]:
        """The fields that every event needs: by default, for ana's DM, now, with UTC as her zone.

        `fields` are any others of the event's class, such as `manager=True`. `say` and `press` pass their details here.
        """
        person, place = (
            Person(PLATFORM, user, workspace, user),
            Place(PLATFORM, workspace, channel, thread, channel or ""),
        )
        return {
            "id": f"m{next(self._ids)}",
            "person": person,
            "place": place,
            "at": self.clock.now(),
            "zone": "UTC",
        } | fields


def _loader(module: object) -> Callable[[], object]:
    return lambda: module
