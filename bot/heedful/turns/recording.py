"""Stores an event in the inbox, and in the same commit reads and updates what its turn must know of its person."""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection

from ..api.turn import Turn
from ..chat.events import CommandCall, Edit, Event, Message, Press, Reaction
from ..clock import Clock, zone_names
from ..language.detection import language_of
from ..language.packs import SOURCE_LANGUAGE, use_language
from ..language.translation import Translatable
from ..plugins.dispatcher import Dispatcher
from ..privacy import quotations
from ..store import inbox
from ..store.preferences import Preferences, Profile, ProfileChanges, Standing
from ..tracking.changes import reschedule
from .history import with_past
from .masking import MAX_TEXT

WORDS_OF_A_SENTENCE = 4


class Recorder:
    def __init__(self, preferences: Preferences, clock: Clock, dispatcher: Dispatcher) -> None:
        self._preferences = preferences
        self._clock = clock
        self._dispatcher = dispatcher

    def record(self, connection: Connection, event: Event, refusal: Translatable | None) -> Turn | None:
        """The event's turn, or None for a redelivery and for what may no longer be overheard."""
        now = self._clock.now()
        standing = self._preferences.standing(connection, event.scope)
        if isinstance(event, Message) and not (event.addressed or may_overhear(event, standing)):
            return None
        event = self._without_opted_out(connection, event) if event.quoted else event
        if not inbox.record(connection, event, now, finished=refusal is not None):
            return None
        if event.quoted and refusal is None:
            quotations.record_quoted(connection, event)
        profile = self._update_profile(connection, event, standing.profile, now)
        turn = Turn.begin(event, replace(standing, profile=profile))
        if refusal is None:
            return with_past(connection, turn)
        with use_language(profile.language):
            return replace(turn, refusal=refusal.text and refusal(limit=MAX_TEXT))

    def _without_opted_out(self, connection: Connection, event: Event) -> Event:
        """Their messages keep their place and link among the quotes, so that a reply to one means no other."""
        authors = list({quote.author for quote in event.quoted if quote.author})
        profiles = self._preferences.profiles(connection, authors)
        silent = {author for author in authors if profiles[author].opted_out}
        if isinstance(event, CommandCall):  # Picking one's own message from its menu hands it over.
            silent.discard(event.person)
        return replace(event, quoted=tuple(replace(q, text="") if q.author in silent else q for q in event.quoted))

    def _update_profile(self, connection: Connection, event: Event, profile: Profile, now: datetime) -> Profile:
        changes: ProfileChanges = {}
        zone = zone_names().get((event.zone or "").casefold())
        if zone and profile.zone_source != "chosen" and (zone, "platform") != (profile.zone, profile.zone_source):
            changes |= {"zone": zone, "zone_source": "platform"}
        if profile.ignored_nudges and event.addressed:
            changes["ignored_nudges"] = 0
        if not profile.has_used_bot and _is_contact(event):
            changes["has_used_bot"] = True
        if changes:
            profile = self._preferences.update_profile(connection, event.person, **changes)
            reschedule(connection, event.person, profile, now)
        if (language := self._language_of(event, profile)) != (profile.language or SOURCE_LANGUAGE):
            profile = self._preferences.update_profile(connection, event.person, language=language)
        return profile

    def _language_of(self, event: Event, profile: Profile) -> str:
        language = language_of(event.text, profile.language, self._dispatcher.registry.languages)
        is_terse = not isinstance(event, Message) and len(event.text.split()) < WORDS_OF_A_SENTENCE
        # The keywords of commands, as in `watch on`, are English for everybody.
        return (profile.language or language) if is_terse and language == SOURCE_LANGUAGE else language


def may_overhear(event: Event, standing: Standing) -> bool:
    return isinstance(event, Message | Edit | Reaction) and standing.watched and not standing.profile.opted_out


def _is_contact(event: Event) -> bool:
    if isinstance(event, Reaction):
        return event.joins_bot
    return event.addressed and isinstance(event, Message | CommandCall | Press)
