"""Notices reminders and deadlines, and follows them through to done."""

from collections.abc import Iterable

from heedful import (
    Action,
    Button,
    Command,
    Context,
    Deletion,
    Edit,
    Goal,
    Job,
    Occasion,
    Percept,
    Phrase,
    Profile,
    Tool,
    hookimpl,
)

from . import actions, offers, questions, sharing, sources, tools, triggers
from .agenda import agenda
from .buttons import buttons_for
from .commands import goals, hours, remind, timezone
from .hearing import perceived_reading, reading_of

_NO_SUCH_GOAL = Phrase(
    "I have no open reminder or deadline that fits. `{prefix}goals` lists them.",
    "해당하는 알림이나 기한이 없어요. `{prefix}goals`에서 목록을 볼 수 있어요.",
)


@hookimpl
def heedful_commands() -> list[Command]:
    return [remind.remind, goals.goals, timezone.timezone, hours.quiet, hours.workdays, hours.pause]


@hookimpl
def heedful_actions() -> list[Action]:
    return [*actions.ACTIONS, *sharing.ACTIONS, *goals.ACTIONS, questions.answer, timezone.pick_zone]


@hookimpl
def heedful_jobs() -> list[Job]:
    return [questions.erase_lapsed]


@hookimpl
def heedful_tools() -> Iterable[Tool]:
    return tools.TOOLS


@hookimpl
async def heedful_goal_buttons(goal: Goal, occasion: Occasion, profile: Profile) -> Iterable[Button]:
    return buttons_for(goal, occasion, profile)


@hookimpl
def heedful_perceive(ctx: Context) -> Percept:
    reading = reading_of(ctx)
    intents = {"task": reading.tasks, "goal_query": reading.is_lookup}
    return Percept(intents=tuple(intent for intent, found in intents.items() if found), times=reading.times)


@hookimpl
async def heedful_trigger(ctx: Context) -> list[triggers.Proposal]:
    return await triggers.propose(ctx, await perceived_reading(ctx))


@hookimpl
async def heedful_without_model(ctx: Context) -> str | None:
    reading = await perceived_reading(ctx)
    if (reading.is_lookup or not ctx.turn.sent) and (scheduled := await agenda(ctx, reading)):
        return scheduled
    if reading.update and reading.update.subject and not (ctx.turn.sent or ctx.turn.answer_parts):
        return _NO_SUCH_GOAL(reading.language, prefix=ctx.command_prefix)
    return None


@hookimpl
async def heedful_observe(ctx: Context) -> None:
    if isinstance(ctx.event, Edit):
        await sources.after_edit(ctx)
    elif isinstance(ctx.event, Deletion):
        await sources.after_deletion(ctx)
    else:
        await offers.note_undo(ctx)
