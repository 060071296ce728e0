"""The first commit of a turn: the message, its memory and the goals that it raised, all or nothing."""

import logging

from sqlalchemy import Connection

from ..chat.events import Deletion, Departure, Edit, Message
from ..chat.replies import Reply
from ..delivery import outbox
from ..delivery.parcel import Parcel
from ..errors import UserError
from ..goals.changes import cancel_after
from ..goals.goal import Change, GoalType, NewGoal, Revision, Status
from ..goals.priority import top_goal
from ..goals.scoped import ScopedGoals
from ..privacy.erasure import forget_deleted
from ..runtime import Runtime
from ..store import inbox
from ..world.knowledge.learning import learn, relearn
from ..world.memories import of_message
from ..world.memory import MemoryKind
from ..world.percept import Crisis
from .turn import Turn

log = logging.getLogger(__name__)

Proposal = NewGoal | Revision | Reply


async def propose_goals(runtime: Runtime, turn: Turn) -> list[Proposal]:
    if not isinstance(turn.event, Message) or turn.taken_in or turn.crisis is Crisis.URGENT:
        return []
    proposals = await runtime.collect("trigger", Proposal, turn)
    if turn.crisis is Crisis.NONE:
        return proposals
    # "I'll be gone by Friday" must never be noted as a deadline. What the person asked for still stands.
    return [goal for goal in proposals if not (isinstance(goal, NewGoal) and goal.type is GoalType.AUTO)]


async def take_in(runtime: Runtime, turn: Turn, proposals: list[Proposal]) -> None:
    if turn.taken_in:
        raised = await ScopedGoals(runtime, turn).find(source=turn.event.id, statuses=Status)
        turn.changes = [Change(goal) for goal in raised]
    elif isinstance(event := turn.event, Deletion) or (isinstance(event, Edit) and is_kept_from_channel(turn)):
        await take_back(runtime, turn)
    elif isinstance(event, Message | Edit | Departure):
        turn.changes, parcels = await runtime.database.write(_commit, runtime, turn, proposals)
        turn.taken_in = True
        runtime.hand_over(turn, parcels)
    turn.top_goal = top_goal((change.goal for change in turn.changes), runtime.clock.now(), turn.percept.valence)


async def take_back(runtime: Runtime, turn: Turn) -> None:
    """Erase what was kept of this turn's message."""
    turn.erased = True
    await forget_deleted(runtime, turn.event.person, turn.event.scope.place_key, turn.event.id)


def is_remembered(turn: Turn) -> bool:
    return not (turn.profile.opted_out or is_kept_from_channel(turn))


def is_kept_from_channel(turn: Turn) -> bool:
    """Words of crisis stay out of a channel's memory, where they would reach other people's prompts.

    An overheard `check` is not one: most are false alarms, and none is answered.
    """
    is_crisis = turn.crisis is Crisis.URGENT or (turn.crisis is Crisis.CHECK and turn.event.addressed)
    return is_crisis and not turn.event.place.is_dm


def _commit(
    connection: Connection, runtime: Runtime, turn: Turn, proposals: list[Proposal]
) -> tuple[list[Change], list[Parcel]]:
    now = runtime.clock.now()
    _update_world(connection, runtime, turn)
    changes: list[Change] = []
    parcels = cancel_after(connection, turn.event, now) if isinstance(turn.event, Departure) else []
    replies = [proposal for proposal in proposals if isinstance(proposal, Reply)]
    for proposal in (proposal for proposal in proposals if not isinstance(proposal, Reply)):
        try:
            with connection.begin_nested():  # One plugin's bad goal must not cost the person their reminder.
                changed, confirmations = ScopedGoals(runtime, turn).commit(connection, [proposal], confirm=True)
        except UserError as error:
            replies.append(Reply(str(error)))
        except (TypeError, ValueError, AttributeError):
            log.exception("A trigger proposed a goal that cannot be stored")
        else:
            changes += changed
            parcels += confirmations
    parcels += outbox.enqueue(connection, [turn.parcel(r, now, private=turn.answers_privately) for r in replies], now)
    inbox.mark_taken_in(connection, turn.event, acted=bool(parcels))
    return changes, parcels


def _update_world(connection: Connection, runtime: Runtime, turn: Turn) -> None:
    match event := turn.event:
        case Message() if is_remembered(turn):
            memory = runtime.memories.add(connection, event, MemoryKind.MESSAGE, event.text, turn.encoding)
            learn(connection, turn, memory, event.text)
            turn.conversation.save(connection, event.scope)
        case Edit() if turn.profile.opted_out:  # The new words may not be kept, and the old ones are withdrawn.
            runtime.memories.forget(connection, of_message(event))
            turn.erased = True
        case Edit():
            if edited := runtime.memories.edit(connection, event, turn.encoding):
                relearn(connection, runtime.memories, turn, edited)
