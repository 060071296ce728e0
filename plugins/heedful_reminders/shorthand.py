"""The few words that people type instead of pressing a button. Each counts only as a whole message."""

import re
from typing import Literal, get_args

from heedful import cached_for_packs, word_pattern

Meaning = Literal["yes", "not_yet", "no", "undo", "snooze", "dismiss", "stop", "move"]

MAX_LENGTH = 60


@cached_for_packs()
def either(name: str) -> str:
    """The entries of one of this plugin's word lists, as a part of a pattern."""
    return word_pattern(f"reminders.{name}").pattern


def says(name: str, text: str) -> bool:
    """Whether the whole text is an entry of this word list, give or take an "oh" and a "please"."""
    return bool(whole_message(either(name)).fullmatch(text.strip().replace("’", "'")))


@cached_for_packs()
def whole_message(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{either('opening')}\b\W*){{0,3}}{pattern}{either('closing')}?[\W_]*", re.IGNORECASE)


def may_be_shorthand(text: str) -> bool:
    """A question is not, unless it is "can you ...?"."""
    return len(text) <= MAX_LENGTH and not is_a_question(text)


def is_a_question(text: str) -> bool:
    return "?" in text and not word_pattern("reminders.polite").match(text)


def meaning_of(text: str) -> Meaning | None:
    return (
        next((meaning for meaning in get_args(Meaning) if says(meaning, text)), None)
        if may_be_shorthand(text)
        else None
    )


def goes_ahead(text: str) -> bool:
    """An "ok" answers "Shall I?", though not "Did it get done?"."""
    return meaning_of(text) == "yes" or (meaning_of(text) is None and says("go_ahead", text))


def says_snooze(text: str) -> bool:
    return bool(word_pattern("reminders.snooze_word").search(text))


def delay_in(text: str) -> str:
    """What may be a time in "snooze 1h" or "10 more minutes".

    A number among such words is minutes. Alone, it may as well be the number of a button.
    """
    words = " ".join(word_pattern("reminders.around_a_delay").sub(" ", text).split())
    if words.isdecimal():
        return f"{words}m" if words != text.strip() else ""
    return words
