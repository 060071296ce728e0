"""Reads all that goes into the prompt for a reply."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Connection

from ...api.goals import ScopedGoals
from ...api.runtime import Runtime
from ...api.turn import Turn
from ...chat.events import Quote
from ...delivery.access import readable
from ...goals import records
from ...goals.goal import Goal
from ...plugins.dispatcher import Dispatcher, PluginError
from ...store import shown
from ...store.shown import Shown
from ...world import memories
from ...world.memory import Memory
from ..hooks import Hooks
from .app_history import worded
from .foreign_words import HIDDEN, ForeignWords

HISTORY_MESSAGES = 30
HISTORY_SHOWN = 12
GOALS_SHOWN = 20
SENDING_TAKES = timedelta(minutes=5)


@dataclass(frozen=True, kw_only=True)
class Material:
    now: datetime
    goals: Sequence[Goal]
    instructions: Sequence[str]
    context: Sequence[str]
    history: Sequence[Memory | Shown]
    """Oldest first. What the app showed has been put into words."""
    quoted: Sequence[Quote]
    foreign: ForeignWords


async def gather(runtime: Runtime, turn: Turn) -> Material:
    scope, now = turn.event.scope, runtime.clock.now()

    def read(connection: Connection) -> tuple[list[Memory], list[Shown], dict[str, Goal], ForeignWords]:
        entries = shown.latest(connection, scope, now, HISTORY_SHOWN)
        named = records.reached(connection, scope, {goal_id for entry in entries for goal_id in entry.goals.split()})
        return (
            memories.recent(connection, scope, HISTORY_MESSAGES),
            entries,
            named,
            ForeignWords.load(connection, scope),
        )

    said, entries, reached, foreign = await runtime.database.read(read)
    seen = await readable(reached.values(), scope, runtime.adapters[scope.place.platform])
    named = {goal.id: goal for goal in seen if scope.place.is_dm or _is_public_here(goal, turn)}
    masked = partial(_masked, runtime.dispatcher)
    texts = await masked([worded(entry, named, turn.profile) for entry in entries])
    told = [replace(entry, text=foreign.hide(text)) for entry, text in zip(entries, texts, strict=False) if text]
    history: list[Memory | Shown] = [*said, *told]
    hooks = Hooks(runtime)
    return Material(
        now=now,
        goals=await _open_goals(ScopedGoals(runtime, turn), turn),
        instructions=await masked(await hooks.collect("instructions", str, turn)),
        context=list(map(foreign.hide, await masked(await hooks.collect("prompt_context", str, turn)))),
        history=sorted(history, key=lambda item: item.id if isinstance(item, Memory) else item.after + 0.5),
        quoted=[_without_foreign_words(quote, turn, entries, named, foreign) for quote in turn.event.quoted],
        foreign=foreign,
    )


async def _masked(dispatcher: Dispatcher, texts: Sequence[str]) -> list[str]:
    try:
        return [await dispatcher.mask(text) for text in texts]
    except PluginError:
        return []


async def _open_goals(goals: ScopedGoals, turn: Turn) -> list[Goal]:
    """Their own, then what others have promised in this channel, so that most requests take one call."""
    own = await goals.find(2 * GOALS_SHOWN)
    others = [] if turn.event.place.is_dm else await goals.find(GOALS_SHOWN, everyones=True)
    work = {goal.id: goal for goal in (*own, *others) if goal.due or goal.is_loop}
    return list(work.values())[:GOALS_SHOWN]


def _is_public_here(goal: Goal, turn: Turn) -> bool:
    return not goal.private and turn.event.scope.place_key in (goal.scope.place_key, goal.destination.place_key)


def _without_foreign_words(
    quote: Quote, turn: Turn, entries: Sequence[Shown], named: Mapping[str, Goal], foreign: ForeignWords
) -> Quote:
    """A delivered reminder keeps its words on the platform, even once its sender has reworded or erased it."""
    if quote.author or not turn.event.place.is_dm:
        return quote
    sent_then = (entry for entry in entries if abs(quote.at - entry.at) < SENDING_TAKES)
    about = [named.get(goal_id) for entry in sent_then for goal_id in entry.goals.split()]
    is_foreign = any(goal is None or goal.owner != turn.event.person for goal in about)
    return replace(quote, text=HIDDEN if is_foreign else foreign.hide(quote.text))
