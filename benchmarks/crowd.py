"""The memory of one process that serves 10,000 people in 1,000 watched channels, over a soak.

    python -m benchmarks.crowd ROUNDS [--data FOLDER]

It has the default plugins and encoder, and has imported both platforms' libraries and the model's. In each round
everybody speaks once: most are overheard, and the rest ask a question, set a reminder or search from their DM.
"""

import argparse
import asyncio
import importlib
from collections.abc import AsyncIterator
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection

from heedful import Encoder, Message, Place, Scope, VirtualClock, open_database, run_until
from heedful.operations.tuning import release_free_memory, tune_allocator, tune_garbage_collector
from heedful.store import preferences
from heedful.world.memories import Memories

from .harness import (
    PLATFORM,
    WORKSPACE,
    Instant,
    Ratio,
    durable_agent,
    in_new_process,
    peak_megabytes,
    person,
    remember,
)
from .talk import BEGINNING, Talk, read_talk

PEOPLE, CHANNELS = 10_000, 1000
MEMORIES_EACH = 10
ROUNDS, AT_ONCE = 4, 20
BETWEEN_WAVES = timedelta(minutes=1)
MOST_MEGABYTES = 400
FLAT = 1.01
LIBRARIES = ("discord", "slack_bolt.async_app", "anthropic")


def seat(number: int) -> Scope:
    return Scope(person(f"person{number % PEOPLE}"), Place(PLATFORM, WORKSPACE, f"channel{number % CHANNELS}"))


def watch_all(connection: Connection) -> None:
    for scope in map(seat, range(CHANNELS)):
        preferences.set_watch(connection, scope, preferences.Watch(scope.place, BEGINNING))


def message(number: int, talk: Talk, now: datetime) -> Message:
    scope, question = seat(number), talk.questions[number % len(talk.questions)]
    said = {"id": f"m{number}", "person": scope.person, "at": now}
    match (number + number // CHANNELS + number // PEOPLE) % 10:
        case 0:
            return Message(**said, place=scope.place, text=question)
        case 1:
            return Message(**said, place=scope.person.dm.place, text=question)
        case 2:
            return Message(**said, place=scope.place, text=f"remind me in an hour to check order {number}")
    return Message(**said, place=scope.place, text=talk.messages[number % len(talk.messages)].text, addressed=False)


async def fill(folder: Path, talk: Talk) -> None:
    encoder, history = Encoder.load(), talk.history(PEOPLE * MEMORIES_EACH, until=BEGINNING)
    async with open_database(folder) as database:
        seated = ((seat(number), said) for number, said in enumerate(history))
        await database.write(remember, Memories(database, encoder), seated, cache(encoder.encode))
        await database.write(watch_all)


async def soak(folder: Path, talk: Talk, rounds: int) -> list[float]:
    """The process's peak memory by the end of each round."""
    tune_allocator()  # As in `heedful run`, before the database starts its threads.
    for library in LIBRARIES:
        importlib.import_module(library)
    adapter, clock, peaks = Instant(), VirtualClock(BEGINNING), []
    async with durable_agent(adapter, folder, clock=clock) as agent:
        await agent.connect(adapter)
        tune_garbage_collector()
        for first in range(0, rounds * PEOPLE, AT_ONCE):
            for number in range(first, first + AT_ONCE):
                await agent.accept(message(number, talk, clock.now()))
            await run_until(agent, clock, clock.now() + BETWEEN_WAVES)
            release_free_memory()  # As `heedful run` does once a minute.
            peaks += [] if (first + AT_ONCE) % PEOPLE else [peak_megabytes()]
    return peaks


async def measure(talk: Talk, rounds: int = ROUNDS) -> AsyncIterator[Ratio]:
    with TemporaryDirectory() as folder:
        await fill(Path(folder), talk)
        peaks = await in_new_process(soak, Path(folder), talk, rounds)
    what, each = f"{PEOPLE:,} people in {CHANNELS:,} channels", ", ".join(f"{peak:.0f}" for peak in peaks)
    yield Ratio(f"{what}, peak MB", peaks[-1], f"after {rounds * PEOPLE:,} turns", at_most=MOST_MEGABYTES)
    yield Ratio(f"{what}, growth in the second half", peaks[-1] / peaks[rounds // 2 - 1], f"{each} MB", at_most=FLAT)


async def report(talk: Talk, rounds: int) -> None:
    async for ratio in measure(talk, rounds):
        print(ratio)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rounds", type=int, help="each takes about a minute and a half")
    parser.add_argument("--data", type=Path, help="a folder that holds locomo.json; without it, the talk is made up")
    arguments = parser.parse_args()
    asyncio.run(report(read_talk(arguments.data), arguments.rounds))
