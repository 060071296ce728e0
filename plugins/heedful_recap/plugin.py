"""The `catchup` and `decisions` commands, the same in words, and the hooks that keep and recall decisions."""

from typing import Annotated

from heedful import (
    Batch,
    BatchSection,
    Context,
    Crisis,
    Edit,
    Message,
    Option,
    Reply,
    UserError,
    command,
    hookimpl,
    tr,
    word_pattern,
)

from . import noting, recalling, request
from .recalling import MOST_IN_AN_ANSWER


@command(slow=True, message_label="Catch me up")
async def catchup(
    ctx: Context, period: Annotated[str, Option("Such as `today` or `since Monday`, and perhaps a #channel")] = ""
) -> str:
    """Recap what you missed here, privately: `catchup [PERIOD] [#channel]`. By default, since you last spoke."""
    return await request.catch_up(ctx, period, is_strict=True)


@hookimpl
async def heedful_respond(ctx: Context) -> Reply | None:
    if ctx.turn.sent or ctx.turn.crisis is not Crisis.NONE or not request.is_a_request(ctx):
        return None
    try:
        return Reply(await request.catch_up(ctx, ctx.event.text, is_strict=False), private=True)
    except UserError as refusal:
        return Reply(str(refusal), private=True)


@hookimpl
async def heedful_observe(ctx: Context) -> None:
    if isinstance(ctx.event, Message | Edit) and ctx.turn.watch_mode != "memory":
        await noting.note_locally(ctx)


@hookimpl
async def heedful_batch(ctx: Context, batch: Batch) -> BatchSection | None:
    return None if ctx.place.is_dm or ctx.turn.watch_mode == "memory" else await noting.section_for(ctx, batch)


@hookimpl
async def heedful_retrieve(ctx: Context, query: str) -> list[int]:
    """A search that would find a superseded decision gives the current one first."""
    current = await recalling.replacements(ctx, query)
    return [memory.id for memory in await recalling.messages_of(ctx, current[:MOST_IN_AN_ANSWER])]


@hookimpl
async def heedful_prompt_context(ctx: Context) -> str | None:
    found = await recalling.histories(ctx, ctx.event.text, or_latest=_asks_for_decisions(ctx))
    ctx.cite(
        await recalling.messages_of(ctx, [decision for history in found[:MOST_IN_AN_ANSWER] for decision in history])
    )
    return recalling.for_model(found) if found else None


@hookimpl(tryfirst=True)  # Otherwise recall would quote the decision that has been superseded too.
async def heedful_without_model(ctx: Context) -> str | None:
    if not (_asks_for_decisions(ctx) and (found := await recalling.histories(ctx, ctx.event.text, or_latest=True))):
        return None
    shown = found[:MOST_IN_AN_ANSWER]
    ctx.cite(await recalling.messages_of(ctx, [decision for history in shown for decision in history]))
    return f"{tr('Here is what was decided:')}\n{recalling.describe(ctx, shown, ctx.event.text)}"


def _asks_for_decisions(ctx: Context) -> bool:
    return bool(word_pattern("recap.asking_for_decisions").search(ctx.event.text))
