"""Turns Discord's messages into the agent's, with the thread or reply chain that they stand in."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

import discord

from heedful import Attachment, Edit, Mention, Message, Quote, Scope

from .directory import Directory, Speaker, person_of
from .mentions import decode, without_address

MAX_CHAIN = 6
MAX_THREAD = 20
MAX_THREADS_CAUGHT_UP = 10
_SPOKEN = (discord.MessageType.default, discord.MessageType.reply)


def is_from_a_person(message: discord.Message) -> bool:
    """False too where Discord withholds the content."""
    by_person = not (message.author.bot or message.author.system or message.webhook_id)
    return by_person and message.type in _SPOKEN and bool(message.content or message.attachments)


def is_dm(message: discord.Message) -> bool:
    """Having no `guild` does not show it: neither has a message from a server that is missing from the cache."""
    return isinstance(message.channel, discord.DMChannel)


class Messages:
    def __init__(self, client: discord.Client, directory: Directory) -> None:
        self._client = client
        self._directory = directory

    async def speaker_of(self, message: discord.Message) -> Speaker | None:
        channel = None if is_dm(message) else await self._directory.channel(message.channel.id)
        return await self._directory.speaker(message.author, channel)

    async def message(self, message: discord.Message, speaker: Speaker) -> Message:
        files = [Attachment(a.filename, a.content_type or "", a.size, a.url) for a in message.attachments]
        event = Message(at=message.created_at, attachments=tuple(files), **await self._fields(message, speaker))
        # Looking up context costs requests, which neither the overheard nor the unwelcome may cause.
        if not (event.addressed and self._directory.settings.admits(event)):
            return event
        return replace(event, quoted=tuple([await self.quote(m, speaker) for m in await self._context(message)]))

    async def edit(self, message: discord.Message, speaker: Speaker) -> Edit:
        return Edit(at=message.edited_at or message.created_at, **await self._fields(message, speaker))

    async def quote(self, message: discord.Message, reader: Speaker) -> Quote:
        text, _ = await self._words(message, reader)
        author = None if message.author == self._client.user else person_of(message.author)
        return Quote(str(message.id), author, text, message.created_at, message.jump_url)

    async def since(self, scope: Scope, since: datetime, limit: int) -> list[Message]:
        found = [
            message
            for channel in await self._channels_of(scope, since)
            async for message in channel.history(after=since, limit=limit, oldest_first=True)
            if is_from_a_person(message)
        ]
        oldest = sorted(found, key=lambda message: message.id)[:limit]
        return [await self.message(m, speaker) for m in oldest if (speaker := await self.speaker_of(m))]

    async def _channels_of(self, scope: Scope, since: datetime) -> list[discord.abc.Messageable]:
        """The DM, or the channel and those of its public threads that have had a message since then."""
        if scope.place.channel is None:
            return [await self._client.create_dm(discord.Object(scope.person.id))]
        channel = self._client.get_channel(int(scope.place.channel))  # None if it is gone, or on another's shard.
        threads = channel.threads if isinstance(channel, discord.TextChannel | discord.ForumChannel) else []
        first_id = discord.utils.time_snowflake(since)
        busy = [thread for thread in threads if not thread.is_private() and (thread.last_message_id or 0) >= first_id]
        return [c for c in (channel, *busy[:MAX_THREADS_CAUGHT_UP]) if isinstance(c, discord.abc.Messageable)]

    async def _fields(self, message: discord.Message, speaker: Speaker) -> dict[str, Any]:
        text, mentions = await self._words(message, speaker)
        return speaker.event_fields | {
            "id": str(message.id),
            "text": text,
            "mentions": mentions,
            "addressed": self._is_addressed(message),
            "link": message.jump_url,
        }

    async def _words(self, message: discord.Message, speaker: Speaker) -> tuple[str, tuple[Mention, ...]]:
        text = without_address(message.content, self._own_ids(message))
        return await decode(text, speaker, self._directory, message.mentions)

    def _own_ids(self, message: discord.Message) -> set[int]:
        """The bot has a role of its own name, which people pick from the list by mistake."""
        role = message.guild and message.guild.self_role
        return {own.id for own in (self._client.user, role) if own}

    def _is_addressed(self, message: discord.Message) -> bool:
        if is_dm(message) or self._own_ids(message) & {*message.raw_mentions, *message.raw_role_mentions}:
            return True
        answered = message.reference and message.reference.resolved
        return isinstance(answered, discord.Message) and answered.author == self._client.user

    async def _context(self, message: discord.Message) -> list[discord.Message]:
        """As much as can be read, oldest first: an answer without context is better than none."""
        chain: list[discord.Message] = []
        thread: list[discord.Message] = []
        with suppress(discord.HTTPException, discord.RateLimited):
            while len(chain) < MAX_CHAIN and (parent := await _parent(chain[-1] if chain else message)):
                chain.append(parent)
        if isinstance(message.channel, discord.Thread):
            with suppress(discord.HTTPException, discord.RateLimited):
                thread += [earlier async for earlier in message.channel.history(before=message, limit=MAX_THREAD)]
                thread += await _starter(message.channel)
        own = self._client.user
        worth_quoting = {m.id: m for m in chain + thread if m.content and (m.author == own or is_from_a_person(m))}
        return [worth_quoting[message_id] for message_id in sorted(worth_quoting)]


async def _parent(message: discord.Message) -> discord.Message | None:
    """The message that this one answers. A forward or a crosspost refers to another place, and is not followed."""
    reference = message.reference
    if message.type is not discord.MessageType.reply or not reference or reference.channel_id != message.channel.id:
        return None
    if reference.resolved or not reference.message_id:
        return reference.resolved if isinstance(reference.resolved, discord.Message) else None
    return await message.channel.fetch_message(reference.message_id)


async def _starter(thread: discord.Thread) -> list[discord.Message]:
    """A thread that grew from a message has that message's id."""
    if thread.is_private() or not isinstance(thread.parent, discord.TextChannel):
        return []
    return [await thread.parent.fetch_message(thread.id)]
