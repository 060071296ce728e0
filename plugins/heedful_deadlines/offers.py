"""What the bot last offered one person in one place, so that it can be typed as well as pressed."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from heedful import Context

from .notes import notes_of
from .waiting import Waiting

MAX_CHOICES = 5


@dataclass(frozen=True)
class Choice:
    goal_id: str
    edition: int
    """The goal's when it was offered or, for an undo, before the change."""
    moment: datetime | None = None
    """The occurrence to finish, or the time to move to."""


@dataclass(frozen=True)
class Offer:
    message: str
    at: datetime
    kind: Literal["done", "moved", "cancelled", "undo"]
    choices: tuple[Choice, ...]


OFFERS = Waiting(Offer, "offers", "person_in_place", lifetime=timedelta(hours=1), most=1)


async def note_undo(ctx: Context) -> None:
    """After a turn that revised goals. One that cannot be undone still ends the offer before it."""
    revised = [(c.goal, c.before) for c in ctx.turn.changes if c.before and c.happened and c.goal.due]
    if not revised or ctx.turn.erased:
        return
    choices = [
        Choice(goal.id, before.edition)
        for goal, before in (revised if len(revised) <= MAX_CHOICES else ())
        if (undo := notes_of(goal).undo) and undo.edition == before.edition
    ]
    await OFFERS.add(ctx, Offer(ctx.event.id, ctx.event.at, "undo", tuple(choices)))
