"""Recall: on request, in the prompt, as a tool, and in place of a model."""

from typing import Annotated

from heedful import (
    Command,
    Context,
    Crisis,
    Option,
    Phrase,
    Tool,
    asked_share,
    command,
    escape,
    hookimpl,
    language_of,
    shorten,
    tool,
)

from .quoting import SHOWN_CHARACTERS, for_model, for_people

MOST_QUOTED = 3
SHARE_OF_BEST = 0.6
"""An answer quotes only what is at least this relevant beside its best quotation."""
MOSTLY_A_QUESTION = 0.5

FOUND = Phrase("Here is what I remember:", "제가 기억하는 내용이에요:")
NEAR = Phrase("Loosely related:", "조금 관련된 내용:")
NOTHING = Phrase("Nothing that I remember here fits that.", "여기서 기억하는 내용 중에는 맞는 것이 없어요.")
ONLY_QUOTES = Phrase(
    "With no language model to ask, I can only quote what I've been told.",
    "지금은 언어 모델을 쓸 수 없어서, 들은 내용을 인용만 할 수 있어요.",
)
NOTED = Phrase("I'll remember: “{text}”", "기억할게요: “{text}”")
NOTED_FOR_ALL = Phrase("Anyone in this channel can recall it.", "이 채널의 누구나 찾아볼 수 있어요.")


@command
async def recall(ctx: Context, question: Annotated[str, Option("What to look for")]) -> str:
    """Search what has been said here. In a DM, that includes your own words from channels."""
    found, language = await ctx.memory.search(question), language_of(question)
    fitting = for_people(ctx, [recalled for recalled in found if recalled.fits], language)
    near = for_people(ctx, [recalled for recalled in found if not recalled.fits], language)
    answer = f"{FOUND(language)}\n{fitting}" if fitting else NOTHING(language)
    return f"{answer}\n\n{NEAR(language)}\n{near}" if near else answer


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
    answered_by_another_plugin = ctx.turn.recalled and "prompted" not in ctx.scratch
    if answered_by_another_plugin or not _asks_memory(ctx):
        return None
    language = language_of(ctx.event.text)
    fitting = [recalled for recalled in await ctx.memory.search(ctx.event.text) if recalled.fits]
    if not fitting:
        return f"{NOTHING(language)} {ONLY_QUOTES(language)}"
    least = SHARE_OF_BEST * max(recalled.relevance for recalled in fitting)
    quoted = [recalled for recalled in fitting if recalled.relevance >= least][:MOST_QUOTED]
    return f"{FOUND(language)}\n{for_people(ctx, quoted, language)}"


def _asks_memory(ctx: Context) -> bool:
    """A question, but not one that the goals answer, such as "what is due?", nor a cry for help."""
    intents = ctx.turn.percept.intents
    is_about_goals = "goal_query" in intents or any(change.goal.due for change in ctx.turn.changes)
    if is_about_goals or ctx.turn.crisis is not Crisis.NONE:
        return False
    return "information_query" in intents or asked_share(ctx.event.text) >= MOSTLY_A_QUESTION


@hookimpl
def heedful_commands() -> list[Command]:
    return [recall, remember]


@hookimpl
def heedful_tools() -> list[Tool]:
    return [search_memory]
