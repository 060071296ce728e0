"""Raises goals from repetition, emotion, interest and the environment, and lets the top one steer the reply."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from heedful import Button, Context, Crisis, NewGoal, hookimpl, tr

from . import emotion, environment, explaining, interest, priorities, repetition, vetoes


class Trigger(NamedTuple):
    propose: Callable[[Context], Awaitable[NewGoal | None]]
    without_model: Callable[[Context], Awaitable[str]]
    """What its goal adds to the answer, in the model's place."""
    prompt_context: Callable[[Context], Awaitable[str | None]] | None = None
    buttons: Callable[[Context], Awaitable[list[Button]]] | None = None


TRIGGERS = {
    emotion.NAME: Trigger(emotion.propose, emotion.support, emotion.facts, emotion.buttons),
    repetition.NAME: Trigger(repetition.propose, repetition.ask_what_is_unclear),
    interest.NAME: Trigger(interest.propose, interest.gathered, interest.facts),
}


@hookimpl
async def heedful_trigger(ctx: Context) -> list[NewGoal]:
    """These goals only steer a reply, so what gets none raises none. A crisis is the safety plugin's alone."""
    if not ctx.event.addressed or ctx.profile.opted_out or ctx.turn.crisis is not Crisis.NONE:
        return []
    if priorities.is_asked_for(ctx.event.text):  # People ask for their list again and again, and its answer changes.
        return await _wanted(ctx, emotion.NAME)
    # An interest is served only on the turn that raises it, so it waits for one that it can steer.
    return await _wanted(ctx, emotion.NAME, repetition.NAME) or await _wanted(ctx, interest.NAME)


@hookimpl
async def heedful_prompt_context(ctx: Context) -> str:
    trigger = _steering(ctx)
    facts = await trigger.prompt_context(ctx) if trigger and trigger.prompt_context else None
    again = (
        "They have asked this once before, so that answer may have missed."
        if repetition.is_second_asking(ctx)
        else None
    )
    meant = ctx.turn.conversation.referent(ctx.event.text)
    topic = meant and f"This message probably refers to the current topic: {meant}"
    return "\n".join(filter(None, [facts, again, topic, environment.for_model(ctx)]))


@hookimpl(trylast=True)  # The answer comes first.
async def heedful_without_model(ctx: Context) -> str | None:
    if trigger := _steering(ctx):
        if priorities.is_asked_for(ctx.event.text) and priorities.has_work(ctx):
            return f"{emotion.opening(ctx)} {await priorities.what_first(ctx)}"
        return await trigger.without_model(ctx)
    # A private answer is a list of their own, which people look at again and again.
    if repetition.is_second_asking(ctx) and any(not part.private for part in ctx.turn.answer_parts):
        return tr("You asked this a little earlier, too. If my answer misses the point, try other words.")
    return None


@hookimpl
async def heedful_respond(ctx: Context) -> str | None:
    """The stored goals answer "what should I do now?", unless another goal, such as support, steers the reply."""
    if ctx.turn.top_goal or ctx.turn.crisis is not Crisis.NONE or not priorities.is_asked_for(ctx.event.text):
        return None
    return await priorities.what_first(ctx)


@hookimpl
async def heedful_reply_buttons(ctx: Context) -> list[Button]:
    if (trigger := _steering(ctx)) is None:
        return []
    return [*(await trigger.buttons(ctx) if trigger.buttons else ()), *vetoes.buttons(ctx)]


@hookimpl
async def heedful_annotate(ctx: Context) -> dict[str, Any]:
    return explaining.annotation(ctx)


@hookimpl(tryfirst=True)  # Before any plugin starts background work.
async def heedful_observe(ctx: Context) -> None:
    await environment.look_after(ctx)
    await vetoes.make_last(ctx)
    await explaining.keep_trace(ctx)
    await priorities.mention_what_is_urgent(ctx)


async def _wanted(ctx: Context, *triggers: str) -> list[NewGoal]:
    return await vetoes.not_vetoed(ctx, [goal for name in triggers if (goal := await TRIGGERS[name].propose(ctx))])


def _steering(ctx: Context) -> Trigger | None:
    """The model can raise a crisis after the goals were chosen."""
    goal = ctx.turn.top_goal
    return TRIGGERS.get(goal.trigger) if goal and ctx.turn.crisis is Crisis.NONE else None
