"""Joining a public reminder, and refusing somebody else's."""

from heedful import Button, Context, GoalType, NewGoal, Phrase, Reply, Status, UserError, action, escape

from .actions import fetch
from .drafting import REQUEST_PRIORITY
from .notes import noting
from .revisions import LIVE

_OVER = Phrase("That reminder is no longer ahead.", "이미 끝난 알림이에요.")
_OWN = Phrase("You will get that one already.", "이미 받으실 알림이에요.")
_JOINED = Phrase("You joined {name}'s reminder", "{name}님의 알림을 함께 받기로 하셨어요")
_REFUSED = Phrase("I won't pass on reminders from {name} any more.", "앞으로 {name}님이 보내는 알림은 전하지 않을게요.")
_ALLOW = Phrase("Allow again", "다시 허용")
_ALLOWED = Phrase("{name} can set reminders for you again.", "{name}님이 다시 알림을 보낼 수 있어요.")


@action(name="goal_join")
async def join(ctx: Context, record: str) -> None:
    """Get this reminder too."""
    goal = await fetch(ctx, record)
    if goal.status is not Status.ACTIVE or goal.due is None or goal.due <= ctx.now:
        raise UserError(_OVER(goal.language))
    if goal.destination == ctx.person.dm:
        raise UserError(_OWN(goal.language))
    made_here = goal.scope.place_key == ctx.event.scope.place_key
    copy = NewGoal(
        description=goal.description,
        trigger="request",
        type=GoalType.USER,
        base_priority=REQUEST_PRIORITY,
        due=goal.due,
        recurrence=goal.recurrence,
        reason=_JOINED(goal.language, name=goal.scope.person.name),
        private=True,
        language=goal.language,
        source=goal.source if made_here else None,
        link=goal.link if made_here else None,
    )
    await ctx.goals.apply(copy)


@action(name="goal_refuse")
async def refuse(ctx: Context, record: str) -> Reply:
    """Stop this person's reminders."""
    goal = await fetch(ctx, record)
    if goal.recipient != ctx.person:
        raise UserError("Only the person whom it reminds can refuse it.")
    sender = goal.scope.person
    await ctx.update_profile(refused_senders=ctx.profile.refused_senders | {sender.key})
    theirs = [other for other in await ctx.in_dm.goals.find(statuses=LIVE) if other.scope.person == sender]
    stops = (other.revise(status=Status.DISMISSED, details=noting(undo=None)) for other in theirs)
    await ctx.in_dm.goals.apply(*stops, confirm=False)
    again = Button(_ALLOW(goal.language), allow.name, goal.id)
    return Reply(_REFUSED(goal.language, name=escape(sender.name)), (again,))


@action(name="goal_allow")
async def allow(ctx: Context, record: str) -> str:
    """Take reminders from this person again."""
    goal = await fetch(ctx, record)
    await ctx.update_profile(refused_senders=ctx.profile.refused_senders - {goal.scope.person.key})
    return _ALLOWED(goal.language, name=escape(goal.scope.person.name))


ACTIONS = (join, refuse, allow)
