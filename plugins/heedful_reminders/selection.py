"""Reads which entries of a list are meant: "2", "1, 3 and 5", "2-4", "the second one", "the last one"."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

from heedful import languages, word_list, word_pattern

from .shorthand import either, is_a_question, whole_message

Verb = Literal["cancel", "done", "move", "rename", "skip", "pause", "resume"]
Position = int | Literal["last", "newest"]
"""A number counts from 1."""

MAX_RANGE = 100
MAX_ORDER_LENGTH = 300
TAKING_A_VALUE = ("move", "rename", "skip", "pause", "resume")


@dataclass(frozen=True)
class Order:
    """Such as "delete 2" or "move the last one to Friday"."""

    verb: Verb
    positions: tuple[Position, ...]
    """Empty if `value` names the goal instead, as in "delete milk"."""
    value: str = ""


def split_selection(text: str) -> tuple[tuple[Position, ...], str]:
    """The positions that the text starts with, and the rest of it."""
    positions: list[Position] = []
    rest, between = text.strip(), re.compile(rf"(?:[\s,]|{either('between_numbers')}(?![a-z]))*", re.IGNORECASE)
    remainder = rest
    while (found := _leading(remainder)) is not None:
        positions += found[0]
        rest = found[1].strip()
        remainder = between.sub("", rest, count=1)
    return tuple(dict.fromkeys(positions)), rest


def positions_in(text: str) -> tuple[Position, ...]:
    """The positions that are all that a text says."""
    positions, rest = split_selection(text)
    return positions if whole_message("").fullmatch(rest) else ()


def order_in(text: str) -> Order | None:
    if len(text) > MAX_ORDER_LENGTH or is_a_question(text):
        return None
    for verb in get_args(Verb):
        if not word_pattern(f"reminders.verb_{verb}").search(text):
            continue
        said = either(f"verb_{verb}")
        verb_last = whole_message(rf"(?:{either('before_a_verb')} )?(.+?) ?{said}").fullmatch(text.strip())
        verb_first = whole_message(rf"{said} (.+?)").fullmatch(text.strip())
        for match in filter(None, (verb_first, verb_last)):
            positions, value = split_selection(match[1])
            if positions and (verb in TAKING_A_VALUE or not value):
                # A new title keeps its own last words and signs, which a polite ending would take.
                value = split_selection(text.strip()[match.start(1) :])[1] if verb == "rename" else value
                return Order(verb, positions, without_lead_in(value))
        if verb_first and verb == "cancel":
            return Order(verb, (), verb_first[1])
    return None


def without_lead_in(value: str) -> str:
    """The "Friday" of "to Friday"."""
    return re.sub(rf"^{either('before_a_value')} ", "", value.strip(), flags=re.IGNORECASE)


def _leading(text: str) -> tuple[list[Position], str] | None:
    digits = rf"(\d{{1,4}})(?!\d|{either('unit')})"
    numbers = rf"{either('before_a_number')}*{digits}(?: ?[-–~] ?{digits})?{either('after_a_number')}?"
    if match := re.match(numbers, text, re.IGNORECASE):
        first, last = int(match[1]), int(match[2] or match[1])
        return (list(range(first, last + 1)), text[match.end() :]) if 0 <= last - first < MAX_RANGE else None
    ordinals = (entry for code in languages() for entry in enumerate(word_list("reminders.ordinals", code), 1))
    named: list[tuple[Position, str]] = [*ordinals, ("last", either("last")), ("newest", either("newest"))]
    for position, words in named:
        # "The second" alone may go on as "the second Tuesday".
        ending = rf"(?:{either('after_a_position')}|(?=\W*$|,| {either('between_numbers')} ))"
        if match := re.match(rf"{either('before_a_position')}?(?:{words}){ending}", text, re.IGNORECASE):
            return [position], text[match.end() :]
    return None
