"""Work that keeps its order within a lane, and goes on in a limited number of lanes at once."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from ..concurrency import Tasks

log = logging.getLogger(__name__)
T = TypeVar("T")


class Lanes(Generic[T]):
    """What waits is an entry in a queue. A task, a lock and a semaphore for each would slow a burst by a tenth."""

    def __init__(self, work: Callable[[T], Awaitable[None]], width: int, tasks: Tasks) -> None:
        self._work = work
        self._tasks = tasks
        self._room = width
        self._queues: dict[str, deque[tuple[T, asyncio.Future[None]]]] = {}
        self._unattended: deque[str] = deque()

    def add(self, lane: str, item: T) -> asyncio.Future[None]:
        """The future ends when the item has been worked on, however that went."""
        if lane not in self._queues:
            self._queues[lane] = deque()
            self._unattended.append(lane)
            if self._room:
                self._room -= 1
                self._tasks.spawn(self._attend()).add_done_callback(self._release_waiters_if_cancelled)
        ended = asyncio.Future[None]()
        self._queues[lane].append((item, ended))
        return ended

    async def _attend(self) -> None:
        while self._unattended:
            queue = self._queues[lane := self._unattended.popleft()]
            item, ended = queue[0]
            try:
                await self._work(item)
            except Exception:
                log.exception("Background work failed")
            if not ended.cancelled():
                ended.set_result(None)
            queue.popleft()
            if queue:
                self._unattended.append(lane)
            else:
                del self._queues[lane]
        self._room += 1

    def _release_waiters_if_cancelled(self, task: asyncio.Task[None]) -> None:
        """Only closing the agent cancels one, and that cancels them all."""
        for queue in self._queues.values() if task.cancelled() else ():
            for _, ended in queue:
                ended.cancel()
