"""`ctx.privacy`: one person's own data."""

import asyncio
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from pydantic_core import to_json
from sqlalchemy import Connection, func, select

from ..chat.replies import File
from ..goals import records
from ..goals.goal import Goal
from ..language.terms import terms_of
from ..plugins.dispatcher import HookContext
from ..privacy.export import tables_about
from ..privacy.goal_words import words_of
from ..privacy.withdrawal import Reason, Withdrawal
from ..store.schema import goals, memories
from ..store.scope import Reach, visible
from ..world.memory import Memory, MemoryKind
from .memory import MOST_RESULTS, ScopedMemory
from .runtime import Runtime
from .turn import Turn, effects_of
from .withdrawing import Erased, Withdrawing


class Matches(NamedTuple):
    exact: list[Memory]
    """They hold every word that was asked for."""
    near: list[Memory]


class Holding(NamedTuple):
    place_name: str
    is_dm: bool
    messages: int


class ScopedPrivacy:
    def __init__(self, runtime: Runtime, turn: Turn, ctx: HookContext) -> None:
        self._ctx = ctx
        self._runtime = runtime
        self._turn = turn
        self._person = turn.event.person
        self._forgetting = Withdrawal(reason=Reason.FORGOTTEN, person=self._person)

    async def holdings(self) -> list[Holding]:
        """How many of the person's messages are remembered from each place that can be seen from here."""

        def count(connection: Connection) -> list[Holding]:
            c, messages = memories.c, func.count()
            own = (c.person == self._person.key) & (c.reach == Reach.OWN) & visible(memories, self._turn.event.scope)
            query = (
                select(func.max(c.place_name), c.place, messages).where(own).group_by(c.place).order_by(messages.desc())
            )
            return [
                Holding(name, place == self._person.dm.place_key, n) for name, place, n in connection.execute(query)
            ]

        return await self._runtime.database.read(count)

    async def find(self, words: str) -> Matches:
        """The person's own messages and notes about this, best first."""
        found = await ScopedMemory(self._runtime, self._turn).search(words, MOST_RESULTS)
        effects_of(self._turn).recalled.clear()  # They are about to be forgotten, so nothing may note them down.
        own = [r for r in found if r.memory.person == self._person.key and r.memory.kind != MemoryKind.INSIGHT]
        wanted = set(terms_of(words))
        exact = [r.memory for r in own if wanted and wanted <= set(terms_of(r.memory.text))]
        return Matches(exact, [r.memory for r in own if r.fits and r.memory not in exact])

    async def forget(self, memory_ids: Iterable[int]) -> int:
        """Erase those of these memories that are the person's. Returns how many of their goals went with them."""
        ids = frozenset(memory_ids)
        return (await self._carry_out(replace(self._forgetting, memories=ids))).goals if ids else 0

    async def find_goals(self, words: str) -> list[Goal]:
        """The person's goals that hold every word, or once did, settled ones too. A command leaves no memory."""
        wanted, scope = replace(self._forgetting, words=words), self._turn.event.scope
        made_here = goals.c.place == scope.place_key
        own = records.owned_by(self._person) & (goals.c.reach != Reach.PLACE) & (visible(goals, scope) | made_here)

        def find(connection: Connection) -> list[Goal]:
            return [goal for goal in records.select_goals(connection, own) if wanted.is_worded_in(words_of(goal))]

        return await self._runtime.database.read(find)

    async def forget_words(self, words: str, goals: Iterable[Goal] = ()) -> Erased:
        """Erase these goals of the person's, and their records in plugins, from here, that hold every word."""
        scope = self._turn.event.scope
        places = None if scope.place.is_dm else frozenset([scope.place_key])
        ids = frozenset(goal.id for goal in goals)
        chosen = replace(self._forgetting, places=places, goals=ids, words=words)
        return Erased() if chosen.is_wholesale else await self._carry_out(chosen)

    async def forget_everything(self) -> list[str]:
        """Erase the person, everywhere. Returns the plugins that failed to erase what they keep elsewhere."""
        await self._runtime.activity.cancel_turns_before(self._turn)
        return (await self._carry_out(self._forgetting)).failed_plugins

    async def export(self) -> tuple[File, list[str]]:
        """A TinyDB file, and the plugins that failed to add to it. It spans places, so send it only by DM."""
        runtime = self._runtime
        tables = await runtime.database.snapshot(tables_about, self._person)
        extras, failed = await runtime.dispatcher.ask_all("export", Mapping, self._ctx)
        tables |= extras
        numbered = {name: dict(enumerate(rows, 1)) for name, rows in tables.items()}
        return File("heedful-export.json", await asyncio.to_thread(to_json, numbered, indent=1, fallback=str)), failed

    async def _carry_out(self, withdrawal: Withdrawal) -> Erased:
        return await Withdrawing(self._runtime, self._turn, self._ctx).carry_out(withdrawal)
