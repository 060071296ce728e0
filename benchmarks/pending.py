"""Start-up, memory and firing delay with 1,000,000 reminders pending, beside the same with 1,000.

Each start is a new process with the default plugins and encoder. It is timed from its launch until it is connected.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import Connection, Text, bindparam, func, insert, select

from heedful import CommandCall, open_database
from heedful.goals import records
from heedful.store.schema import goals

from .harness import Instant, Ratio, durable_agent, in_new_process, peak_megabytes, person, reminder, serving

FEW, MANY = 1000, 1_000_000
MOST_GROWTH = 1.2
STARTS, FIRINGS = 5, 40
NOTICE = timedelta(milliseconds=50)
ORIGINAL = "original"


class Figures(NamedTuple):
    start_up: float
    memory: float
    firing_delay: float


UNITS = ("ms", "MB", "ms")


def store(connection: Connection, count: int) -> None:
    """A thousand people with a reminder each, and then copies of them under other names, which SQL makes quickly."""
    now = datetime.now(UTC)
    dues = {f"{ORIGINAL}-{number}": now + timedelta(hours=1 + number) for number in range(FEW)}
    records.add(
        connection, *(reminder(person(name).dm, "water the plants", due, now, name) for name, due in dues.items())
    )
    copy = bindparam("copy", type_=Text)
    columns = {c.name: func.replace(c, ORIGINAL, copy) if isinstance(c.type, Text) else c for c in goals.c}
    originals = select(*columns.values()).where(goals.c.id.between(f"{ORIGINAL}-", f"{ORIGINAL}."))
    for number in range(1, count // FEW):
        connection.execute(insert(goals).from_select(list(columns), originals), {"copy": f"copy{number}"})


async def start_and_fire(folder: Path, launched: float) -> Figures:
    arrivals: asyncio.Queue[datetime] = asyncio.Queue()
    adapter, delays = Instant(lambda _outgoing: arrivals.put_nowait(datetime.now(UTC))), []
    async with durable_agent(adapter, folder) as agent, serving(agent, adapter):
        start_up, scope = time.time() - launched, person("ana").dm
        for _ in range(FIRINGS):
            due = agent.now() + NOTICE
            await agent.runtime.database.write(records.add, reminder(scope, "stretch", due, agent.now()))
            agent.runtime.courier.schedule_changed.set()
            delays.append((await arrivals.get() - due).total_seconds())
        # Having heard something, it will also look for missed messages at its next start.
        await agent.receive(CommandCall(id=str(launched), person=scope.person, place=scope.place, at=due, name="goals"))
    return Figures(start_up * 1000, peak_megabytes(), median(delays) * 1000)


async def measure() -> AsyncIterator[Ratio]:
    with TemporaryDirectory() as parent:
        runs: dict[int, list[Figures]] = {FEW: [], MANY: []}
        for count in runs:
            async with open_database(Path(parent, str(count))) as database:
                await database.write(store, count)
        for _ in range(STARTS):
            for count, figures in runs.items():
                figures.append(await in_new_process(start_and_fire, Path(parent, str(count)), time.time()))
    few, many = (map(median, zip(*figures, strict=True)) for figures in runs.values())
    for name, unit, before, after in zip(Figures._fields, UNITS, few, many, strict=True):
        what = f"{MANY:,} pending, {name.replace('_', ' ')} against {FEW:,}"
        yield Ratio(what, after / before, f"{after:.1f} / {before:.1f} {unit}", at_most=MOST_GROWTH)
