"""The turn of an edit, a deletion or a deleted place. Each step can be repeated, so a turn that is cut off resumes."""

from dataclasses import fields, replace
from functools import partial

from sqlalchemy import Connection

from ..api.runtime import Runtime
from ..api.turn import Turn, effects_of
from ..api.withdrawing import Withdrawing
from ..chat.events import BaseEvent, Deletion, Edit, Event, Message, PlaceDeletion
from ..chat.people import Person
from ..goals import records
from ..privacy import quotations
from ..privacy.places import withdrawals_of
from ..privacy.stamped import stamped_author
from ..privacy.withdrawal import Reason, Withdrawal
from ..store import inbox
from ..store.schema import goals
from ..world import memories
from ..world.learning import learn, unlearn
from ..world.stores import Stores
from .commands import as_command
from .hooks import Hooks
from .intake import is_kept_from_channel, is_remembered

WithdrawingEvent = Edit | Deletion | PlaceDeletion


async def withdraw_words(hooks: Hooks, runtime: Runtime, turn: Turn) -> None:
    """The plugins observe the event here, before the turn's last commit, so that their part cannot be lost either."""
    event, observe = turn.event, partial(hooks.collect, "observe", object, turn)
    withdrawing = Withdrawing(runtime, turn, hooks.context(turn))
    if isinstance(event, PlaceDeletion):
        effects_of(turn).erased = True  # After a crash, only the scrub may be left to do.
        for withdrawal in await runtime.database.read(withdrawals_of, event.place):
            await withdrawing.carry_out(withdrawal)
    elif isinstance(event, Edit) and not is_kept_from_channel(turn):
        is_followed = event.heard and (event.addressed or turn.watch_mode != "memory")
        await withdrawing.carry_out(
            Withdrawal.of_message(Reason.EDITED, event, event.text),
            meanwhile=observe if is_followed else None,
            rewrite=partial(_rewrite, stores=runtime, turn=turn, text=_words_of(hooks, event)),
        )
    else:
        await take_back(hooks, runtime, turn)
        await observe()


async def take_back(hooks: Hooks, runtime: Runtime, turn: Turn) -> None:
    """Erase what was kept of this turn's message."""
    await Withdrawing(runtime, turn, hooks.context(turn)).carry_out(Withdrawal.of_message(Reason.DELETED, turn.event))


def known_author(connection: Connection, event: Event) -> Person | None:
    """Who wrote the message that this event is about. None if nothing of it is kept."""
    place = event.scope.place_key
    if author := memories.author_of(connection, event) or quotations.author_of(connection, event):
        return author
    for goal in records.select_goals(connection, goals.c.place == place, goals.c.source == event.id):
        return goal.owed_to if goal.asked and goal.owed_to else goal.owner
    if not inbox.heard_message(connection, event):
        return None
    waiting = (
        one.person for one in inbox.open_events(connection) if (one.scope.place_key, one.id) == (place, event.id)
    )
    return next(waiting, None) or stamped_author(connection, place, event.id)  # A typed command leaves no memory.


def _words_of(hooks: Hooks, edit: Edit) -> str:
    """Of a typed command, such as `remember`, only what follows its name was kept."""
    message = Message(**{field.name: getattr(edit, field.name) for field in fields(BaseEvent)})
    call = as_command(hooks.registry, message) if edit.addressed else None
    return call.text if call else edit.text


def _rewrite(connection: Connection, *, stores: Stores, turn: Turn, text: str) -> None:
    event = turn.event
    assert isinstance(event, Edit)
    for scope in Withdrawal.scopes_of(event):
        edited = replace(turn, event=replace(event, place=scope.place, text=text))
        if not (event.heard and is_remembered(turn) and text.strip()):  # The new words may not be kept.
            stores.memories.forget(connection, memories.of_message(edited.event))
        elif memory := stores.memories.edit(connection, edited.event, turn.encoding if text == event.text else None):
            unlearn(connection, stores.memories, memory)
            for found in effects_of(turn).found_in_edit:
                learn(connection, edited.event, text, found, turn.profile, None)
