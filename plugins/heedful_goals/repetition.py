"""Somebody keeps asking the same question, or about the same entity, so the answers are not landing."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from heedful import (
    Context,
    GoalType,
    MemoryKind,
    NewGoal,
    Percept,
    Translatable,
    asked_share,
    escape,
    language_of,
    terms_of,
    tr,
    word_pattern,
)

from .likeness import Question, repeats

NAME = "repetition"
BASE_PRIORITY = 0.7
TIMES = 3
WINDOW = timedelta(hours=1)
LOOK_BACK = 40
ASKING = frozenset({"information_query", "goal_query", "clarification"})
QUOTED_CHARACTERS = 240

_GUIDANCE = (
    "They have now asked about this at least three times. In this order: answer it, in a different way than before; "
    "acknowledge, without blame, that it has come up repeatedly; then ask which part is unclear."
)
_WHAT_IS_UNCLEAR = Translatable(
    "You've asked about this {count} times now, so my answer isn't giving you what you need. Which part is unclear?",
)


class Repeated(NamedTuple):
    asked: Sequence[Question]
    """The askings of this question, latest first."""
    entity: str | None
    """What it names, if enough of the recent questions do too."""


async def propose(ctx: Context) -> NewGoal | None:
    if not _asks(ctx.event.text, ctx.turn.percept):
        return None
    asked, entity = await _repeated(ctx)
    if len(asked) < TIMES and entity is None:
        return None
    return NewGoal(
        description=tr("Find out what is unclear"),
        trigger=NAME,
        type=GoalType.REACTIVE,
        base_priority=BASE_PRIORITY,
        expires_at=ctx.now + WINDOW,
        reason=tr("You asked about the same thing three times within an hour"),
        guidance=_GUIDANCE,
    )


async def ask_what_is_unclear(ctx: Context) -> str:
    """Other plugins answer a question. "I still don't get it" is none, so for that the first one is answered again."""
    text, (asked, entity) = ctx.event.text, await _repeated(ctx)
    if len(asked) < TIMES and entity:
        return tr("You keep asking about {name}. Which part is unclear?", name=escape(entity))
    unclear = _WHAT_IS_UNCLEAR(count=max(len(asked), TIMES))
    if ctx.turn.recalled or asked_share(text) or {"information_query", "goal_query"} & set(ctx.turn.percept.intents):
        return unclear
    questions = {question.text for question in asked}
    found = [r for r in await ctx.memory.search(asked[-1].text) if r.fits and r.memory.text not in questions]
    answer = (
        tr("The closest that I have is “{words}”.", words=escape(found[0].excerpt(QUOTED_CHARACTERS)))
        if found
        else tr("I have nothing that answers it.")
    )
    return f"{answer}\n\n{unclear}"


def is_second_asking(ctx: Context) -> bool:
    return NAME in ctx.scratch and len(ctx.scratch[NAME].asked) == TIMES - 1 and ctx.turn.top_goal is None


async def _repeated(ctx: Context) -> Repeated:
    """Worked out once a turn."""
    if NAME not in ctx.scratch:
        questions = await _recent_questions(ctx)
        ctx.scratch[NAME] = Repeated(repeats(questions), _entity_asked_about(ctx, questions))
    repeated: Repeated = ctx.scratch[NAME]
    return repeated


def _entity_asked_about(ctx: Context, questions: Sequence[Question]) -> str | None:
    """What this question names, if enough of the questions have named it."""
    for entity in ctx.turn.percept.entities:
        if (name := set(terms_of(entity))) and sum(name <= asked.wording.all_terms for asked in questions) >= TIMES:
            return entity
    return None


async def _recent_questions(ctx: Context) -> list[Question]:
    """Those of the last hour, ending with this one. The words are read only if the percepts show an earlier one."""
    turn, since = ctx.turn, ctx.event.at - WINDOW
    lately = [percept for percept in turn.conversation.last(LOOK_BACK + 1)[:-1] if percept.at and percept.at >= since]
    if not any(map(_may_ask, lately)):
        return [Question(ctx.event.text)]
    percepts = {percept.at: percept for percept in lately}
    earlier = [
        memory
        for memory in await ctx.memory.recent(LOOK_BACK)
        if (memory.kind, memory.person) == (MemoryKind.MESSAGE, ctx.person.key)
        and memory.at in percepts
        and _asks(memory.text, percepts[memory.at])
    ]
    vectors = await ctx.memory.vectors(earlier)
    vector = turn.encoding.vector if turn.encoding and language_of(ctx.event.text) == "en" else None
    questions = [Question(m.text, vectors.get(m.id), "clarification" in percepts[m.at].intents) for m in earlier]
    return [*questions, Question(ctx.event.text, vector, "clarification" in turn.percept.intents)]


def _may_ask(percept: Percept) -> bool:
    return not percept.intents or not ASKING.isdisjoint(percept.intents)


def _asks(text: str, percept: Percept) -> bool:
    """A request such as "can you remind me at five?" is no question, however often it is made."""
    if percept.times and "task" in percept.intents:
        return False
    plainly = asked_share(text) > 0 or word_pattern("goals.asks_without_a_mark").search(text)
    return bool(plainly or (ASKING.intersection(percept.intents) and word_pattern("goals.might_ask").search(text)))
