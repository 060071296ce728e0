"""Adds intents, mood and complexity to each message's percept."""

from heedful import Context, Percept, hookimpl, off_loop_if_long

from .reader import Reader

_reader = Reader.load()


@hookimpl
async def heedful_perceive(ctx: Context) -> Percept:
    return await off_loop_if_long(_reader.read, ctx.event.text, ctx.turn.encoding)
