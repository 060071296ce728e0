"""The command that sets a stand-up, the two jobs that run it, and the button that collects an update."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import Annotated, Literal

from pydantic import Field
from tinydb import where

from heedful import (
    Action,
    Button,
    Command,
    Context,
    Job,
    Option,
    Recurrence,
    Reply,
    Settings,
    UserError,
    action,
    command,
    escape,
    hookimpl,
    job,
    shorten,
    show_time,
    time_of_day,
)

DAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
LONGEST_ANSWER = 500
GIVE_UPDATE = Button("Give my update", "standup-update")


class StandupSettings(Settings):
    minutes_to_answer: Annotated[int, Field(ge=1, le=12 * 60)] = 60


@command(everyday_word=True)
async def standup(
    ctx: Context,
    state: Annotated[Literal["on", "off"] | None, Option("Start or stop")] = None,
    time: Annotated[str, Option("When to ask, such as 9:30")] = "",
) -> str | Reply | None:
    """Collect a daily stand-up in this channel, or show it."""
    if ctx.place.is_dm:
        raise UserError("A stand-up is held in a channel.")
    if state is None:
        return await _status(ctx)
    if not ctx.event.manager:
        raise UserError("Only someone who can manage this channel can change its stand-up.")
    await ctx.send(await _start(ctx, time) if state == "on" else await _stop(ctx))
    return None


@job
async def ask(ctx: Context) -> Reply | None:
    closes = ctx.event.at + timedelta(minutes=ctx.settings.minutes_to_answer)
    if closes <= ctx.now:  # The bot was down for the whole of it.
        return None
    await ctx.schedule(post_digest, closes)
    return Reply(f"Stand-up time. I'll post the digest at {show_time(closes)}.", (GIVE_UPDATE,))


@job
async def post_digest(ctx: Context) -> None:
    async with ctx.table("updates", per="place") as updates:
        # Inside the block, so that a crash can repeat the digest but never lose it.
        await ctx.send(_digest(updates) or "Nobody gave a stand-up update today.")
        updates.truncate()


@action(name=GIVE_UPDATE.action)
async def give_update(
    ctx: Context,
    done: Annotated[str, Option("What did you get done?", long=True)],
    planned: Annotated[str, Option("What is next?", long=True)] = "",
    blockers: Annotated[str, Option("What is in your way?", long=True)] = "",
) -> str:
    """Your stand-up update."""
    if max(map(len, (done, planned, blockers))) > LONGEST_ANSWER:
        raise UserError(f"Keep each answer to {LONGEST_ANSWER} characters, please.")
    update = {"who": ctx.person.key, "name": ctx.person.name, "done": done, "planned": planned, "blockers": blockers}
    async with ctx.table("updates", per="place") as updates:
        updates.upsert(update, where("who") == ctx.person.key)
    return "Got it. It will be in the next digest."


async def _start(ctx: Context, typed: str) -> str:
    try:
        start = datetime.combine(ctx.now.date(), time_of_day(typed))
    except ValueError:
        raise UserError(f"Say when, as in `{ctx.command_prefix}standup on 9:30`.") from None
    days = ",".join(DAY_CODES[day] for day in sorted(ctx.profile.working_days))
    series = Recurrence(f"FREQ=WEEKLY;BYDAY={days}", start, ctx.profile.zone)
    [first] = series.upcoming(ctx.now, 1)
    await ctx.schedule(ask, first, repeat=series)
    summary = f"I ask for stand-up updates here at {start:%H:%M} ({ctx.profile.zone}) on working days."
    async with ctx.table("schedule", per="place") as schedule:
        schedule.truncate()
        schedule.insert({"summary": summary})
    return f"{summary} The first is {show_time(first)}."


async def _stop(ctx: Context) -> str:
    await ctx.unschedule(ask)
    async with ctx.table("schedule", per="place") as schedule:
        schedule.truncate()
    return "I've stopped asking for stand-up updates here."


async def _status(ctx: Context) -> str | Reply:
    async with ctx.table("schedule", per="place") as schedule, ctx.table("updates", per="place") as updates:
        if not schedule:
            return f"There is no stand-up here. A manager can start one with `{ctx.command_prefix}standup on 9:30`."
        return Reply(f"{schedule.all()[0]['summary']}\n\n{_digest(updates) or 'No updates so far.'}", (GIVE_UPDATE,))


def _digest(updates: Iterable[Mapping[str, str]]) -> str:
    sections = []
    for key, heading in (("blockers", "Blocked"), ("done", "Done"), ("planned", "Next")):
        said = [(update["name"], shorten(update[key], LONGEST_ANSWER)) for update in updates]
        if lines := [f"- {escape(name)}: {escape(words)}" for name, words in said if words]:
            sections.append("\n".join([f"**{heading}**", *lines]))
    return "\n\n".join(sections)


@hookimpl
def heedful_settings() -> type[Settings]:
    return StandupSettings


@hookimpl
def heedful_commands() -> list[Command]:
    return [standup]


@hookimpl
def heedful_actions() -> list[Action]:
    return [give_update]


@hookimpl
def heedful_jobs() -> list[Job]:
    return [ask, post_digest]
