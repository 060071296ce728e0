"""Asks a platform whether somebody may still see the loops that they are waiting for."""

from collections.abc import Iterable

from ..chat.people import Scope
from ..goals.goal import Goal
from ..goals.loops import belongs_to_channel
from .adapter import Adapter


async def readable(goals: Iterable[Goal], reader: Scope, adapter: Adapter | None) -> list[Goal]:
    """The goals as this reader may see them. What is not their own shows only while they can read its channel."""
    shown, allowed = [], dict[str, bool]()
    for goal in goals:
        if belongs_to_channel(goal, reader.person) and (place := goal.scope.place_key) != reader.place_key:
            if place not in allowed:
                allowed[place] = adapter is not None and await adapter.can_read(Scope(reader.person, goal.scope.place))
            if not allowed[place]:
                continue
        shown.append(goal.as_seen_from(reader))
    return shown
