"""Somebody is distressed, or their mood is falling. A channel learns only that this message wants a gentle answer."""

import re
from collections.abc import Sequence
from datetime import timedelta

from heedful import (
    Button,
    Context,
    Goal,
    GoalType,
    NewGoal,
    Percept,
    Phrase,
    describe_goal,
    escape,
    language_of,
    show_time,
    terms_of,
)

NAME = "emotion"
BASE_PRIORITY = 0.8
DISTRESSED_VALENCE, DISTRESSED_AROUSAL = -0.5, 0.5
FALLING_TREND = -0.3
LOW_VALENCE = -0.15
"""A fall counts only if it ends this low: from delight back to ordinary questions is no cause for support."""
LIFETIME = timedelta(hours=2)
DEADLINES_READ = 50
BREAK_DOWN = "break_down"
"""The planner's tool and button. Without that plugin the offer is left out."""

_ANY_DEADLINE = re.compile(
    r"\b(?:deadlines?|due|in time|on time|behind|workload)\b|마감|기한|데드라인|제때", re.IGNORECASE
)
_FEELINGS = frozenset(
    terms_of("worried stressed anxious nervous scared feel really get make go 걱정 불안 너무 정말 하기")
)

_DESCRIPTION = Phrase("Offer support", "힘이 되어 드리기")
_REASON = Phrase("What you wrote sounded hard on you", "힘들어 보이는 말씀을 하셨어요")
_IN_PRIVATE = (
    "They seem to be having a hard time. Open with a sentence of plain, warm support, with no diagnosis or lecture. "
    "Keep it in proportion: a passing gripe needs only a few words. "
    "If the context names the deadline that this is about, give its stored date and offer to break the work down."
)
_IN_PUBLIC = (
    "Answer this message gently. If the context names the deadline that it is about, give its stored date and offer "
    "to break the work down."
)
_SUPPORT = Phrase("That sounds hard, and I'm glad you said it.", "많이 힘드시겠어요. 말씀해 주셔서 고마워요.")
_FRUSTRATING = Phrase("That sounds frustrating.", "답답하시겠어요.")
"""A gripe about a slow build reads as strongly as real anger does, so this has to suit both."""
_STILL_HERE = Phrase("I hear you. One thing at a time.", "듣고 있어요. 하나씩 해 봐요.")
_GENTLY = Phrase("Let's take it one step at a time.", "하나씩 차근차근 해 봐요.")
_DATE = Phrase("“{title}” is due {when}.", "“{title}” 기한은 {when}이에요.")
_NEXT_DATE = Phrase("Your next deadline is “{title}”, due {when}.", "가장 가까운 기한은 “{title}”, {when}이에요.")
_PASSED = Phrase(
    "“{title}” was due {when}. Tell me if it has moved.", "“{title}” 기한은 {when}이었어요. 바뀌었다면 알려 주세요."
)
_OFFER = Phrase("Shall we break it down into smaller steps?", "작은 단계로 나눠 볼까요?")
_NO_DATE = Phrase(
    "I have no date for it here. Tell me when it is due, and I'll help you keep on top of it.",
    "여기에는 적어 둔 기한이 없어요. 언제까지인지 알려 주시면 같이 챙길게요.",
)
_OPEN_DOOR = Phrase(
    "If there is a piece of it that I can keep track of, tell me.", "제가 대신 챙길 일이 있으면 말씀해 주세요."
)
_BREAK_IT_DOWN = Phrase("Break it down", "단계로 나누기")


def needs_support(percept: Percept, trend: float) -> bool:
    is_distressed = percept.valence <= DISTRESSED_VALENCE and percept.arousal >= DISTRESSED_AROUSAL
    return is_distressed or (trend < FALLING_TREND and percept.valence <= LOW_VALENCE)


def named_in(text: str, deadlines: Sequence[Goal]) -> Goal | None:
    """The deadline that shares the most words with the text; in a tie, the first."""
    said = set(terms_of(_ANY_DEADLINE.sub(" ", text))) - _FEELINGS
    shared = {goal.id: len(said.intersection(terms_of(goal.description))) for goal in deadlines}
    return max((goal for goal in deadlines if shared[goal.id]), key=lambda goal: shared[goal.id], default=None)


async def propose(ctx: Context) -> NewGoal | None:
    percept = ctx.turn.percept
    if percept.valence > LOW_VALENCE or not needs_support(percept, ctx.turn.conversation.emotion_trend):
        return None
    language = language_of(ctx.event.text)
    return NewGoal(
        description=_DESCRIPTION(language),
        trigger=NAME,
        type=GoalType.REACTIVE,
        base_priority=BASE_PRIORITY,
        expires_at=ctx.now + LIFETIME,
        reason=_REASON(language),
        guidance=_IN_PRIVATE if ctx.place.is_dm else _IN_PUBLIC,
        private=True,
        language=language,
    )


async def facts(ctx: Context) -> str | None:
    deadline = await _deadline_meant(ctx)
    return f"The deadline that this is probably about: {describe_goal(deadline, ctx.profile)}" if deadline else None


async def support(ctx: Context) -> str:
    language = language_of(ctx.event.text)
    is_repeated = any(change.before and change.goal.trigger == NAME for change in ctx.turn.changes)
    first = _FRUSTRATING if ctx.turn.percept.emotion == "anger" else _SUPPORT
    opening = (_STILL_HERE if is_repeated else first) if ctx.place.is_dm else _GENTLY
    if deadline := await _deadline_meant(ctx):
        offer = f" {_OFFER(language)}" if _can_break_down(ctx, deadline) else ""
        return f"{opening(language)} {_stored_date(ctx, deadline, language)}{offer}"
    if is_repeated or _is_paused(ctx):
        return opening(language)
    return f"{opening(language)} {(_NO_DATE if _ANY_DEADLINE.search(ctx.event.text) else _OPEN_DOOR)(language)}"


async def buttons(ctx: Context) -> list[Button]:
    deadline = await _deadline_meant(ctx)
    if deadline is None or not _can_break_down(ctx, deadline):
        return []
    return [Button(_BREAK_IT_DOWN(language_of(ctx.event.text)), BREAK_DOWN, deadline.id)]


async def _deadline_meant(ctx: Context) -> Goal | None:
    """The one that they name or, if they speak of a deadline without naming any, the next."""
    if NAME not in ctx.scratch:
        found = [] if _is_paused(ctx) else await ctx.goals.find(DEADLINES_READ, dated=True)
        deadlines = [goal for goal in found if goal.is_deadline and not goal.parent]
        coming = (goal for goal in deadlines if goal.due and goal.due > ctx.now)
        unnamed = next(coming, None) if _ANY_DEADLINE.search(ctx.event.text) else None
        ctx.scratch[NAME] = named_in(ctx.event.text, deadlines) or unnamed
    deadline: Goal | None = ctx.scratch[NAME]
    return deadline


def _stored_date(ctx: Context, deadline: Goal, language: str) -> str:
    assert deadline.due
    phrase = _PASSED if deadline.due <= ctx.now else _DATE if named_in(ctx.event.text, [deadline]) else _NEXT_DATE
    return phrase(language, title=escape(deadline.description), when=show_time(deadline.due))


def _can_break_down(ctx: Context, deadline: Goal) -> bool:
    return BREAK_DOWN in ctx.tools and not deadline.recurrence and deadline.due is not None and deadline.due > ctx.now


def _is_paused(ctx: Context) -> bool:
    """Someone whose nudges are paused, as they are after a crisis, is not pointed at deadlines in their DM either."""
    return ctx.place.is_dm and ctx.profile.is_paused(ctx.now)
