"""Discord, as the agent sees it."""

import logging
from collections.abc import AsyncIterable, AsyncIterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

import discord
from tenacity import AsyncRetrying, before_sleep_log, retry_if_exception_type, wait_random_exponential

from heedful import (
    Adapter,
    Agent,
    Attachment,
    Deletion,
    Edit,
    Message,
    Outgoing,
    Person,
    Place,
    PlaceDeletion,
    Scope,
    SetupError,
    UserError,
    tr,
    use_language,
)

from .application import ENABLE_CONTENT, UNREACHABLE, bare_token, intents_for, setup_errors, signed_in
from .errors import INTERACTION_IS_OVER, delivery_errors, tolerating, unknown_if_unreachable
from .listener import Listener
from .posting import Poster
from .rights import can_read_history, is_member, rights_in
from .settings import PLATFORM, DiscordSettings

log = logging.getLogger(__name__)

LONGEST_PAUSE_SECONDS = 300
SPARE_SESSIONS = 20
"""Discord resets the token of a bot that uses up its day's sessions, as one restarted in a loop would."""


class DiscordAdapter(Adapter):
    name = PLATFORM
    access: DiscordSettings
    allows_unasked_dms = False

    def __init__(self, settings: DiscordSettings, token: str) -> None:
        self.access = settings
        self._token = bare_token(token)
        self._listener: Listener | None = None

    async def run(self, agent: Agent) -> None:
        """Once connected, discord.py reconnects by itself. This waits out an outage at the start."""
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(UNREACHABLE),
            wait=wait_random_exponential(max=LONGEST_PAUSE_SECONDS),
            before_sleep=before_sleep_log(log, logging.WARNING),
        )
        await retrying(self._connect, agent)

    def attach(self, agent: Agent, flags: discord.ApplicationFlags) -> Listener:
        """The client through which this adapter will listen and send, not yet connected."""
        self._agent = agent
        self.reports_departures = intents_for(flags).members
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
        async with self.attach(agent, application.flags) as listener:
            with setup_errors():
                await listener.start(self._token)

    @property
    def _client(self) -> Listener:
        assert self._listener is not None, "The agent sends nothing before the adapter has connected."
        return self._listener

    async def send(self, outgoing: Outgoing) -> str | None:
        with use_language(outgoing.language), delivery_errors():
            if exchange := self._client.interactions.exchange_for(outgoing):
                with tolerating(INTERACTION_IS_OVER):
                    return await exchange.answer(outgoing)
            return await Poster(self._client).post(outgoing, self._agent.now())

    async def show_typing(self, message: Message) -> None:
        await (await Poster(self._client).channel_for(message.scope)).typing()

    async def show_draft(self, outgoing: Outgoing) -> str:
        return await Poster(self._client).show_draft(outgoing)

    async def read_since(self, scope: Scope, since: datetime, limit: int) -> Sequence[Message]:
        with delivery_errors():
            return await self._client.history.since(scope, since, limit)

    async def read_addressed(
        self, since: datetime, people: AsyncIterable[Person], limit: int
    ) -> AsyncIterator[Message]:
        async for message in self._client.history.mentions_since(since, limit):
            yield message
        if 0 in (self._client.shard_ids or [0]):  # The shard that gets the DMs.
            async for message in super().read_addressed(since, people, limit):
                yield message

    async def recheck(
        self, scope: Scope, links: Mapping[str, str], since: datetime
    ) -> Sequence[Edit | Deletion | PlaceDeletion]:
        return await self._client.history.changes(scope, links, since, self._agent.now())

    async def read_history(self, scope: Scope, since: datetime, until: datetime, limit: int) -> Sequence[Message]:
        self._check_content_intent()
        with unknown_if_unreachable():
            if not can_read_history(await self._own_rights(scope.place)):
                raise UserError(tr("I need the View Channel and Read Message History permissions there first."))
            if not await self.can_read(scope):
                raise UserError(tr("You can't read that channel's history."))
            return await self._client.history.period(scope.place, since, until, limit)

    async def can_read(self, scope: Scope) -> bool:
        place, user_id = scope.place, int(scope.person.id)
        with unknown_if_unreachable():
            if place.channel:
                return can_read_history(await rights_in(self._client, replace(place, thread=None), user_id))
            return bool(place.workspace) and await is_member(self._client, place, user_id) is True

    async def can_post(self, place: Place) -> bool:
        if place.is_dm:
            return True
        with unknown_if_unreachable():
            rights = await self._own_rights(place)
        return rights.view_channel and rights.send_messages

    async def has_left(self, scope: Scope) -> bool:
        with unknown_if_unreachable():
            return await is_member(self._client, scope.place, int(scope.person.id)) is False

    async def check_can_overhear(self, place: Place) -> None:
        self._check_content_intent()
        parent = self._client.get_channel(int(place.channel or 0))
        if place.thread and isinstance(parent, discord.TextChannel):
            raise UserError(
                tr("Please ask in {channel} itself, so that everyone there sees the notice.", channel=parent.mention)
            )
        if not await self.can_post(place):
            raise UserError(tr("I need the View Channel and Send Messages permissions here first."))

    async def download(self, attachment: Attachment) -> bytes:
        return await self._client.http.get_from_cdn(attachment.url)

    async def stop_listening(self) -> None:
        if self._listener:
            await self._listener.stop_listening()

    async def _own_rights(self, place: Place) -> discord.Permissions:
        assert self._client.user is not None
        return await rights_in(self._client, place, self._client.user.id)

    def _check_content_intent(self) -> None:
        if not self._client.intents.message_content:
            raise UserError(
                tr("Discord shows me only the messages that mention me. For the operator: {fix}", fix=ENABLE_CONTENT)
            )
