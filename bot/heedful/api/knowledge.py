"""`ctx.knowledge`: what is known, as far as one person may see it in one place."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime

from ..chat.events import Edit
from ..world import learning
from ..world.knowledge import graph
from ..world.knowledge.graph import Graph, Snapshot
from ..world.knowledge.names import Name
from ..world.knowledge.plain_facts import only_states_facts
from ..world.knowledge.questions import may_have_an_answer
from ..world.knowledge.statements import Findings, names_in, statements_in
from ..world.knowledge.timeline import Fact
from ..world.memory import Memory
from ..world.percept import Crisis
from ..world.reflection import Insight, latest_insights
from .batches import ScopedBatches
from .memory import ScopedMemory
from .runtime import Runtime
from .thinking import Thinking
from .turn import Turn, effects_of


class ScopedKnowledge:
    """Facts come with those that hold now first, and then the latest first."""

    def __init__(self, runtime: Runtime, turn: Turn, batches: Callable[[], ScopedBatches]) -> None:
        self._batches = batches
        self._runtime = runtime
        self._turn = turn
        self._scope = turn.event.scope
        self._read = runtime.database.read

    def names_in(self, text: str) -> tuple[Name, ...]:
        """The people, projects and topics that a text names, judging by its words alone."""
        return names_in(text)

    def states_or_asks(self, text: str) -> bool:
        """Whether a text states a fact or may be asking for one, judging by its words alone."""
        return may_have_an_answer(text) or bool(statements_in(text, self._scope.person.name))

    def only_states_facts(self, text: str) -> bool:
        """Whether a text is plain facts and no more. An allergy or a former job reads as a low mood, but is none."""
        return only_states_facts(text, self._scope.person.name)

    async def record(self, text: str, found: Findings) -> None:
        """Store what was found in this turn's message, or in one of its notes, which is the `text`.

        It goes when those words do. Nothing is kept twice, or from words of crisis, or if the words were not kept.
        """
        turn = self._turn
        if not found or turn.crisis is not Crisis.NONE or turn.profile.opted_out:
            return
        if isinstance(turn.event, Edit):
            effects_of(turn).found_in_edit.append(found)
        else:
            sentiment = turn.percept.valence if turn.percept.at else None  # Commands are not perceived.
            await self._runtime.database.write_unsynced(
                learning.learn, turn.event, text, found, turn.profile, sentiment
            )

    async def record_all(self, found: Mapping[Memory, Findings]) -> None:
        """Like `record`, for earlier messages of this place. Each fact belongs to whoever said it."""
        if found := {memory: findings for memory, findings in found.items() if findings}:
            await self._runtime.database.write(learning.learn_from_earlier, self._runtime, self._scope, found)

    async def graph(self) -> Graph:
        return await self._read(graph.whole, self._scope, self._now)

    async def snapshot(self, text: str) -> Snapshot:
        """What is known of the things that a text names, and the answer if it asks "where did I live before?"."""
        return await self._read(graph.snapshot, self._scope, text, self._now)

    async def facts_about_me(self) -> Sequence[Fact]:
        """Past ones too. Each says who said it, where and when."""
        return (await self.snapshot("")).own

    async def stated(self) -> Sequence[Fact]:
        """What is stored of this turn's message, with the values that it took back, whose stance is `retracted`."""
        return await self._read(graph.stated_in, self._scope, self._turn.event.id, self._now)

    async def sources(self, facts: Iterable[Fact]) -> list[Memory]:
        """The memories that these facts came from, in the same order."""
        return await ScopedMemory(self._runtime, self._turn).get([fact.memory for fact in facts])

    async def insights(self, limit: int = 10) -> list[Insight]:
        """What reflection has concluded here, newest first."""
        return await self._read(latest_insights, self._scope, limit)

    def think(self) -> None:
        """Start background extraction and reflection, if this turn allows it. `thinking.py` has the rules."""
        Thinking(self._runtime).after(self._turn, self._batches)

    async def reflect(self) -> list[Insight]:
        """For a plugin that runs agents of its own: reflect here and now, if enough that is important has happened.

        Returns the new insights. It takes two calls from the background budget, and raises `ModelError`.
        """
        return await Thinking(self._runtime).reflect(self._turn)

    @property
    def _now(self) -> datetime:
        return self._runtime.clock.now()
