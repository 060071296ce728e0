"""Finds the times in a text: phrases match pieces, pieces join into expressions, and nearby words give each a role."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from heapq import heapify, heappop, heappush
from itertools import count

from ..grammar.parts import Parts
from ..grammar.rules import Grammar, Group, Phrase, Role, Strength
from ..language.packs import RECENT_TEXTS

_Match = tuple[Phrase, re.Match[str]]

MAX_LISTED = 8
"""The most times in one list, such as "at 9, 12 and 5"."""

_LONGEST_MARKER = 30
_VOUCHING_ROLES = (Role.DUE, Role.AT, Role.START, Role.UNTIL, Role.REJECTED)


@dataclass(frozen=True)
class TimeExpression:
    """A time in a text. `start` and `end` bound the time itself, and `outer` takes in words such as "by"."""

    start: int
    end: int
    parts: Parts
    strength: Strength = Strength.ALONE
    role: Role = Role.PLAIN
    outer: tuple[int, int] = (0, 0)
    also: tuple[Parts, ...] = ()
    """The rest of a list: the 9pm in "at 9am and 9pm"."""
    unclocked: int = 0
    """How many days at the end of that list named no hour of their own."""
    is_a_choice: bool = False
    """True of "Monday or Tuesday", whose `parts` are the first."""


def find_expressions(
    text: str, grammar: Grammar, *, is_answer: bool = False, spans: bool = False
) -> list[TimeExpression]:
    """In order. With `is_answer`, the text is known to be a time, so that even a bare number counts.

    With `spans`, the grammar's periods are looked for too.
    """
    times = grammar.times
    matches = [
        *_matches(text, times.periods if spans else (), grammar),
        *_ordinary_matches(text, grammar),
        *_matches(text, [times.answers] if is_answer else (), grammar),
    ]
    joined = _join_pieces(_pieces(text, matches, grammar), text, grammar)
    marked = (_with_role(expression, text, grammar) for expression in joined)
    sound = (expression for expression in marked if is_answer or _counts(expression))
    return _join_expressions(sound, text, grammar, _as_one)


def with_ranges(expressions: Iterable[TimeExpression], text: str, grammar: Grammar) -> list[TimeExpression]:
    """Makes one expression of the two ends of each range. In a move, "from 3pm to 4pm" is none, so this is apart."""
    return _join_expressions(expressions, text, grammar, _as_range)


@cache
def phrase_pattern(phrase: Phrase, grammar: Grammar) -> re.Pattern[str]:
    """Its group `piece` is the phrase without the words that it comes after."""
    opening, closing = grammar.times.edges
    return grammar.pattern(f"{opening}({phrase.after})(?P<piece>{phrase.template}){closing}")


def _matches(text: str, groups: Iterable[Group[Phrase]], grammar: Grammar) -> list[_Match]:
    phrases = grammar.rules_for(text, groups)
    return [(phrase, match) for phrase in phrases for match in phrase_pattern(phrase, grammar).finditer(text)]


@lru_cache(RECENT_TEXTS)
def _ordinary_matches(text: str, grammar: Grammar) -> Sequence[_Match]:
    return _matches(text, grammar.times.phrases, grammar)


def _pieces(text: str, matches: Iterable[_Match], grammar: Grammar) -> Iterator[TimeExpression]:
    """Where matches overlap, the leftmost wins, then the longest, then the strongest, then the first declared."""

    def entry(order: int, phrase: Phrase, match: re.Match[str]) -> tuple[tuple[int, ...], Phrase, re.Match[str]]:
        return (match.start("piece"), -match.end("piece"), phrase.strength, order, next(serial)), phrase, match

    serial = count()
    found = [entry(order, phrase, match) for order, (phrase, match) in enumerate(matches)]
    heapify(found)
    reached = 0
    while found:
        key, phrase, match = heappop(found)
        start, end = match.span("piece")
        if start >= reached and None not in (slots := grammar.slots(match)).values():
            reached = end
            yield TimeExpression(start, end, Parts(**phrase.says.said | slots), phrase.strength)
        elif start < reached < end:
            # The loser's tail may be a piece by itself: the "2 days before" of "March 5 2 days before".
            tail = match.re.search(text, reached, end + _LONGEST_MARKER)
            if tail and tail.end("piece") == end:
                heappush(found, entry(key[3], phrase, tail))


def _join_pieces(pieces: Iterable[TimeExpression], text: str, grammar: Grammar) -> list[TimeExpression]:
    glue = grammar.pattern(grammar.times.glue)
    joined: list[TimeExpression] = []
    for piece in pieces:
        if joined and glue.fullmatch(text, (last := joined[-1]).end, piece.start) and last.parts.fits(piece.parts):
            joined[-1] = TimeExpression(last.start, piece.end, last.parts.joined(piece.parts))
        else:
            joined.append(piece)
    return joined


def _with_role(expression: TimeExpression, text: str, grammar: Grammar) -> TimeExpression:
    marker_before, marker_after = _markers(grammar)
    before = marker_before.search(text, max(0, expression.start - _LONGEST_MARKER), expression.start)
    after = marker_after.match(text, expression.end)
    roles = [Role[match.lastgroup] for match in (before, after) if match and match.lastgroup]
    role = Role.TOPIC if Role.TOPIC in roles and Role.DUE not in roles else next(iter(roles), Role.PLAIN)
    role = Role.REJECTED if expression.parts.excepted else role
    outer = (before.start() if before else expression.start, after.end() if after else expression.end)
    return TimeExpression(expression.start, expression.end, expression.parts, expression.strength, role, outer)


def _counts(expression: TimeExpression) -> bool:
    return expression.strength <= (Strength.MARKED if expression.role in _VOUCHING_ROLES else Strength.ALONE)


@cache
def _markers(grammar: Grammar) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The words before and after a time, in groups named for their roles."""
    before, after = (
        "|".join(f"(?P<{role.name}>{template})" for role, template in markers.items())
        for markers in (grammar.times.before, grammar.times.after)
    )
    return grammar.pattern(rf"(?<!\w)({before})\Z"), grammar.pattern(after)


