"""The connection to Discord's gateway, and the events that it hands to the agent."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from typing import Any

import discord
from cachetools import TTLCache

from heedful import (
    NOBODY,
    Adapter,
    Agent,
    Deletion,
    Departure,
    Locks,
    Person,
    Place,
    PlaceDeletion,
    Translatable,
    language_of,
    use_language,
)

from . import commands
from .application import LONGEST_WAIT_SECONDS, UNREACHABLE
from .directory import REMEMBERED_PEOPLE, Directory, person_of, place_of
from .errors import TOO_LATE_TO_ACKNOWLEDGE, with_retries
from .history import History
from .holding import Holding
from .interactions import STRANGER, Interactions
from .messages import Messages, is_dm, is_from_a_person, is_spoken
from .reactions import reaction_of
from .servers import Servers
from .settings import PLATFORM, DiscordSettings

log = logging.getLogger("heedful.discord")  # The logger whose news `heedful run` shows.

RESTARTING = Translatable("I'm restarting. Please try again in a moment.")
TELL_STRANGERS_EVERY_SECONDS = 3600
UNNOTICED_FOR = timedelta(minutes=2)
"""How long a connection can be dead before the missing heartbeats show it."""


class Listener(discord.AutoShardedClient):
    def __init__(self, adapter: Adapter, agent: Agent, settings: DiscordSettings, intents: discord.Intents) -> None:
        shards: dict[str, Any] = {"shard_count": settings.shard_count, "shard_ids": sorted(settings.shard_ids) or None}
        super().__init__(
            intents=intents,
            allowed_mentions=discord.AllowedMentions.none(),
            max_ratelimit_timeout=LONGEST_WAIT_SECONDS,
            max_messages=None,
            chunk_guilds_at_startup=False,
            member_cache_flags=discord.MemberCacheFlags.none(),
            **shards,
        )
        self._adapter = adapter
        self._agent = agent
        self._servers = Servers(self, agent, settings)
        self.directory = Directory(self, settings, self._servers)
        self.messages = Messages(self, self.directory)
        self.history = History(self, self.directory, self.messages)
        self.interactions = Interactions(agent, self.directory, self.messages)
        self._listening = True
        self._has_connected = False
        self._removed_from: list[int] = []
        self._lost_at: dict[int, datetime] = {}
        self._under_way: set[asyncio.Task[Any]] = set()
        self._accept = Holding(adapter, agent, lambda: self._listening).accept
        self._queues = Locks()
        self._told_strangers: TTLCache[int, bool] = TTLCache(REMEMBERED_PEOPLE, TELL_STRANGERS_EVERY_SECONDS)

    async def setup_hook(self) -> None:
        self._removed_from = await with_retries(self._servers.survey)
        if 0 in (self.shard_ids or [0]):  # Of several processes, one is enough.
            try:
                await commands.sync(self, self._agent.commands)
            except UNREACHABLE as error:
                log.error("Could not update the slash commands, so Discord keeps the previous ones: %s", error)

    async def stop_listening(self) -> None:
        self._listening = False
        if self._under_way:
            await asyncio.wait(self._under_way)

    async def on_ready(self) -> None:
        if self._has_connected:
            return
        self._has_connected = True
        log.info("Connected to Discord as %s, in %d servers.", self.user, len(self.guilds))
        await self._leave(self._removed_from)
        await self._agent.connect(self._adapter)

    async def on_shard_ready(self, shard_id: int) -> None:
        """It has a new session, to which Discord replays nothing. `on_ready` would wait for all the other shards."""
        if (lost_at := self._lost_at.pop(shard_id, None)) and self._has_connected:
            await self._leave(await with_retries(self._servers.survey))
            await self._agent.catch_up(self._adapter, lost_at)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._lost_at.setdefault(shard_id, self._agent.now() - UNNOTICED_FOR)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._lost_at.pop(shard_id, None)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        try:
            if self._listening:
                self._track()
                await self.interactions.handle(interaction)
            elif interaction.type is not discord.InteractionType.autocomplete:
                await self.interactions.refuse(interaction, RESTARTING)
        except discord.HTTPException as error:
            if error.code not in TOO_LATE_TO_ACKNOWLEDGE:
                raise
            log.warning("An interaction ran out of time, or another process with this token took it: %s", error)

    async def on_message(self, message: discord.Message) -> None:
        if not (self._listening and is_from_a_person(message)):
            return
        async with self._in_order(message.channel.id):
            if speaker := await with_retries(self.messages.speaker_of, message):
                await self._accept(await with_retries(self.messages.message, message, speaker))
            elif is_dm(message) and message.author.id not in self._told_strangers:
                self._told_strangers[message.author.id] = True
                with suppress(discord.Forbidden), use_language(language_of(message.content)):
                    await message.channel.send(STRANGER())

    async def on_raw_message_edit(self, update: discord.RawMessageUpdateEvent) -> None:
        message = update.message
        if message.edited_at and is_spoken(message):  # A link preview is no edit.
            async with self._in_order(update.channel_id):
                await self._accept(await with_retries(self.messages.edit, message))

    async def on_raw_message_delete(self, deleted: discord.RawMessageDeleteEvent) -> None:
        await self._delete([deleted.message_id], deleted.channel_id, deleted.guild_id)

    async def on_raw_bulk_message_delete(self, deleted: discord.RawBulkMessageDeleteEvent) -> None:
        await self._delete(sorted(deleted.message_ids), deleted.channel_id, deleted.guild_id)

    async def on_raw_reaction_add(self, added: discord.RawReactionActionEvent) -> None:
        if self._listening:
            async with self._in_order(added.channel_id):
                if reaction := await with_retries(reaction_of, added, self, self.directory, self._agent.now()):
                    await self._accept(reaction)

    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        server, thread = str(deleted.guild_id), str(deleted.thread_id)
        is_private = deleted.thread_type is discord.ChannelType.private_thread
        place = Place(PLATFORM, server, *((thread,) if is_private else (str(deleted.parent_id), thread)))
        async with self._in_order(deleted.thread_id):
            await self._accept(PlaceDeletion.of(place, self._agent.now()))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """Its threads go with it, unannounced. The private ones are places of their own."""
        async with self._in_order(channel.id):
            await self._accept(PlaceDeletion.of(place_of(channel), self._agent.now()))
        if isinstance(channel, discord.TextChannel):
            for thread in [thread for thread in channel.threads if thread.is_private()]:
                await self._accept(PlaceDeletion.of(place_of(thread), self._agent.now()))

    async def on_guild_join(self, server: discord.Guild) -> None:
        await with_retries(self._servers.serves, server.id)

    async def on_guild_remove(self, server: discord.Guild) -> None:
        """An outage is another event, so this is a real removal."""
        self._track()
        await self._leave([server.id])

    async def on_raw_member_remove(self, removed: discord.RawMemberRemoveEvent) -> None:
        await self._depart(removed.user.id, Place(PLATFORM, str(removed.guild_id)))

    async def on_member_ban(self, server: discord.Guild, user: discord.User | discord.Member) -> None:
        """The one way of leaving that Discord reports without the privileged members intent."""
        await self._depart(user.id, Place(PLATFORM, str(server.id)))

    async def on_raw_thread_member_remove(self, update: discord.RawThreadMembersUpdate) -> None:
        thread = self.get_channel(update.thread_id)
        if isinstance(thread, discord.Thread) and thread.is_private():
            for user_id in update.data.get("removed_member_ids", ()):
                await self._depart(int(user_id), place_of(thread))

    async def _delete(self, message_ids: Iterable[int], channel_id: int, server_id: int | None) -> None:
        """Taken even while stopping, like an edit, so that the words go at once."""
        async with self._in_order(channel_id):
            place = place_of(await with_retries(self.directory.channel, channel_id) if server_id else None)
            partner = None if server_id else await with_retries(self.directory.dm_partner, channel_id)
            person, now = person_of(partner) if partner else NOBODY, self._agent.now()
            for message_id in message_ids:
                await self._accept(Deletion(id=str(message_id), person=person, place=place, at=now, addressed=False))

    async def _depart(self, user_id: int, place: Place) -> None:
        self.directory.forget(int(place.workspace), user_id)
        person, now = Person(PLATFORM, str(user_id)), self._agent.now()
        departure = Departure(id=f"{user_id}@{now.isoformat()}", person=person, place=place, at=now, addressed=False)
        await self._accept(departure)

    async def _leave(self, server_ids: Iterable[int]) -> None:
        """The gateway lists even a server that has an outage, so the process with its shard has the last word."""
        for server_id in server_ids:
            is_on_our_shard = not self.shard_ids or (server_id >> 22) % (self.shard_count or 1) in self.shard_ids
            if self.get_guild(server_id) or not is_on_our_shard:
                continue
            if await self._accept(PlaceDeletion.of(Place(PLATFORM, str(server_id)), self._agent.now())):
                await self._servers.forget(server_id)

    @asynccontextmanager
    async def _in_order(self, channel_id: int) -> AsyncIterator[None]:
        """discord.py runs each event in its own task, so one that needs a look-up would be overtaken by the next."""
        self._track()
        async with self._queues[str(channel_id)]:
            yield

    def _track(self) -> None:
        if task := asyncio.current_task():
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)
