"""The memories that background thinking works from, and how the model is shown them."""

from collections.abc import Sequence
from typing import Annotated, Protocol, TypeVar

from pydantic import AfterValidator, BaseModel
from sqlalchemy import ColumnElement, Connection, exists, select, true

from ..chat.people import Person, Scope
from ..chat.text import shorten
from ..language.words import word_pattern
from ..llm.quoting import quote
from ..llm.tokens import estimate
from ..store.preferences import Profile, watch_of
from ..store.schema import memories
from ..store.scope import visible
from .batch import SHOWN_CHARACTERS as SHOWN_IN_A_BATCH
from .knowledge.wellbeing import touches_wellbeing
from .memory import OWN_KINDS, Memory, MemoryKind
from .retrieval.reads import MEMORIES
from .stores import Stores

M = TypeVar("M", bound=BaseModel)
Line = Annotated[str, AfterValidator(lambda text: " ".join(text.replace("\0", "").split()))]
"""Text from the model, on one line and without the NUL that PostgreSQL refuses."""

SHOWN_CHARACTERS = 500
INSTRUCTION_TOKENS = 2000

_c = memories.c
_replies = memories.alias("replies")
_WAS_ANSWERED = exists().where(
    _replies.c.place == _c.place, _replies.c.message_id == _c.message_id, _replies.c.kind == MemoryKind.REPLY
)


class BackgroundModel(Protocol):
    """The part of `ctx.model` that thinking uses."""

    async def parse(self, prompt: str, schema: type[M], *, system: str, max_tokens: int, background: bool) -> M: ...


def said_here(scope: Scope, after: int = 0) -> ColumnElement[bool]:
    """People's own words in this very place. A DM can see more, but what is drawn from them must stay with them."""
    return visible(memories, scope) & (_c.place == scope.place_key) & _c.kind.in_(OWN_KINDS) & (_c.id > after)


def for_background(connection: Connection, scope: Scope) -> ColumnElement[bool]:
    """Those of `said_here` that the model may read unasked."""
    return said_here(scope) & _is_open_to_the_model(connection, scope)


def _is_open_to_the_model(connection: Connection, scope: Scope) -> ColumnElement[bool]:
    """Overheard words are open to it only from when the channel's notice said so."""
    if scope.place.is_dm:
        return true()
    told = (_c.kind != MemoryKind.MESSAGE) | _WAS_ANSWERED
    watch = watch_of(connection, scope)
    return told | (_c.at >= watch.since) if watch and watch.mode == "on" else told


def latest(connection: Connection, scope: Scope, condition: ColumnElement[bool], limit: int | None) -> list[Memory]:
    """Newest first."""
    query = MEMORIES.where(visible(memories, scope), condition).order_by(_c.id.desc()).limit(limit)
    return [Memory(*row) for row in connection.execute(query)]


def earliest(connection: Connection, scope: Scope, condition: ColumnElement[bool], limit: int) -> list[Memory]:
    """Oldest first."""
    query = MEMORIES.where(visible(memories, scope), condition).order_by(_c.id).limit(limit)
    return [Memory(*row) for row in connection.execute(query)]


def recent(connection: Connection, stores: Stores, scope: Scope, limit: int) -> list[Memory]:
    return fit_to_show(connection, stores, scope, latest(connection, scope, for_background(connection, scope), limit))


def unchanged(connection: Connection, scope: Scope, shown: Sequence[Memory]) -> set[int]:
    """Those that were neither forgotten nor edited while the model thought. They stay so until this write ends."""
    query = select(_c.id, _c.text).where(visible(memories, scope), _c.id.in_([memory.id for memory in shown]))
    stored = dict(connection.execute(query.with_for_update(read=True)).all())
    return {memory.id for memory in shown if stored.get(memory.id) == memory.text}


def may_be_shown(connection: Connection, stores: Stores, scope: Scope, said: Sequence[Memory]) -> list[Memory]:
    """Without the words of people who have since opted out, those of other places, and talk of mood in a channel."""
    profiles, idiom = profiles_of(connection, stores, said), word_pattern("idioms.not_a_mood")
    return [
        memory
        for memory in said
        if memory.place == scope.place_key
        and not profiles[memory.person].opted_out
        and (scope.place.is_dm or not touches_wellbeing(idiom.sub("", memory.text[:SHOWN_IN_A_BATCH])))
    ]


def fit_to_show(connection: Connection, stores: Stores, scope: Scope, candidates: Sequence[Memory]) -> list[Memory]:
    """As many as may be read unasked and there is room for, taken in the order given and returned oldest first."""
    among = _c.id.in_([memory.id for memory in candidates])
    is_open = set(connection.scalars(select(_c.id).where(among, _is_open_to_the_model(connection, scope))))
    tokens = stores.config.settings.model.prompt_tokens - INSTRUCTION_TOKENS
    kept: dict[int, Memory] = {}
    for memory in may_be_shown(connection, stores, scope, candidates):
        if memory.id in kept or memory.id not in is_open:
            continue
        if (tokens := tokens - estimate(_quoted(len(kept) + 1, memory))) < 0:
            break
        kept[memory.id] = memory
    return [kept[number] for number in sorted(kept)]


def profiles_of(connection: Connection, stores: Stores, said: Sequence[Memory]) -> dict[str, Profile]:
    people = [Person.from_key(key) for key in {memory.person for memory in said}]
    return {person.key: profile for person, profile in stores.preferences.profiles(connection, people).items()}


def numbered(shown: Sequence[Memory]) -> str:
    return "\n".join(_quoted(number, memory) for number, memory in enumerate(shown, 1))


def _quoted(number: int, memory: Memory) -> str:
    text, day = shorten(memory.text, SHOWN_CHARACTERS), f"{memory.at:%Y-%m-%d}"
    if memory.kind == MemoryKind.INSIGHT:
        return quote("insight", text, number=number, on=day)
    return quote("message", text, number=number, by=memory.speaker, on=day)
