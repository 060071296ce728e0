"""People who keep asking for reminders, and the ledger of what became of each."""

import asyncio
import random
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from .platforms import Platform

PEOPLE = ("ana", "ben", "cho", "dev", "eli", "fay")
MOST_ASKS = 20_000
LONGEST_PAUSE = 0.4
PATIENCE_SECONDS = 2
_CRATE = re.compile(r"crate(\d+)")


@dataclass
class Ask:
    due: float
    acknowledged: bool = False
    confirmations: int = 0
    arrivals: list[float] = field(default_factory=list)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def is_owed(self) -> bool:
        return self.acknowledged or self.confirmations > 0


class Team:
    def __init__(self, platform: Platform, chance: random.Random) -> None:
        self.asks: list[Ask] = []
        self.other_messages: list[str] = []
        self._platform = platform
        self._chance = chance
        self._is_asking = False
        platform.on_post = self._read

    @asynccontextmanager
    async def asking(self) -> AsyncIterator[None]:
        self._is_asking = True
        async with asyncio.TaskGroup() as people:
            for person in PEOPLE:
                people.create_task(self._keep_asking(person))
            yield
            self._is_asking = False

    async def ask(self, person: str, seconds: int) -> Ask:
        # Slack gives a message's time to the second.
        self.asks.append(ask := Ask(due=int(time.time()) + seconds))
        words = f"remind me in {seconds} seconds to check crate{len(self.asks) - 1}"
        ask.acknowledged = await self._platform.say(person, words)
        return ask

    async def _keep_asking(self, person: str) -> None:
        while self._is_asking and len(self.asks) < MOST_ASKS:
            ask = await self.ask(person, self._chance.randint(2, 4))
            with suppress(TimeoutError):
                await asyncio.wait_for(ask.answered.wait(), PATIENCE_SECONDS)
            await asyncio.sleep(self._chance.uniform(0, LONGEST_PAUSE))

    def _read(self, text: str) -> None:
        found = _CRATE.search(text)
        if found and text.startswith("Reminder"):
            self.asks[int(found[1])].arrivals.append(time.time())
        elif found:
            self.asks[int(found[1])].confirmations += 1
            self.asks[int(found[1])].answered.set()
        else:
            self.other_messages.append(text)
