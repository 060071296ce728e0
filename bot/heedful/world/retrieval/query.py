"""Takes a question apart into who, when and what."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from ...language.terms import terms_of
from ...language.words import word_pattern
from ..excerpt import LONGEST_QUESTION
from .periods import take_periods
from .speakers import Speakers

_MOST_PERIODS = 4
_MOST_RELATED_TERMS = 12
_NO_WORDS = re.compile(r"\W*")


@dataclass(frozen=True)
class Query:
    """A question as the ranking reads it.

    `topic` is the question without its names and dates, which are matched against speakers and times instead.
    `minor_terms` help a little: the dates as they were written, and the names of related things.
    `browses` tells "what happened today?" from "how are you today?", neither of which has terms.
    `has_topic` also holds for "where was Ana on Friday?", whose meaning is all in words that are no terms.
    """

    topic: str
    terms: tuple[str, ...]
    minor_terms: tuple[str, ...]
    name_terms: tuple[str, ...]
    named: frozenset[int]
    asker: int | None
    periods: tuple[tuple[float, float], ...]
    asks_when: bool
    browses: bool
    has_topic: bool
    now: float


def parse_query(
    text: str,
    speakers: Speakers,
    now: datetime,
    asker: str | None = None,
    related: Iterable[str] = (),
    referent: str = "",
) -> Query:
    """`now` is in the asker's zone, and `related` holds names of things linked to those in the question."""
    text = text[:LONGEST_QUESTION]
    named, names, unnamed = speakers.take_names(" ".join(f"{text} {referent}".split()))
    periods, undated = take_periods(text, now, names)
    topic = (speakers.take_names(" ".join(f"{undated} {referent}".split()))[2] if periods else unnamed).lower()
    terms = tuple(terms_of(topic))
    browses = bool(word_pattern("search.browses").search(topic) or _NO_WORDS.fullmatch(topic))
    return Query(
        topic=topic,
        terms=terms,
        minor_terms=(*terms_of(unnamed), *terms_of(" ".join(related))[:_MOST_RELATED_TERMS]),
        name_terms=tuple(terms_of(" ".join(names))),
        named=frozenset(named),
        asker=speakers.number(asker) if asker and word_pattern("search.first_person").search(topic) else None,
        periods=tuple((start.timestamp(), end.timestamp()) for start, end in periods[:_MOST_PERIODS]),
        asks_when=bool(word_pattern("search.asks_when").search(topic)),
        browses=browses,
        has_topic=bool(terms or (named and periods and not browses)),
        now=now.timestamp(),
    )
