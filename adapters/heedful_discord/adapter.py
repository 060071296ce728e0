"""Discord, as the agent sees it."""

import asyncio
import logging
from collections.abc import Sequence
from datetime import datetime

import discord
from discord.backoff import ExponentialBackoff

from heedful import Adapter, Agent, Attachment, Message, Outgoing, Place, Scope, SetupError, UserError

from .application import (
    CLOSE_TO_STRANGERS,
    ENABLE_CONTENT,
    OPEN_TO_ALL,
    UNREACHABLE,
    bare_token,
    intents_for,
    is_open_to_all,
    setup_errors,
    signed_in,
)
from .directory import can_post
from .errors import INTERACTION_IS_OVER, delivery_errors, tolerating
from .listener import Listener
from .posting import Poster
from .settings import PLATFORM, DiscordSettings

log = logging.getLogger(__name__)

SPARE_SESSIONS = 20
"""Discord resets the token of a bot that uses up its day's sessions, as one restarted in a loop would."""


class DiscordAdapter(Adapter):
    name = PLATFORM
    access: DiscordSettings

    def __init__(self, settings: DiscordSettings, token: str) -> None:
        self.access = settings
        self._token = bare_token(token)
        self._listener: Listener | None = None

    async def run(self, agent: Agent) -> None:
        """Once connected, discord.py reconnects by itself. This waits out an outage at the start."""
        back_off = ExponentialBackoff()
        while True:
            try:
                return await self._connect(agent)
            except UNREACHABLE as error:
                seconds = back_off.delay()
                log.warning("Could not reach Discord, trying again in %.0f s: %s", seconds, error)
                await asyncio.sleep(seconds)

    def attach(self, agent: Agent, flags: discord.ApplicationFlags) -> Listener:
        """The client through which this adapter will listen and send, not yet connected."""
        self._agent = agent
        self._listener = Listener(self, agent, self.access, intents_for(flags))
        return self._listener

    async def _connect(self, agent: Agent) -> None:
        async with signed_in(self._token) as (client, application):
            _, _, sessions = await client.http.get_bot_gateway()
        if sessions["remaining"] < SPARE_SESSIONS:
            raise SetupError(
                f"This bot has connected {sessions['total'] - sessions['remaining']} times today, and Discord resets "
                f"its token at {sessions['total']}. Find what keeps restarting it, and start again tomorrow."
            )
        if is_open_to_all(application, self.access):
            log.warning("%s. %s", OPEN_TO_ALL, CLOSE_TO_STRANGERS)
        async with self.attach(agent, application.flags) as listener:
            with setup_errors():
                await listener.start(self._token)

    @property
    def _client(self) -> Listener:
        assert self._listener is not None, "The agent sends nothing before the adapter has connected."
        return self._listener

    async def send(self, outgoing: Outgoing) -> str | None:
        with delivery_errors():
            if exchange := self._client.interactions.exchange_for(outgoing):
                with tolerating(INTERACTION_IS_OVER):
                    return await exchange.answer(outgoing)
            return await Poster(self._client).post(outgoing, self._agent.now())

    async def show_typing(self, message: Message) -> None:
        await (await Poster(self._client).channel_for(message.scope)).typing()

    async def show_draft(self, outgoing: Outgoing) -> str:
        return await Poster(self._client).show_draft(outgoing)

    async def read_since(self, scope: Scope, since: datetime, limit: int) -> Sequence[Message]:
        return await self._client.messages.since(scope, since, limit)

    async def check_can_overhear(self, place: Place) -> None:
        if not self._client.intents.message_content:
            raise UserError(f"Discord shows me only the messages that mention me. For the operator: {ENABLE_CONTENT}")
        channel = await self._client.directory.channel(int(place.thread or place.channel or 0))
        if place.thread and isinstance(channel, discord.Thread) and isinstance(channel.parent, discord.TextChannel):
            raise UserError(f"Please ask in {channel.parent.mention} itself, so that everyone there sees the notice.")
        if not can_post(channel.guild.me, channel):
            raise UserError("I need the View Channel and Send Messages permissions here first.")

    async def download(self, attachment: Attachment) -> bytes:
        return await self._client.http.get_from_cdn(attachment.url)

    async def stop_listening(self) -> None:
        if self._listener:
            await self._listener.stop_listening()
