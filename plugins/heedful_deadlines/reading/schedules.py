"""Chooses, among the times near a cue, those that schedule its task."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from .clauses import Message, Span
from .grammar import Role
from .mentions import MAX_LISTED, Mention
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
        setting = replace(setting, is_limit=self.main.role is Role.DUE)
        return [when for parts in listed if (when := resolve(parts, setting))]


def choose(
    message: Message, mentions: Sequence[Mention], cue: Span, setting: Setting, *, is_request: bool
) -> Schedule | None:
    """The best schedule that `mentions` offer. One that is still ahead beats one that is past."""
    usable = [mention for mention in mentions if mention.role is not Role.REJECTED]
    if len(usable) > 1:
        usable = [m for m in usable if not _is_past(m, setting) or (is_request and touches(message, m, cue))] or usable
        usable.sort(key=lambda mention: _rank(message, mention, cue, is_request=is_request))
    candidates = [m for m in usable if m.parts.is_time and (is_request or m.role is not Role.TOPIC)]
    if not candidates:
        return None
    main = candidates[0]
    # An hour or a bound may belong to a series ("at 9 ... every day"), but "tomorrow" is a schedule of its own.
    if main.role not in (Role.AT, Role.PLAIN) or not (main.parts.has_day or main.parts.is_exact) or main.parts.day:
        main = next((m for m in candidates if m.parts.repeats and m.role is not Role.TOPIC), main)
    schedule = Schedule(main, (main,))
    for mention in usable:
        if mention is not main:
            schedule = _completed(schedule, mention, is_aside=_is_aside(message, mention, cue))
    return schedule


def _rank(message: Message, mention: Mention, cue: Span, *, is_request: bool) -> tuple[int, ...]:
    """Lower is better: beside the cue, then not an aside, then by role, then nearest."""
    return (
        not (is_request and touches(message, mention, cue)),
        is_request and _is_aside(message, mention, cue),
        _RANKS[mention.role],
        message.language.tasks.verb_last and mention.role is Role.PLAIN,
        abs(mention.start - cue[0]),
    )


def touches(message: Message, mention: Mention, cue: Span) -> bool:
    """Whether only filler stands between a time and a cue."""
    gap = message.skeleton[min(mention.outer[1], cue[1]) : max(mention.outer[0], cue[0])]
    return not message.language.without_filler(gap).strip(" ,:!-")


def _is_past(mention: Mention, setting: Setting) -> bool:
    when = resolve(mention.parts, setting) if mention.parts.has_day and not mention.parts.repeats else None
    return when is not None and not setting.is_ahead(when.due)


def _is_aside(message: Message, mention: Mention, cue: Span) -> bool:
    aside = message.language.tasks.aside
    return bool(aside and message.search(aside, cue[1], mention.start))


def _completed(schedule: Schedule, mention: Mention, *, is_aside: bool) -> Schedule:
    main, used = schedule.main, (*schedule.used, mention)
    if main.parts.repeats and not mention.parts.repeats:
        if mention.role is Role.START and not schedule.start:
            return replace(schedule, used=used, start=mention.parts)
        if _ends_a_series(main, mention) and not schedule.until:
            return replace(schedule, used=used, until=mention.parts)
    if not (main.parts.completes(mention.parts) and _belongs_with(main, mention, is_aside=is_aside)):
        return schedule
    pairs = islice(product((main.parts, *main.also), (mention.parts, *mention.also)), MAX_LISTED)
    first, *rest = (own.joined(other) for own, other in pairs)
    return replace(schedule, main=replace(main, parts=first, also=tuple(rest)), used=used)


def _ends_a_series(series: Mention, mention: Mention) -> bool:
    """As in "until Friday", "금요일까지", and the "to 5pm" of "hourly from 9am to 5pm"."""
    is_hourly = bool(series.parts.every and series.parts.every.seconds)
    if mention.role is Role.FOR:
        return is_hourly and not mention.parts.has_day
    return mention.role is Role.UNTIL or (mention.role is Role.DUE and (mention.parts.has_day or is_hourly))


def _belongs_with(main: Mention, mention: Mention, *, is_aside: bool) -> bool:
    if main.parts.offset or main.role is Role.TOPIC:
        return True  # "ten minutes before my 3pm call", "tomorrow's call at 3"
    if main.parts.repeats and mention.parts.lasting:
        return not mention.parts.lasting.seconds  # "daily, to take the pills for a week"
    # Apart from the time that it would count from, "28 days later" is only words.
    counts_on = mention.parts.offset is not None and mention.parts.offset.days > 0
    return mention.role in _SCHEDULING_ROLES and not is_aside and not counts_on
