"""Shows that an answer is on its way, and then the answer as it grows."""

import asyncio
from collections import deque
from contextlib import suppress
from datetime import datetime, timedelta

from heedful import Message, Outgoing, SetupError, Tasks

from .api import TRANSIENT, Api, RefusedError
from .directory import Directory
from .pages import pages_of
from .sender import Sender

STATUS = "is thinking…"
STATUS_EMOJI = "eyes"
STATUS_SECONDS = 12
"""A little longer than the agent waits before it says again that it is still at work."""
DRAFT_CALLS_A_MINUTE = 25
"""Across the workspace. Each draft needs one last `chat.update`, of which Slack allows 50 a minute."""


class Drafts:
    def __init__(self, api: Api, directory: Directory, sender: Sender, tasks: Tasks) -> None:
        self._api = api
        self._directory = directory
        self._sender = sender
        self._tasks = tasks
        self._statuses: dict[str, asyncio.Queue[bool]] = {}
        self._calls: deque[datetime] = deque(maxlen=DRAFT_CALLS_A_MINUTE)

    def show_status(self, message: Message) -> None:
        if message.id in self._statuses:
            self._statuses[message.id].put_nowait(True)
        else:
            self._statuses[message.id] = asyncio.Queue()
            self._tasks.spawn(self._keep_status(message, self._statuses[message.id]))

    def clear_status(self, outgoing: Outgoing) -> None:
        if still_working := self._statuses.get(outgoing.reply_to or ""):
            still_working.put_nowait(False)

    async def show(self, outgoing: Outgoing) -> str | None:
        """Only the first page streams. Past the rate limit an update is skipped, since a later one holds its text."""
        now = self._api.now()
        if len(self._calls) == DRAFT_CALLS_A_MINUTE and now - self._calls[0] < timedelta(minutes=1):
            return outgoing.replaces
        self._calls.append(now)
        page = pages_of(outgoing, self._directory.bot)[0]
        if outgoing.replaces:
            return await self._sender.update(outgoing, outgoing.replaces, page)
        posted = await self._sender.post(outgoing, page)
        self.clear_status(outgoing)
        return posted

    async def _keep_status(self, message: Message, still_working: asyncio.Queue[bool]) -> None:
        """One task sets and clears it, so that a quick answer cannot clear it before it is set."""
        try:
            await self._set_status(message, True)
            with suppress(TimeoutError):
                while await asyncio.wait_for(still_working.get(), STATUS_SECONDS):
                    pass
        finally:
            del self._statuses[message.id]
        await self._set_status(message, False)

    async def _set_status(self, message: Message, shown: bool) -> None:
        """Slack's own status line exists only in threads, so a reaction stands in for it elsewhere."""
        with suppress(RefusedError, SetupError, *TRANSIENT):
            channel = message.place.channel or await self._directory.dm_channel(message.person.id)
            if thread := message.place.thread:
                status = STATUS if shown else ""
                await self._api.call("assistant.threads.setStatus", channel_id=channel, thread_ts=thread, status=status)
            else:
                method = "reactions.add" if shown else "reactions.remove"
                await self._api.call(method, channel=channel, timestamp=message.id, name=STATUS_EMOJI)
