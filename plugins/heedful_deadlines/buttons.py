"""Which buttons a message about a goal carries, most useful first."""

from collections.abc import Iterator

from heedful import Button, Goal, Occasion, Phrase, Profile, Status, spell_time

from . import actions, sharing
from .actions import button
from .commands.timezone import pick_zone
from .notes import notes_of

DONE = Phrase("Done", "완료")
MOVE = Phrase("Move", "옮기기")
CANCEL = Phrase("Cancel", "취소")
NOT_A_DEADLINE = Phrase("Not a deadline", "기한 아님")
_SNOOZE = Phrase("Snooze", "다시 알림")
_CHANGE = Phrase("Change", "변경")
_STOP = Phrase("Stop repeating", "반복 끄기")
_UNDO = Phrase("Undo", "되돌리기")
_INSTEAD = Phrase("Make it {when}", "{when}(으)로 변경")
_SET_ZONE = Phrase("Set time zone", "시간대 설정")
_JOIN = Phrase("Remind me too", "나도 알림 받기")
_REFUSE = Phrase("Refuse", "거부")


def buttons_for(goal: Goal, occasion: Occasion, profile: Profile) -> Iterator[Button]:
    if occasion in (Occasion.CREATED, Occasion.REPEATED):
        yield from _on_a_promise(goal, profile)
    elif occasion in (Occasion.REMINDER, Occasion.NUDGE):
        yield from _on_a_follow_up(goal)
    elif occasion is Occasion.FAILED:
        yield button(MOVE(goal.language), actions.move, goal)
    elif occasion not in (Occasion.SNOOZED, Occasion.RENAMED) and (before := notes_of(goal).undo):
        yield Button(_UNDO(goal.language), actions.undo.name, f"{goal.id}:{before.edition}")
        yield from _alternative(goal, profile)


def _on_a_promise(goal: Goal, profile: Profile) -> Iterator[Button]:
    language, notes = goal.language, notes_of(goal)
    yield from _alternative(goal, profile)
    yield button(_CHANGE(language), actions.move, goal, goal.due)
    if goal.is_deadline:
        yield button(NOT_A_DEADLINE(language), actions.dismiss, goal)
    else:
        yield button(CANCEL(language), actions.cancel, goal)
    if profile.zone_source == "assumed":
        yield Button(_SET_ZONE(language), pick_zone.name)
    if goal.is_reminder and notes.announced:
        yield button(_JOIN(language), sharing.join, goal)


def _alternative(goal: Goal, profile: Profile) -> Iterator[Button]:
    if goal.status is Status.ACTIVE and not goal.recurrence and (other := notes_of(goal).alternative):
        label = _INSTEAD(goal.language, when=spell_time(other, profile.zone, goal.planned_at, goal.language))
        yield button(label, actions.move_to, goal, other)


def _on_a_follow_up(goal: Goal) -> Iterator[Button]:
    language, repeats = goal.language, goal.recurrence is not None and goal.status is Status.ACTIVE
    if repeats and not goal.destination.place.is_dm:
        yield button(_JOIN(language), sharing.join, goal)
    else:
        yield button(DONE(language), actions.done, goal, goal.due)
    # A repeating deadline has moved on by its check-in, so there is nothing left of that occurrence to put off.
    if not (repeats and goal.is_deadline and goal.due and goal.due <= goal.planned_at):
        yield button(_SNOOZE(language), actions.snooze, goal, goal.due)
        if not (goal.recipient or (repeats and goal.is_reminder)):
            yield button(MOVE(language), actions.move, goal, goal.due)
    if repeats:
        yield button(_STOP(language), actions.cancel, goal)
    elif goal.is_deadline:
        yield button(NOT_A_DEADLINE(language), actions.dismiss, goal)
    if goal.recipient:
        yield button(_REFUSE(language), sharing.refuse, goal)
