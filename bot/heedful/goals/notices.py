"""A notice names goals and an occasion. Its words are chosen when it is sent, from the goals as stored then."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum

from .goal import Change, Goal, Status, altered


class Occasion(StrEnum):
    CREATED = "created"
    REPEATED = "repeated"
    MOVED = "moved"
    CARRIED_ON = "carried_on"
    """One occurrence of a series is settled."""
    RENAMED = "renamed"
    SNOOZED = "snoozed"
    REOPENED = "reopened"
    DONE = "done"
    CANCELLED = "cancelled"
    REMINDER = "reminder"
    NUDGE = "nudge"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Subject:
    goal_id: str
    edition: int
    due: datetime | None
    """The occurrence that is meant, since a series has moved on by the time of sending."""


@dataclass(frozen=True, slots=True)
class Notice:
    occasion: Occasion
    subjects: tuple[Subject, ...]
    failure: str | None = None
    """Why it could not be delivered. Its goals keep that only until they move on."""

    @classmethod
    def about(cls, occasion: Occasion, *goals: Goal, failure: str | None = None) -> "Notice":
        return cls(occasion, tuple(Subject(goal.id, goal.edition, goal.due) for goal in goals), failure)

    @property
    def goal_ids(self) -> list[str]:
        return [subject.goal_id for subject in self.subjects]

    @property
    def is_follow_up(self) -> bool:
        return self.occasion in (Occasion.REMINDER, Occasion.NUDGE)

    def still_about(self, stored: Mapping[str, Goal]) -> list[Goal]:
        """The recheck before sending: a follow-up leaves out what has been settled, moved or erased since."""
        found = [(stored[subject.goal_id], subject) for subject in self.subjects if subject.goal_id in stored]
        current = [
            (goal, subject) for goal, subject in found if goal.edition == subject.edition or not self.is_follow_up
        ]
        if self.failure:
            return [altered(goal, due=subject.due, failure=self.failure) for goal, subject in current]
        return [goal if goal.due == subject.due else altered(goal, due=subject.due) for goal, subject in current]


def confirmation(change: Change) -> Notice | None:
    """What to tell a person about a change to a reminder or a deadline. Other goals only steer the reply."""
    goal = change.goal
    occasion = _occasion(goal, change.before) if goal.is_reminder or goal.is_deadline else None
    return Notice.about(occasion, goal) if occasion else None


def _occasion(goal: Goal, before: Goal | None) -> Occasion | None:
    if goal.status is not Status.ACTIVE:
        ended = {Status.DONE: Occasion.DONE, Status.CANCELLED: Occasion.CANCELLED, Status.DISMISSED: Occasion.CANCELLED}
        return ended.get(goal.status)
    if before is None or before.status is Status.WAITING:
        return Occasion.CREATED
    differences = (
        (goal == before, Occasion.REPEATED),
        (goal.snoozed_until and goal.snoozed_until != before.snoozed_until, Occasion.SNOOZED),
        (_has_carried_on(goal, before), Occasion.CARRIED_ON),
        (goal.due != before.due or goal.recurrence != before.recurrence, Occasion.MOVED),
        (goal.status is not before.status, Occasion.REOPENED),
        (goal.description != before.description, Occasion.RENAMED),
    )
    return next((occasion for differs, occasion in differences if differs), None)


def _has_carried_on(goal: Goal, before: Goal) -> bool:
    series = goal.recurrence
    if series is None or series != before.recurrence or before.due is None:
        return False
    if goal.due == before.due:
        return before.snoozed_until is not None and goal.snoozed_until is None
    following = series.after(before.due)
    return following is not None and following.astimezone(UTC) == goal.due
