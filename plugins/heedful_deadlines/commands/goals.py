"""The `goals` command: list, page, explain, change and export."""

import asyncio
from datetime import UTC, datetime
from math import ceil
from typing import Annotated, Literal, get_args

from heedful import (
    Button,
    Context,
    File,
    Goal,
    GoalType,
    Option,
    Press,
    Reply,
    Status,
    UserError,
    action,
    command,
    in_quotes,
    show_time,
)

from .. import actions, ical, revisions
from ..actions import button, carry_out, checked, fetch
from ..buttons import CANCEL, DONE, MOVE, NOT_A_DEADLINE
from ..listing import summary, why
from ..notes import noting
from ..words import key_words

PAGE = 8

Verb = Literal["list", "why", "done", "move", "rename", "cancel", "export", "channel", "allow"]
View = Literal["own", "channel"]


@command(name="goals", everyday_word=True)
async def goals(
    ctx: Context,
    do: Annotated[Verb | None, Option("What to do; by default, list")] = None,
    details: Annotated[str, Option("A page, or a goal's number and any new value")] = "",
) -> str | Reply | None:
    """List your reminders and deadlines, and change or export them.

    `why 2`, `done 2`, `move 2 friday 5pm`, `rename 2 new words` and `cancel 2` take a number from the last list, or a
    word from the goal. `cancel all` asks first. `export` gives an iCalendar file. `channel` lists everyone's here,
    which a manager can cancel. `allow` takes reminders again from the people whom you have refused.
    """
    match do, details.strip():
        case ((None | "list" | "channel"), page):
            if page and not page.isdecimal():
                raise UserError(f"Give a page number, or one of: {', '.join(get_args(Verb))}.")
            return await _page(ctx, "channel" if do == "channel" else "own", int(page[:6] or 1))
        case "export", _:
            return await _export(ctx)
        case "allow", _:
            await ctx.update_profile(refused_senders=frozenset())
            return "Anyone who may ping you can set reminders for you again."
        case "cancel", everything if everything.casefold() == "all":
            return await offer_to_cancel_all(ctx)
    which, _, value = details.strip().partition(" ") if do in ("move", "rename") else (details.strip(), "", "")
    return await _change(ctx, do, await _choose(ctx, which), value.strip())


async def _change(ctx: Context, do: Verb | None, goal: Goal, value: str) -> Reply | None:
    match do:
        case "done":
            return await carry_out(ctx, revisions.finish(checked(ctx, goal, recipient=True), goal.due))
        case "move":
            if not value:
                raise UserError(f"Give the new time too: `{ctx.command_prefix}goals move 2 friday 5pm`.")
            return await carry_out(ctx, actions.moved_by_words(ctx, checked(ctx, goal), value))
        case "rename":
            return await carry_out(ctx, actions.renamed(checked(ctx, goal), value))
        case "cancel":
            return await carry_out(ctx, revisions.cancel(checked(ctx, goal, recipient=True, manager=True)))
    return _card(ctx, goal)


async def _listed(ctx: Context, view: View) -> list[Goal]:
    """Failed deliveries come first."""
    if view == "channel":
        if ctx.place.is_dm:
            raise UserError("That is for channels.")
        found = await ctx.goals.find(everyones=True, dated=True, unlisted=ctx.event.manager)
        return [goal for goal in found if not goal.private]
    found = [g for g in await ctx.goals.find(statuses=revisions.LIVE, unlisted=True) if g.type is not GoalType.SYSTEM]
    # A private goal with no date is about somebody's mood, which stays in their DM.
    shown = (
        g for g in found if (g.status is Status.ACTIVE or g.failure) and (ctx.place.is_dm or g.due or not g.private)
    )
    return sorted(shown, key=lambda goal: goal.failure is None)


