"""Small pieces of Markdown that the planner's answers share."""

from collections.abc import Iterable
from datetime import datetime
from statistics import mode

from heedful import Context, Goal, Phrase, in_quotes, language_of, show_time

LONGEST_TITLE = 80

_DUE = Phrase("{title}, due {when}", "{title}, 기한 {when}")
_OVERDUE = Phrase("{title}, **overdue** since {when}", "{title}, **기한 지남** {when}")


def title(goal: Goal) -> str:
    return in_quotes(goal.description, LONGEST_TITLE)


def with_date(deadline: Goal, now: datetime, language: str) -> str:
    assert deadline.due
    return (_OVERDUE if deadline.due <= now else _DUE)(language, title=title(deadline), when=show_time(deadline.due))


def language_for(ctx: Context, goals: Iterable[Goal]) -> str:
    """A message's own language. A command or a button has none, so there it is that of most of the goals."""
    if ctx.event.kind == "message":
        return language_of(ctx.event.text)
    return mode([goal.language for goal in goals] or ["en"])
