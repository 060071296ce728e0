"""`ctx.memory`: the memories that one person may see in one place."""

import asyncio
import heapq
from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection, true

from ..chat.events import Message
from ..delivery.adapter import RetryLaterError
from ..errors import UserError
from ..language.translation import tr
from ..plugins.dispatcher import HookContext, PluginError
from ..store import schema
from ..world import material, memories
from ..world.encoder import Vectors
from ..world.importance import HIGHEST_IMPORTANCE, LOWEST_IMPORTANCE
from ..world.memory import ECHO_KINDS, FITTING_RELEVANCE, UNSTORED, Memory, MemoryKind, Recalled
from ..world.percept import Crisis
from ..world.retrieval.view import Search
from .runtime import Runtime
from .sharing import further_turns
from .turn import Turn, effects_of

MOST_RESULTS = 100
LONGEST_NOTE = 4000

_in_retriever = ContextVar("in_retriever", default=False)


class ScopedMemory:
    def __init__(self, runtime: Runtime, turn: Turn, ctx: HookContext | None = None) -> None:
        """Plugins' retrievers take part in a search only if there is a `ctx` to hand them."""
        self._ctx = ctx
        self._runtime = runtime
        self._turn = turn

    async def recent(self, limit: int = 20) -> list[Memory]:
        """The last messages and replies of this conversation, oldest first."""
        return await self._runtime.database.read(memories.recent, self._turn.event.scope, limit)

    async def stream(self, last: int | None = None) -> list[Memory]:
        """Every memory that may be seen here, or only the last few, oldest first."""
        return (await self._runtime.database.read(material.latest, self._turn.event.scope, true(), last))[::-1]

    async def messages(
        self,
        *,
        since: datetime | None = None,
        until: datetime | None = None,
        thread: str | None = None,
        first: int | None = None,
        last: int | None = None,
    ) -> list[Memory]:
        """What people said in this channel or DM, oldest first: all of it, or only the `first` or `last` so many.

        That includes every thread, unless one is named.
        """
        scope, c = self._turn.event.scope, schema.memories.c
        wanted = (c.place == scope.place_key) & (c.kind == MemoryKind.MESSAGE)
        wanted &= (c.at >= since if since else true()) & (c.at <= until if until else true())
        if thread:
            wanted &= (c.conversation == f"{scope.place_key}#{thread}") | (c.message_id == thread)
        if first:
            return await self._runtime.database.read(material.earliest, scope, wanted, first)
        return (await self._runtime.database.read(material.latest, scope, wanted, last))[::-1]

    async def message(self, message_id: str) -> Memory | None:
        """The message of this channel or DM that has this id on the platform, if it is remembered."""
        scope, c = self._turn.event.scope, schema.memories.c
        wanted = (c.place == scope.place_key) & (c.kind == MemoryKind.MESSAGE) & (c.message_id == message_id)
        return next(iter(await self._runtime.database.read(material.latest, scope, wanted, 1)), None)

    async def from_platform(self, since: datetime, until: datetime, limit: int) -> list[Memory]:
        """The last messages of this channel or thread in the platform's own history, oldest first. None is kept.

        They are masked, and leave out people who have opted out. Raises `UserError` if the person may not read them.
        """
        runtime, scope = self._runtime, self._turn.event.scope
        try:
            said = await runtime.adapters[scope.place.platform].read_history(scope, since, until, limit)
            masked = [await runtime.dispatcher.mask(message.text) for message in said]
        except (RetryLaterError, PluginError) as error:
            raise UserError(tr("I couldn't read the history just now. Please try again in a minute.")) from error
        profiles = await runtime.database.read(runtime.preferences.profiles, list({message.person for message in said}))
        return [_unstored(m, text) for m, text in zip(said, masked, strict=True) if not profiles[m.person].opted_out]

    async def get(self, ids: Sequence[int]) -> list[Memory]:
        """Those of these memories that still exist and may be seen here, in the same order."""
        wanted = schema.memories.c.id.in_(ids)
        found = await self._runtime.database.read(material.latest, self._turn.event.scope, wanted, None)
        return sorted(found, key=lambda memory: ids.index(memory.id))

    async def vectors(self, of: Sequence[Memory]) -> dict[int, Vectors]:
        """Unit vectors by memory id, comparable with `turn.encoding`. None for text that the encoder cannot read."""
        encoder = self._runtime.memories.encoder
        if not (encoder and (ids := [memory.id for memory in of if encoder.understands(memory.text)])):
            return {}
        return await self._runtime.database.read(memories.vectors, self._turn.event.scope, ids, encoder.fingerprint)

    async def search(self, query: str, limit: int = 10, *, least: float = 0, replies: bool = False) -> list[Recalled]:
        """The memories that bear on the query, best first and 100 at most. They are added to `turn.recalled`.

        Pinned notes are searched too and, from a DM, the shared channels that the person can read now.
        `least` is a floor on relevance. With `replies`, the agent's replies and its tools' results are searched too.
        """
        runtime, turn, event = self._runtime, self._turn, self._turn.event
        is_the_message = isinstance(event, Message) and query == event.text
        limit = max(0, min(limit, MOST_RESULTS))
        search = Search(
            scope=event.scope,
            text=query,
            now=turn.profile.local(runtime.clock.now()),
            limit=limit,
            encoding=turn.encoding if query == event.text else None,
            referent=(is_the_message and turn.conversation.referent(query)) or "",
            replies=replies,
            during=event.id,
            hurried=isinstance(event, Message),  # Its hooks have seconds, whereas a command can wait.
        )
        found = await self._search(search)
        for further in await further_turns(runtime, turn):
            more = await self._search(replace(search, scope=further.event.scope, replies=False))
            known = {recalled.memory.id for recalled in found}  # A DM finds its person's own words by itself.
            new = (recalled for recalled in more if recalled.memory.id not in known)
            found = list(heapq.merge(found, new, key=lambda recalled: -recalled.relevance))
        if proposed := await self._proposed(search.wording, replies=replies):
            ranked = {recalled.memory: recalled.relevance for recalled in found}
            leading = {memory: max(ranked.pop(memory, 0), FITTING_RELEVANCE) for memory in proposed}
            corrections = {recalled.memory: recalled.corrections for recalled in found}
            found = [
                Recalled(m, relevance, search.wording, corrections.get(m, ()))
                for m, relevance in (leading | ranked).items()
            ]
        found = [recalled for recalled in found if recalled.relevance >= least][:limit]
        effects_of(turn).relevance |= {recalled.memory.id: recalled.relevance for recalled in found}
        known = {memory.id for memory in turn.recalled}
        effects_of(turn).recalled += [recalled.memory for recalled in found if recalled.memory.id not in known]
        return found

    async def note(self, text: str) -> None:
        """Remember this here, as the person's own words. Raises `UserError`, with the reason, if it may not be kept."""
        await self._keep(MemoryKind.NOTE, text)

    async def observe(self, text: str, importance: int | None = None) -> None:
        """Like `note`, but in passing: it is one more message, by default as important as its words suggest."""
        if importance is not None and not LOWEST_IMPORTANCE <= importance <= HIGHEST_IMPORTANCE:
            raise ValueError(f"An importance is from {LOWEST_IMPORTANCE} to {HIGHEST_IMPORTANCE}, not {importance}.")
        await self._keep(MemoryKind.MESSAGE, text, importance)

    async def _search(self, search: Search) -> list[Recalled]:
        stream, background = self._runtime.memories, self._runtime.activity.background
        found = await stream.search(search)
        if stream.is_loading(search.scope):
            background.spawn(stream.finish_loading(search.scope))
        if stream.lacks_vectors(search.scope):
            background.spawn(stream.embed_missing(search.scope))
        return found

    async def _proposed(self, query: str, *, replies: bool) -> list[Memory]:
        if self._ctx is None or _in_retriever.get():  # A retriever may itself search.
            return []
        entered = _in_retriever.set(True)
        try:
            ids = await self._runtime.dispatcher.collect("retrieve", int, self._ctx, query=query)
        finally:
            _in_retriever.reset(entered)
        found = await self.get(ids[:MOST_RESULTS]) if ids else []
        return [m for m in found if m.message_id != self._turn.event.id and (replies or m.kind not in ECHO_KINDS)]

    async def _keep(self, kind: MemoryKind, text: str, importance: int | None = None) -> None:
        runtime, event = self._runtime, self._turn.event
        self._check_note(text)
        text = await runtime.dispatcher.mask(text.strip())
        encoder = runtime.memories.encoder
        encoding = await asyncio.to_thread(encoder.encode, text) if encoder else None

        def commit(connection: Connection) -> None:
            if not memories.is_noted(connection, event, text):  # A command that was cut off runs again.
                runtime.memories.add(connection, event, kind, text, encoding, importance)

        await runtime.database.write(commit)
        effects_of(self._turn).notes.append(text)

    def _check_note(self, text: str) -> None:
        turn = self._turn
        if turn.profile.opted_out:
            raise UserError(tr("You have opted out, so I keep nothing that you say."))
        if turn.crisis is not Crisis.NONE and not turn.event.place.is_dm:
            raise UserError(tr("I haven't kept that, because others in this channel could recall it."))
        if not 0 < len(text.strip()) <= LONGEST_NOTE:
            raise UserError(tr("A note takes 1 to {limit:,} characters.", limit=LONGEST_NOTE))


def _unstored(message: Message, text: str) -> Memory:
    return Memory(
        id=UNSTORED,
        kind=MemoryKind.MESSAGE,
        person=message.person.key,
        place=message.scope.place_key,
        speaker=message.person.name,
        place_name=message.place.name,
        text=text,
        at=message.at,
        importance=0,
        message_id=message.id,
        link=message.link,
        conversation=message.scope.conversation,
    )
