"""Rows are the truth; APScheduler only wakes the loop that reads them.

Its own job store drops a job that is a second late, and a job that re-arms itself while running is skipped and deleted.
So a due row's job only sets a flag, and a sweep every minute covers for a lost wake-up or a clock that jumps.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from ..store.database import StorageError

log = logging.getLogger(__name__)

SWEEP_SECONDS = 60
AFTER_AN_ERROR = timedelta(seconds=5)


async def keep_time(
    run_due: Callable[[], Awaitable[None]],
    next_due: Callable[[], Awaitable[datetime | None]],
    sweep: Callable[[], Awaitable[None]],
    changed: asyncio.Event,
) -> None:
    """Call `run_due` whenever something falls due, until cancelled. Setting `changed` makes it look again."""

    async def wake() -> None:
        changed.set()

    async def wake_and_sweep() -> None:
        changed.set()
        with suppress(StorageError):  # The loop below reports it.
            await sweep()

    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
    scheduler.add_job(wake_and_sweep, "interval", seconds=SWEEP_SECONDS)
    scheduler.start()
    try:
        while True:
            changed.clear()
            try:
                while (due := await next_due()) and due <= datetime.now(UTC):
                    await run_due()
            except Exception as error:
                log.error(
                    "Cannot handle what is due, and will try again: %s",
                    error,
                    exc_info=not isinstance(error, StorageError),
                )
                due = datetime.now(UTC) + AFTER_AN_ERROR
            if due:
                scheduler.add_job(wake, "date", run_date=due, id="next", replace_existing=True, max_instances=2)
            await changed.wait()
    finally:
        scheduler.shutdown(wait=False)
