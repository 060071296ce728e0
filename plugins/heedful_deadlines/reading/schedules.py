"""Chooses, among the times near a cue, those that schedule its task."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .clauses import Message, Span
from .grammar import Role
from .mentions import Mention
from .parts import Parts
from .resolver import Setting, resolve, resolve_series
from .results import When

_RANKS = {Role.DUE: 0, Role.AT: 1, Role.PLAIN: 1, Role.UNTIL: 2, Role.FOR: 2, Role.START: 3, Role.TOPIC: 4}
_SCHEDULING_ROLES = (Role.DUE, Role.AT, Role.PLAIN)


@dataclass(frozen=True)
class Schedule:
    """A main mention, completed by others."""

    main: Mention
    used: tuple[Mention, ...]
    start: Parts | None = None
    until: Parts | None = None

    @property
    def spans(self) -> list[Span]:
        """What a title leaves out. The time in "the 3pm meeting" is part of the name."""
        return [mention.outer for mention in self.used if mention.role is not Role.TOPIC]

    def resolve(self, setting: Setting) -> list[When]:
        listed = [self.main.parts, *self.main.also]
        if self.main.parts.repeats:
            return resolve_series(listed, self.start, self.until, setting)
        setting = replace(setting, is_limit=self.main.role in (Role.DUE, Role.UNTIL))
        return [when for parts in listed if (when := resolve(parts, setting))]


def choose(
    message: Message, mentions: Sequence[Mention], cue: Span, setting: Setting, *, is_request: bool
) -> Schedule | None:
    """The best schedule that `mentions` offer. One that is still ahead beats one that is past."""
    usable = [mention for mention in mentions if mention.role is not Role.REJECTED]
    ahead = [mention for mention in usable if not _is_past(mention, setting)]

    def rank(mention: Mention) -> tuple[object, ...]:
        beside_cue = is_request and touches(message, mention, cue)
        return (
            mention not in ahead and not beside_cue,
            not (mention.parts.repeats and mention.role is not Role.TOPIC),
            not beside_cue,
            is_request and _is_aside(message, mention, cue),
            _RANKS[mention.role],
            message.language.tasks.verb_last and mention.role is Role.PLAIN,
            abs(mention.start - cue[0]),
        )

    candidates = [m for m in usable if m.parts.is_time and (is_request or m.role is not Role.TOPIC)]
    if not candidates:
        return None
    main = min(candidates, key=rank)
    schedule = Schedule(main, (main,))
    for mention in sorted(ahead, key=rank):
        if mention is not main:
            schedule = _completed(schedule, mention, is_aside=_is_aside(message, mention, cue))
    return schedule


def touches(message: Message, mention: Mention, cue: Span) -> bool:
    """Whether only filler stands between a time and a cue."""
    gap = message.skeleton[min(mention.outer[1], cue[1]) : max(mention.outer[0], cue[0])]
    return not message.language.pattern(rf"{message.language.tasks.filler}|[\s,:!-]").sub("", gap)


def _is_past(mention: Mention, setting: Setting) -> bool:
    when = resolve(mention.parts, setting) if mention.parts.has_day and not mention.parts.repeats else None
    return when is not None and not setting.is_ahead(when.due)


def _is_title_word(mention: Mention) -> bool:
    """Far from the time that it would count from, "two days later" is only words."""
    return mention.parts.offset is not None and mention.parts.offset.days > 0


def _is_aside(message: Message, mention: Mention, cue: Span) -> bool:
    return bool(message.search(message.language.tasks.aside, cue[1], mention.start))


def _completed(schedule: Schedule, mention: Mention, *, is_aside: bool) -> Schedule:
    parts, used = schedule.main.parts, (*schedule.used, mention)
    if parts.repeats and not mention.parts.repeats:
        if mention.role is Role.START and not schedule.start:
            return replace(schedule, used=used, start=mention.parts)
        if (mention.role is Role.UNTIL or (mention.role is Role.DUE and mention.parts.has_day)) and not schedule.until:
            return replace(schedule, used=used, until=mention.parts)
    counts_from_it = parts.offset is not None and parts.completes(mention.parts)
    adds_to_it = (
        mention.role in _SCHEDULING_ROLES
        and not is_aside
        and not _is_title_word(mention)
        and parts.completes(mention.parts)
    )
    if not (counts_from_it or adds_to_it or (schedule.main.role is Role.TOPIC and parts.completes(mention.parts))):
        return schedule
    listed = [own.joined(other) for own in (parts, *schedule.main.also) for other in (mention.parts, *mention.also)]
    return replace(schedule, main=replace(schedule.main, parts=listed[0], also=tuple(listed[1:])), used=used)