def _join_expressions(
    expressions: Iterable[TimeExpression],
    text: str,
    grammar: Grammar,
    join: Callable[[TimeExpression, TimeExpression, str, Grammar], TimeExpression | None],
) -> list[TimeExpression]:
    joined: list[TimeExpression] = []
    for expression in expressions:
        if joined and (both := join(joined[-1], expression, text, grammar)):
            joined[-1] = replace(
                both, start=joined[-1].start, end=expression.end, outer=(joined[-1].outer[0], expression.outer[1])
            )
        else:
            joined.append(expression)
    return joined


def _as_one(first: TimeExpression, second: TimeExpression, text: str, grammar: Grammar) -> TimeExpression | None:
    """Two expressions as a correction ("2pm, no, 3pm"), a choice ("Monday or Tuesday") or a list ("9am and 9pm")."""

    def between(template: str) -> bool:
        return bool(grammar.pattern(template).fullmatch(text, first.end, second.start))

    if not (first.parts.is_time and second.parts.is_time) or second.role is Role.TOPIC:
        return None
    if between(grammar.times.correction):
        role = second.role if first.role in (Role.PLAIN, Role.REJECTED) else first.role
        return replace(second, parts=second.parts.inheriting(first.parts), role=role)
    is_listed = (between(grammar.times.also) or (between(" ") and _are_alike(first.parts, second.parts))) and len(
        first.also
    ) < MAX_LISTED - 1
    if first.role is Role.REJECTED and (is_listed or between(grammar.times.either)):
        return replace(first, also=(*first.also, second.parts))
    if second.role is Role.REJECTED and (first.parts.repeats or first.parts.has_clock):
        return None
    if first.role is Role.START and is_listed and not first.parts.repeats:
        return _ranged(first, second)  # Between Monday and Friday.
    role = second.role if first.role is Role.PLAIN else first.role
    if between(grammar.times.either):
        is_a_choice = first.is_a_choice or not first.parts.completes(second.parts)
        return replace(first, parts=first.parts.inheriting(second.parts), role=role, is_a_choice=is_a_choice)
    if is_listed and (not first.parts.completes(second.parts) or (first.parts.has_day and second.parts.weekdays)):
        return replace(_listed(first, second.parts), role=role)
    return None


def _listed(first: TimeExpression, added: Parts) -> TimeExpression:
    """A day takes the hour after it, or else the one before: "Monday at 8, and Wednesday and Friday at 6"."""
    items = [first.parts, *first.also]
    if added.has_clock and first.unclocked:
        items[-first.unclocked :] = [parts.without_clock() for parts in items[-first.unclocked :]]
    head, *rest = (parts.inheriting(added) for parts in items)
    unclocked = 0 if added.has_clock else first.unclocked + 1
    return replace(first, parts=head, also=(*rest, added.inheriting(first.parts)), unclocked=unclocked)


def _as_range(first: TimeExpression, second: TimeExpression, text: str, grammar: Grammar) -> TimeExpression | None:
    is_range = grammar.pattern(grammar.times.through).fullmatch(text, first.end, second.start)
    return _ranged(first, second) if is_range and second.role is not Role.TOPIC else None


def _ranged(first: TimeExpression, second: TimeExpression) -> TimeExpression | None:
    start, end = first.parts, second.parts
    if first.also or second.also or start.through or start.last_hour is not None:
        return None
    role = Role.REJECTED if second.role is Role.REJECTED else first.role
    if start.hour is not None and end.hour is not None and not (start.has_day and end.has_day):
        # What follows the second hour holds for both: "from 2 to 4pm tomorrow".
        half = end.meridiem if end.meridiem != "24h" else "am" if end.hour < 12 else None
        hours = replace(start, last_hour=end.hour, last_minute=end.minute, last_meridiem=half)
        return replace(first, parts=end.without_clock().joined(hours), role=Role.AT if role is Role.START else role)
    if start.has_day and end.has_day and not end.repeats:
        if end.filled & {"day", "month", "month_offset"} == {"day"}:
            end = start.only({"month", "month_offset", "year", "lunar"}).joined(end)
        return replace(first, parts=replace(start, through=end), role=role)
    return None


def _are_alike(first: Parts, second: Parts) -> bool:
    """Two weekdays with their hours are a list even with no comma: "every mon 8pm tue 9pm"."""
    return all(parts.hour is not None and parts.filled & {"weekday", "weekdays"} for parts in (first, second))
