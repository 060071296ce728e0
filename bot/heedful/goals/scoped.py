"""`ctx.goals`: the goals that one person may see and change in one place."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypedDict, Unpack

from sqlalchemy import ColumnElement, Connection

from ..delivery import outbox
from ..delivery.parcel import Parcel
from ..plugins.answers import checked
from ..store.schema import goals
from . import records
from .changes import Editor
from .goal import Change, Goal, NewGoal, Revision, Status
from .notices import Occasion, confirmation

if TYPE_CHECKING:
    from ..runtime import Runtime
    from ..turns.turn import Turn


class GoalFilter(TypedDict, total=False):
    statuses: Iterable[Status]
    """By default, the active ones."""
    everyones: bool
    """In a channel, also what others have promised or scheduled there."""
    unlisted: bool
    """Also what `get` would fetch here, such as their private goals. Only for an answer that nobody else sees."""
    dated: bool
    """Only reminders and deadlines."""
    source: str
    parent: str


class ScopedGoals:
    def __init__(self, runtime: "Runtime", turn: "Turn") -> None:
        self._runtime = runtime
        self._turn = turn

    async def find(self, limit: int | None = None, offset: int = 0, **only: Unpack[GoalFilter]) -> list[Goal]:
        """Soonest first."""
        return await self._runtime.database.read(
            records.select_goals, *self._conditions(only), limit=limit, offset=offset
        )

    async def count(self, **only: Unpack[GoalFilter]) -> int:
        return await self._runtime.database.read(records.count, *self._conditions(only))

    async def get(self, goal_id: str) -> Goal | None:
        wanted = (goals.c.id == goal_id) & records.reachable(self._turn.event.scope)
        return next(iter(await self._runtime.database.read(records.select_goals, wanted)), None)

    async def apply(self, *proposals: NewGoal | Revision, confirm: bool = True) -> list[Change]:
        """Commit all of these or, with a `UserError`, none. What happens to a reminder or deadline is confirmed."""
        changes, parcels = await self._runtime.database.write(self.commit, list(map(checked, proposals)), confirm)
        self._turn.changes += changes
        self._runtime.hand_over(self._turn, parcels)
        return changes

    def commit(
        self, connection: Connection, proposals: Sequence[NewGoal | Revision], confirm: bool
    ) -> tuple[list[Change], list[Parcel]]:
        turn, now = self._turn, self._runtime.clock.now()
        editor = Editor(turn.event, self._runtime.preferences, turn.profile, now, turn.policy.nudge_lead)
        changes = [change for proposal in proposals if (change := editor.apply(connection, proposal))]
        parcels = []
        for change in changes if confirm else ():
            notice, goal = confirmation(change), change.goal
            said_already = notice and notice.occasion is Occasion.REPEATED and goal.source == turn.event.id
            if notice and not said_already:
                parcels.append(turn.parcel(notice, now, private=turn.answers_privately or goal.private))
        return changes, outbox.enqueue(connection, parcels, now)

    def _conditions(self, only: GoalFilter) -> list[ColumnElement[bool]]:
        scope, c = self._turn.event.scope, goals.c
        conditions = [
            records.reachable(scope) if only.get("unlisted") else records.within(scope),
            records.in_status(only.get("statuses", [Status.ACTIVE]), self._runtime.clock.now()),
        ]
        if not only.get("everyones"):
            conditions.append(records.owned_by(scope.person) | (c.recipient == scope.person.key))
        if only.get("dated"):
            conditions.append(c.due.is_not(None))
        if "source" in only:
            conditions.append((c.place == scope.place_key) & (c.source == only["source"]))
        if "parent" in only:
            conditions.append(c.parent == only["parent"])
        return conditions
