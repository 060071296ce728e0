"""Reads a message: first for a crisis, then for everything else."""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import replace

from sqlalchemy import Connection

from ..chat.events import CommandCall, Edit, Event, Message, Press
from ..policy import Policy
from ..runtime import Runtime
from ..store import inbox
from ..store.preferences import Standing
from ..world.percept import Conversation, Crisis, Percept, merge
from .turn import Turn

LONG_TEXT = 2000


async def screen(runtime: Runtime, turn: Turn) -> None:
    """Encode the text, once for all who need it, and look for a crisis in it."""
    event, encoder = turn.event, runtime.memories.encoder
    if not event.text.strip():
        return
    if encoder and turn.refusal is None:
        async with _one_at_a_time(runtime, "encode", event):
            turn.encoding = await asyncio.to_thread(encoder.encode, event.text)
    if isinstance(event, Message | Edit | CommandCall | Press) and not turn.taken_in:
        async with _one_at_a_time(runtime, "screen", event):
            levels = await runtime.collect("screen", Crisis, turn)
        turn.crisis = max(levels, key=list(Crisis).index, default=Crisis.NONE)
        turn.percept = Percept(crisis=turn.crisis)
        if turn.crisis is Crisis.URGENT:
            await runtime.interrupt(event.person)


async def look_back(runtime: Runtime, turn: Turn) -> None:
    """Load what the turns ahead of this one have left: the percepts, and perhaps a new zone."""

    def read(connection: Connection) -> tuple[Standing, Conversation]:
        if runtime.database.is_shared:  # Another worker may have taken the event for stalled while it waited here.
            stage = inbox.stage_of(connection, event)
            if stage is inbox.Stage.FINISHED:
                raise inbox.SupersededError
            turn.resume_from(stage)
        return runtime.preferences.standing(connection, event.scope), Conversation.load(connection, event.scope)

    event, known = turn.event, turn.profile
    standing, turn.conversation = await runtime.database.read(read)
    if turn.profile is known:  # Otherwise screening has stored a newer one meanwhile.
        turn.profile = standing.profile


async def perceive(runtime: Runtime, turn: Turn) -> None:
    event = turn.event
    await _choose_policy(runtime, turn)
    if isinstance(event, Message):
        async with _one_at_a_time(runtime, "perceive", event):
            parts = await runtime.collect("perceive", Percept, turn)
        turn.percept = replace(merge([turn.percept, *parts]), at=turn.profile.local(event.at))
        if not turn.taken_in:
            turn.conversation = turn.conversation.followed_by(turn.percept)


def _one_at_a_time(runtime: Runtime, step: str, event: Event) -> AbstractAsyncContextManager[None]:
    """One person's long texts would otherwise take every thread, and other people's turns time out behind them."""
    return runtime.long_texts[f"{step}:{event.person.key}"] if len(event.text) > LONG_TEXT else nullcontext()


async def _choose_policy(runtime: Runtime, turn: Turn) -> None:
    async for _, policies in runtime.dispatcher.answers("policy", Policy, runtime.context(turn)):
        turn.policy = policies[-1]
    if doubted := turn.policy.doubtful_tools:  # The model is never steered away from the tool that flags a crisis.
        tools, plugins = runtime.available(runtime.catalog.tools, turn), runtime.catalog.plugins
        allowed = tuple(name for name in doubted if name in tools and not plugins[tools[name].plugin].essential)
        turn.policy = replace(turn.policy, doubtful_tools=allowed)
