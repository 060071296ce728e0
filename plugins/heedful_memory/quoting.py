"""Shows recalled memories to people and to the model."""

from collections.abc import Sequence

from heedful import Context, MemoryKind, Phrase, Recalled, escape, show_time

SHOWN_CHARACTERS = 240
PROMPT_CHARACTERS = 600

_NOT_SAID = {MemoryKind.INSIGHT: "you concluded", MemoryKind.REPLY: "you replied", MemoryKind.RESULT: "a tool returned"}
_INFERRED = Phrase("My own conclusion", "제가 추론한 내용")
_SOURCE = Phrase("source", "원문")


def for_people(ctx: Context, found: Sequence[Recalled], language: str) -> str:
    """A Markdown list, each item with its speaker and date."""
    return "\n".join(_item(ctx, recalled, language) for recalled in found)


def for_model(ctx: Context, found: Sequence[Recalled]) -> str:
    """One line each, so that no memory can pass itself off as another."""
    return "\n".join(_line(ctx, recalled) for recalled in found)


def _item(ctx: Context, recalled: Recalled, language: str) -> str:
    memory = recalled.memory
    who = _INFERRED(language) if memory.kind == MemoryKind.INSIGHT else f"**{escape(memory.speaker)}**"
    where = f", #{escape(channel)}" if (channel := _other_channel(ctx, recalled)) else ""
    link = f" ([{_SOURCE(language)}]({memory.link}))" if memory.link else ""
    return f"- {who}, {show_time(memory.at)}{where}: “{escape(recalled.excerpt(SHOWN_CHARACTERS))}”{link}"


def _line(ctx: Context, recalled: Recalled) -> str:
    memory = recalled.memory
    who = _NOT_SAID.get(MemoryKind(memory.kind))
    where = f" in #{channel}" if (channel := _other_channel(ctx, recalled)) else ""
    when = f"{ctx.profile.local(memory.at):%a %Y-%m-%d %H:%M}"
    return f"{when}{where}, {who or f'{memory.speaker} said'}: {recalled.excerpt(PROMPT_CHARACTERS)}"


def _other_channel(ctx: Context, recalled: Recalled) -> str | None:
    memory = recalled.memory
    is_elsewhere = memory.place != ctx.event.scope.place_key and memory.place_name
    return memory.place_name.removeprefix("#") if is_elsewhere else None
