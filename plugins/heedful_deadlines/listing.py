"""How a goal reads in a list."""

from datetime import datetime

from heedful import Context, Goal, Phrase, Status, escape, in_quotes, show_time

MAX_TITLE = 80

_DUE = Phrase("due {when}", "기한 {when}")
_OVERDUE = Phrase("**overdue** since {when}", "**기한 지남** {when}")
_SNOOZED = Phrase("snoozed until {when}", "{when}까지 미룸")
_FOR = Phrase("for {name}", "{name}에게")
_FROM = Phrase("from {name}", "{name}님")
_FAILED = Phrase("**not delivered**: {reason}", "**전달 실패**: {reason}")


def summary(ctx: Context, goal: Goal, language: str, occurrence: datetime | None = None) -> str:
    """One line of Markdown: its words, its time, and whom it concerns."""
    facts = [in_quotes(goal.description, MAX_TITLE)]
    if due := occurrence or goal.due:
        is_overdue = goal.is_deadline and goal.status is Status.ACTIVE and due < ctx.now
        when = show_time(due)
        facts.append(
            _OVERDUE(language, when=when) if is_overdue else _DUE(language, when=when) if goal.is_deadline else when
        )
    if goal.recurrence:
        facts.append(goal.recurrence.describe(language))
    if goal.snoozed_until:
        facts.append(_SNOOZED(language, when=show_time(goal.snoozed_until)))
    if goal.audience and goal.recipient != ctx.person:
        facts.append(_FOR(language, name="#" * (goal.audience.kind == "channel") + escape(goal.audience.name)))
    if goal.scope.person != ctx.person:
        facts.append(_FROM(language, name=escape(goal.scope.person.name)))
    elif goal.failure and (ctx.place.is_dm or ctx.turn.answers_privately):
        facts.append(_FAILED(language, reason=escape(goal.failure)))
    return ", ".join(facts)


def why(ctx: Context, goal: Goal) -> str:
    """Where somebody else's goal came from is shown only in that same place."""
    is_own = goal.scope.person == ctx.person
    reason = escape(goal.reason or f"Raised by the {goal.trigger} trigger").rstrip(".") if is_own else ""
    shows_link = goal.link and (is_own or goal.scope.place_key == ctx.event.scope.place_key)
    return " ".join(filter(None, [reason, f"([message]({goal.link}))" if shows_link else ""]))
