"""Tells which of the agent's replies repeat withdrawn words.

A later reply that could see a text repeats it if they share a word that says something, and either

- nobody else's recent message there has that word, so that the reply can have had it from nowhere else; or
- they share a second word too. The author's name counts as one, and so does being an answer to the author.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Set
from datetime import datetime
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Connection, select

from ..chat.people import Person
from ..language.terms import terms_of
from ..language.words import word_list
from ..store.schema import memories
from ..world.memory import ECHO_KINDS, OWN_KINDS
from .traces import Said, Traces

K = TypeVar("K", bound=Hashable)

RECENT_MESSAGES = 500

_c = memories.c


class Candidate(NamedTuple):
    """Something that the agent said."""

    person: str
    place: str
    at: datetime
    text: str


def later_replies(connection: Connection, traces: Traces, *only: ColumnElement[bool]) -> dict[int, Candidate]:
    """The replies and tool results that were remembered where and when the words could be seen."""
    if not traces.said:
        return {}
    later = _c.place.in_(places_in_view(traces)) & (_c.at >= min(one.at for one in traces.said))
    query = select(_c.id, *_c[Candidate._fields]).where(later, _c.kind.in_(ECHO_KINDS), *only)
    return {memory_id: Candidate(*fields) for memory_id, *fields in connection.execute(query)}


def places_in_view(traces: Traces) -> set[str]:
    return {one.place for one in traces.said} | set(map(_dm_of, traces.people)) | traces.elsewhere


def echoes(connection: Connection, traces: Traces, candidates: Mapping[K, Candidate], new_text: str = "") -> set[K]:
    """The candidates that repeat the withdrawn words. What an edit has left in `new_text` is not withdrawn."""

    @cache
    def said_by_others(place: str) -> Set[str]:
        staying = select(_c.text).where(_c.place == place, _c.kind.in_(OWN_KINDS), ~traces.memories.is_(True))
        texts = connection.scalars(staying.order_by(_c.id.desc()).limit(RECENT_MESSAGES))
        return {term for text in texts for term in terms_of(text)}

    search = _Search(candidates, said_by_others, frozenset(terms_of(new_text)))
    for said in traces.said:
        search.take_echoes_of(said, {said.place, _dm_of(said.person)} | traces.elsewhere)
    return search.found


class _Search(Generic[K]):
    def __init__(self, candidates: Mapping[K, Candidate], said_by_others: Callable[[str], Set[str]], kept: Set[str]):
        self.found: set[K] = set()
        self._candidates = candidates
        self._said_by_others = said_by_others
        self._kept = kept
        self._small_talk = frozenset(terms_of(" ".join(word_list("privacy.small_talk"))))
        self._terms = {key: frozenset(terms_of(candidate.text)) for key, candidate in candidates.items()}
        self._holders: defaultdict[str, set[K]] = defaultdict(set)
        self._left: defaultdict[str, set[K]] = defaultdict(set)
        for key, terms in self._terms.items():
            self._left[candidates[key].place].add(key)
            for term in terms:
                self._holders[term].add(key)

    def take_echoes_of(self, said: Said, places: Set[str]) -> None:
        if not any(self._left.get(place) for place in places):  # Reading the text is what takes time.
            return
        terms = set(terms_of(said.text)) - self._small_talk
        withdrawn, name = terms - self._kept, set(terms_of(said.speaker))
        for key in set().union(*(self._holders.get(term, ()) for term in withdrawn)):
            reply, its_terms = self._candidates[key], self._terms[key]
            if reply.place not in places or reply.at < said.at:
                continue
            is_tied = reply.person == said.person or len(its_terms & (terms | name)) > 1
            if is_tied or not its_terms & withdrawn <= self._said_by_others(reply.place):
                self._take(key)

    def _take(self, key: K) -> None:
        self.found.add(key)
        self._left[self._candidates[key].place].remove(key)
        for term in self._terms[key]:
            self._holders[term].remove(key)


def _dm_of(person_key: str) -> str:
    return Person.from_key(person_key).dm.place_key
