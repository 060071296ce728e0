"""The commit that takes a message in: the message, its memory and the goals that it raised, all or nothing."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection

from ..api.goals import ScopedGoals
from ..api.runtime import Runtime
from ..api.turn import Turn, effects_of
from ..chat.events import Departure, Message
from ..chat.replies import Reply
from ..delivery import outbox
from ..delivery.parcel import Parcel
from ..errors import UserError
from ..goals.goal import Change, Goal, GoalType, NewGoal, Revision, Status
from ..goals.priority import ranked, top_goal
from ..store import inbox
from ..tracking.changes import cancel_after
from ..world.memory import MemoryKind
from ..world.percept import Crisis
from ..world.stores import Stores
from .hooks import Hooks

log = logging.getLogger(__name__)

RANKED = 40
"""Priority rises as a due time nears, so the top of a person's goals is among this many of the soonest."""

Proposal = NewGoal | Revision | Reply


async def propose_goals(hooks: Hooks, turn: Turn) -> tuple[Proposal, ...]:
    """The goals, changes and replies that the plugins' triggers make of a message."""
    event = turn.event
    is_only_remembered = turn.watch_mode == "memory" and not event.addressed
    if not isinstance(event, Message) or turn.cut_off_at or turn.crisis is Crisis.URGENT or is_only_remembered:
        return ()
    proposals = await hooks.collect("trigger", Proposal, turn)
    if turn.crisis is Crisis.NONE:
        return tuple(proposals)
    # "I'll be gone by Friday" must never be noted as a deadline. What the person asked for still stands.
    return tuple(goal for goal in proposals if not (isinstance(goal, NewGoal) and goal.type is GoalType.AUTO))


@dataclass(frozen=True, slots=True)
class TakenIn:
    """How things stand once an event has been taken in. `Turn` describes the goals."""

    top_goal: Goal | None
    open_goals: tuple[Goal, ...]
    is_finished: bool
    """It was overheard and called for nothing, so its turn needs no further commit."""


@dataclass(frozen=True, slots=True)
class _Committed:
    changes: list[Change] = field(default_factory=list)
    parcels: list[Parcel] = field(default_factory=list)
    soonest: list[Goal] = field(default_factory=list)
    is_finished: bool = False


class Intake:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    async def take_in(self, turn: Turn, proposals: Sequence[Proposal]) -> TakenIn:
        """Commit what the event changes, start sending the confirmations, and rank the person's goals."""
        runtime, event, goals = self._runtime, turn.event, ScopedGoals(self._runtime, turn)
        committed = _Committed()
        if turn.cut_off_at:
            effects_of(turn).changes += map(Change, await goals.find(source=event.id, statuses=Status))
        elif isinstance(event, Message | Departure):
            # The event is on disk already, and could be taken in again. Only what is confirmed must be there too.
            write = (
                runtime.database.write if proposals or isinstance(event, Departure) else runtime.database.write_unsynced
            )
            committed = await write(self._commit, turn, proposals)
            goals.hand_over(committed.changes, committed.parcels)
        now, valence = runtime.clock.now(), turn.percept.valence
        steering = top_goal((change.goal for change in turn.changes), now, valence)
        return TakenIn(steering, tuple(ranked(committed.soonest, now, valence)), committed.is_finished)

    def _commit(self, connection: Connection, turn: Turn, proposals: Sequence[Proposal]) -> _Committed:
        now, private = self._runtime.clock.now(), turn.answers_privately
        if isinstance(turn.event, Message) and is_remembered(turn):
            _remember(connection, self._runtime, turn)
        elif isinstance(turn.event, Message) and (part := _harmless_part(turn)):
            self._runtime.memories.add(connection, turn.event, MemoryKind.MESSAGE, part, None)
        changes: list[Change] = []
        parcels = cancel_after(connection, turn.event, now) if isinstance(turn.event, Departure) else []
        replies = [proposal for proposal in proposals if isinstance(proposal, Reply)]
        for proposal in (proposal for proposal in proposals if not isinstance(proposal, Reply)):
            try:
                with connection.begin_nested():  # One plugin's bad goal must not cost the person their reminder.
                    changed, confirmations = ScopedGoals(self._runtime, turn).commit(connection, [proposal], True)
            except UserError as error:
                replies.append(Reply(str(error)))
            except (TypeError, ValueError, AttributeError):
                log.exception("A trigger proposed a goal that cannot be stored")
            else:
                changes += changed
                parcels += confirmations
        parcels += outbox.enqueue(connection, [turn.parcel(reply, now, private=private) for reply in replies], now)
        if not (turn.event.addressed or parcels or turn.sent or turn.erased):
            inbox.finish(connection, turn.event)
            return _Committed(changes, is_finished=True)
        inbox.mark_taken_in(connection, turn.event, acted=bool(parcels))
        return _Committed(changes, parcels, ScopedGoals(self._runtime, turn).find_in(connection, RANKED))


def is_remembered(turn: Turn) -> bool:
    return not (turn.profile.opted_out or is_kept_from_channel(turn))


def is_kept_from_channel(turn: Turn) -> bool:
    """Words that may be of crisis stay out of a channel's memory, where they would reach other people."""
    return turn.crisis is not Crisis.NONE and not turn.event.place.is_dm


def _harmless_part(turn: Turn) -> str:
    """Most overheard checks are false alarms, which should cost the channel no more than the sentences in doubt."""
    return effects_of(turn).harmless_part if turn.crisis is Crisis.CHECK and not turn.event.addressed else ""


def _remember(connection: Connection, stores: Stores, turn: Turn) -> None:
    event = turn.event
    stores.memories.add(connection, event, MemoryKind.MESSAGE, event.text, turn.encoding)
    turn.conversation.save_latest(connection, event.scope, event.at)
