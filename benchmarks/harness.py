"""What the rows of the speed table share: a durable agent, an instant adapter, stored data and a way to report."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from multiprocessing import get_context
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from sqlalchemy import Connection

from heedful import (
    Adapter,
    Agent,
    Config,
    Encoding,
    Findings,
    Goal,
    GoalType,
    MemoryKind,
    Message,
    Outgoing,
    Person,
    Profile,
    Scope,
    open_agent,
    open_database,
    serve,
)
from heedful.world.knowledge.statements import names_in
from heedful.world.learning import learn
from heedful.world.memories import Memories
from heedful_knowledge.reading import read_statements

from .locomo import Said

T = TypeVar("T")
Encode = Callable[[str], Encoding]

PLATFORM, WORKSPACE = "benchmark", "team"


@dataclass(frozen=True)
class Ratio:
    """One figure and its target, which is a floor or a ceiling."""

    what: str
    value: float
    detail: str
    at_least: float = 0
    at_most: float = float("inf")

    @property
    def holds(self) -> bool:
        return self.at_least <= self.value <= self.at_most

    def __str__(self) -> str:
        target = f"at least {self.at_least:g}" if self.at_least else f"at most {self.at_most:g}"
        return f"{'holds ' if self.holds else 'MISSES'} {self.what}: {self.value:.2f}, {target} ({self.detail})"


class Instant(Adapter):
    """A platform that takes no time."""

    name = PLATFORM

    def __init__(self, on_send: Callable[[Outgoing], object] = lambda _outgoing: None) -> None:
        self.on_send = on_send
        self.connected = asyncio.Event()

    async def run(self, agent: Agent) -> None:
        await agent.connect(self)
        self.connected.set()
        await asyncio.Future()

    async def send(self, outgoing: Outgoing) -> str:
        self.on_send(outgoing)
        return outgoing.id


@asynccontextmanager
async def durable_agent(
    adapter: Instant, folder: Path | None = None, *, config: Config | None = None, **options: Any
) -> AsyncIterator[Agent]:
    """An agent with no model, on fully synced SQLite: in this folder, or else in a temporary one."""
    with TemporaryDirectory() as temporary:
        async with (
            open_database(folder or Path(temporary)) as database,
            open_agent(config or defaults(), [adapter], database=database, use_model=False, **options) as agent,
        ):
            yield agent


@asynccontextmanager
async def serving(agent: Agent, adapter: Instant) -> AsyncIterator[None]:
    """Runs it as `heedful run` does, from the moment that it is connected."""
    served = asyncio.create_task(serve(agent))
    await adapter.connected.wait()
    try:
        yield
    finally:
        served.cancel()
        await asyncio.wait([served])


def defaults() -> Config:
    """The default settings, whatever `config.toml` says."""
    return Config.of({}, {})


def person(name: object) -> Person:
    return Person(PLATFORM, str(name), WORKSPACE, str(name))


def reminder(scope: Scope, description: str, due: datetime, now: datetime, goal_id: str = "") -> Goal:
    return Goal(
        id=goal_id or token_hex(5),
        scope=scope,
        description=description,
        trigger="request",
        type=GoalType.USER,
        source=token_hex(8),
        due=due,
        wake_at=due,
        created_at=now,
        planned_at=now,
    )


def remember(connection: Connection, memories: Memories, history: Iterable[tuple[Scope, Said]], fill: Encode) -> None:
    """Store the messages with their names and facts, as their turns would have. `fill` encodes, and may be cached."""
    for scope, said in history:
        message = Message(id=said.id, person=scope.person, place=scope.place, at=said.at, text=said.text)
        memories.add(connection, message, MemoryKind.MESSAGE, said.text, fill(said.text))
        found = Findings.of([*read_statements(said.text, scope.person.name), *names_in(said.text)])
        learn(connection, message, said.text, found, Profile(), None)


async def in_new_process(work: Callable[..., Coroutine[Any, Any, T]], *arguments: object) -> T:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return await asyncio.wrap_future(process.submit(_run, work, *arguments))


def _run(work: Callable[..., Coroutine[Any, Any, T]], *arguments: object) -> T:
    return asyncio.run(work(*arguments))


def peak_megabytes() -> float:
    """The most that this process has had resident. Linux only, where `getrusage` would count its parent's too."""
    [line] = [line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM")]
    return int(line.split()[1]) * 1024 / 1e6
