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

STATUS_EMOJI = "eyes"
"""Bots have no typing indicator, and Slack's status line is only for threads of apps that are declared as agents."""
STATUS_SECONDS = 12
"""A little longer than the agent waits before it says again that it is still at work."""
STATUSES_A_MINUTE = 20
"""As many as Slack lets us take away again."""
DRAFT_CALLS_A_MINUTE = 25
"""Across the workspace. Each draft needs one last `chat.update`, of which Slack allows 50 a minute."""
MINUTE = timedelta(minutes=1)


class _Allowance:
    def __init__(self, a_minute: int) -> None:
        self._taken: deque[datetime] = deque(maxlen=a_minute)

    def take(self, now: datetime) -> bool:
        if len(self._taken) == self._taken.maxlen and abs(now - self._taken[0]) < MINUTE:
            return False
        self._taken.append(now)
        return True


class Drafts:
    def __init__(self, api: Api, directory: Directory, sender: Sender, tasks: Tasks) -> None:
        self._api = api
        self._directory = directory
        self._sender = sender
        self._tasks = tasks
        self._still_working: dict[str, asyncio.Queue[bool]] = {}
        self._statuses = _Allowance(STATUSES_A_MINUTE)
        self._draft_calls = _Allowance(DRAFT_CALLS_A_MINUTE)

    def show_status(self, message: Message) -> None:
        if still_working := self._still_working.get(message.id):
            still_working.put_nowait(True)
        elif self._statuses.take(self._api.now()):
            self._still_working[message.id] = asyncio.Queue()
            self._tasks.spawn(self._keep_status(message))

    def clear_status(self, outgoing: Outgoing) -> None:
        if still_working := self._still_working.get(outgoing.reply_to or ""):
            still_working.put_nowait(False)

    async def show(self, outgoing: Outgoing) -> str | None:
        """Only the first page streams. Past the rate limit an update is skipped, since a later one holds its text."""
        if not self._draft_calls.take(self._api.now()):
            return outgoing.replaces
        page = next(pages_of(outgoing, self._directory.bot))
        if outgoing.replaces:
            return await self._sender.update(outgoing, outgoing.replaces, page)
        posted = await self._sender.post(outgoing, page)
        self.clear_status(outgoing)
        return posted

    async def _keep_status(self, message: Message) -> None:
        """One task sets and clears it, so that a quick answer cannot clear it before it is set."""
        await self._react("reactions.add", message, patience=0)
        with suppress(TimeoutError):
            while await asyncio.wait_for(self._still_working[message.id].get(), STATUS_SECONDS):
                pass
        del self._still_working[message.id]
        await self._react("reactions.remove", message, patience=MINUTE.total_seconds())

    async def _react(self, method: str, message: Message, patience: float) -> None:
        with suppress(RefusedError, SetupError, *TRANSIENT):
            channel = message.place.channel or await self._directory.dm_channel(message.person.id)
            await self._api.call(method, patience=patience, channel=channel, timestamp=message.id, name=STATUS_EMOJI)
