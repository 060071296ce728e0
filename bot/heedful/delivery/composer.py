"""Gives a parcel its final words and buttons, at the moment of sending."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from ..chat.people import Mention, Person, Scope
from ..chat.replies import MAX_BUTTONS, Button, Reply
from ..chat.text import show_time
from ..concurrency import Batcher
from ..goals import records, wording
from ..goals.goal import Goal, altered
from ..goals.notices import Notice, Occasion
from ..language.packs import SOURCE_LANGUAGE, use_language
from ..language.translation import tr
from ..plugins.dispatcher import Dispatcher
from ..store.database import Database
from ..store.preferences import Preferences, Profile, disabled_plugins
from .access import readable
from .adapter import Adapter, Outgoing, UndeliverableError
from .parcel import Parcel

LATE_AFTER = timedelta(seconds=60)
BUTTONS_PER_MERGED_GOAL = 2

_ForReader = tuple[Notice, Scope]
_Current = tuple[dict[str, Goal], dict[Person, Profile], dict[str, frozenset[str]]]


class Composer:
    def __init__(
        self, database: Database, preferences: Preferences, dispatcher: Dispatcher, adapters: Mapping[str, Adapter]
    ) -> None:
        self._preferences = preferences
        self._dispatcher = dispatcher
        self._adapters = adapters
        self._look_up: Batcher[_ForReader, _Current] = Batcher(lambda wanted: database.read(self._current, wanted))

    async def compose(self, parcel: Parcel, now: datetime) -> Outgoing | None:
        """None if there is nothing left to say, or it may not be said."""
        if parcel.about and not await self._can_read(Scope(parcel.to.person, parcel.about)):
            return None
        if isinstance(content := parcel.content, Notice):
            return await self._worded(parcel, content, now)
        reply = replace(content, private=True) if _is_private(parcel) else content
        return _outgoing(parcel, reply, now, zone=parcel.zone, language=parcel.language)

    async def _can_read(self, scope: Scope) -> bool:
        adapter = self._adapters.get(scope.place.platform)
        return adapter is not None and await adapter.can_read(scope)

    async def _worded(self, parcel: Parcel, notice: Notice, now: datetime) -> Outgoing | None:
        reader, adapter = parcel.to, self._adapters.get(parcel.to.place.platform)
        stored, profiles, disabled = await self._look_up((notice, reader))
        if not (goals := await readable(notice.still_about(stored), reader, adapter)):
            return None
        if notice.failure and parcel.private:  # In a channel too, its owner alone sees the report.
            goals = [altered(goal, failure=notice.failure) if goal.owner == reader.person else goal for goal in goals]
        profile = profiles[reader.person]
        if notice.occasion.is_news and profile.is_paused_for_good and not parcel.reply_to:  # Held from before that.
            return None
        may_dm = adapter is None or adapter.allows_unasked_dms or _has_agreed(reader.person, profile, goals)
        if reader.place.is_dm and not (may_dm or parcel.reply_to):
            if goals[0].is_reminder:  # Somebody asked for it, so it is pointed to in their channel instead.
                with use_language(goals[0].language):
                    raise UndeliverableError(tr("I may not DM someone who has never used me"))
            return None
        with use_language(language := profile.language or _language_known_of(reader.person, goals[0])):
            text = wording.word(notice.occasion, goals, reader.person, profile, now)
            if _is_late(parcel, now) and parcel.scheduled_for:
                text += ("\n\n" if goals[-1].quote else "\n") + wording.LATE(when=show_time(parcel.scheduled_for))
            occasion = Occasion.WAITING if notice.occasion.is_news and reader.person != goals[0].owner else None
            buttons = await self._buttons(occasion or notice.occasion, goals, profile, disabled[reader.workspace_key])
        reply = Reply(text, buttons, private=_is_private(parcel), pings=_pings(notice, goals[0]))
        return _outgoing(parcel, reply, now, zone=profile.zone, language=language, may_dm=may_dm)

    def _current(self, connection: Connection, wanted: Sequence[_ForReader]) -> _Current:
        goals = records.by_id(connection, [goal_id for notice, _ in wanted for goal_id in notice.goal_ids])
        readers = [reader for _, reader in wanted]
        profiles = self._preferences.profiles(connection, list({reader.person for reader in readers}))
        return goals, profiles, disabled_plugins(connection, readers)

    async def _buttons(
        self, occasion: Occasion, goals: Sequence[Goal], profile: Profile, disabled: frozenset[str]
    ) -> tuple[Button, ...]:
        buttons: list[Button] = []
        for number, goal in enumerate(goals[: MAX_BUTTONS // BUTTONS_PER_MERGED_GOAL], 1):
            offered = await self._dispatcher.collect(
                "goal_buttons", Button, disabled=disabled, goal=goal, occasion=occasion, profile=profile
            )
            if len(goals) > 1:
                offered = [replace(b, label=f"{b.label} {number}") for b in offered[:BUTTONS_PER_MERGED_GOAL]]
            buttons += offered
        return tuple(buttons[:MAX_BUTTONS])


def _outgoing(
    parcel: Parcel, reply: Reply, now: datetime, *, zone: str, language: str, may_dm: bool = True
) -> Outgoing:
    return Outgoing(
        id=parcel.id,
        to=parcel.to,
        reply=reply,
        zone=zone,
        language=language,
        created_at=parcel.created_at,
        reply_to=parcel.reply_to,
        replaces=parcel.replaces,
        quiet=parcel.quiet,
        late=_is_late(parcel, now),
        uncertain=parcel.attempts > 1,
        may_dm=may_dm,
    )


def _is_private(parcel: Parcel) -> bool:
    return parcel.private or parcel.to.place.is_dm


def _is_late(parcel: Parcel, now: datetime) -> bool:
    return parcel.scheduled_for is not None and now - parcel.scheduled_for > LATE_AFTER


def _has_agreed(reader: Person, profile: Profile, goals: Sequence[Goal]) -> bool:
    """To ask for a reminder, or to tell the bot of a deadline, is to ask to hear of it."""
    own = (goal for goal in goals if goal.owner == reader)
    return profile.has_used_bot or any(goal.is_reminder or goal.scope.place.is_dm for goal in own)


def _language_known_of(reader: Person, goal: Goal) -> str:
    """A goal's language says something only of the person whose words it holds."""
    return goal.language if reader == (goal.owed_to if goal.asked else goal.owner) else SOURCE_LANGUAGE


def _pings(notice: Notice, goal: Goal) -> tuple[Mention, ...]:
    audience = goal.audience
    return (audience,) if notice.is_follow_up and audience and audience.kind in ("role", "everyone") else ()
