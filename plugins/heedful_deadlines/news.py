"""Acts on news of a goal: finishes, moves or cancels it, or asks which one is meant."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace

from heedful import (
    Button,
    Context,
    Goal,
    Memory,
    MemoryKind,
    Message,
    Phrase,
    Reply,
    Revision,
    UserError,
    escape,
    shorten,
    spell_time,
)

from . import actions, revisions
from .actions import button
from .commands.goals import offer_to_cancel_all
from .hearing import future_time
from .matching import News, is_aside, match, prompted
from .reading import DEADLINE_HOUR, REMINDER_HOUR, Reading, Update, When

LOOK_BACK = 10
MAX_CHOICES = 5
MAX_LABEL = 40

_EVERYTHING = re.compile(r"\b(?:all|every(?:thing)?)\b|전부|모든|모두", re.IGNORECASE)
_SCHEDULE = re.compile(r"reminders|deadlines|goals|알림|알람|리마인더|일정", re.IGNORECASE)
_PLAIN_YES = re.compile(r"(?:yes|yep|yup|yeah|(?:yes,? )?it did|네|넵|예|응|ㅇㅇ)[.!]*", re.IGNORECASE)
_WHETHER = {
    "done": Phrase("Shall I mark “{title}” done?", "“{title}”을(를) 완료로 표시할까요?"),
    "moved": Phrase("Shall I move “{title}”?", "“{title}” 일정을 옮길까요?"),
    "cancelled": Phrase("Shall I cancel “{title}”?", "“{title}”을(를) 취소할까요?"),
}
_WHICH = {
    "done": Phrase("Which one is done?", "어느 것을 끝내셨나요?"),
    "moved": Phrase("Which one has moved?", "어느 일정을 옮길까요?"),
    "cancelled": Phrase("Which one should I cancel?", "어느 것을 취소할까요?"),
}
_YES = {"done": Phrase("Done", "완료"), "moved": Phrase("Move it", "옮기기"), "cancelled": Phrase("Cancel it", "취소")}
_MORE = Phrase(" If it is none of these, see `{prefix}goals`.", " 여기 없으면 `{prefix}goals`에서 찾아 주세요.")


async def follow_through(ctx: Context, reading: Reading, update: Update) -> Revision | Reply | None:
    message = ctx.event
    assert isinstance(message, Message)
    if update.kind == "cancelled" and _EVERYTHING.search(message.text) and _SCHEDULE.search(message.text):
        return await offer_to_cancel_all(ctx) if message.addressed else None
    goals = [
        goal for goal in await ctx.goals.find(dated=True, statuses=revisions.LIVE) if _is_theirs(ctx, goal, update)
    ]
    if not goals:
        return None
    found = await asyncio.to_thread(match, News(message, update, reading.times, await _last_words(ctx)), goals)
    if not found.goals:
        return None
    if not found.sure:
        return _ask(ctx, update, found.goals, reading.language)
    [goal] = found.goals
    if update.kind == "moved":
        return revisions.move(ctx, goal, _new_time(ctx, goal, update))
    if update.kind == "cancelled":
        return revisions.cancel(goal)
    outcome = revisions.finish(goal, revisions.nearest_occurrence(goal, message.at))
    return outcome if message.addressed or isinstance(outcome, Revision) else None


async def take_yes(ctx: Context) -> Revision | Reply | None:
    """A plain "yes" to the check-in, "Did it get done?", finishes that deadline."""
    message = ctx.event
    if not (isinstance(message, Message) and ctx.place.is_dm and _PLAIN_YES.fullmatch(message.text.strip())):
        return None
    deadlines = [goal for goal in await ctx.goals.find(dated=True) if goal.is_deadline]
    asked = prompted(News(message, Update("done"), last_words=await _last_words(ctx)), deadlines)
    passed = [
        (goal, at) for goal in asked if (at := revisions.nearest_occurrence(goal, message.at)) and at <= message.at
    ]
    checked_in = [(goal, at) for goal, at in passed if goal.nudged_at is None or goal.nudged_at >= at]
    if len(checked_in) > 1:
        return _ask(ctx, Update("done"), [goal for goal, _ in checked_in], checked_in[0][0].language)
    return revisions.finish(*checked_in[0]) if checked_in else None


async def _last_words(ctx: Context) -> Memory | None:
    earlier = (memory for memory in reversed(await ctx.memory.recent(LOOK_BACK)) if memory.kind == MemoryKind.MESSAGE)
    return next((memory for memory in earlier if not is_aside(memory.text)), None)


def _is_theirs(ctx: Context, goal: Goal, update: Update) -> bool:
    """Whoever set a reminder for somebody else can move or cancel it, but it is the other who gets it done."""
    if update.kind == "done" and goal.audience:
        return goal.recipient == ctx.person and (goal.nudged_at is not None or revisions.has_just_moved_on(goal))
    return goal.scope.person == ctx.person


def _new_time(ctx: Context, goal: Goal, update: Update) -> When:
    hour = DEADLINE_HOUR if goal.is_deadline else REMINDER_HOUR
    return future_time(ctx, update.time_text, anchor=goal.due, hour=hour)


def _ask(ctx: Context, update: Update, goals: Sequence[Goal], language: str) -> Reply:
    choices = [_choice(ctx, update, goal) for goal in goals[:MAX_CHOICES]]
    if len(goals) == 1:
        text = _WHETHER[update.kind](language, title=escape(goals[0].description))
        return Reply(text, (replace(choices[0], label=_YES[update.kind](language)),))
    more = _MORE(language, prefix=ctx.command_prefix) if len(goals) > MAX_CHOICES else ""
    return Reply(_WHICH[update.kind](language) + more, tuple(choices))


def _choice(ctx: Context, update: Update, goal: Goal) -> Button:
    assert goal.due
    label = f"{shorten(goal.description, MAX_LABEL)} ({spell_time(goal.due, ctx.profile.zone, ctx.now)})"
    if update.kind == "cancelled":
        return button(label, actions.cancel, goal)
    if update.kind == "done":
        return button(label, actions.done, goal, revisions.nearest_occurrence(goal, ctx.now))
    try:
        return button(label, actions.move_to, goal, _new_time(ctx, goal, update).due)
    except UserError:  # For this goal the words give no time ahead, so the button asks for one.
        return button(label, actions.move, goal, goal.due)
