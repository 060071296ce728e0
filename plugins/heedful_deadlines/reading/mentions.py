"""Finds the times in a text: phrases match pieces, pieces join into mentions, and the words around give each a role."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from .grammar import Language, Phrase, Role, Strength
from .parts import Parts

MAX_LISTED = 8
"""The most times in one list, such as "at 9, 12 and 5"."""

_LONGEST_MARKER = 30
_VOUCHING_ROLES = (Role.DUE, Role.AT, Role.START, Role.UNTIL)


@dataclass(frozen=True)
class Mention:
    """A time in a text. `start` and `end` bound the time itself, and `outer` takes in words such as "by"."""

    start: int
    end: int
    parts: Parts
    strength: Strength = Strength.ALONE
    role: Role = Role.PLAIN
    outer: tuple[int, int] = (0, 0)
    also: tuple[Parts, ...] = ()
    """The rest of a list: the 9pm in "at 9am and 9pm"."""


def find_mentions(text: str, language: Language, *, is_answer: bool = False) -> list[Mention]:
    """In order. With `is_answer`, the text is known to be a time, so that even a bare number counts."""
    groups = [*language.times.phrases, *([language.times.answers] if is_answer else [])]
    joined = _join_pieces(_pieces(text, language.rules_for(text, groups), language), text, language)
    marked = (_with_role(mention, text, language) for mention in joined)
    sound = (mention for mention in marked if is_answer or _counts(mention))
    return _join_mentions(sound, text, language)


@cache
def phrase_pattern(phrase: Phrase, language: Language) -> re.Pattern[str]:
    """Its group `piece` is the phrase without the words that it comes after."""
    opening, closing = language.times.edges
    return language.pattern(f"{opening}({phrase.after})(?P<piece>{phrase.template}){closing}")


def _pieces(text: str, phrases: Iterable[Phrase], language: Language) -> Iterator[Mention]:
    """Where matches overlap, the leftmost wins, then the longest, then the strongest, then the first declared."""
    found = [(match, phrase) for phrase in phrases for match in phrase_pattern(phrase, language).finditer(text)]
    found.sort(key=lambda pair: (pair[0].start("piece"), -pair[0].end("piece"), pair[1].strength))
    reached = 0
    for match, phrase in found:
        start, end = match.span("piece")
        if start >= reached and None not in (slots := language.slots(match)).values():
            reached = end
            yield Mention(start, end, Parts(**phrase.says.said | slots), phrase.strength)


def _join_pieces(pieces: Iterable[Mention], text: str, language: Language) -> list[Mention]:
    glue = language.pattern(language.times.glue)
    joined: list[Mention] = []
    for piece in pieces:
        if joined and glue.fullmatch(text, (last := joined[-1]).end, piece.start) and last.parts.fits(piece.parts):
            joined[-1] = Mention(last.start, piece.end, last.parts.joined(piece.parts))
        else:
            joined.append(piece)
    return joined


def _with_role(mention: Mention, text: str, language: Language) -> Mention:
    marker_before, marker_after = _markers(language)
    before = marker_before.search(text, max(0, mention.start - _LONGEST_MARKER), mention.start)
    after = marker_after.match(text, mention.end)
    roles = [Role[match.lastgroup] for match in (before, after) if match and match.lastgroup]
    role = Role.TOPIC if Role.TOPIC in roles and Role.DUE not in roles else next(iter(roles), Role.PLAIN)
    outer = (before.start() if before else mention.start, after.end() if after else mention.end)
    return Mention(mention.start, mention.end, mention.parts, mention.strength, role, outer)


def _counts(mention: Mention) -> bool:
    return mention.strength <= (Strength.MARKED if mention.role in _VOUCHING_ROLES else Strength.ALONE)


@cache
def _markers(language: Language) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The words before and after a time, in groups named for their roles."""
    before, after = (
        "|".join(f"(?P<{role.name}>{template})" for role, template in markers.items())
        for markers in (language.times.before, language.times.after)
    )
    return language.pattern(rf"(?<!\w)({before})\Z"), language.pattern(after)


def _join_mentions(mentions: Iterable[Mention], text: str, language: Language) -> list[Mention]:
    joined: list[Mention] = []
    for mention in mentions:
        if joined and (both := _as_one(joined[-1], mention, text, language)):
            joined[-1] = replace(
                both, start=joined[-1].start, end=mention.end, outer=(joined[-1].outer[0], mention.outer[1])
            )
        else:
            joined.append(mention)
    return joined


def _as_one(first: Mention, second: Mention, text: str, language: Language) -> Mention | None:
    """Two mentions as a correction ("2pm, no, 3pm"), a choice ("Monday or Tuesday") or a list ("9am and 9pm")."""

    def between(template: str) -> bool:
        return bool(language.pattern(template).fullmatch(text, first.end, second.start))

    if not (first.parts.is_time and second.parts.is_time) or second.role is Role.TOPIC:
        return None
    if between(language.times.correction):
        role = second.role if first.role in (Role.PLAIN, Role.REJECTED) else first.role
        return replace(second, parts=second.parts.inheriting(first.parts), role=role)
    role = second.role if first.role is Role.PLAIN else first.role
    if between(language.times.either):
        return replace(first, parts=first.parts.inheriting(second.parts), role=role)
    if between(language.times.also) and len(first.also) < MAX_LISTED - 1 and not first.parts.completes(second.parts):
        head, *rest = (parts.inheriting(second.parts) for parts in (first.parts, *first.also))
        return replace(first, parts=head, also=(*rest, second.parts.inheriting(first.parts)), role=role)
    return None
