"""Gives decisions back: the current one first, and the history on request."""

from collections.abc import Sequence
from typing import Annotated

from heedful import Context, Memory, Option, command, escape, show_time, tr, word_pattern

from . import decisions
from .decisions import Decision
from .points import link_to

MOST_LISTED = 10
MOST_IN_AN_ANSWER = 3


@command(name="decisions", everyday_word=True)
async def list_decisions(
    ctx: Context, about: Annotated[str, Option("A subject. Add `history` for what was superseded too")] = ""
) -> str:
    """List what was decided here, latest first: `decisions`, `decisions payments`, `decisions history payments`."""
    found = await histories(ctx, about, or_latest=True)
    if not found:
        return (
            tr("I have no decision on record here about that.") if about else tr("I have no decision on record here.")
        )
    more = tr("Add a subject to see the rest.") if len(found) > MOST_LISTED else ""
    return "\n".join(filter(None, [describe(ctx, found[:MOST_LISTED], about), more]))


async def histories(ctx: Context, question: str, *, or_latest: bool = False) -> list[list[Decision]]:
    """With `or_latest`, a question that names no subject gets them all. A DM also sees the channels shared with it."""
    places = [ctx, *await ctx.shared_channels()]
    known = await _decided_in(places)
    if or_latest and not decisions.subject_terms(question):
        return decisions.histories(known)
    return await _about(ctx, question, known, places) if known else []


async def replacements(ctx: Context, question: str) -> list[Decision]:
    """The current decisions about this that have superseded another."""
    places = [ctx, *await ctx.shared_channels()]
    known = await _decided_in(places)
    found = await _about(ctx, question, known, places) if decisions.superseded(known) else []
    return [current for current, *earlier in found if earlier]


async def _decided_in(places: Sequence[Context]) -> list[Decision]:
    found = [decision for place in places if place.event.reads_history for decision in await decisions.load(place)]
    return sorted(found, key=lambda decision: decision.at)


async def _about(
    ctx: Context, question: str, known: Sequence[Decision], places: Sequence[Context]
) -> list[list[Decision]]:
    topics = {message: text for place in places for message, text in (await decisions.load_topics(place)).items()}
    return await ctx.in_thread(decisions.histories_about, question, known, topics)


async def messages_of(ctx: Context, found: Sequence[Decision]) -> list[Memory]:
    places = [ctx, *await ctx.shared_channels()] if found else []
    said = [(decision, await place.memory.message(decision.message)) for decision in found for place in places]
    return [memory for decision, memory in said if memory and memory.at == decision.at]


def describe(ctx: Context, found: Sequence[Sequence[Decision]], question: str) -> str:
    wants_history = word_pattern("recap.history").search(question)
    lines = []
    for current, *earlier in found:
        lines.append(f"- {_line(current)}")
        lines += [f"  - {tr('Superseded')}: {_line(old)}" for old in earlier if wants_history]
    if not wants_history and any(len(history) > 1 for history in found):
        lines.append(tr("`{prefix}decisions history` shows what was superseded.", prefix=ctx.command_prefix))
    return "\n".join(lines)


def for_model(found: Sequence[Sequence[Decision]]) -> str:
    lines = [
        f"{'Superseded' if index else 'Current'}, {decision.at:%Y-%m-%d}, {decision.speaker}: {decision.text}"
        + (f" ({decision.link})" if decision.link else "")
        for history in found[:MOST_IN_AN_ANSWER]
        for index, decision in enumerate(history)
    ]
    return "\n".join(["Decisions on record. Give the current one first:", *lines])


def _line(decision: Decision) -> str:
    return f"{escape(decision.text)} ({escape(decision.speaker)}, {show_time(decision.at)}){link_to(decision.link)}"
