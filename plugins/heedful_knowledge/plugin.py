"""Learns from each message once it has been answered, puts what is known to use, and shows it."""

from typing import Annotated

from heedful import (
    BatchSection,
    Context,
    Edit,
    File,
    Findings,
    Insight,
    Memory,
    Message,
    Name,
    Option,
    Percept,
    Relation,
    Reply,
    Translatable,
    can_draw,
    command,
    draw_graph,
    escape,
    hookimpl,
    in_quotes,
    shorten,
    show_time,
    statements_in,
    tool,
    tr,
)

from .chart import chart
from .extraction import section
from .reading import read_statements
from .wording import acknowledge, for_model, for_people

MOST_ANSWERS = 8
MOST_INSIGHTS = 5
DEEPEST_EVIDENCE = 2
MOST_EVIDENCE = 4
QUOTED_CHARACTERS = 100

EMPTY_MAP = Translatable(
    "There is nothing to draw yet. Tell me something like “I live in Lisbon” or “Ben leads Apollo”.",
)
NOT_ON_THE_MAP = Translatable("I know of nothing called “{name}” here.")
TITLE = Translatable("What I know here")
CAPTION = Translatable(
    "{shown} of the {known} things that I know of here. "
    "A dashed line was true once, but no longer is. `{prefix}map NAME` looks closer.",
)
NO_FONT = Translatable(
    "Some letters show as boxes, until the operator installs a font such as `fonts-noto-cjk`.",
)
NO_INSIGHTS = Translatable(
    "I have drawn no conclusions here yet. I reflect once enough has been said, and only with a model."
)


@command(name="map", everyday_word=True, slow=True)  # The first drawing has to index the fonts.
async def show_map(ctx: Context, name: Annotated[str, Option("A person, project or topic to centre on")] = "") -> Reply:
    """Draw the people, projects and topics that I know of here, and how they are linked."""
    graph = await ctx.knowledge.graph()
    nodes, links, known = chart(graph, (await ctx.knowledge.snapshot(name)).named if name else None)
    if not nodes:
        return Reply(NOT_ON_THE_MAP(name=escape(shorten(name, 60))) if name else EMPTY_MAP())
    picture = await draw_graph(nodes, links, name or TITLE())
    caption = CAPTION(shown=len(nodes), known=known, prefix=ctx.command_prefix)
    is_legible = await can_draw("".join(node.label for node in nodes))
    return Reply(caption if is_legible else f"{caption}\n{NO_FONT()}", files=(File("map.png", picture),))


@command(everyday_word=True)
async def insights(ctx: Context) -> str:
    """Show what I have concluded here, and from what."""
    found = await ctx.knowledge.insights(MOST_INSIGHTS)
    return "\n".join(line for insight in found for line in _outline(insight)) or NO_INSIGHTS()


def _outline(item: Insight | Memory, depth: int = 0) -> list[str]:
    bullet = f"{'  ' * depth}- "
    if isinstance(item, Memory):
        return [f"{bullet}{escape(item.speaker)}, {show_time(item.at)}: {in_quotes(item.text, QUOTED_CHARACTERS)}"]
    shown = item.evidence[:MOST_EVIDENCE] if depth < DEEPEST_EVIDENCE else ()
    left_out = len(item.evidence) - len(shown)
    more = [f"  {bullet}" + tr("and {count} more", count=left_out)] if shown and left_out else []
    return [f"{bullet}**{escape(item.memory.text)}**", *(line for e in shown for line in _outline(e, depth + 1)), *more]


@tool(remember=False)
async def look_up(ctx: Context, name: Annotated[str, Option("A person, project, place or topic")]) -> str:
    """The stored facts about something, past ones too, when the context does not already hold them."""
    return for_model(ctx, (await ctx.knowledge.snapshot(name)).named) or f"No fact stored here names “{name}”."


@hookimpl
async def heedful_perceive(ctx: Context) -> Percept:
    return Percept(entities=tuple(name.text for name in _names_in(ctx, ctx.event.text)))


@hookimpl
async def heedful_prompt_context(ctx: Context) -> str:
    known = await ctx.knowledge.snapshot(ctx.event.text)
    return for_model(ctx, known.named, known.answers, known.own)


@hookimpl
async def heedful_without_model(ctx: Context) -> str | None:
    """Answer a plain question from the facts, or say which facts the message added."""
    text = ctx.event.text
    if not ctx.knowledge.states_or_asks(text):
        return None
    if is_stating := bool(statements_in(text, ctx.person.name)):
        await _learn(ctx, text)  # "Noted" is said only of what has been stored.
    known = await ctx.knowledge.snapshot(text)
    if not (facts := known.answers[:MOST_ANSWERS]):
        stated = await ctx.knowledge.stated() if is_stating else ()
        # A holiday has been confirmed already, if it holds nudges back.
        return acknowledge(ctx, [fact for fact in stated if not (fact.relation == Relation.AWAY and ctx.turn.sent)])
    sources = await ctx.knowledge.sources(facts)
    ctx.cite(sources)
    return for_people(ctx, facts)


@hookimpl
async def heedful_observe(ctx: Context) -> None:
    said = [ctx.event.text] if isinstance(ctx.event, Message | Edit) else []
    for text in (*said, *ctx.turn.notes):
        await _learn(ctx, text)
    ctx.knowledge.think()


@hookimpl
async def heedful_batch(ctx: Context) -> BatchSection:
    return section(ctx)


async def _learn(ctx: Context, text: str) -> None:
    """Once for each text. One with no fact or name in it costs no trip to the database."""
    if text not in (learnt := ctx.scratch.setdefault("learnt", set())):
        learnt.add(text)
        await ctx.knowledge.record(text, Findings.of([*read_statements(text, ctx.person.name), *_names_in(ctx, text)]))


def _names_in(ctx: Context, text: str) -> tuple[Name, ...]:
    found: dict[str, tuple[Name, ...]] = ctx.scratch.setdefault("names", {})
    if text not in found:
        found[text] = ctx.knowledge.names_in(text)
    return found[text]
