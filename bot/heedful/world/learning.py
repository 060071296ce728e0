"""Ties what was found in a message to that message's memory, as long as the memory is there and unchanged."""

from collections.abc import Mapping

from sqlalchemy import Connection, bindparam, select

from ..chat.events import Event
from ..chat.people import Person, Scope
from ..store.database import one_of
from ..store.preferences import Profile
from ..store.schema import memories
from . import material
from .knowledge import corrections, records
from .knowledge.evidence import resting_on
from .knowledge.records import Origin
from .knowledge.statements import Findings
from .memories import Memories
from .memory import OWN_KINDS, Memory
from .stores import Stores

_c = memories.c
_OF_EVENT = (
    select(_c.id, _c.at, _c.person)
    .where(_c.place == bindparam("place"), _c.message_id == bindparam("message"))
    .where(_c.text == bindparam("text"), one_of(_c.kind, OWN_KINDS))
    .limit(1)
    .with_for_update(read=True)
)


def learn(
    connection: Connection, event: Event, text: str, found: Findings, profile: Profile, sentiment: float | None
) -> None:
    """From this text of the event's. An edit counts as said when the first words were, so it supersedes nothing."""
    wanted = {"place": event.scope.place_key, "message": event.id, "text": text}
    if (memory := connection.execute(_OF_EVENT, wanted).first()) and memory.person == event.person.key:
        _store(connection, Origin(memory.id, event.scope, profile.local(memory.at), sentiment), found)


def learn_from_earlier(connection: Connection, stores: Stores, scope: Scope, found: Mapping[Memory, Findings]) -> None:
    """From people's earlier words in this place. Each fact belongs to whoever said it."""
    said = [memory for memory in found if memory.place == scope.place_key and memory.kind in OWN_KINDS]
    still_there, profiles = material.unchanged(connection, scope, said), material.profiles_of(connection, stores, said)
    for memory in said:
        if memory.id in still_there and not (profile := profiles[memory.person]).opted_out:
            said_by = Scope(Person.from_key(memory.person, memory.speaker), scope.place)
            _store(connection, Origin(memory.id, said_by, profile.local(memory.at)), found[memory])


def unlearn(connection: Connection, stream: Memories, memory: int) -> None:
    """Withdraw all that was drawn from a memory whose words have changed."""
    stream.forget(connection, _c.id.in_(resting_on(connection, _c.id == memory)))
    records.clear(connection, memory)


def _store(connection: Connection, origin: Origin, found: Findings) -> None:
    records.store(connection, origin, found)
    for correction in found.corrections:
        corrections.apply(connection, origin, correction, found.statements)
