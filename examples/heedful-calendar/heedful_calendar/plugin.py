"""The `calendar` command, and the hourly job that keeps a person's deadlines in step with a feed."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Annotated, Any, Literal

from pydantic import Field, HttpUrl

from heedful import (
    Command,
    Context,
    Job,
    NewGoal,
    Option,
    Settings,
    Status,
    UserError,
    command,
    did_you_mean,
    hookimpl,
    job,
)

from .feed import Entry, FeedError, fetch, upcoming

REFRESH_EVERY = timedelta(hours=1)


class CalendarSettings(Settings):
    feeds: dict[Annotated[str, Field(pattern=r"^[a-z0-9_-]+$")], HttpUrl] = Field(default_factory=dict)
    days_ahead: Annotated[int, Field(ge=1, le=365)] = 14


async def _feed_names(ctx: Context, typed: str) -> list[str]:
    return [name for name in ctx.settings.feeds if name.startswith(typed.casefold())]


@command(everyday_word=True)
async def calendar(
    ctx: Context,
    state: Annotated[Literal["on", "off"] | None, Option("Follow a calendar, or stop")] = None,
    feed: Annotated[str, Option("The calendar's name", _feed_names)] = "",
) -> str:
    """Follow a calendar, so that its events become your deadlines."""
    feeds, feed = ctx.settings.feeds, feed.casefold()
    ctx = ctx.in_dm  # One subscription and one set of deadlines, wherever the command was typed.
    if state == "off" and await ctx.unschedule(refresh, key=feed):
        await _keep_in_step(ctx, feed, [])
        return f"You no longer follow `{feed}`, and its coming deadlines are cancelled."
    if not feeds:
        return "The operator has not added any calendars."
    if not (state and feed):
        return f"Calendars: {', '.join(f'`{name}`' for name in feeds)}. Use `{ctx.command_prefix}calendar on|off NAME`."
    if feed not in feeds:
        raise UserError(f"The operator has added no calendar of that name.{did_you_mean(feed, feeds)}")
    if state == "off":
        return f"You weren't following `{feed}`."
    entries = await _read(ctx, feed)
    await _keep_in_step(ctx, feed, entries)
    await ctx.schedule(refresh, ctx.now + REFRESH_EVERY, repeat=REFRESH_EVERY, key=feed, feed=feed)
    return f"You follow `{feed}`. Deadlines in the next {ctx.settings.days_ahead} days: {len(entries)}."


@job
async def refresh(ctx: Context, feed: str) -> None:
    if feed in ctx.settings.feeds:
        await _keep_in_step(ctx, feed, await _read(ctx, feed))


async def _read(ctx: Context, feed: str) -> list[Entry]:
    try:
        body = await fetch(str(ctx.settings.feeds[feed]))
        return await ctx.in_thread(upcoming, body, ctx.now, ctx.settings.days_ahead)
    except FeedError as error:
        raise UserError(f"I can't read `{feed}`: {error}.") from None


async def _keep_in_step(ctx: Context, feed: str, entries: Sequence[Entry]) -> None:
    """The table holds what the feed last said, so that only its changes overrule what the person has done since."""
    async with ctx.table(f"seen-{feed}") as seen:
        known = {row["key"]: row for row in seen}
        rows = [await _follow(ctx, feed, entry, known.pop(entry.key, None)) for entry in entries]
        for gone in known.values():
            if gone["due"] > ctx.now.timestamp():
                await _revise(ctx, gone, status=Status.CANCELLED)
        seen.truncate()
        seen.insert_multiple(row for row in rows if row)


async def _follow(ctx: Context, feed: str, entry: Entry, last: Mapping[str, Any] | None) -> dict[str, Any] | None:
    row = {"key": entry.key, "title": entry.title, "due": entry.due.timestamp()}
    if last is None:
        reason = f"It is on the {feed} calendar."
        goal = NewGoal(description=entry.title, trigger="calendar", due=entry.due, reason=reason)
        changes = await ctx.goals.apply(goal, confirm=False)
        return row | {"goal": changes[0].goal.id} if changes else None
    if row["due"] != last["due"]:
        await _revise(ctx, last, due=entry.due)
    if row["title"] != last["title"]:
        await _revise(ctx, last, description=entry.title)
    return row | {"goal": last["goal"]}


async def _revise(ctx: Context, row: Mapping[str, Any], **changes: Any) -> None:
    goal = await ctx.goals.get(row["goal"])
    if goal and goal.status is Status.ACTIVE:
        await ctx.goals.apply(goal.revise(**changes), confirm=False)


@hookimpl
def heedful_settings() -> type[Settings]:
    return CalendarSettings


@hookimpl
def heedful_commands() -> list[Command]:
    return [calendar]


@hookimpl
def heedful_jobs() -> list[Job]:
    return [refresh]
