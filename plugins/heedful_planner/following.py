"""Keeps steps and their parent in step, whichever plugin changed either, and wherever it did."""

from heedful import Change, Context, Goal, Status

from . import steps as rules
from .breakdown import card, is_divisible


async def keep_in_step(ctx: Context) -> None:
    """A turn that changed no step and no existing deadline costs nothing."""
    changes = [change for change in ctx.turn.changes if change.happened and change.goal.scope.person == ctx.person]
    if parents := {change.goal.id: change.goal for change in changes if _concerns_steps(change)}:
        steps = await ctx.in_dm.goals.find(parents=list(parents), statuses=Status)
        for parent in parents.values():
            if own := [step for step in steps if step.parent == parent.id]:
                await _follow(ctx, parent, own)
    for parent_id in dict.fromkeys(change.goal.parent for change in changes if change.goal.parent):
        if (whole := await ctx.in_dm.goals.get(parent_id)) and await _roll_up(ctx, whole):
            await _tell(ctx, whole)


def _concerns_steps(change: Change) -> bool:
    goal, before = change.goal, change.before
    return before is not None and is_divisible(before) and (goal.status, goal.due) != (before.status, before.due)


async def _follow(ctx: Context, parent: Goal, steps: list[Goal]) -> None:
    if revisions := rules.follow(parent, steps, ctx.now, ctx.profile):
        await ctx.in_dm.goals.apply(*revisions, confirm=False)
        await _roll_up(ctx, parent)
        await _tell(ctx, parent)


async def _roll_up(ctx: Context, parent: Goal) -> bool:
    """Whether its progress changed."""
    goals = ctx.in_dm.goals
    progress = rules.progress(await goals.find(parent=parent.id, statuses=Status))
    if progress != parent.progress:
        await goals.apply(parent.revise(progress=progress), confirm=False)
    return progress != parent.progress


async def _tell(ctx: Context, parent: Goal) -> None:
    """Only in their DM, which sees every step, and only in answer to them."""
    is_news = parent.status is Status.ACTIVE and ctx.scratch.get("shown") != parent.id
    if is_news and ctx.place.is_dm and not ctx.turn.erased:
        await ctx.send(await card(ctx, parent))
