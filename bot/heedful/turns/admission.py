"""Decides whether an event is heard at all, and has it masked and recorded before the platform is told that it came."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from cachetools import LRUCache

from ..api.runtime import Runtime
from ..api.turn import Turn
from ..chat.events import CommandCall, Deletion, Departure, Edit, Event, Message, PlaceDeletion, Press
from ..chat.people import NOBODY, Person, Scope
from ..chat.replies import Reply
from ..errors import StorageError
from ..language.detection import language_of
from ..language.packs import use_language
from ..language.translation import Translatable
from ..plugins.dispatcher import PluginError
from ..store import inbox
from ..world.encoder import Encoding
from .commands import as_command
from .masking import MAX_TEXT, masked
from .rate_limit import REMEMBERED_PEOPLE, RateLimit, Verdict
from .recording import Recorder, may_overhear
from .withdrawals import known_author

log = logging.getLogger(__name__)

SKIMMED = 1000
"""Of a flood, only this many characters at each end of a message are screened."""
TOO_LONG = Translatable("That is longer than the {limit:,} characters that I can read, so I haven't acted on it.")
TOO_FAST = Translatable("That's more messages than I can take at once. I'm skipping yours until they slow down.")
NOT_ALLOWED = Translatable("The operator hasn't enabled me for you here.")
NOT_SAVED = Translatable(
    "I can't save anything right now, so I haven't acted on that. Send again later whatever I don't answer."
)
NOT_MASKED = Translatable("I couldn't check that for secrets, so I haven't stored it or acted on it. Please try again.")
SILENTLY = Translatable("")


@dataclass(frozen=True, slots=True)
class Admitted:
    """The turn of a recorded event, and its text's encoding, which was begun beside that commit."""

    turn: Turn
    being_encoded: asyncio.Future[Encoding] | None


class Admission:
    """The first step of every event from a platform."""

    def __init__(self, runtime: Runtime, encode: Callable[[Event], asyncio.Future[Encoding] | None]) -> None:
        self._encode = encode
        self._overheard: LRUCache[Scope, bool] = LRUCache(REMEMBERED_PEOPLE)
        self._runtime = runtime
        self._recorder = Recorder(runtime.preferences, runtime.clock, runtime.dispatcher)
        self._rate_limit = RateLimit(runtime.config.settings.people.messages_per_minute)
        self._told_of_outage: set[Person] = set()

    async def admit(self, event: Event) -> Admitted | None:
        """None for a redelivery, and for what the agent has no business hearing."""
        try:
            return await self._admit(event)
        except StorageError as error:
            log.error("An event could not be recorded: %s", error)
            await self._tell_of_outage(event)
            raise

    async def _tell_of_outage(self, event: Event) -> None:
        """Once for all of a person's messages, which may be delivered again. A command always needs an answer."""
        is_news = isinstance(event, Message) and event.person not in self._told_of_outage
        is_welcome = event.addressed and self._runtime.adapters[event.place.platform].access.admits(event)
        if is_welcome and (is_news or isinstance(event, CommandCall | Press)):
            self._told_of_outage.add(event.person)
            with use_language(language_of(event.text)):  # Their profile is out of reach.
                await self._runtime.courier.send_unstored(event, Reply(NOT_SAVED(), private=True))

    async def _admit(self, event: Event) -> Admitted | None:
        runtime = self._runtime
        if isinstance(event, Deletion | Departure | PlaceDeletion):
            return await self._admit_removal(event)
        allowed = runtime.adapters[event.place.platform].access.admits(event)
        # A platform shows an error if a command or a press goes unanswered, so those are refused aloud.
        if event.person == NOBODY or not (allowed or isinstance(event, CommandCall | Press)):
            return await self._admit_unheard(event)
        if not (event.addressed or await self._is_overheard(event)):
            return await self._admit_unheard(event)

        if not allowed:
            return await self._let_in(event, NOT_ALLOWED)
        size, turn = len(event.text) + sum(len(str(value)) for value in _arguments(event).values()), None
        # The event's own time, so that catching up after downtime is not taken for a flood.
        verdict = self._rate_limit.check(event.person, event.at, min(size, MAX_TEXT))
        if not verdict.allowed and len(text := event.text) > 2 * SKIMMED:
            event = replace(event, text=f"{text[:SKIMMED]}\n{text[-SKIMMED:]}")
        try:
            turn = await self._let_in(event, _refusal(event, size, verdict))
        finally:
            if turn is None:
                self._rate_limit.refund(event.person, verdict)
        return turn

    async def _admit_removal(self, event: Deletion | Departure | PlaceDeletion) -> Admitted | None:
        """Whoever it is from, and whether or not its channel is watched."""
        database = self._runtime.database
        if isinstance(event, Deletion) and event.person == NOBODY:
            author = await database.snapshot(known_author, event)
            event = replace(event, person=author or NOBODY)
        if isinstance(event, Deletion):
            await database.write(inbox.bar_message, event, self._runtime.clock.now())
        is_known = event.person != NOBODY or isinstance(event, PlaceDeletion)
        return await self._let_in(event, None) if is_known else None

    async def _admit_unheard(self, event: Event) -> Admitted | None:
        """Of what the agent may not listen to, only an edit of words that it keeps has any effect: they go."""
        if isinstance(event, Edit) and (author := await self._runtime.database.snapshot(known_author, event)):
            return await self._let_in(replace(event, person=author, heard=False, quoted=()), None)
        return None

    async def _let_in(self, event: Event, refusal: Translatable | None) -> Admitted | None:
        runtime = self._runtime
        try:
            event = await masked(runtime.dispatcher, event)
        except PluginError:
            event, refusal = replace(event, text="", quoted=()), NOT_MASKED
        if isinstance(event, Edit) and refusal is not None:  # Its new words are refused, but the old ones must go.
            event, refusal = replace(event, heard=False), None
        if isinstance(event, Message) and event.addressed:
            event = as_command(runtime.dispatcher.registry, event) or event
        being_encoded = self._encode(event) if refusal is None else None
        if turn := await runtime.database.write(self._recorder.record, event, refusal):
            self._told_of_outage.clear()
            return Admitted(turn, being_encoded)
        return None

    async def _is_overheard(self, event: Event) -> bool:
        database = self._runtime.database
        if isinstance(event, Message) and event.scope in self._overheard:  # It is checked again as it is recorded.
            return True
        is_overheard = may_overhear(event, await database.read(self._runtime.preferences.standing, event.scope))
        if is_overheard and not database.is_shared:
            self._overheard[event.scope] = True
        return is_overheard

    def forget_who_is_overheard(self) -> None:
        """Call it after a turn that may have opted somebody out, or stopped a channel from being watched."""
        self._overheard.clear()

    async def readmit(self, event: Event, stage: inbox.Stage) -> Admitted:
        """The turn for an event that was recorded, but cut off by a restart."""
        turn = replace(await self._runtime.turn_for(event), is_resumed=True, cut_off_at=inbox.progress_of(stage))
        return Admitted(turn, self._encode(event))


def _refusal(event: Event, size: int, verdict: Verdict) -> Translatable | None:
    if not verdict.allowed:
        return TOO_FAST if verdict.first_refusal or isinstance(event, Press) else SILENTLY
    return TOO_LONG if size > MAX_TEXT else None


def _arguments(event: Event) -> dict[str, Any]:
    return dict(event.arguments) if isinstance(event, CommandCall | Press) else {}
