"""When the agent may think in the background.

Thinking starts only after a message addressed to the agent, once its place has enough new messages. It never starts
from a timer, from overhearing or at shutdown, nor while load is being shed, and it is charged to the background budget.
"""

import logging
from collections.abc import Callable

from sqlalchemy import Connection, bindparam, func, select

from ..chat.events import Message
from ..chat.people import Scope
from ..llm.model import ModelError
from ..store.schema import memories
from ..world import marks
from ..world.material import said_here
from ..world.memory import OWN_KINDS
from ..world.percept import Crisis
from ..world.reflection import Insight, reflect
from .batches import ScopedBatches
from .model import ScopedModel
from .runtime import Runtime
from .turn import Turn

log = logging.getLogger(__name__)

NEW_MESSAGES_TO_THINK = 20
IMPORTANCE_TO_REFLECT = 150

_LAST_OF_ENOUGH = (
    select(memories.c.id)
    .where(memories.c.place == bindparam("place"), memories.c.id > bindparam("tried"), memories.c.kind.in_(OWN_KINDS))
    .offset(NEW_MESSAGES_TO_THINK - 1)
    .limit(1)
)


class Thinking:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._busy_places = runtime.activity.thinking_about

    def after(self, turn: Turn, batches: Callable[[], ScopedBatches]) -> None:
        """Think about the turn's place in the background, if that is allowed and there is enough to think about."""
        event = turn.event
        was_spoken_to = isinstance(event, Message) and event.addressed and turn.crisis is Crisis.NONE
        if was_spoken_to and self._may_start() and event.scope.place_key not in self._busy_places:
            self._busy_places.add(event.scope.place_key)
            self._runtime.activity.background.spawn(self._think(turn, batches()))

    async def reflect(self, turn: Turn) -> list[Insight]:
        """Reflect now, if enough that is important has happened in the turn's place. Raises `ModelError`."""
        database, scope = self._runtime.database, turn.event.scope
        async with database.lock(f"reflection:{scope.place_key}"):
            is_due = self._may_start() and await database.read(_enough_to_reflect_on, scope)
            if is_due and await database.write(_claim_reflection, scope):
                own = turn.for_place(self._runtime.clock.now())
                return await reflect(self._runtime, ScopedModel(self._runtime, own), own.event, own.profile)
        return []

    async def _think(self, turn: Turn, batches: ScopedBatches) -> None:
        database, scope = self._runtime.database, turn.event.scope
        try:
            # Most turns end at the read, and so cost no write.
            if await database.read(_enough_to_think_about, scope) and await database.write(_claim, scope):
                await batches.read()
                await self.reflect(turn)
        except ModelError as error:
            log.info("Background thinking is put off: %s", error)
        finally:
            self._busy_places.discard(scope.place_key)

    def _may_start(self) -> bool:
        runtime = self._runtime
        return runtime.model.available and not runtime.environment.is_shedding(runtime.clock.now())


def _enough_to_think_about(connection: Connection, scope: Scope) -> bool:
    since = {"place": scope.place_key, "tried": marks.load(connection, scope).tried}
    return connection.scalar(_LAST_OF_ENOUGH, since) is not None


def _enough_to_reflect_on(connection: Connection, scope: Scope) -> bool:
    new = select(func.sum(memories.c.importance)).where(said_here(scope, marks.load(connection, scope).reflected))
    return (connection.scalar(new) or 0) >= IMPORTANCE_TO_REFLECT


def _claim(connection: Connection, scope: Scope) -> bool:
    """False if another process got there first."""
    if is_ours := _enough_to_think_about(connection, scope):
        marks.advance(connection, scope, tried=marks.newest(connection, scope))
    return is_ours


def _claim_reflection(connection: Connection, scope: Scope) -> bool:
    if is_ours := _enough_to_reflect_on(connection, scope):
        marks.advance(connection, scope, reflected=marks.newest(connection, scope))
    return is_ours
