"""A person's plan for the day: kept while it holds, and revised when a goal changes or something slips."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from heedful import MESSAGE_STAMP, Block, Context, DayPlan, Goal

from .layout import BREAK, day_for, lay_out, work_in

TABLE = "day"
GOALS_READ = 200
EXTRA_TIME = timedelta(minutes=30)


@dataclass(frozen=True)
class Day:
    date: date
    plan: DayPlan
    """Each broad stroke's `record` is the id of one of `goals`."""
    goals: Mapping[str, Goal]
    """All their open reminders and deadlines."""
    work: Sequence[Goal]
    slipped: Sequence[Goal] = ()
    """Due by the end of the day, and still open after the time that was planned for them."""

    @property
    def basis(self) -> dict[str, str]:
        """What the plan rests on. When this changes, so must the plan."""
        return {goal.id: str(goal.due) for goal in self.work}


async def current(ctx: Context, *, running_late: bool = False) -> Day:
    now, profile, goals = ctx.now, ctx.profile, await ctx.goals.find(GOALS_READ, dated=True)
    work = work_in(goals, now)
    start, end = day_for(work, now, profile)
    day = Day(profile.local(start).date(), DayPlan(), {goal.id: goal for goal in goals}, work)
    plan, basis = await _load(ctx, day)

    had_its_turn = {block.record for block in plan.blocks} - {block.record for block in plan.remaining(now)}
    slipped = [g for g in work if g.id in had_its_turn and g.due and profile.local(g.due).date() <= day.date]
    under_way = next((block for block in plan.path(now)[:1] if block.record in day.basis), None)
    if basis == day.basis and not (slipped or running_late):
        return replace(day, plan=plan)

    kept = []
    if running_late and under_way and start < under_way.end + EXTRA_TIME:  # The day may now start later than that.
        kept = [Block(start, under_way.end + EXTRA_TIME, "", record=under_way.record)]
    start = kept[0].end + BREAK if kept else start + EXTRA_TIME * running_late
    settled = had_its_turn.difference(goal.id for goal in slipped).union(block.record for block in kept)
    blocks = [*kept, *lay_out([goal for goal in work if goal.id not in settled], start, end, profile)]
    past = DayPlan(tuple(block for block in plan.blocks if block.end <= now))
    return replace(day, plan=past.revised(blocks[0].start if blocks else now, blocks), slipped=slipped)


async def save(ctx: Context, day: Day) -> None:
    """The model's details are worded from the goals, so the plan is erased with any message behind them."""
    if ctx.profile.opted_out:
        return
    document = {"day": _key(ctx, day), "basis": day.basis, "plan": day.plan.to_json()}
    async with ctx.table(TABLE) as table:
        table.truncate()
        table.insert(document | {MESSAGE_STAMP: [goal.source for goal in day.goals.values()]})


async def _load(ctx: Context, day: Day) -> tuple[DayPlan, dict[str, str] | None]:
    async with ctx.table(TABLE) as table:
        stored = next((document for document in table if document["day"] == _key(ctx, day)), None)
    return (DayPlan.from_json(stored["plan"]), stored["basis"]) if stored else (DayPlan(), None)


def _key(ctx: Context, day: Day) -> str:
    return f"{day.date} {ctx.profile.zone}"
