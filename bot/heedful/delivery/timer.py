"""Rows are the truth; APScheduler only wakes the loop that reads them.

Its own job store drops a job that is a second late, and a job that re-arms itself while running is skipped and deleted.
So a due row's job only sets a flag, and a sweep every minute covers for a lost wake-up or a clock that jumps.
The sweep is not one of its jobs, since those go by the wall clock, and would sit out a jump backwards.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from ..errors import StorageError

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

    async def keep_sweeping() -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            changed.set()
            try:
                await sweep()
            except Exception as error:
                _report("Cannot sweep", error)

    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
    scheduler.start()
    sweeping = asyncio.create_task(keep_sweeping())
    try:
        while True:
            changed.clear()
            try:
                while (due := await next_due()) and due <= datetime.now(UTC):
                    await run_due()
            except Exception as error:
                _report("Cannot handle what is due", error)
                due = datetime.now(UTC) + AFTER_AN_ERROR
            if due:
                scheduler.add_job(wake, "date", run_date=due, id="next", replace_existing=True, max_instances=2)
            await changed.wait()
    finally:
        sweeping.cancel()
        scheduler.shutdown(wait=False)


def _report(what: str, error: Exception) -> None:
    log.error("%s, and will try again: %s", what, error, exc_info=None if isinstance(error, StorageError) else error)
