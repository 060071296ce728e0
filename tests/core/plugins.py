"""A stand-in for the deadline plugins, so that the core is tested without any grammar."""

from datetime import timedelta
from types import SimpleNamespace

from heedful import Button, GoalType, NewGoal, Recurrence, Status, action, hookimpl, tool


def plugin(**hooks):
    return SimpleNamespace(**{f"heedful_{name}": hookimpl(function) for name, function in hooks.items()})


async def _trigger(ctx):
    """Reads "remind MINUTES TITLE", "due MINUTES TITLE" and "daily MINUTES TITLE"."""
    match ctx.event.text.split(maxsplit=2):
        case [("remind" | "due" | "daily") as kind, minutes, title]:
            due = ctx.profile.local(ctx.event.at + timedelta(minutes=float(minutes)))
            daily = Recurrence("FREQ=DAILY", due.replace(tzinfo=None), ctx.profile.zone) if kind == "daily" else None
            goal_type = GoalType.AUTO if kind == "due" else GoalType.USER
            audience = next(iter(ctx.event.mentions), None)
            yield NewGoal(description=title, trigger=kind, type=goal_type, due=due, recurrence=daily, audience=audience)


@action
async def done(ctx, record):
    goal = await ctx.goals.get(record)
    await ctx.goals.apply(goal.revise(status=Status.DONE))


@action
async def snooze(ctx, record):
    goal = await ctx.goals.get(record)
    await ctx.goals.apply(goal.revise(status=Status.ACTIVE, snoozed_until=ctx.now + timedelta(hours=1)))


@tool
async def titles(ctx):
    """List the goals."""
    return [goal.description for goal in await ctx.goals.find(everyones=True)]


PLAIN_GOALS = plugin(
    trigger=_trigger,
    actions=lambda: [done, snooze],
    tools=lambda: [titles],
    goal_buttons=lambda goal: [Button("Done", "done", goal.id), Button("Snooze", "snooze", goal.id)],
)
