"""One installation under test: a platform, a database, its workers and its people."""

import random
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import tomlkit

from .platforms import Platform
from .stores import UNFINISHED, Postgres, Sqlite
from .team import Team
from .workers import Worker, until

Store = Sqlite | Postgres
SETTINGS = {"memory": {"encoder": ""}, "people": {"welcome": False, "messages_per_minute": 600}}


@dataclass(frozen=True)
class Result:
    figures: str
    problems: list[str]


@dataclass(frozen=True)
class Rig:
    platform: Platform
    store: Store
    workers: list[Worker]
    team: Team
    chance: random.Random

    @property
    def log(self) -> str:
        return "".join(worker.log for worker in self.workers)

    async def verdict(self, figures: str, problems: Iterable[str] = (), notices: tuple[str, ...] = ()) -> Result:
        """Wait until nothing is left to do, and check the ledger. Other messages must start with one of `notices`."""
        is_drained = await until(lambda: self.store.query(UNFINISHED) == [(0,)], every=0.5)
        stopped = [worker.status is None and await worker.stops_cleanly() for worker in self.workers]
        asks = self.team.asks
        owed = [ask for ask in asks if ask.is_owed]
        lost = sum(not (ask.arrivals and ask.confirmations) for ask in owed)
        twice = sum(len(ask.arrivals) > 1 or ask.confirmations > 1 for ask in asks)
        stray = Counter(text[:80] for text in self.team.other_messages if not text.startswith(notices))
        failures = {
            "no reminder was taken": not owed,
            "work was left unfinished": not is_drained,
            f"{lost} lost": lost,
            f"{twice} arrived twice": twice,
            f"unexpected messages: {dict(stray)}": stray,
            f"the database is damaged: {(damage := self.store.damage())}": damage,
            "a worker stopped by itself, or not cleanly when told to": not all(stopped),
            f"a traceback was logged: {self.log.partition('Traceback')[2][:6000]}": "Traceback" in self.log,
        }
        found = [*problems, *(failure for failure, happened in failures.items() if happened)]
        return Result(f"{len(owed):,} reminders owed, {lost} lost, {twice} twice; {figures}", found)


@dataclass(frozen=True)
class Setup:
    platform: type[Platform]
    store: type[Store]
    seed: int

    @asynccontextmanager
    async def running(self, **tables: dict) -> AsyncIterator[Rig]:
        """Workers that have connected. `tables` go into their `config.toml`."""
        platform = self.platform(random.Random(self.seed))
        async with AsyncExitStack() as stack:
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="heedful-faults-")))
            await stack.enter_async_context(platform.serving())
            store, workers = self.store(folder), []
            team = Team(platform, random.Random(self.seed))
            for number in range(store.workers):
                own = {"plugins": {platform.name: platform.settings(number, store.workers)}}
                (file := folder / f"worker{number}.toml").write_text(tomlkit.dumps(SETTINGS | tables | own))
                workers.append(
                    worker := Worker(["run", "--config", str(file)], folder, platform.variables() | store.variables)
                )
                worker.start()
                stack.push_async_callback(worker.kill)
            for worker in workers:
                await worker.connected()
            yield Rig(platform, store, workers, team, random.Random(self.seed))
