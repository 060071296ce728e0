"""The commands `memory`, `forget`, `export` and `optout`."""

import asyncio
import gzip
import re
from collections.abc import Sequence
from typing import Annotated, Literal

from heedful import (
    Action,
    Button,
    Command,
    Context,
    Fact,
    File,
    Goal,
    Memory,
    Option,
    Phrase,
    Reply,
    UserError,
    action,
    command,
    counted,
    escape,
    hookimpl,
    in_quotes,
    language_of,
    show_time,
)

CONFIRM = "confirm"
EVERYTHING = ("everything", "all", "me")
FORGET_UNASKED = 3
"""More matches than this are shown first."""
SHOWN = 5
QUOTED_CHARACTERS = 120
SHOWN_PLACES = 20
SHOWN_FACTS = 20
COMPRESS_ABOVE = 8_000_000

_ASKS_WHAT_IS_KEPT = re.compile(
    r"\bwhat (?:all )?do (?:you|u) (?:know|remember|have|keep) (?:about|of|on) me\b|"
    r"\b[나저]에 ?(?:대해|관해).{0,20}(?:뭐|뭘|무엇)",
    re.IGNORECASE,
)
_ASKS_TO_ERASE = re.compile(
    r"^\W*(?:(?:please|pls|(?:can|could) (?:you|u)) )*(?:forget (?!(?:about )?(?:it|that)\W*$)|"
    r"(?:delete|erase|wipe) .*\b(?:data|memory|memories|history|about me)\b)|"
    r"잊어 ?(?:줘|주세요)|(?:기억|기록).{0,20}지워",
    re.IGNORECASE,
)
_HOW_TO_ERASE = Phrase(
    "Nothing is erased yet. `{prefix}forget WORDS` erases one thing that you said, and `{prefix}forget everything` "
    "all of it.",
    "아직 지우지 않았어요. `{prefix}forget 단어`는 말씀하신 것 하나를, `{prefix}forget everything`은 전부 지워요.",
)


@command(everyday_word=True)
async def memory(ctx: Context) -> str:
    """Show what I know about you, and from where."""
    return await _what_is_kept(ctx)


async def _what_is_kept(ctx: Context) -> str:
    holdings, goals = await ctx.privacy.holdings(), await ctx.goals.count()
    places = (
        f"- {'our DM' if held.is_dm else '#' + escape(held.place_name)}: {counted(held.messages, 'message')}"
        for held in holdings[:SHOWN_PLACES]
    )
    lines = ["I remember your words from:", *places] if holdings else ["I remember nothing that you have said here."]
    if facts := (await ctx.knowledge.facts_about_me())[:SHOWN_FACTS]:
        lines += ["", "From them I know:", *(_fact_line(ctx, fact) for fact in facts)]
    lines += ["", f"You have {counted(goals, 'open goal')}, and I take your time zone to be {ctx.profile.zone}."]
    if ctx.profile.opted_out:
        lines.append("You have opted out, so I keep nothing new.")
    if not ctx.place.is_dm:
        lines.append("That is for this channel only. Ask in a DM to see every place.")
    prefix = ctx.command_prefix
    return "\n".join([*lines, f"`{prefix}export` sends you all of it, and `{prefix}forget` erases it."])


@command(everyday_word=True)
async def forget(
    ctx: Context, what: Annotated[str, Option("Words from what to forget, or: everything confirm")]
) -> str | Reply:
    """Erase one thing that you said, or everything about you."""
    words = what.casefold().rstrip(".! ").split()
    confirmed = words[-1:] == [CONFIRM]
    subject = " ".join(words[:-1] if confirmed else words)
    if subject in EVERYTHING:
        return await _forget_everything(ctx, confirmed=confirmed)

    exact, near = await ctx.privacy.find(subject)
    sources = {found.message_id for found in exact}
    goals = [goal for goal in await ctx.privacy.find_goals(subject) if goal.source not in sources]
    matches = len(exact) + len(goals)
    if matches and (confirmed or matches <= FORGET_UNASKED):
        return await _forget_matches(ctx, subject, exact, goals)
    all_of_them = f"{matches} match. Add `{CONFIRM}` to the command to forget them all."
    if goals and not exact:
        return all_of_them
    if not (exact or near):
        raise UserError("I remember nothing like that from you here.")
    offered = (exact or near)[:SHOWN]
    lines = [f"{number}. {_quoted(found)}" for number, found in enumerate(offered, 1)]
    if exact:
        lines.append(f"\n{all_of_them}")
    buttons = (Button(f"Forget {number}", forget_one.name, str(found.id)) for number, found in enumerate(offered, 1))
    return Reply("\n".join(["Which one should I forget?", *lines]), tuple(buttons))


