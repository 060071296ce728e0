"""The tests' Slack and Discord on loopback ports, on the real clock and with a network's delays."""

import asyncio
import random
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress

from aiohttp import web
from discord.http import Route

from heedful.clock import SystemClock
from heedful_slack.manifest import manifest
from heedful_slack.settings import SlackSettings
from tests.discord.loopback import TOKEN, LoopbackDiscord
from tests.slack.fake.server import ACK_SECONDS, APP_TOKEN, BOT_TOKEN, FakeSlack
from tests.slack.fake.workspace import BOT, GENERAL, TEAM

USUAL_LATENCY = 0.05
RETRY_PAUSES = (0, 0, 1, 5)
"""Slack's first try and its three retries, with seconds for its minutes."""


class Platform(ABC):
    name: str
    on_post: Callable[[str], None]
    """Called with the text of each message that the bot adds."""

    def __init__(self, chance: random.Random) -> None:
        self.latency = USUAL_LATENCY
        """The most seconds that a post takes to get there, and again for its answer to get back."""
        self.command_share = 0.0
        """How often people use a slash command instead of a message, where the loopback platform has them."""
        self.unanswered_posts = 0
        """Posts that arrived, but whose sender was gone before it could learn so."""
        self._chance = chance

    @abstractmethod
    def serving(self) -> AbstractAsyncContextManager: ...

    @abstractmethod
    def variables(self) -> dict[str, str]: ...

    @abstractmethod
    def settings(self, worker: int, workers: int) -> dict: ...

    @abstractmethod
    async def say(self, person: str, text: str) -> bool:
        """Write to the bot, and say whether it acknowledged that."""

    @web.middleware
    async def _network(self, request: web.Request, handler) -> web.StreamResponse:
        if request.method != "POST":
            return await handler(request)
        try:
            await request.read()
        except ConnectionError:
            raise web.HTTPBadRequest from None
        if not request.path.endswith(("/chat.postMessage", "/messages")):
            return await handler(request)
        await request.post()
        return await asyncio.shield(self._carry(request, handler))  # A post arrives even if its sender dies meanwhile.

    async def _carry(self, request: web.Request, handler) -> web.StreamResponse:
        connection = request.transport
        await asyncio.sleep(self._chance.uniform(0, self.latency))
        response = await handler(request)
        await asyncio.sleep(self._chance.uniform(0, self.latency))
        self.unanswered_posts += connection is None or connection.is_closing()
        return response


class Slack(Platform):
    name = "slack"

    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self.server = FakeSlack(SystemClock())
        self.server.install(manifest(SlackSettings(), []))
        self.server.has_rate_limits = False  # They count by the minute, and here a minute holds a year's restarts.
        self.server.middlewares.append(self._network)
        self.server.echo = lambda message: self.on_post(message["text"])

    def serving(self) -> AbstractAsyncContextManager:
        return self.server.serving()

    def variables(self) -> dict[str, str]:
        return {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_APP_TOKEN": APP_TOKEN}

    def settings(self, worker: int, workers: int) -> dict:
        return {"api_url": f"{self.server.url}/api/"}

    async def say(self, person: str, text: str) -> bool:
        workspace = self.server.workspace
        dm = workspace.dm_of(user := workspace.add_user(person))
        if self._chance.random() < self.command_share:
            keys = {"trigger_id": self.server.new_trigger(), "response_url": self.server.new_response_url(dm, user)}
            command = {"command": "/heed", "text": text, "user_id": user, "channel_id": dm, "team_id": TEAM, **keys}
            return await self.deliver("slash_commands", command, pauses=(0,))
        message = workspace.add_message(dm, user, text=text, team=TEAM)
        return await self.deliver("events_api", self.server.callback(message))

    async def mention(self, person: str, text: str) -> bool:
        """Each mention in a channel opens a conversation of its own, so none waits for the one before."""
        workspace = self.server.workspace
        message = workspace.add_message(GENERAL, workspace.add_user(person), text=f"<@{BOT}> {text}", team=TEAM)
        return await self.deliver("events_api", self.server.callback(message))

    async def deliver(self, kind: str, payload: object, pauses: tuple[int, ...] = RETRY_PAUSES) -> bool:
        """Each try goes to any one of the connected workers."""
        for retry, pause in enumerate(pauses):
            await asyncio.sleep(pause)
            if not self.server.sockets:
                continue
            socket = self.server.sockets[number := self._chance.randrange(len(self.server.sockets))]
            with suppress(ConnectionError, TimeoutError):
                async with asyncio.timeout(ACK_SECONDS):
                    acknowledgement = await self.server.push(kind, payload, retry, number)
                    while not (acknowledgement.done() or socket.closed):
                        await asyncio.wait([acknowledgement], timeout=0.1)
                    if acknowledgement.done():
                        return acknowledgement.result() is None  # Words in it say that nothing is saved yet.
        return False


class Discord(Platform):
    name = "discord"

    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self.server = LoopbackDiscord()
        self.server.backend.clock.now = SystemClock().now
        self.server.middlewares.append(self._network)
        self.server.backend.subscribers.append(self._on_event)
        self._people: dict[str, int] = {}

    def serving(self) -> AbstractAsyncContextManager:
        return self.server.serving()

    def variables(self) -> dict[str, str]:
        return {"DISCORD_TOKEN": TOKEN, "LOOPBACK_DISCORD": Route.BASE.removesuffix("/api")}

    def settings(self, worker: int, workers: int) -> dict:
        return {"shard_count": workers, "shard_ids": [worker]}

    async def say(self, person: str, text: str) -> bool:
        """Discord's gateway knows no acknowledgements, so only what the bot confirms is owed."""
        backend = self.server.backend
        if person not in self._people:
            self._people[person] = backend.make_user(person).id
            backend.add_member(self.server.guild.id, self._people[person])
        backend.create_message(backend.get_dm_channel(self._people[person]).id, self._people[person], text)
        return False

    def _on_event(self, name: str, payload: dict) -> None:
        if name == "MESSAGE_CREATE" and payload["author"].get("bot"):
            self.on_post(payload["content"])
