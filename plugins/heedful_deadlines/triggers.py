"""What one message comes to: new goals, changes to goals, and questions."""

import re
from datetime import timedelta

from heedful import Context, Goal, NewGoal, Reply, Revision, Status, UserError

from . import asks, news, questions, revisions
from .drafting import caveats, draft, when_of
from .hearing import reading_of
from .reading import Reading, Task
from .words import key_words

Proposal = NewGoal | Revision | Reply

JUST_REMINDED = timedelta(hours=2)
MIN_DISTINCT_WORDS = 2
"""Two promises to "send it" need not be about the same thing."""

_AGAIN = re.compile(r"\bagain\b|다시", re.IGNORECASE)


async def propose(ctx: Context, reading: Reading) -> list[Proposal]:
    if answer := await questions.take_answer(ctx, reading) or await news.take_yes(ctx):
        return [answer]
    if agreed := await asks.take_agreement(ctx, reading):
        return list(agreed)
    proposals: list[Proposal] = []
    for part in filter(None, [reading.update, *reading.tasks]):
        try:
            if isinstance(part, Task):
                proposals += await for_task(ctx, part, reading.language)
            elif outcome := await news.follow_through(ctx, reading, part):
                proposals.append(outcome)
        except UserError as refusal:
            proposals += [Reply(str(refusal))] if ctx.event.addressed else []
    return proposals


async def for_task(ctx: Context, task: Task, language: str) -> list[Proposal]:
    if task.kind == "ask":
        await asks.note_ask(ctx, task, language, ctx.event.at)
        return []
    if not is_for_the_bot(ctx, task):
        return []
    if task.problem:
        return [await questions.ask_when(ctx, task, language)]
    if earlier := await _restated(ctx, task):
        return [revisions.move(ctx, earlier, when_of(task))]
    return [draft(ctx, task, language, ctx.event.text), *caveats(ctx, task, language)]


def is_for_the_bot(ctx: Context, task: Task) -> bool:
    """Overheard, "remind me" may be said to a colleague: it never leads to a question, or to a message for others."""
    return ctx.event.addressed or task.kind == "commitment" or not (task.problem or task.addressee)


async def _restated(ctx: Context, task: Task) -> Goal | None:
    """The goal that this task gives a new time: the same promise made again, or "remind me again in an hour"."""
    words = set(key_words(task.title))
    if task.recurrence or (task.kind == "request" and task.addressee):
        return None
    if task.kind == "request":
        if words or not (ctx.place.is_dm and _AGAIN.search(ctx.event.text)):
            return None
        fired = [g for g in await ctx.goals.find(statuses=[Status.REMINDED]) if g.audience is None]
        recent = [(g.nudged_at, g) for g in fired if g.nudged_at and ctx.event.at - g.nudged_at <= JUST_REMINDED]
        return max(recent, key=lambda pair: pair[0])[1] if recent else None
    if len(words) < MIN_DISTINCT_WORDS or sum(t.title == task.title for t in reading_of(ctx).tasks) > 1:
        return None
    deadlines = [goal for goal in await ctx.goals.find(dated=True) if goal.is_deadline and not goal.recurrence]
    same = [goal for goal in deadlines if set(key_words(goal.description)) == words]
    return same[0] if len(same) == 1 else None
