"""One persona's memory stream, kept by an agent of its own."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from heapq import nlargest
from itertools import chain, zip_longest

from heedful import Agent, Context, Memory, MemoryKind, Person, Place

RECALLED = 8
LATEST = 4
LATELY = 200
ON_THE_MIND = 8


class Source(StrEnum):
    """How a memory came about. It is stored as the platform of the memory's person, whose name says from whom."""

    SEED = "seed"
    DID = "did"
    SAW = "saw"
    FOUND = "found"
    SAID = "said"
    HEARD = "heard"
    RESOLVED = "resolved"
    VOICE = "voice"
    REFLECTED = "reflected"


_WEIGHTY = (Source.SEED, Source.RESOLVED, Source.VOICE)
_LEARNED = (Source.HEARD, Source.FOUND, Source.VOICE)


def source_of(memory: Memory) -> Source:
    return Source.REFLECTED if memory.kind == MemoryKind.INSIGHT else Source(Person.from_key(memory.person).platform)


class Mind:
    """The stream is a place of its own, so the core's scope rule keeps every other persona out of it."""

    def __init__(self, agent: Agent, name: str) -> None:
        self._agent = agent
        self._name = name
        self._has_news = False

    async def own(self) -> Context:
        return await self._context(Person(Source.DID, self._name, name=self._name))

    async def remember(self, text: str, source: Source, place: str, origin: str = "") -> None:
        """`origin` is who or what it came from, if not the persona."""
        origin = origin or self._name
        memory = (await self._context(Person(source, origin, name=origin), place)).memory
        await (memory.note if source in _WEIGHTY else memory.observe)(text)
        self._has_news = True

    async def recall(self, *queries: str) -> list[Memory]:
        """What bears on each query, what has just happened, and the weightiest things learned lately, oldest first.

        No query would find the last kind: nobody can search for news that they have yet to think of.
        """
        memory = (await self.own()).memory
        found = [[recalled.memory for recalled in await memory.search(query, RECALLED)] for query in queries]
        best = list(dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*found)))))[: 2 * RECALLED]
        lately = await memory.stream(LATELY)
        learned = (one for one in lately if source_of(one) in _LEARNED)
        weighty = nlargest(ON_THE_MIND, learned, key=lambda one: (one.importance, one.id))
        recalled = {*best, *weighty, *lately[-LATEST:]}
        return sorted((one for one in recalled if source_of(one) is not Source.SEED), key=lambda one: one.id)

    async def stream(self) -> list[Memory]:
        return await (await self.own()).memory.stream()

    async def reflect(self) -> Sequence[Memory]:
        """New insights, if enough has happened."""
        if not self._has_news:
            return []
        self._has_news = False
        return [insight.memory for insight in await (await self.own()).knowledge.reflect()]

    async def forget(self, memories: Iterable[Memory]) -> None:
        """The insights that rest on them go too."""
        by_person = defaultdict(list)
        for memory in memories:
            by_person[memory.person].append(memory.id)
        for person, ids in by_person.items():
            await (await self._context(Person.from_key(person))).privacy.forget(ids)

    async def _context(self, person: Person, place: str = "") -> Context:
        return await self._agent.context(person, Place("town", channel=self._name, name=place))
