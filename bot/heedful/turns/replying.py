"""The last commit of a turn: its answer, and what plugins note about that answer."""

from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import Connection

from ..api.turn import Turn, effects_of
from ..chat.events import CommandCall, Message
from ..chat.replies import Reply
from ..delivery import failures, outbox
from ..delivery.parcel import Parcel
from ..language.translation import tr
from ..privacy import quotations
from ..store import documents, inbox, shown
from ..store.documents import MESSAGE_STAMP, PERSON_STAMP, Address
from ..world.memory import MemoryKind
from ..world.percept import Crisis
from ..world.stores import Stores
from .acting import Answer
from .answering.app_history import keep_turn
from .hooks import Hooks
from .intake import is_remembered

ANNOTATION = "annotation"

Annotations = dict[Address, dict[str, Any]]


async def annotate(hooks: Hooks, turn: Turn, answer: Answer) -> Annotations:
    """Each plugin's note on the answer to a message. They share its commit, so they cost no trip to the database."""
    event = turn.event
    if not (answer.replies and isinstance(event, Message) and is_remembered(turn)) or turn.erased:
        return {}
    stamps = {PERSON_STAMP: event.person.key, MESSAGE_STAMP: event.id}
    return {
        Address.of(plugin.name, ANNOTATION, event.scope, "person_in_place"): (
            to_jsonable_python(notes[-1], fallback=str, inf_nan_mode="null") | stamps
        )
        async for plugin, notes in hooks.answers("annotate", dict, turn)
    }


def commit_answer(
    connection: Connection, stores: Stores, turn: Turn, answer: Answer, annotations: Annotations, *, has_model: bool
) -> list[Parcel]:
    """Finish the turn, and return the parcels to send once this is on disk."""
    event, now = turn.event, stores.clock.now()
    parcels = [
        turn.parcel(reply, now, private=turn.answers_privately, replaces=None if number else answer.draft_id)
        for number, reply in enumerate(answer.replies)
    ]
    if isinstance(event, Message | CommandCall) and turn.has_failed_delivery and turn.crisis is Crisis.NONE:
        parcels += failures.unreported(connection, event, now)
    if turn.erased:
        shown.forget_words(connection)
    elif not _may_repeat_withdrawn_words(stores, turn):
        if has_model:  # What was spoken is in the history already.
            keep_turn(connection, turn, [*turn.sent, *([] if answer.spoken else parcels)], now)
        if (answer.spoken or turn.tool_results) and is_remembered(turn):
            _remember_answer(connection, stores, turn, answer)
    inbox.finish(connection, event)
    documents.save_all(connection, {address: {"1": note} for address, note in annotations.items()})
    return outbox.enqueue(connection, parcels, now)


def commit_apology(connection: Connection, stores: Stores, turn: Turn) -> list[Parcel]:
    """End a turn that failed, by a commit too plain to fail in the same way."""
    now = stores.clock.now()
    apology = Reply(tr("Something went wrong on my side. What I confirmed stands; please send the rest again."))
    inbox.finish(connection, turn.event)
    return outbox.enqueue(connection, [turn.parcel(apology, now, private=True)] if turn.event.addressed else [], now)


def _may_repeat_withdrawn_words(stores: Stores, turn: Turn) -> bool:
    """Words were withdrawn, from a place that the answer drew on, while it was being written."""
    places = {turn.event.scope.place_key, *(memory.place for memory in turn.recalled)}
    return stores.memories.withdrawals.any_since(effects_of(turn).began, places)


def _remember_answer(connection: Connection, stores: Stores, turn: Turn, answer: Answer) -> None:
    event = turn.event
    quotations.record_recalled(connection, event, turn.recalled)
    # What was shown to one person alone must not become the channel's to recall.
    for result in turn.tool_results if event.place.is_dm or not turn.answers_privately else ():
        stores.memories.add(connection, event, MemoryKind.RESULT, result, None)
    if answer.spoken:
        stores.memories.add(connection, event, MemoryKind.REPLY, answer.spoken, None)
