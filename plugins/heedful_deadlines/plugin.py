"""Notices reminders and deadlines, and follows them through to done."""

from collections.abc import AsyncIterator, Iterable

from heedful import (
    Action,
    Button,
    Command,
    Context,
    Goal,
    NewGoal,
    Occasion,
    Percept,
    Profile,
    Reply,
    Revision,
    hookimpl,
)

from . import actions, questions, sharing
from .buttons import buttons_for
from .commands import goals, remind, timezone
from .drafting import draft
from .hearing import reading_of


@hookimpl
def heedful_commands() -> list[Command]:
    return [remind.remind, goals.goals, timezone.timezone]


@hookimpl
def heedful_actions() -> list[Action]:
    return [*actions.ACTIONS, *sharing.ACTIONS, *goals.ACTIONS, questions.answer, timezone.pick_zone]


@hookimpl
async def heedful_goal_buttons(goal: Goal, occasion: Occasion, profile: Profile) -> Iterable[Button]:
    return buttons_for(goal, occasion, profile)


@hookimpl
def heedful_perceive(ctx: Context) -> Percept:
    reading = reading_of(ctx)
    intents = {"task": reading.tasks, "goal_query": reading.is_lookup}
    return Percept(intents=tuple(intent for intent, found in intents.items() if found), times=reading.times)


@hookimpl
async def heedful_trigger(ctx: Context) -> AsyncIterator[NewGoal | Revision | Reply]:
    reading = reading_of(ctx)
    if answer := await questions.take_answer(ctx, reading):
        yield answer
    for task in reading.tasks:
        if task.kind != "ask" and not task.problem:
            yield draft(ctx, task, reading.language, ctx.event.text)
        elif task.problem and ctx.event.addressed:
            yield await questions.ask_when(ctx, task, reading.language)
