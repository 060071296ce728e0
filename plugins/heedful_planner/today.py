"""Shows the day: broad strokes for all of it, hours for the stroke at hand, and steps for the hour at hand."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from heedful import Block, Button, Context, DayPlan, DayPlanner, Goal, ModelError, Phrase, Reply, action, escape

from . import day as days
from .day import Day
from .wording import language_for, title, with_date

MOST_LISTED = 5

_NOTHING = Phrase(
    "There is nothing to plan: no deadline in the next seven days, and no reminder today.",
    "계획할 일이 없어요. 앞으로 7일 안의 기한도, 오늘 알림도 없어요.",
)
_TODAY = Phrase("**Today's plan** ({zone})", "**오늘의 계획** ({zone})")
_TOMORROW = Phrase("**Tomorrow's plan** ({zone})", "**내일의 계획** ({zone})")
_SLIPPED = Phrase("Revised, because this is still open: {titles}.", "아직 끝나지 않은 일이 있어 다시 짰어요: {titles}.")
_TOO_LATE = Phrase(", **before this ends**", ", **그 전에 끝나지 않아요**")
_ALL_SEEN_TO = Phrase("Everything has had its time today.", "오늘 잡아 둔 시간은 모두 지났어요.")
_NO_ROOM = Phrase("No room for: {titles}.", "시간이 모자란 일: {titles}.")
_REMINDER = Phrase("Reminder at {when}: {title}", "{when} 알림: {title}")
_MORE = Phrase(" and {count} more", " 외 {count}건")
_PART = Phrase("part {number} of {count}", "{count}부분 중 {number}번째")
_OPENING = Phrase("pick the next piece and start it", "다음에 할 부분을 정하고 시작하기")
_MIDDLE = Phrase("keep at it", "이어서 하기")
_CLOSING = Phrase("note where you got to", "어디까지 했는지 적어 두기")
_WHAT_NOW = Phrase("What now?", "지금 할 일")
_RUNNING_LATE = Phrase("Running late", "늦어지고 있어요")


async def show(ctx: Context, *, ask_model: bool = True, running_late: bool = False) -> Reply:
    day = await days.current(ctx, running_late=running_late)
    language = language_for(ctx, day.goals.values())
    if rest := day.plan.remaining(ctx.now):
        at_hand = ctx.profile.local(max(ctx.now, rest[0].start))
        plan = await _by_model(ctx, day, at_hand) if ask_model and ctx.model.available else day.plan
        day = replace(day, plan=_by_rule(plan, at_hand, language))
    await days.save(ctx, day)
    return replace(describe(ctx, day) or Reply(_NOTHING(language)), private=not ctx.place.is_dm)


@action(name="plan_now", slow=True)
async def what_now(ctx: Context) -> Reply:
    """Show the plan as it stands."""
    return replace(await show(ctx), in_place=True)


@action(name="plan_late", slow=True)
async def need_longer(ctx: Context) -> Reply:
    """Give the work at hand half an hour more."""
    return replace(await show(ctx, running_late=True), in_place=True)


def describe(ctx: Context, day: Day) -> Reply | None:
    """None if there is nothing in the day."""
    language, rest = language_for(ctx, day.goals.values()), day.plan.remaining(ctx.now)
    reminders = [
        _REMINDER(language, when=_clock(ctx, goal.due), title=title(goal))
        for goal in day.goals.values()
        if goal.is_reminder and goal.due and not goal.audience and ctx.profile.local(goal.due).date() == day.date
    ]
    if not (day.work or reminders):
        return None
    planned = {block.record for block in day.plan.blocks}
    left_out = [goal for goal in day.work if goal.id not in planned]
    lines = [
        (_TODAY if day.date == ctx.now.date() else _TOMORROW)(language, zone=escape(ctx.profile.zone)),
        _SLIPPED(language, titles=_titles(day.slipped, language)) if day.slipped else "",
        _ALL_SEEN_TO(language) if day.work and not (rest or left_out) else "",
        *(line for block in rest for line in _stroke(ctx, block, day.goals[block.record], language)),
        *(f"- {reminder}" for reminder in reminders[:MOST_LISTED]),
        f"\n{_NO_ROOM(language, titles=_titles(left_out, language))}" if left_out else "",
    ]
    buttons = Button(_WHAT_NOW(language), what_now.name), Button(_RUNNING_LATE(language), need_longer.name)
    return Reply("\n".join(filter(None, lines)), buttons if rest else ())


async def _by_model(ctx: Context, day: Day, moment: datetime) -> DayPlan:
    """If the model fails, the plan is detailed by rule instead."""
    goal = day.goals[day.plan.path(moment)[0].record]
    whole = day.goals.get(goal.parent or "")
    about = f"{goal.description} ({whole.description})" if whole else goal.description
    named = DayPlan(tuple(replace(b, activity=about) if b.record == goal.id else b for b in day.plan.blocks))
    with suppress(ModelError):
        return await DayPlanner(ctx.model.parse, about).refine(moment, named)
    return day.plan


def _by_rule(plan: DayPlan, moment: datetime, language: str) -> DayPlan:
    while (block := plan.current(moment)) and block.needs_detail:
        pieces = block.cut(block.grain)
        if pieces[0].needs_detail:
            names = [_PART(language, number=number + 1, count=len(pieces)) for number in range(len(pieces))]
        else:
            names = [phrase(language) for phrase in (_OPENING, *[_MIDDLE] * (len(pieces) - 2), _CLOSING)]
        plan = plan.detailed(moment, [replace(piece, activity=name) for piece, name in zip(pieces, names, strict=True)])
    return plan


def _stroke(ctx: Context, block: Block, goal: Goal, language: str) -> Iterator[str]:
    warning = _TOO_LATE(language) if goal.due and ctx.now < goal.due < block.end else ""
    yield f"- {_span(ctx, block)} {with_date(goal, ctx.now, language)}{warning}"
    yield from _details(ctx, block, "  ")


def _details(ctx: Context, block: Block, indent: str) -> Iterator[str]:
    for part in DayPlan(block.parts).remaining(ctx.now):
        yield f"{indent}- {_span(ctx, part)} {escape(part.activity)}"
        yield from _details(ctx, part, indent + "  ")


def _titles(goals: Sequence[Goal], language: str) -> str:
    more = _MORE(language, count=len(goals) - MOST_LISTED) if len(goals) > MOST_LISTED else ""
    return ", ".join(map(title, goals[:MOST_LISTED])) + more


def _span(ctx: Context, block: Block) -> str:
    return f"{_clock(ctx, block.start)}-{_clock(ctx, block.end)}"


def _clock(ctx: Context, moment: datetime) -> str:
    return f"{ctx.profile.local(moment):%H:%M}"


ACTIONS = (what_now, need_longer)
