"""Adds intents, mood and complexity to each message's percept."""

from heedful import Context, Percept, hookimpl

from .reader import Reader

_reader = Reader.load()


@hookimpl
def heedful_perceive(ctx: Context) -> Percept:
    return _reader.read(ctx.turn.event.text, ctx.turn.encoding)