async def _page(ctx: Context, view: View, page: int) -> Reply:
    listed = await _listed(ctx, view)
    elsewhere = "" if ctx.place.is_dm or view == "channel" else " Ask in a DM to see yours from every place."
    if not listed:
        return Reply(f"Nothing is scheduled{'' if ctx.place.is_dm else ' here'}.{elsewhere}")
    async with ctx.table("last_list") as table:  # So that "2" means what was shown as 2, whatever has fired since.
        table.truncate()
        table.insert({"ids": [goal.id for goal in listed]})
    pages = ceil(len(listed) / PAGE)
    page = min(max(page, 1), pages)
    rows = list(enumerate(listed, 1))[(page - 1) * PAGE : page * PAGE]
    lines = [f"{number}. {summary(ctx, goal, 'en')}. {why(ctx, goal)}".rstrip() for number, goal in rows]
    footer = f"{f'Page {page} of {pages}.' if pages > 1 else ''}{elsewhere}".strip()
    turns = (("Previous", page - 1), ("Next", page + 1))
    buttons = [
        *(button(f"Open {number}", open_goal, goal) for number, goal in rows),
        *(Button(label, turn_page.name, f"{view}:{to}") for label, to in turns if 1 <= to <= pages),
    ]
    return Reply("\n".join([*lines, "", footer]).strip(), tuple(buttons), in_place=isinstance(ctx.event, Press))


def _card(ctx: Context, goal: Goal) -> Reply:
    lines = [summary(ctx, goal, "en"), why(ctx, goal)]
    if goal.status is Status.ACTIVE and goal.wake_at and goal.is_deadline and goal.scope.person == ctx.person:
        lines.append(f"I'll next bring it up {show_time(goal.wake_at)}.")
    buttons = [button(CANCEL.en, actions.cancel, goal)]
    if goal.scope.person == ctx.person:
        moving = [button(MOVE.en, actions.move, goal, goal.due)] if goal.due else []
        veto = button(NOT_A_DEADLINE.en if goal.is_deadline else "Not wanted", actions.dismiss, goal)
        buttons = [
            button(DONE.en, actions.done, goal, goal.due),
            *moving,
            button("Rename", actions.rename, goal),
            *buttons,
            *([] if goal.type is GoalType.USER else [veto]),
        ]
    return Reply("\n".join(filter(None, lines)), tuple(buttons))


async def _choose(ctx: Context, which: str) -> Goal:
    listed = await _listed(ctx, "own")
    if which.removeprefix("#").isdecimal():
        async with ctx.table("last_list") as table:
            ids = next((shown["ids"] for shown in table), [goal.id for goal in listed])
        if chosen := {str(number): goal_id for number, goal_id in enumerate(ids, 1)}.get(which.removeprefix("#")):
            return await fetch(ctx, chosen)
    words = set(key_words(which))
    named = [goal for goal in listed if words and words <= set(key_words(goal.description))]
    if len(named) != 1 or which.isdecimal():
        trouble = f"{len(named)} goals match {in_quotes(which, 40)}. " if words and not which.isdecimal() else ""
        raise UserError(f"{trouble}Which one? Give its number from `{ctx.command_prefix}goals`.")
    return named[0]


async def _export(ctx: Context) -> Reply:
    dated = await ctx.goals.find(dated=True, unlisted=True)
    if not dated:
        raise UserError("There is nothing with a date to export.")
    content = await asyncio.to_thread(ical.export, dated, ctx.now)
    return Reply(f"Here is your calendar, with {len(dated)} in it.", files=(File("heedful.ics", content),))


async def offer_to_cancel_all(ctx: Context) -> Reply:
    count = await ctx.goals.count(dated=True, unlisted=True)
    if not count:
        return Reply("There is nothing to cancel.", private=True)
    confirm = Button(f"Cancel all {count}", cancel_all.name, str(ctx.event.at.timestamp()))
    return Reply("Cancel all your reminders and deadlines? This can't be undone.", (confirm,), private=True)


@action(name="goals_cancel_all")
async def cancel_all(ctx: Context, record: str) -> str:
    """Cancel everything that there was when the button was offered."""
    offered_at = datetime.fromtimestamp(float(record), UTC)
    cancelled = await ctx.goals.revise_all(
        {"status": Status.CANCELLED, "details": noting(undo=None)}, dated=True, unlisted=True, made_by=offered_at
    )
    return f"Cancelled {len(cancelled)}."


@action(name="goals_page")
async def turn_page(ctx: Context, record: str) -> Reply:
    """Show another page."""
    view, _, page = record.partition(":")
    return await _page(ctx, "channel" if view == "channel" else "own", int(page))


@action(name="goals_open")
async def open_goal(ctx: Context, record: str) -> Reply:
    """Show one goal, and why it exists."""
    return _card(ctx, await fetch(ctx, record))


ACTIONS = (cancel_all, turn_page, open_goal)
