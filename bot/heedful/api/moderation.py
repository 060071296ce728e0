"""`ctx.moderation`: a manager's erasure of what others have said in their channel or workspace."""

from collections.abc import Iterable

from sqlalchemy import Connection, func, select

from ..chat.people import Person
from ..errors import UserError
from ..language.terms import terms_of
from ..language.translation import tr
from ..plugins.dispatcher import HookContext
from ..privacy.places import channels_of_workspace
from ..privacy.withdrawal import Reason, Withdrawal
from ..store.schema import memories
from ..world.memory import OWN_KINDS, Memory
from .memory import MOST_RESULTS, ScopedMemory
from .runtime import Runtime
from .sharing import pinned_turn
from .turn import Turn, effects_of
from .withdrawing import Erased, Withdrawing


class ScopedModeration:
    """Every call raises `UserError` unless the person manages this channel or, `everywhere`, its workspace."""

    def __init__(self, runtime: Runtime, turn: Turn, ctx: HookContext) -> None:
        self._runtime = runtime
        self._turn = turn
        self._withdrawing = Withdrawing(runtime, turn, ctx)

    async def find(self, words: str) -> list[Memory]:
        """Anybody's memories here that hold every word, best first and 100 at most."""
        [place], wanted = await self._places(), set(terms_of(words))
        found = await ScopedMemory(self._runtime, self._turn).search(words, MOST_RESULTS, replies=True)
        effects_of(self._turn).recalled.clear()  # They are about to be erased, so nothing may note them down.
        return [
            r.memory for r in found if r.memory.place == place and wanted and wanted <= set(terms_of(r.memory.text))
        ]

    async def speakers(self, *, everywhere: bool = False) -> dict[Person, int]:
        """How many messages of each person are remembered. Those who have left are among them."""
        c, places = memories.c, await self._places(everywhere=everywhere)

        def count(connection: Connection) -> dict[Person, int]:
            query = select(c.person, func.max(c.speaker), func.count()).where(
                c.place.in_(places), c.kind.in_(OWN_KINDS)
            )
            return {Person.from_key(key, name): n for key, name, n in connection.execute(query.group_by(c.person))}

        return await self._runtime.database.read(count)

    async def erase(self, found: Iterable[Memory]) -> Erased:
        """These memories of this channel, with what was drawn from them."""
        return await self._erase(await self._places(), found)

    async def erase_all(self, person: Person | None = None, *, everywhere: bool = False) -> Erased:
        """All that this person has said. Without one, all that is kept of the channel, its watch included."""
        places = await self._places(everywhere=everywhere)
        return await self._withdrawing.carry_out(Withdrawal(reason=Reason.REMOVED, person=person, places=places))

    async def pin(self, text: str) -> None:
        """Keep a note that anyone can recall in every channel of this workspace, and in its members' DMs."""
        pinned = self._as_pinner()
        await self._runtime.shared_places.set(pinned.event.place, shared=True)
        await ScopedMemory(self._runtime, pinned).note(text)

    async def pinned(self) -> list[Memory]:
        """The workspace's pinned notes, oldest first. Anyone may list them."""
        return await ScopedMemory(self._runtime, pinned_turn(self._turn)).stream()

    async def unpin(self, notes: Iterable[Memory]) -> Erased:
        return await self._erase(frozenset([self._as_pinner().event.scope.place_key]), notes)

    async def _erase(self, places: frozenset[str], found: Iterable[Memory]) -> Erased:
        if ids := frozenset(memory.id for memory in found):
            await self._withdrawing.carry_out(Withdrawal(reason=Reason.REMOVED, places=places, memories=ids))
        return self._withdrawing.erased

    def _as_pinner(self) -> Turn:
        pinned = pinned_turn(self._turn)
        self._check_manages_workspace()
        return pinned

    async def _places(self, *, everywhere: bool = False) -> frozenset[str]:
        event = self._turn.event
        if event.place.is_dm or not (event.manager or event.workspace_manager):
            raise UserError(tr("Only someone who can manage a channel can do that, and only there."))
        if not everywhere:
            return frozenset([event.scope.place_key])
        self._check_manages_workspace()
        return await self._runtime.database.read(channels_of_workspace, event.scope)

    def _check_manages_workspace(self) -> None:
        if not self._turn.event.workspace_manager:
            raise UserError(tr("Only someone who can manage this server or workspace can do that."))
