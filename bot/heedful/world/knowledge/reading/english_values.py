"""Finds where the value of an English statement ends, and whether it is the sort of thing that the verb takes.

Each function is given the words after the verb, and returns the value or nothing.
"""

import re
from itertools import takewhile

from ..names import key_of
from .english_words import (
    FUNCTION_WORDS,
    JOBS,
    LANGUAGES,
    MODIFIERS,
    NOT_PEOPLE,
    NOT_PLACES,
    TIME_WORDS,
    VAGUE_NOUNS,
    known_places,
)

MOST_WORDS = 4
_TOKEN = re.compile(r"[@#]?\w+(?:[-.&'/]\w+)*(?:\+\+|#)?|[^\w\s]")
_CAPITALISED = re.compile(r"(?:[A-ZÀ-Þ][\w'&-]*(?:\.\w+)?)(?: (?:(?:of|de|da|am|upon|&) )?[A-ZÀ-Þ][\w'-]*){0,3}")
_ABSENCE = re.compile(r"on (?:parental )?\w+|out of (?:the )?office|\w+", re.IGNORECASE)
_THE = re.compile(r"(?:the|our) ", re.IGNORECASE)


def phrase(words: str) -> str:
    """A short noun phrase, up to the first word that cannot be part of one."""
    run = list(takewhile(_is_content, _TOKEN.findall(words)))
    is_vague = not run or len(run) > MOST_WORDS or run[-1].lower() in VAGUE_NOUNS or run[-1].lower() in MODIFIERS
    return "" if is_vague else " ".join(run)


def thing(words: str) -> str:
    """A phrase that may start with "the"."""
    return phrase(_without_the(words))


def proper_name(words: str) -> str:
    found = _CAPITALISED.match(_without_the(words).removeprefix("@"))
    if not found:
        return phrase(words).removeprefix("@") if words.startswith("@") else ""
    parts = found[0].split()
    while parts and parts[-1].lower() in FUNCTION_WORDS and parts[-1] != "US":
        parts.pop()
    is_name = parts and not parts[-1].endswith("'s") and parts[0].lower() not in FUNCTION_WORDS - {"us"}
    return " ".join(parts) if is_name else ""


def name(words: str) -> str:
    """A proper name or, since many people type no capitals, a word or two with no article."""
    typed = phrase(words)
    return proper_name(words) or (typed if typed.count(" ") < 2 and not typed[:1].isdigit() else "")


def one_name(words: str) -> str:
    """A name after which the clause ends, as in "call me Sam" but not "call me Sam's way" or "call me crazy"."""
    found = proper_name(words)
    return found if found and not phrase(words.partition(found)[2]) else ""


def known_place(words: str) -> str:
    found = proper_name(words) or thing(words)
    return found if key_of(found) in known_places() else ""


def proper_place(words: str) -> str:
    return known_place(words) or _unless_known_otherwise(proper_name(words))


def place(words: str) -> str:
    return known_place(words) or _unless_known_otherwise(name(words))


def employer(words: str) -> str:
    found = name(words)
    return "" if found.lower() in {"home", "free", "fun", "money", "myself", "scale", "pace", "peanuts"} else found


def new_employer(words: str) -> str:
    """What one joins or leaves is an employer only if it is no meeting, tool or town."""
    found = _unless_known_otherwise(one_name(words)) if not _THE.match(words) else ""
    return "" if key_of(found) in known_places() else found


def team(words: str) -> str:
    found = thing(words)
    return found if found.lower().endswith((" team", " squad")) else ""


def job(words: str) -> str:
    article, _, rest = words.partition(" ")
    run = list(takewhile(_is_content, _TOKEN.findall(rest)))
    is_job = article.lower() in ("a", "an", "the") and 0 < len(run) <= MOST_WORDS and run[-1].lower() in JOBS
    return f"{article.lower()} {' '.join(run)}" if is_job and run[0].lower() not in _JUDGEMENTS else ""


def absence(words: str) -> str:
    return found[0] if (found := _ABSENCE.match(words)) else ""


def language(words: str) -> str:
    return next((word for word in phrase(words).split()[:2] if word.lower() in LANGUAGES), "")


def liking(words: str) -> str:
    """Things in general, such as "jazz". "The new logo" or "seeing your work" is only a remark."""
    found = proper_name(words) or phrase(words)
    following = words.partition(found)[2].split()[:1] if found else []
    takes_an_object = found.endswith("ing") and following and following[0].lower() not in _AFTER_A_PASTIME
    return "" if takes_an_object or found.lower().startswith(_LIGHT_VERBS) else found


def literal(words: str) -> str:
    """Whatever is left of the clause, such as a date."""
    value = words.strip(" .!…")
    first = value.partition(" ")[0].lower()
    is_relative = first in {"today", "tomorrow", "next", "this", "in", "coming", "soon"}
    is_filler = first in FUNCTION_WORDS - TIME_WORDS - {"the", "she", "he", "they"}
    return "" if is_relative or is_filler or value.count(" ") > MOST_WORDS else value


def date(words: str) -> str:
    value = literal(re.sub(r"^(?:on|in) (?!\d+ |an? )", "", words))
    return value if re.search(r"\d", value) or value.lower() in TIME_WORDS else ""


_LIGHT_VERBS = ("having", "getting", "seeing", "hearing", "doing", "taking", "knowing", "finding", "existing")
_JUDGEMENTS = MODIFIERS - {"new"} | {"terrible", "awful", "lousy", "useless", "horrible", "lazy", "fake"}
_AFTER_A_PASTIME = TIME_WORDS | {"in", "on", "at", "so", "too", "a", "because", "when", "!", "."}


def _is_content(token: str) -> bool:
    return (token[-1].isalnum() or len(token) > 1) and token.lower() not in FUNCTION_WORDS


def _without_the(words: str) -> str:
    return words[found.end() :] if (found := _THE.match(words)) else words


def _unless_known_otherwise(found: str) -> str:
    words = found.lower().split()
    return "" if any(word in NOT_PLACES or word in NOT_PEOPLE or word[-1].isdigit() for word in words) else found
