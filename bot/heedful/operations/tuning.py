"""Settings of the whole process that suit a long-running agent. Only `heedful run` applies them."""

import asyncio
import ctypes
import gc
import platform
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

IS_GLIBC = platform.libc_ver()[0] == "glibc"
SECONDS_BETWEEN_RELEASES = 60
OBJECTS_BETWEEN_COLLECTIONS = 50_000
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
"""From glibc's malloc.h."""
MALLOC_OPTIONS = {
    M_ARENA_MAX: 1,  # Otherwise each thread has a heap of its own, where no other can reuse what is freed.
    M_MMAP_THRESHOLD: 2**20,  # Larger blocks stay off the heap. They seldom fit a gap, so each would extend it.
    M_TRIM_THRESHOLD: 8 * 2**20,  # With the former fixed, the heap would shrink and grow again at every search.
}


def tune_garbage_collector() -> None:
    """By default it would spend a third of a burst of reminders going through modules and parcels that are in use."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def tune_allocator() -> None:
    """With glibc's defaults, resident memory creeps up as recall's indexes come and go. Call it before any thread."""
    if IS_GLIBC:
        for option, value in MALLOC_OPTIONS.items():
            ctypes.CDLL(None).mallopt(option, value)


def release_free_memory() -> None:
    """By itself glibc gives back only the top of its heap, so the gaps below would stay resident."""
    if IS_GLIBC:
        ctypes.CDLL(None).malloc_trim(0)


@asynccontextmanager
async def releasing_free_memory() -> AsyncIterator[None]:
    """Release it once a minute, for the length of the block."""

    async def keep_releasing() -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_RELEASES)
            await asyncio.to_thread(release_free_memory)

    releasing = asyncio.create_task(keep_releasing())
    try:
        yield
    finally:
        releasing.cancel()
