"""Recall: on request, in the prompt, as a tool, and in place of a model."""

from collections.abc import Sequence
from typing import Annotated

from heedful import (
    Command,
    Context,
    Option,
    Phrase,
    Recalled,
    Tool,
    asked_share,
    command,
    escape,
    hookimpl,
    language_of,
    shorten,
    terms_of,
    tool,
)

from .asking import asked_to_remember, asks_memory, wants_information
from .quoting import SHOWN_CHARACTERS, for_model, for_people

MOST_QUOTED = 3
MOST_NEAR = 3
SHARE_OF_BEST = 0.6
"""An answer quotes only what is at least this relevant beside its best quotation."""

FOUND = Phrase("Here is what I remember:", "제가 기억하는 내용이에요:")
NEAR = Phrase("Loosely related:", "조금 관련된 내용:")
NOTHING = Phrase("Nothing that I remember here fits that.", "여기서 기억하는 내용 중에는 맞는 것이 없어요.")
ONLY_QUOTES = Phrase(
    "With no language model to ask, I can only quote what I've been told. `{prefix}help` lists what else I do.",
    "지금은 언어 모델을 쓸 수 없어서, 들은 내용을 인용만 할 수 있어요. 다른 기능은 `{prefix}help`에 있어요.",
)
NOTED = Phrase("I'll remember: “{text}”", "기억할게요: “{text}”")
NOTED_FOR_ALL = Phrase("Anyone in this channel can recall it.", "이 채널의 누구나 찾아볼 수 있어요.")


@command
async def recall(ctx: Context, question: Annotated[str, Option("What to look for")]) -> str:
    """Search what has been said here. In a DM, that includes your own words from channels."""
    found, language = await ctx.memory.search(question), language_of(question)
    answers = _answers(ctx, found)
    # Beside an answer, the turns that merely surround it are noise.
    near = [recalled for recalled in found if recalled not in answers and not (answers and _shares_no_word(recalled))]
    answer = f"{FOUND(language)}\n{for_people(ctx, answers, language)}" if answers else NOTHING(language)
    return f"{answer}\n\n{NEAR(language)}\n{for_people(ctx, near[:MOST_NEAR], language)}" if near else answer


@command(everyday_word=True)
async def remember(ctx: Context, text: Annotated[str, Option("What to keep", long=True)]) -> str:
    """Keep a note, to be recalled here."""
    await ctx.memory.note(text)
    language = language_of(text)
    noted = NOTED(language, text=escape(shorten(text, SHOWN_CHARACTERS)))
    return noted if ctx.place.is_dm else f"{noted}\n{NOTED_FOR_ALL(language)}"


@tool(remember=False)
async def search_memory(
    ctx: Context, question: Annotated[str, Option("A whole question. It may name a speaker and a date.")]
) -> str:
    """Search what was said here before, when the context does not already hold the answer."""
    return for_model(ctx, await ctx.memory.search(question, replies=True)) or "Nothing fits."


@hookimpl
async def heedful_prompt_context(ctx: Context) -> str | None:
    ctx.scratch["prompted"] = True
    policy = ctx.turn.policy
    found = await ctx.memory.search(ctx.event.text, policy.recall, least=policy.least_relevance, replies=True)
    return f"Remembered, best match first; some may be beside the point:\n{for_model(ctx, found)}" if found else None


@hookimpl
async def heedful_without_model(ctx: Context) -> str | None:
    turn, text, language = ctx.turn, ctx.event.text, language_of(ctx.event.text)
    is_answered = bool(turn.answer_parts or turn.sent)
    if not is_answered and (note := asked_to_remember(ctx)):
        return NOTED(language, text=escape(shorten(note, SHOWN_CHARACTERS)))
    if not asks_memory(ctx):
        return None
    if quoted := _answers(ctx, await ctx.memory.search(text))[:MOST_QUOTED]:
        return f"{FOUND(language)}\n{for_people(ctx, quoted, language)}"
    if is_answered or not wants_information(ctx):
        return None
    return f"{NOTHING(language)} {ONLY_QUOTES(language, prefix=ctx.command_prefix)}"


def _answers(ctx: Context, found: Sequence[Recalled]) -> list[Recalled]:
    """Those that fit nearly as well as the best one. What shares words with the question goes before its neighbours."""
    fitting = [recalled for recalled in found if recalled.fits and not _is_own_question(ctx, recalled)]
    least = SHARE_OF_BEST * max((recalled.relevance for recalled in fitting), default=0)
    return sorted((recalled for recalled in fitting if recalled.relevance >= least), key=_shares_no_word)


def _is_own_question(ctx: Context, recalled: Recalled) -> bool:
    """With a comma it may tell something too: "we moved to port 5433, can you note that?"."""
    text = recalled.memory.text
    return recalled.memory.person == ctx.person.key and asked_share(text) == 1 and "," not in text


def _shares_no_word(recalled: Recalled) -> bool:
    return set(terms_of(recalled.query)).isdisjoint(terms_of(recalled.memory.text))


@hookimpl
def heedful_commands() -> list[Command]:
    return [recall, remember]


@hookimpl
def heedful_tools() -> list[Tool]:
    return [search_memory]
