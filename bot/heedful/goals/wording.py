"""The words of confirmations, reminders and nudges. They come from stored goals, never from the model."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from ..chat.people import Person
from ..chat.text import escape, shorten, show_time, spell_time
from ..language.translation import Translatable, tr
from ..store.preferences import Profile
from . import loop_wording
from .goal import Goal, Status
from .notices import Occasion

LATE = Translatable("_Late: this was due to reach you {when}._")
POINTER = Translatable("I have something for you, but I can't reach you by DM.")
SHOW = Translatable("Show me")

_SIMPLE = {
    Occasion.REPEATED: Translatable("I already have {title}, for {when}."),
    Occasion.MOVED: Translatable("Moved {title} to {when}."),
    Occasion.CARRIED_ON: Translatable("That one is settled. {title} next comes {when}."),
    Occasion.RENAMED: Translatable("It now reads {title}, for {when}."),
    Occasion.SNOOZED: Translatable("Snoozed {title} until {snoozed}."),
    Occasion.REOPENED: Translatable("{title} is back on, for {when}."),
    Occasion.DONE: Translatable("Marked done: {title}."),
    Occasion.DECLINED: Translatable("Declined: {title}."),
    Occasion.CANCELLED: Translatable("Cancelled: {title}."),
    Occasion.FAILED: Translatable("I couldn't deliver the reminder for {title}, due {when}: {failure}"),
}
_WITHOUT_A_DATE = {
    Occasion.REPEATED: Translatable("I already have {title}."),
    Occasion.MOVED: Translatable("{title} has no date now."),
    Occasion.RENAMED: Translatable("It now reads {title}."),
    Occasion.REOPENED: Translatable("{title} is open again."),
    Occasion.FAILED: Translatable("I've stopped following {title}: {failure}"),
}
_BEFORE_DUE = {
    "attentive": Translatable(" If that no longer works, you can move it."),
    "warm": Translatable(" I hope it's going well. If you need more time, just tell me."),
}
_AFTER_DUE = {
    "attentive": Translatable(" If not, we can find a new time."),
    "warm": Translatable(" If not, that happens to everyone. Shall we find a time that suits you better?"),
}
_UNITS = (
    (timedelta(days=1), Translatable("in a day"), Translatable("in {count} days")),
    (timedelta(hours=1), Translatable("in an hour"), Translatable("in {count} hours")),
    (timedelta(minutes=1), Translatable("in a minute"), Translatable("in {count} minutes")),
)
_NEARLY = 0.95
_BODY_EXCERPT = 150
_CODE_BLOCK = re.compile(r"^(```\w*\n[^`]*\n```)$", re.MULTILINE)


def word(occasion: Occasion, goals: Sequence[Goal], reader: Person, profile: Profile, now: datetime) -> str:
    """In the current language."""
    if occasion.is_news:
        return "\n".join(loop_wording.news(occasion, goal, reader) for goal in goals)
    if len(goals) == 1:
        return _line(occasion, goals[0], profile, now)
    lines = (_line(occasion, goal, profile, now).replace("\n", "\n   ") for goal in goals)
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))


def _line(occasion: Occasion, goal: Goal, profile: Profile, now: datetime) -> str:
    is_follow_up = occasion in (Occasion.REMINDER, Occasion.NUDGE)
    if is_follow_up and goal.is_reminder:
        return _reminder(goal)
    due = goal.due or now
    values = {"title": f"“{escape(goal.description)}”", "when": show_time(due)}
    if is_follow_up:
        return _nudge(due - now, values) + _encouragement(goal, due - now) + _body(goal) + loop_wording.background(goal)
    if occasion is Occasion.CREATED and (goal.due is None or goal.status is Status.ASKED):
        return loop_wording.noted(goal)
    if occasion is Occasion.CREATED:
        kept = f"\n> {escape(shorten(goal.body, _BODY_EXCERPT))}" if goal.body else ""
        return (
            _scheduled(goal, due, values) + _repeats(goal, profile, now) + _zone_caveat(goal, due, profile, now) + kept
        )
    if occasion is Occasion.SERIES_CHANGED:
        return tr("Changed {title}, which next comes {when}.", **values) + _repeats(goal, profile, now)
    if occasion is Occasion.ORPHANED:
        return tr("{name} has left, so their reminder {title} has stopped.", **values, name=escape(goal.owner.name))
    extras = {"snoozed": show_time(goal.snoozed_until or now), "failure": escape(goal.failure or "")}
    line = (_SIMPLE if goal.due else _SIMPLE | _WITHOUT_A_DATE)[occasion](**values, **extras)
    has_moved = occasion is Occasion.MOVED and goal.due
    return line + _repeats(goal, profile, now) + _zone_caveat(goal, due, profile, now) if has_moved else line


def _reminder(goal: Goal) -> str:
    text = escape(goal.description) + _body(goal)
    if goal.audience:
        return tr("Reminder from {name}: {text}", name=escape(goal.owner.name), text=text)
    return tr("Reminder: {text}", text=text)


def _body(goal: Goal) -> str:
    """On lines of its own. A block of code stays one, in which nothing is markup anyway."""
    if not goal.body:
        return ""
    pieces = _CODE_BLOCK.split(goal.body)
    pieces[::2] = map(escape, pieces[::2])
    return "\n" + "".join(pieces)


def _nudge(left: timedelta, values: dict[str, str]) -> str:
    if left <= timedelta(0):
        return tr("{title} was due {when}. Did it get done?", **values)
    unit, one, many = next((entry for entry in _UNITS if left >= entry[0] * _NEARLY), _UNITS[-1])
    count = max(1, round(left / unit))
    return tr("{title} is due {left} ({when}).", **values, left=(one if count == 1 else many)(count=count))


def _encouragement(goal: Goal, left: timedelta) -> str:
    words = (_BEFORE_DUE if left > timedelta(0) else _AFTER_DUE).get(goal.tone)
    return words() if words else ""


def _scheduled(goal: Goal, due: datetime, values: dict[str, str]) -> str:
    if goal.is_deadline:
        is_nudged = goal.wake_at and goal.wake_at < due
        follow_up = tr(" I'll check in beforehand.") if is_nudged else tr(" I'll check in afterwards.")
        return tr("Noted: {title}, due {when}.", **values) + loop_wording.who_waits(goal) + follow_up
    if goal.job:
        return tr("Scheduled: {title}, starting {when}.", **values)
    if goal.audience is None:
        return tr("I'll remind you {when}: {title}.", **values)
    name = ("#" if goal.audience.kind == "channel" else "") + escape(goal.audience.name)
    return tr("I'll remind {name} {when}: {title}.", **values, name=name)


def _repeats(goal: Goal, profile: Profile, now: datetime) -> str:
    series = goal.recurrence and goal.recurrence.without_changes_before(now)
    return tr(" It repeats {rule}.", rule=series.describe(reader_zone=profile.zone)) if series else ""


def _zone_caveat(goal: Goal, due: datetime, profile: Profile, now: datetime) -> str:
    if profile.zone_source != "assumed":
        return ""
    local = spell_time(due, profile.zone, now)
    return tr(" I assumed that your time zone is {zone} ({local}).", zone=profile.zone_label, local=local)
