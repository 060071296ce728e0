"""Help, watching a channel, token usage and the welcome."""

from typing import Annotated, Literal

from heedful import (
    Command,
    Context,
    Crisis,
    Message,
    Option,
    Reply,
    UserError,
    command,
    did_you_mean,
    escape,
    hookimpl,
    split_name,
)

from .switches import plugins

WELCOME = (
    "I'm Heedful. I remember what you tell me, and what is said in channels that I've been asked to watch, and I "
    "recall it only there and in your own DM. `{prefix}memory` shows what I know about you, `{prefix}forget` erases "
    "it, and `{prefix}optout` stops me remembering you."
)
WATCH_NOTICE = (
    "{name} has asked me to watch this channel. From now on I remember what is said here, recall it here, and "
    "follow up privately on the deadlines that you mention. Anyone can opt out with `{prefix}optout`."
)


async def _command_names(ctx: Context, typed: str) -> list[str]:
    return [name for name in sorted(ctx.commands) if name.startswith(typed.casefold())]


@command(name="help", everyday_word=True)
async def show_help(ctx: Context, name: Annotated[str, Option("A command to explain", _command_names)] = "") -> str:
    """List the commands, or explain one."""
    prefix, commands = ctx.command_prefix, ctx.commands
    if not name:
        lines = (f"- `{prefix}{known}` {commands[known].summary}" for known in sorted(commands))
        opening = "Say “remind me at 5pm to call Sam”, or mention a deadline and I'll follow up."
        return "\n".join([opening, *lines, "", f"`{prefix}help NAME` explains a command."])
    name, _ = split_name(name)
    if name not in commands:
        raise UserError(f"There is no such command.{did_you_mean(name, commands)}")
    asked = commands[name]
    options = (f"- `{p.name}`: {p.option.description}" for p in asked.parameters if p.option.description)
    return "\n".join([f"`{prefix}{asked.usage}`", asked.description, *options])


@command(everyday_word=True)
async def watch(
    ctx: Context, state: Annotated[Literal["on", "off"] | None, Option("Start or stop")] = None
) -> str | None:
    """Let me notice deadlines in this channel, or stop me (managers only)."""
    if ctx.place.is_dm:
        raise UserError("That is for channels. I already read what you write here.")
    watched = await ctx.is_watched()
    if state is None or watched == (state == "on"):
        return (
            "I'm watching this channel."
            if watched
            else "I'm not watching this channel: I read only what is said to me."
        )
    if not ctx.event.manager:
        raise UserError("Only someone who can manage this channel can change that.")
    if state == "on":
        await ctx.check_can_overhear()
        # The notice is stored first, so that no crash can leave a channel watched without one.
        await ctx.send(WATCH_NOTICE.format(name=escape(ctx.person.name), prefix=ctx.command_prefix))
        await ctx.set_watched(True)
    else:
        await ctx.set_watched(False)
        await ctx.send("I've stopped watching this channel.")
    return None


@command
async def usage(ctx: Context) -> str:
    """Show today's model tokens against the budgets."""
    labels = ("You", "Background thinking", "Everyone")
    rows = zip(labels, await ctx.model.balances(), strict=True)
    lines = [f"- {label}: {balance.spent:,} of {balance.account.limit:,}" for label, balance in rows]
    heading = "Tokens spent today (UTC):" if ctx.model.available else "No model is set up, so nothing is being spent."
    return "\n".join([heading, *lines])


@hookimpl
def heedful_commands() -> list[Command]:
    return [show_help, watch, usage, plugins]


@hookimpl
async def heedful_observe(ctx: Context) -> None:
    """Welcome a person after their first message. Commands say what they do themselves, and a crisis or the pause
    after one is no time."""
    spoke_to_me = isinstance(ctx.event, Message) and ctx.event.addressed and ctx.turn.crisis is Crisis.NONE
    if spoke_to_me and not ctx.profile.welcomed and (ctx.profile.paused_until or ctx.now) <= ctx.now:
        await ctx.update_profile(welcomed=True)
        await ctx.send(Reply(WELCOME.format(prefix=ctx.command_prefix), private=True))
