"""One round of coaching, from the person's words to the reply, and that reply's buttons."""

from collections.abc import Mapping
from typing import Annotated

from heedful import (
    BudgetError,
    Button,
    Context,
    Crisis,
    GoalType,
    ModelError,
    NewGoal,
    Option,
    Reply,
    UserError,
    action,
    escape,
    language_of,
)

from . import journal, replies, words
from .case import Case, gather
from .reasoning import AtRiskError, answer_plainly, reason

LONGEST_TEXT = 4000
CRISIS_TOOL = "flag_crisis"
STEP_PRIORITY = 0.6


async def coach(ctx: Context, case: Case) -> Reply:
    """Raises `ModelError` if no path gives an answer."""
    language = case.language
    try:
        session = await reason(ctx, case)
    except AtRiskError as risk:
        return await _hand_over(ctx, str(risk), language)
    if ctx.profile.opted_out:
        return Reply(replies.advice(session))
    record = await journal.save(ctx, session, case.messages)
    buttons = (
        Button(words.HELPED(language), coach_helped.name, record),
        Button(words.DID_NOT_HELP(language), coach_did_not_help.name, record),
        Button(words.MAKE_GOAL(language), coach_goal.name, record),
        Button(words.SHOW_REASONING(language), coach_reasoning.name, record),
    )
    return Reply(f"{replies.advice(session)}\n\n{words.DID_IT_HELP(language)}", buttons)


async def coach_on_request(ctx: Context, parts: Mapping[str, str]) -> str | Reply | None:
    """For the command and the form, which have no ordinary reply to fall back on."""
    text = "\n".join(parts.values())
    language = language_of(text)
    if ctx.turn.crisis is Crisis.URGENT:  # It has been answered already, and nothing should follow that.
        return None
    require_model(ctx, language)
    if len(text) > LONGEST_TEXT:
        raise UserError(words.TOO_LONG(language, limit=LONGEST_TEXT))
    case = await gather(ctx, parts)
    if not ctx.profile.opted_out:
        # As a memory, the words can be found by `forget` and lapse with the retention period. The session follows.
        await ctx.in_dm.memory.note(text)
    try:
        return await _with_last_resort(ctx, case)
    except ModelError as error:
        raise UserError(words.FAILED(language, why=error)) from error


def require_model(ctx: Context, language: str) -> None:
    if not ctx.model.available:
        raise UserError(words.NEEDS_A_MODEL(language, prefix=ctx.command_prefix))


async def _with_last_resort(ctx: Context, case: Case) -> str | Reply:
    try:
        return await coach(ctx, case)
    except BudgetError:
        raise
    except ModelError:
        if answer := await answer_plainly(ctx, case):
            return escape(answer)
        raise


async def _hand_over(ctx: Context, level: str, language: str) -> Reply:
    """Coaching stands in for the ordinary call, and so owes the same second look for a crisis."""
    try:
        await ctx.use_tool(CRISIS_TOOL, level=level)
    except UserError:
        return Reply(f"{words.SET_ASIDE(language)} {words.FIND_HELP(language)}")
    return Reply(words.SET_ASIDE(language))


@action(slow=True)
async def coach_form(
    ctx: Context,
    situation: Annotated[str, Option("What happened? 무슨 일이 있었나요?", long=True)],
    thought: Annotated[str, Option("What went through your mind? 어떤 생각이 들었나요?", long=True)] = "",
    action: Annotated[str, Option("What did you do? 어떻게 했나요?", long=True)] = "",
    reaction: Annotated[str, Option("What came of it, and how did you feel? 그 뒤에 어땠나요?", long=True)] = "",
) -> str | Reply | None:
    """Work through something"""
    fields = {"situation": situation, "thought": thought, "action": action, "reaction": reaction}
    if not (parts := {name: text.strip() for name, text in fields.items() if text.strip()}):
        raise UserError("The form was empty. Tell me at least what happened.")
    return await coach_on_request(ctx, parts)


@action
async def coach_reasoning(ctx: Context, record: str) -> str:
    """Show the pattern, strategies, scores and confidences."""
    return replies.reasoning((await journal.load(ctx, record)).session)


@action
async def coach_goal(ctx: Context, record: str) -> str:
    """Keep the suggested step as a private goal."""
    session, message_id = await journal.load(ctx, record)
    goal = NewGoal(
        description=session.answer.step,
        trigger="coach",
        type=GoalType.USER,
        base_priority=STEP_PRIORITY,
        reason=words.GOAL_REASON(session.language),
        private=True,
        language=session.language,
        source=message_id,
    )
    [change] = await ctx.in_dm.goals.apply(goal, confirm=False)
    told = words.GOAL_MADE if change.happened else words.GOAL_EXISTS
    return told(session.language, step=escape(change.goal.description))


@action
async def coach_helped(ctx: Context, record: str) -> str:
    """Count the session's strategy as having helped."""
    await journal.vote(ctx, record, helped=True)
    return words.GLAD(journal.language_of_record(record))


@action
async def coach_did_not_help(ctx: Context, record: str) -> str:
    """Count the session's strategy as not having helped."""
    await journal.vote(ctx, record, helped=False)
    return words.NOTED(journal.language_of_record(record))
