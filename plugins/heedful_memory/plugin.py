"""Recall: on request, in the prompt, as a tool, and in place of a model."""

from collections.abc import Sequence
from typing import Annotated

from heedful import (
    Context,
    Option,
    Recalled,
    Translatable,
    asked_share,
    command,
    escape,
    hookimpl,
    shorten,
    terms_of,
    tool,
    word_pattern,
)

from . import periods as periods
from .asking import asked_to_remember, asks_memory, wants_information
from .quoting import SHOWN_CHARACTERS, for_model, for_people

MOST_QUOTED = 3
MOST_NEAR = 3
SHARE_OF_BEST = 0.6
"""An answer quotes only what is at least this relevant beside its best quotation."""

FOUND = Translatable("Here is what I remember:")
NEAR = Translatable("Loosely related:")
NOTHING = Translatable("Nothing that I remember here fits that.")
ONLY_QUOTES = Translatable(
    "With no language model to ask, I can only quote what I've been told. `{prefix}help` lists what else I do.",
)
NOTED = Translatable("I'll remember: “{text}”")
OPTED_OUT = Translatable("You have opted out, so I haven't kept that.")
NOTED_FOR_ALL = Translatable("Anyone in this channel can recall it.")


@command
async def recall(ctx: Context, question: Annotated[str, Option("What to look for")]) -> str:
    """Search what has been said here. In a DM, that includes your own words from channels."""
    found = await ctx.memory.search(question)
    answers = _answers(ctx, found)
    # Beside an answer, the turns that merely surround it are noise.
    shown = {memory for recalled in answers for memory in (recalled.memory, *recalled.corrections)}
    near = [
        recalled for recalled in found if recalled.memory not in shown and not (answers and _shares_no_word(recalled))
    ]
    answer = f"{FOUND()}\n{for_people(ctx, answers)}" if answers else NOTHING()
    return f"{answer}\n\n{NEAR()}\n{for_people(ctx, near[:MOST_NEAR])}" if near else answer


@command(everyday_word=True)
async def remember(ctx: Context, text: Annotated[str, Option("What to keep", long=True)]) -> str:
    """Keep a note, to be recalled here."""
    await ctx.memory.note(text)
    noted = NOTED(text=escape(shorten(text, SHOWN_CHARACTERS)))
    return noted if ctx.place.is_dm else f"{noted}\n{NOTED_FOR_ALL()}"


@tool(remember=False)
async def search_memory(
    ctx: Context, question: Annotated[str, Option("A whole question. It may name a speaker and a date.")]
) -> str:
    """Search what was said here before, when the context does not already hold the answer."""
    searched = "this DM and the person's own words in channels" if ctx.place.is_dm else "this channel"
    found = await ctx.memory.search(question, replies=True)
    return for_model(ctx, found) or f"Nothing fits “{question}” in what is remembered of {searched}."


@hookimpl
async def heedful_prompt_context(ctx: Context) -> str | None:
    ctx.scratch["prompted"] = True
    policy = ctx.turn.policy
    found = await ctx.memory.search(ctx.event.text, policy.recall, least=policy.least_relevance, replies=True)
    return f"Remembered, best match first; some may be beside the point:\n{for_model(ctx, found)}" if found else None


@hookimpl
async def heedful_without_model(ctx: Context) -> str | None:
    turn, text = ctx.turn, ctx.event.text
    is_answered = bool(turn.answer_parts or turn.sent)
    if not is_answered and (note := asked_to_remember(ctx)):
        return OPTED_OUT() if ctx.profile.opted_out else NOTED(text=escape(shorten(note, SHOWN_CHARACTERS)))
    if not asks_memory(ctx):
        return None
    if quoted := _answers(ctx, await ctx.memory.search(text))[:MOST_QUOTED]:
        return f"{FOUND()}\n{for_people(ctx, quoted)}"
    is_supported = turn.top_goal is not None and turn.top_goal.trigger == "emotion"
    if is_answered or is_supported or not wants_information(ctx):
        return None
    return NOTHING() if ctx.model.available else f"{NOTHING()} {ONLY_QUOTES(prefix=ctx.command_prefix)}"


def _answers(ctx: Context, found: Sequence[Recalled]) -> list[Recalled]:
    """Those that fit nearly as well as the best one. What shares words with the question goes before its neighbours."""
    fitting = [recalled for recalled in found if recalled.fits and not _only_asks(ctx, recalled)]
    least = SHARE_OF_BEST * max((recalled.relevance for recalled in fitting), default=0)
    return sorted((recalled for recalled in fitting if recalled.relevance >= least), key=_shares_no_word)


def _only_asks(ctx: Context, recalled: Recalled) -> bool:
    """A question answers no other, unless that is about who asked what.

    With a comma it may tell something too: "we moved to port 5433, can you note that?".
    """
    text, query = recalled.memory.text, recalled.query
    wants_an_answer = asked_share(query) > 0 and not word_pattern("memory.about_asking").search(query)
    return (wants_an_answer or recalled.memory.person == ctx.person.key) and asked_share(text) == 1 and "," not in text


def _shares_no_word(recalled: Recalled) -> bool:
    return set(terms_of(recalled.query)).isdisjoint(terms_of(recalled.memory.text))
