"""Somebody keeps asking the same thing, so the answers are not landing."""

import re
from datetime import timedelta

from heedful import Context, GoalType, MemoryKind, NewGoal, Percept, Phrase, asked_share, escape, language_of

from .likeness import Question, repeats

NAME = "repetition"
BASE_PRIORITY = 0.7
TIMES = 3
WINDOW = timedelta(hours=1)
LOOK_BACK = 40
ASKING = frozenset({"information_query", "goal_query", "clarification"})
QUOTED_CHARACTERS = 240

_ASKS_WITHOUT_A_MARK = re.compile(
    r"\b(?:explain|tell me|(?:don['’]?t|do not|can['’]?t) (?:understand|get|follow))\b"
    r"|알려 ?[줘주]|설명해|모르겠|이해가 안",
    re.IGNORECASE,
)
_MIGHT_ASK = re.compile(
    r"\b(?:wh(?:at|en|ere|o|y|ich)s?|how|show me|confused|unclear)\b"
    r"|어떻게|언제|어디|누[구가]|뭐|뭔|무슨|왜",
    re.IGNORECASE,
)

_DESCRIPTION = Phrase("Find out what is unclear", "어디가 불분명한지 알아보기")
_REASON = Phrase("You asked the same thing three times within an hour", "한 시간 안에 같은 내용을 세 번 물으셨어요")
_GUIDANCE = (
    "They have now asked this at least three times. In this order: answer it, in a different way than before; "
    "acknowledge, without blame, that it has come up repeatedly; then ask which part is unclear."
)
_CLOSEST = Phrase("The closest that I have is “{words}”.", "제가 아는 것 중 가장 가까운 내용은 “{words}”이에요.")
_NO_ANSWER = Phrase("I have nothing that answers it.", "답이 될 만한 내용을 찾지 못했어요.")
_WHAT_IS_UNCLEAR = Phrase(
    "You've asked about this {count} times now, so my answer isn't giving you what you need. Which part is unclear?",
    "같은 내용을 {count}번 물으셨는데, 제 답이 충분하지 않았나 봐요. 어느 부분이 불분명한가요?",
)


async def propose(ctx: Context) -> NewGoal | None:
    if not _asks(ctx.event.text, ctx.turn.percept) or len(asked := await _repeats(ctx)) < TIMES:
        return None
    ctx.scratch[NAME], language = asked, language_of(ctx.event.text)
    return NewGoal(
        description=_DESCRIPTION(language),
        trigger=NAME,
        type=GoalType.REACTIVE,
        base_priority=BASE_PRIORITY,
        expires_at=ctx.now + WINDOW,
        reason=_REASON(language),
        guidance=_GUIDANCE,
        language=language,
    )


async def ask_what_is_unclear(ctx: Context) -> str:
    """Other plugins answer a question. "I still don't get it" is none, so for that the first one is answered again."""
    text, asked = ctx.event.text, ctx.scratch.get(NAME) or await _repeats(ctx)
    language = language_of(text)
    unclear = _WHAT_IS_UNCLEAR(language, count=max(len(asked), TIMES))
    if ctx.turn.recalled or asked_share(text) or {"information_query", "goal_query"} & set(ctx.turn.percept.intents):
        return unclear
    questions = {question.text for question in asked}
    found = [r for r in await ctx.memory.search(asked[-1].text) if r.fits and r.memory.text not in questions]
    answer = _CLOSEST(language, words=escape(found[0].excerpt(QUOTED_CHARACTERS))) if found else _NO_ANSWER(language)
    return f"{answer}\n\n{unclear}"


async def _repeats(ctx: Context) -> list[Question]:
    """The percepts are at hand already, so the words are read only if they show an earlier question."""
    turn, since = ctx.turn, ctx.event.at - WINDOW
    lately = [percept for percept in turn.conversation.percepts[:-1] if percept.at and percept.at >= since]
    if len(lately) < TIMES - 1 or not any(map(_may_ask, lately)):
        return [Question(ctx.event.text)]
    percepts = {percept.at: percept for percept in lately}
    earlier = [
        memory
        for memory in await ctx.memory.recent(LOOK_BACK)
        if (memory.kind, memory.person) == (MemoryKind.MESSAGE, ctx.person.key)
        and memory.at in percepts
        and _asks(memory.text, percepts[memory.at])
    ]
    vectors = await ctx.memory.vectors(earlier) if len(earlier) >= TIMES - 1 else {}
    vector = turn.encoding.vector if turn.encoding and language_of(ctx.event.text) == "en" else None
    questions = [Question(m.text, vectors.get(m.id), "clarification" in percepts[m.at].intents) for m in earlier]
    return repeats([*questions, Question(ctx.event.text, vector, "clarification" in turn.percept.intents)])


def _may_ask(percept: Percept) -> bool:
    return not percept.intents or not ASKING.isdisjoint(percept.intents)


def _asks(text: str, percept: Percept) -> bool:
    """A request such as "can you remind me at five?" is no question, however often it is made."""
    if percept.times and "task" in percept.intents:
        return False
    plainly = asked_share(text) > 0 or _ASKS_WITHOUT_A_MARK.search(text)
    return bool(plainly or (ASKING.intersection(percept.intents) and _MIGHT_ASK.search(text)))
