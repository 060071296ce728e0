"""A plugin's own few threads for blocking code."""

import asyncio
import weakref
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from functools import partial
from queue import SimpleQueue
from threading import Semaphore, Thread
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

THREADS_PER_PLUGIN = 4

_Queue = SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None]


class Threads:
    """Like `ThreadPoolExecutor`, whose threads are joined at exit: one that hung would keep the process alive."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._queue: _Queue = SimpleQueue()
        self._idle = Semaphore(0)
        self._started = 0
        weakref.finalize(self, self._queue.put, None)

    def submit(self, work: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._queue.put((future, partial(copy_context().run, work)))
        if not self._idle.acquire(blocking=False) and self._started < THREADS_PER_PLUGIN:
            self._started += 1
            Thread(target=_serve, args=(self._queue, self._idle), name=self._name, daemon=True).start()
        return future

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(self.submit(partial(work, *args, **kwargs)))


def _serve(queue: _Queue, idle: Semaphore) -> None:
    while item := queue.get():
        _settle(*item)
        del item  # Its work may refer to the plugin, which could then never be collected.
        idle.release()
    queue.put(None)


def _settle(future: Future[T], work: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)
