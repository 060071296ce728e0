"""Slack's messages as the agent's, with the thread so far, whether they arrive live or are read after downtime."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from heedful import Attachment, Message, Quote, Scope

from .api import TRANSIENT, Api, RefusedError
from .directory import Directory, is_dm
from .manifest import Json
from .markup import MAX_LOOK_UPS, Speaker, decode, ids_in, mentions_group

log = logging.getLogger(__name__)

LOOK_UP_SECONDS = 1.8
CATCH_UP_PATIENCE_SECONDS = 60
THREAD_PAGE = 200
MAX_THREAD_PAGES = 3
MAX_QUOTES = 30
MAX_MISSED_THREADS = 10
_SPOKEN = (None, "file_share", "thread_broadcast", "me_message")


def moment_of(ts: str) -> datetime:
    """To the second: the digits after the point only make a `ts` unique."""
    return datetime.fromtimestamp(int(float(ts)), UTC)


def is_from_a_person(message: Json) -> bool:
    return message.get("subtype") in _SPOKEN and "user" in message and not message.get("bot_id")


def look_up_deadline() -> float:
    """When an event that arrives now must be recorded with what is known, for it to be acknowledged in time."""
    return asyncio.get_running_loop().time() + LOOK_UP_SECONDS


@asynccontextmanager
async def until(deadline: float | None) -> AsyncIterator[None]:
    """A block of look-ups that ends early, without an error, if Slack is slow or refuses."""
    try:
        async with asyncio.timeout_at(deadline):
            yield
    except (*TRANSIENT, RefusedError) as error:
        log.warning("Going on without a look-up in Slack: %r", error)


class Reader:
    def __init__(self, api: Api, directory: Directory, command: str) -> None:
        self._api = api
        self._directory = directory
        self._typed_command = f"/{command} "

    def is_addressed(self, channel: str, message: Json) -> bool:
        return is_dm(channel) or self._directory.bot.user in ids_in(message.get("text", ""), "@")

    def thread_of(self, channel: str, message: Json) -> str | None:
        """A mention in a channel is answered in a thread, so that is where its conversation is from the start."""
        opens_one = not is_dm(channel) and self.is_addressed(channel, message)
        return message.get("thread_ts") or (message["ts"] if opens_one else None)

    async def learn(self, user: str, channel: str | None, text: str = "", *, with_rights: bool = True) -> None:
        """Look up a speaker, their channel, and whatever their text mentions."""
        named = ids_in(text, "#")[:MAX_LOOK_UPS]
        await self._directory.learn(
            users=[user, *(other for other in ids_in(text, "@")[:MAX_LOOK_UPS] if other != self._directory.bot.user)],
            rooms=[*named, *filter(None, [channel])],
            memberships=named if with_rights else (),
            groups=mentions_group(text),
        )

    async def fields(self, channel: str, message: Json, deadline: float | None) -> Json | None:
        """What a message and an edit of it have in common. None if it is not a person's."""
        if not is_from_a_person(message):
            return None
        directory, user, text = self._directory, message["user"], message.get("text", "")
        addressed = self.is_addressed(channel, message)
        async with until(deadline):
            await self.learn(user, channel, text, with_rights=addressed)
        if directory.member(user).is_bot:
            return None
        if is_dm(channel):
            directory.dms[user] = channel
        text, mentions = decode(text, Speaker(user, channel, posted=True), directory)
        # Slash commands do not work in threads, so people write them after a mention.
        if addressed and f"{text} ".casefold().startswith(self._typed_command):
            text = "/" + text[len(self._typed_command) :]
        team = message.get("user_team") or message.get("team")
        return directory.speaker(user, channel, self.thread_of(channel, message), team) | {
            "id": message["ts"],
            "text": text,
            "mentions": mentions,
            "addressed": addressed,
            "link": directory.link(channel, message["ts"], message.get("thread_ts")),
        }

    async def message(self, channel: str, message: Json, deadline: float | None = None) -> Message | None:
        if not (fields := await self.fields(channel, message, deadline)):
            return None
        earlier: list[Json] = []
        if fields["addressed"] and message.get("thread_ts", message["ts"]) != message["ts"]:
            async with until(deadline):
                earlier = await self._thread_before(channel, message)
                await self._directory.learn(users=[quoted["user"] for quoted in earlier])
        return Message(
            **fields,
            at=moment_of(message["ts"]),
            quoted=tuple(self.quote(channel, quoted) for quoted in earlier),
            attachments=tuple(map(_attachment, message.get("files", ()))),
        )

    def quote(self, channel: str, message: Json) -> Quote:
        directory, ts = self._directory, message["ts"]
        author = message.get("user") or message.get("bot_id", "")
        text, _ = decode(message.get("text", ""), Speaker(author, channel), directory)
        person = None if author == directory.bot.user else directory.person(author)
        return Quote(ts, person, text, moment_of(ts), directory.link(channel, ts, message.get("thread_ts")))

    async def since(self, scope: Scope, since: datetime, limit: int) -> Sequence[Message]:
        patient = {"patience": CATCH_UP_PATIENCE_SECONDS}
        channel = scope.place.channel or await self._directory.dm_channel(scope.person.id, **patient)
        oldest = since.timestamp()
        # History leaves out replies, so older messages are read too, for the threads under them that have moved.
        found = (await self._api.call("conversations.history", channel=channel, limit=limit, **patient))["messages"]
        moved = [message["ts"] for message in found if float(message.get("latest_reply", 0)) > oldest]
        for thread in moved[:MAX_MISSED_THREADS]:
            window = {"channel": channel, "ts": thread, "oldest": f"{oldest:.6f}", "limit": limit, **patient}
            found += await self._api.pages("conversations.replies", "messages", 1, **window)
        missed = {message["ts"]: message for message in found if float(message["ts"]) > oldest}
        read = [await self.message(channel, missed[ts]) for ts in sorted(missed)[-limit:]]
        return [message for message in read if message]

    async def _thread_before(self, channel: str, message: Json) -> list[Json]:
        """The message that opened the thread, and the latest ones in it."""
        window = {"channel": channel, "ts": message["thread_ts"], "latest": message["ts"], "limit": THREAD_PAGE}
        found = await self._api.pages("conversations.replies", "messages", MAX_THREAD_PAGES, **window)
        by_ts = {other["ts"]: other for other in found if other["ts"] < message["ts"]}
        kept = [o for o in by_ts.values() if is_from_a_person(o) or o.get("user") == self._directory.bot.user]
        return kept[:1] + kept[1:][1 - MAX_QUOTES :]


def _attachment(file: Json) -> Attachment:
    url = file.get("url_private_download") or file.get("url_private", "")
    return Attachment(file.get("name") or "file", file.get("mimetype", ""), file.get("size", 0), url)
