"""`ctx.memory`: the memories that one person may see in one place."""

from typing import TYPE_CHECKING

from . import memories
from .memories import Memory

if TYPE_CHECKING:
    from ..runtime import Runtime
    from ..turns.turn import Turn


class ScopedMemory:
    def __init__(self, runtime: "Runtime", turn: "Turn") -> None:
        self._runtime = runtime
        self._turn = turn

    async def recent(self, limit: int = 20) -> list[Memory]:
        """The last messages and replies of this conversation, oldest first."""
        return await self._runtime.database.read(memories.recent, self._turn.event.scope, limit)
