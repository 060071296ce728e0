"""What plugins jot down about an answer. It rides in the answer's commit, so it costs no trip to the database."""

from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import Connection

from ..chat.events import Message
from ..runtime import Runtime
from ..store import documents
from ..store.documents import MESSAGE_STAMP, PERSON_STAMP, Address
from .turn import Turn

TABLE = "jotted"
Notes = dict[Address, dict[str, Any]]


async def gather_notes(runtime: Runtime, turn: Turn) -> Notes:
    event = turn.event
    if not isinstance(event, Message) or turn.erased:
        return {}
    stamps = {PERSON_STAMP: event.person.key, MESSAGE_STAMP: event.id}
    return {
        Address.of(plugin.name, TABLE, event.scope, "person_in_place"): (
            to_jsonable_python(notes[-1], fallback=str, inf_nan_mode="null") | stamps
        )
        async for plugin, notes in runtime.dispatcher.answers("jot", dict, runtime.context(turn))
    }


def save_notes(connection: Connection, notes: Notes) -> None:
    documents.save_all(connection, {address: {"1": note} for address, note in notes.items()})