@action
async def forget_one(ctx: Context, record: str) -> str:
    """Forget the chosen memory."""
    return "Forgotten." + _with_goals(await ctx.privacy.forget([int(record)]))


@command(everyday_word=True)
async def export(ctx: Context) -> str | None:
    """Get a file with everything that I keep about you."""
    file, failed = await ctx.privacy.export()
    if len(file.content) > COMPRESS_ABOVE:
        file = File(f"{file.name}.gz", await asyncio.to_thread(gzip.compress, file.content))
    await ctx.send(
        Reply(f"This is what I keep about you, as a TinyDB file.{_failures(failed)}", files=(file,)), dm=True
    )
    return None if ctx.place.is_dm else "I've sent it to you by DM."


@command
async def optout(ctx: Context, state: Annotated[Literal["on", "off"], Option("off opts back in")] = "on") -> str:
    """Stop me overhearing and remembering you."""
    await ctx.update_profile(opted_out=state == "on")
    if state == "off":
        return "You're back in: I'll remember what you say and notice your deadlines."
    prefix = ctx.command_prefix
    return (
        "You've opted out: I won't overhear you, remember what you say or notice your deadlines. Reminders that you "
        f"ask for still work. `{prefix}forget everything` erases what I have, and `{prefix}optout off` opts back in."
    )


async def _forget_matches(ctx: Context, subject: str, exact: Sequence[Memory], goals: Sequence[Goal]) -> str:
    shown = [*map(_quoted, exact), *(in_quotes(goal.description, QUOTED_CHARACTERS) for goal in goals)][:SHOWN]
    await ctx.privacy.forget_goals(goals)
    raised = 0
    while exact:  # One search finds a hundred at most.
        raised += await ctx.privacy.forget(found.id for found in exact)
        exact, _ = await ctx.privacy.find(subject)
    return "\n".join(["Forgotten:", *(f"- {words}" for words in shown), _with_goals(raised).strip()]).strip()


async def _forget_everything(ctx: Context, *, confirmed: bool) -> str:
    if not confirmed:
        return (
            "That erases all that I keep about you in every place, reminders included, and cannot be undone. "
            f"To go ahead: `{ctx.command_prefix}forget everything {CONFIRM}`"
        )
    failed = await ctx.privacy.forget_everything()
    return (
        f"I've erased everything about you.{' You stay opted out.' if ctx.profile.opted_out else ''}{_failures(failed)}"
    )


def _fact_line(ctx: Context, fact: Fact) -> str:
    where = "our DM" if fact.place == ctx.person.dm.place_key else f"#{escape(fact.place_name)}"
    return f"- {escape(fact.sentence('en', reader=ctx.person.key))} ({where}, {show_time(fact.said_at)})"


def _with_goals(count: int) -> str:
    return f" I also erased {counted(count, 'goal')} that came from it." if count else ""


def _failures(plugins: Sequence[str]) -> str:
    return f" These plugins failed to do their part, so tell the operator: {', '.join(plugins)}." if plugins else ""


def _quoted(found: Memory) -> str:
    return in_quotes(found.text, QUOTED_CHARACTERS)


@hookimpl(tryfirst=True)  # Otherwise these would be searched for, or taken for news of a goal.
async def heedful_without_model(ctx: Context) -> Reply | None:
    text = ctx.event.text
    if _ASKS_WHAT_IS_KEPT.search(text):
        return Reply(await _what_is_kept(ctx), private=True)
    if _ASKS_TO_ERASE.search(text) and not ctx.turn.sent:
        return Reply(_HOW_TO_ERASE(language_of(text), prefix=ctx.command_prefix), private=True)
    return None


@hookimpl
def heedful_commands() -> list[Command]:
    return [memory, forget, export, optout]


@hookimpl
def heedful_actions() -> list[Action]:
    return [forget_one]
