"""Small asyncio tools that the standard library lacks."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Hashable, Sequence
from contextlib import asynccontextmanager
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from .errors import StorageError

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")

LONGEST_ON_THE_LOOP = 1000


async def off_loop_if_long(read: Callable[Concatenate[str, P], T], text: str, *args: P.args, **kwargs: P.kwargs) -> T:
    """`read(text, ...)`, in a thread if the text is long. A short one takes about as long as the trip to a thread."""
    if len(text) <= LONGEST_ON_THE_LOOP:
        return read(text, *args, **kwargs)
    return await asyncio.to_thread(read, text, *args, **kwargs)


class Locks:
    """A first-come, first-served lock for each key, kept only while somebody uses it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: str) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class Tasks:
    """Background work whose failures are logged and never take other work down."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    async def wait(self) -> None:
        while self._running:
            await asyncio.wait(self._running)

    async def cancel(self) -> None:
        for task in self._running:
            task.cancel()
        await self.wait()

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, StorageError):
            log.error("Background work was cut short: %s", error)
        elif error:
            log.error("Background work failed", exc_info=error)


class Batcher(Generic[T, R]):
    """Serves the calls that arrive together with one call of `work`, whose result they all get."""

    def __init__(self, work: Callable[[Sequence[T]], Awaitable[R]]) -> None:
        self._work = work
        self._busy = asyncio.Lock()
        self._items: list[T] = []
        self._next: tuple[asyncio.Task[R], asyncio.Event] | None = None

    async def __call__(self, item: T) -> R:
        self._items.append(item)
        task, ended = self._next = self._next or self._start()
        await ended.wait()  # Like a shield, it leaves the work running if this caller is cancelled, but costs less.
        return task.result()

    def _start(self) -> tuple[asyncio.Task[R], asyncio.Event]:
        def end(task: asyncio.Task[R]) -> None:
            ended.set()
            if not task.cancelled():
                task.exception()  # It is the callers' to report. After a shutdown there are none.

        task, ended = asyncio.create_task(self._run()), asyncio.Event()
        task.add_done_callback(end)
        return task, ended

    async def _run(self) -> R:
        async with self._busy:
            items, self._items, self._next = self._items, [], None
            return await self._work(items)


class Interruptions:
    """Lets one task cut short what others are doing on behalf of the same key."""

    def __init__(self) -> None:
        self._keys: dict[asyncio.Timeout, Hashable] = {}

    @asynccontextmanager
    async def of(self, key: Hashable) -> AsyncIterator[None]:
        """A block that simply ends early when its key is interrupted."""
        limit = asyncio.timeout(None)
        try:
            async with limit:
                self._keys[limit] = key
                yield
        except TimeoutError:
            if not limit.expired():
                raise
        finally:
            self._keys.pop(limit, None)

    def interrupt(self, key: Hashable) -> None:
        for limit, owner in self._keys.items():
            if owner == key and not limit.expired():
                limit.reschedule(asyncio.get_running_loop().time())
