"""Decisions as records: each has its message, and a later one can supersede an earlier one."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from pydantic import TypeAdapter
from tinydb import where

from heedful import MESSAGE_STAMP, Act, Context, cached_for_packs, key_terms, word_pattern

LIKELY = 0.45
MAX_TEXT = 200
MOST_BYTES = 900_000
"""Of a channel's table, which is some 2,000 decisions. Then the oldest go, though their messages can be recalled."""
DROPPED_AT_ONCE = 20
SECOND_THOUGHTS = timedelta(hours=1)

_TABLE = "decisions"
_TOPICS = "topics"


@dataclass(frozen=True, kw_only=True)
class Decision:
    message: str
    """The id of the message that shows it."""
    text: str
    speaker: str
    at: datetime
    link: str | None = None
    question: str | None = None
    """The id of the question that it answers, whose words find it again."""
    replaces: tuple[str, ...] = ()
    """The messages of the decisions that it supersedes."""
    cites: tuple[str, ...] = ()
    """The other messages that its words come from."""


_DECISION = TypeAdapter(Decision)


def subject_terms(text: str) -> set[str]:
    """Without the words that any decision has, such as "decided" and "switching"."""
    return key_terms(word_pattern("recap.deciding_word").sub(" ", text))


def deciding(acts: Iterable[Act]) -> Act | None:
    """The clause of a message that settles something."""
    unsettled = word_pattern("recap.unsettled")
    likely = (act for act in acts if act.kind == "decision" and act.confidence >= LIKELY)
    settled = (act for act in likely if subject_terms(act.sentence) and not unsettled.search(act.sentence))
    return max(settled, key=lambda act: act.confidence, default=None)


def reversed_by(text: str, at: datetime, earlier: Sequence[Decision]) -> tuple[str, ...]:
    """The current decision that these words overturn: one that they name as they reverse it, or decide again."""
    said, outdated = subject_terms(text), superseded(earlier)
    current = [decision for decision in earlier if decision.message not in outdated and decision.at <= at]
    reverses = bool(word_pattern("recap.reversal").search(text))
    overturned = word_pattern("recap.overturned").search(text)
    named = subject_terms(next(filter(None, overturned.groups()), "")) if overturned else set()
    for decision in reversed(current):
        own = subject_terms(decision.text)
        shared = said & own
        if named & own or (2 * len(shared) >= len(own) and len(shared) >= (1 if reverses and not named else 2)):
            return (decision.message,)
    takes_back_the_last = word_pattern("recap.taking_back").search(text) and current
    return (current[-1].message,) if takes_back_the_last and at - current[-1].at <= SECOND_THOUGHTS else ()


def superseded(decisions: Iterable[Decision]) -> set[str]:
    return {message for decision in decisions for message in decision.replaces}


def histories(decisions: Sequence[Decision]) -> list[list[Decision]]:
    """Each current decision followed by those that it superseded. All are latest first."""
    by_message, outdated = {decision.message: decision for decision in decisions}, superseded(decisions)
    found = []
    for current in (decision for decision in reversed(decisions) if decision.message not in outdated):
        history = [current]
        for decision in history:
            history += [old for id_ in decision.replaces if (old := by_message.get(id_)) and old not in history]
        found.append(history)
    return found


def histories_about(question: str, decisions: Sequence[Decision], topics: Mapping[str, str]) -> list[list[Decision]]:
    """Those with the most of the question's words, and at least half. Any decision in a history can supply them."""
    asked = subject_terms(question)

    def share(history: Sequence[Decision]) -> int:
        texts = (text for decision in history for text in (decision.text, topics.get(decision.question or "", "")))
        return len({term for text in texts for term in asked & _stored_terms(text)})

    shares = [(share(history), history) for history in histories(decisions)]
    best = max((share for share, _ in shares), default=0)
    return [history for share, history in shares if share == best > 0 and 2 * share >= len(asked)]


@cached_for_packs(4096)  # Each search goes through all of a channel's decisions.
def _stored_terms(text: str) -> frozenset[str]:
    return frozenset(subject_terms(text))


async def load(ctx: Context) -> list[Decision]:
    """This channel's, oldest first."""
    found = map(_DECISION.validate_python, await ctx.peek(_TABLE, per="place"))
    return sorted(found, key=lambda decision: decision.at)


async def load_topics(ctx: Context) -> dict[str, str]:
    """By message id, the words of the questions that decisions answer."""
    return {topic["message"]: topic["text"] for topic in await ctx.peek(_TOPICS, per="place")}


async def save_topic(ctx: Context, message: str, text: str) -> None:
    """It is kept apart, so that erasing the question does not erase the decision. `ctx` must be its asker's."""
    await _keep(ctx, _TOPICS, {"message": message, "text": text, MESSAGE_STAMP: message})


async def save(ctx: Context, decision: Decision) -> None:
    """`ctx` must be its speaker's, so that it is exported and erased with them."""
    document = _DECISION.dump_python(decision, mode="json") | {MESSAGE_STAMP: [decision.message, *decision.cites]}
    await _keep(ctx, _TABLE, document)


async def remove(ctx: Context, messages: Collection[str]) -> None:
    async with ctx.table(_TABLE, per="place") as table:
        table.remove(where("message").one_of(list(messages)))


async def _keep(ctx: Context, name: str, document: dict[str, Any]) -> None:
    async with ctx.table(name, per="place") as table:
        table.remove(where("message") == document["message"])
        table.insert(document)
        kept = table.all()
        while len(json.dumps(kept)) > MOST_BYTES:
            table.remove(doc_ids=[oldest.doc_id for oldest in kept[:DROPPED_AT_ONCE]])
            kept = kept[DROPPED_AT_ONCE:]
