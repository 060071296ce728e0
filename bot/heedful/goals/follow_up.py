"""Turns the goals that have fallen due into parcels, in the transaction that moves those goals on."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection

from ..chat.people import Person, Place, Scope
from ..delivery import outbox
from ..delivery.parcel import Parcel
from ..store.preferences import Preferences, Profile
from ..store.schema import goals
from . import records
from .changes import expiry
from .goal import Goal, Status
from .notices import Notice, Occasion
from .schedule import next_opening, next_wake, nudges_left, nudges_sent

BATCH = 500
MERGE_WINDOW = timedelta(minutes=30)


def follow_up(connection: Connection, preferences: Preferences, platform: str, now: datetime) -> list[Parcel] | None:
    """Handle one batch and return its parcels, already claimed for sending. None when nothing is due."""
    due = records.claim_due(connection, platform, now, BATCH)
    if not due:
        return None
    profiles = preferences.profiles(connection, list({goal.scope.person for goal in due if goal.is_deadline}))

    # A snoozed nudge was asked for, so like a reminder it keeps to no etiquette.
    asked = [goal for goal in due if goal.is_reminder or goal.snoozed_until]
    moved_on = [_move_on(goal, profiles.get(goal.scope.person, Profile()), now) for goal in asked]
    records.save(connection, moved_on)
    parcels = [_parcel(Occasion.REMINDER, [goal], now) for goal in asked]

    for person in dict.fromkeys(goal.scope.person for goal in due if goal.is_deadline and not goal.snoozed_until):
        parcels += _nudge(connection, preferences, person, profiles[person], now)
    return outbox.enqueue(connection, parcels, now)


def _nudge(
    connection: Connection, preferences: Preferences, person: Person, profile: Profile, now: datetime
) -> list[Parcel]:
    scheduled = records.select_goals(connection, records.owned_by(person), goals.c.wake_at.is_not(None))
    deadlines = [goal for goal in scheduled if goal.is_deadline and not goal.snoozed_until]
    if (opening := next_opening(profile, now)) > now:
        held = [goal for goal in deadlines if goal.wake_at and goal.wake_at <= now]
        records.save(connection, [replace(goal, wake_at=opening) for goal in held])
        return []

    profile = preferences.update_profile(
        connection,
        person,
        nudge_day=profile.local(now).date(),
        nudges_that_day=nudges_sent(profile, now) + 1,
        ignored_nudges=profile.ignored_nudges + 1,
    )
    # The day's last nudge also names the deadlines that would otherwise pass unnamed.
    silent_until = next_opening(profile, now) if nudges_left(profile, now) <= 0 else now
    named = [goal for goal in deadlines if _belongs_in_nudge(goal, now, silent_until)]
    records.save(connection, [_move_on(goal, profile, now) for goal in named])
    return [_parcel(Occasion.NUDGE, named, now)]


def _belongs_in_nudge(goal: Goal, now: datetime, silent_until: datetime) -> bool:
    assert goal.wake_at and goal.due
    too_early_to_check_in = now < goal.due <= goal.wake_at
    is_close = goal.wake_at <= now + MERGE_WINDOW and not too_early_to_check_in
    return is_close or (goal.nudged_at is None and now < goal.due <= silent_until + MERGE_WINDOW and silent_until > now)


def _move_on(goal: Goal, profile: Profile, now: datetime) -> Goal:
    """The goal after this follow-up. However many occurrences a series has missed, it catches up once."""
    assert goal.wake_at and goal.due
    has_passed = goal.due <= now
    # A nudge merged into an earlier one counts as sent at its own time, so that it is not sent again then.
    nudged_at = max(now, goal.wake_at) if goal.wake_at < goal.due else now
    goal = replace(goal, edition=goal.edition + 1, snoozed_until=None, failure=None, nudged_at=nudged_at)
    if has_passed and goal.recurrence and (following := goal.recurrence.after(now)):
        goal = replace(goal, due=following.astimezone(UTC), planned_at=now, nudged_at=None)
    elif goal.is_reminder and (has_passed or not goal.recurrence):
        goal = replace(goal, status=Status.REMINDED)
    return replace(goal, wake_at=next_wake(goal, profile, now), expires_at=expiry(goal))


def _parcel(occasion: Occasion, named: list[Goal], now: datetime) -> Parcel:
    first = named[0]
    return Parcel(
        to=destination(first),
        content=Notice.about(occasion, *(replace(goal, edition=goal.edition + 1) for goal in named)),
        origin=first.scope,
        scheduled_for=min(goal.wake_at or now for goal in named),
        created_at=now,
    )


def destination(goal: Goal) -> Scope:
    """A DM, unless the reminder is for a role or a channel."""
    owner, place, audience = goal.scope.person, goal.scope.place, goal.audience
    if audience is None or audience.kind == "person":
        return (goal.recipient or owner).dm
    if audience.kind == "channel" and audience.id != place.channel:
        return Scope(owner, Place(place.platform, place.workspace, audience.id, name=audience.name))
    return goal.scope
