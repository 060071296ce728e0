"""Keeps Discord's events from being lost while the database is down."""

import asyncio
import time
from collections.abc import Callable
from datetime import datetime, timedelta

from heedful import Adapter, Agent, Event, StorageError

RETRY_SECONDS = 2
HOLD_SECONDS = 300


class Holding:
    def __init__(self, adapter: Adapter, agent: Agent, is_listening: Callable[[], bool]) -> None:
        self._adapter = adapter
        self._agent = agent
        self._is_listening = is_listening
        self._failing_since: float | None = None
        self._dropping_since: datetime | None = None

    async def accept(self, event: Event) -> bool:
        """Whether it was recorded. Discord sends nothing twice, so it is held through an outage's first minutes.

        After those it is dropped, and read again from Discord once the database takes events again.
        """
        while True:
            try:
                await self._agent.accept(event)
            except StorageError:  # The agent has logged it, and told the person.
                self._failing_since = self._failing_since or time.monotonic()
                if not self._is_listening() or time.monotonic() - self._failing_since > HOLD_SECONDS:
                    self._dropping_since = self._dropping_since or self._agent.now() - timedelta(seconds=HOLD_SECONDS)
                    return False
                await asyncio.sleep(RETRY_SECONDS)
            else:
                dropping_since, self._dropping_since, self._failing_since = self._dropping_since, None, None
                if dropping_since:
                    await self._agent.catch_up(self._adapter, dropping_since)
                return True
