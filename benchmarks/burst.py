"""10,000 reminders due at once, to an instant adapter, beside APScheduler's SQLAlchemy job store.

Each side is timed from starting its timer until every reminder has arrived and its database has recorded that.
"""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from statistics import median
from tempfile import TemporaryDirectory

from apscheduler.jobstores.sqlalchemy import SQLAlchemyJobStore
from apscheduler.schedulers.asyncio import AsyncIOScheduler

from heedful import Outgoing
from heedful.delivery import outbox
from heedful.goals import records
from heedful.operations.tuning import tune_garbage_collector

from .harness import Instant, Ratio, durable_agent, person, reminder, serving

REMINDERS = 10_000
TIMES_THE_RATE = 5
GIVE_UP_SECONDS = 300
RUNS = 5
"""Heedful's side is the median of so many, which together take about as long as APScheduler's one."""


class Arrivals:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._all = asyncio.Event()

    def note(self, reader: str) -> None:
        self.counts[reader] += 1
        if len(self.counts) == REMINDERS:
            self._all.set()

    async def of_all(self) -> None:
        await asyncio.wait_for(self._all.wait(), GIVE_UP_SECONDS)


_peers_arrivals: list[Arrivals] = []  # A stored job can only name a function of a module.


async def remind(reader: str) -> None:
    _peers_arrivals[-1].note(reader)


async def apscheduler_seconds() -> float:
    _peers_arrivals.append(arrivals := Arrivals())
    with TemporaryDirectory() as folder:
        store = SQLAlchemyJobStore(f"sqlite:///{folder}/jobs.db")
        scheduler = AsyncIOScheduler(jobstores={"default": store}, job_defaults={"misfire_grace_time": None})
        scheduler.start(paused=True)
        for number in range(REMINDERS):
            scheduler.add_job(remind, "date", [str(number)], run_date=datetime.now(UTC))
        started = time.perf_counter()
        scheduler.resume()
        await arrivals.of_all()
        seconds = time.perf_counter() - started
        scheduler.shutdown()
    return seconds


async def heedful_seconds() -> float:
    def arrive(outgoing: Outgoing) -> None:
        arrivals.note(outgoing.to.person.id)

    arrivals, now = Arrivals(), datetime.now(UTC)
    adapter = Instant(arrive)
    async with durable_agent(adapter) as agent:
        runtime = agent.runtime
        made = (reminder(person(number).dm, f"water plant {number}", now, now) for number in range(REMINDERS))
        await runtime.database.write(records.add, *made)
        async with serving(agent, adapter):
            started = time.perf_counter()
            await arrivals.of_all()
            await agent.idle()
            seconds = time.perf_counter() - started
        if arrivals.counts.total() != REMINDERS or await runtime.database.read(outbox.count_by_state):
            raise SystemExit("A reminder arrived twice, or is still in the outbox.")
    return seconds


async def measure() -> AsyncIterator[Ratio]:
    tune_garbage_collector()  # As `heedful run` does. It serves both sides.
    theirs, ours = await apscheduler_seconds(), median([await heedful_seconds() for _ in range(RUNS)])
    rates = f"{REMINDERS / ours:,.0f} / {REMINDERS / theirs:,.0f} a second, none lost"
    yield Ratio(f"{REMINDERS:,} reminders at once, times APScheduler's rate", theirs / ours, rates, TIMES_THE_RATE)
