"""Works out from everything that was said which facts hold now, which used to, and which are yet to."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from functools import cache

from .names import key_of
from .relations import ALIAS, HAS, KOREAN_DETAILS, RELATED, RELATIONS, takes_one_value
from .statements import Stance


class Tense(StrEnum):
    CURRENT = "current"
    UPCOMING = "upcoming"
    PAST = "past"


@dataclass(frozen=True, slots=True)
class Fact:
    """An edge of the knowledge graph, with the time for which it holds and the message that said so."""

    subject: str
    relation: str
    detail: str
    value: str
    stance: str
    valid_from: datetime
    expires_at: datetime | None
    """When it expires or was superseded."""
    about_speaker: bool
    memory: int
    message_id: str | None
    person: str
    """The key of whoever said it."""
    speaker: str
    place: str
    place_name: str
    said_at: datetime
    link: str | None
    tense: Tense = Tense.CURRENT

    def label(self, language: str = "en") -> str:
        """The relation alone, as on an arrow."""
        if self.relation in (HAS.name, RELATED.name):
            return KOREAN_DETAILS.get(self.detail, self.detail) if language == "ko" else self.detail
        relation = RELATIONS[self.relation]
        return relation.korean if language == "ko" else _conjugate(relation.verb, Tense.CURRENT, to_them=False)

    def sentence(self, language: str = "en", reader: str = "") -> str:
        """As plain text. If `reader` is the key of the person who said it of themselves, it says "you"."""
        to_them, is_past = self.about_speaker and self.person == reader, self.tense is Tense.PAST
        if language == "ko":
            tense = {Tense.PAST: " (이전)", Tense.UPCOMING: " (예정)"}.get(self.tense, "")
            return f"{'' if to_them else f'{self.subject} · '}{self.label(language)}{tense}: {self.value}"
        if self.relation == HAS.name:
            verb = " are" if self.detail == "pronouns" else " is"
            owner = "Your" if to_them else f"{self.subject}'s"
            return f"{owner} {self.detail}{' used to be' if is_past else verb} {self.value}"
        if self.relation == RELATED.name:
            return f"{self.subject} {self.detail} {self.value}{' (no longer)' if is_past else ''}"
        verb = _conjugate(RELATIONS[self.relation].verb, self.tense, to_them=to_them)
        return f"{'You' if to_them else self.subject} {verb} {self.value}"


def _conjugate(verb: str, tense: Tense, *, to_them: bool) -> str:
    head, space, tail = verb.partition(" ")
    if tense is Tense.UPCOMING:
        return f"will {verb}"
    if head == "be":
        forms = ("were", "was") if tense is Tense.PAST else ("are", "is")
        return forms[not to_them] + space + tail
    if tense is Tense.PAST:
        return f"used to {verb}"
    return verb if to_them else {"study": "studies", "go": "goes"}.get(head, f"{head}s") + space + tail


class Identities:
    """Tells which names mean the same entity. A person who speaks is their account, whatever they are called."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        self._key_of = cache(key_of)  # Names repeat. Unlike a global cache, this one keeps nothing that gets erased.
        accounts: defaultdict[str, set[str]] = defaultdict(set)
        for person, name in {(fact.person, fact.speaker) for fact in facts}:
            for key in (key_of(name), key_of(name).partition(" ")[0]):
                accounts[key].add(person)
        self._same = {key: people.pop() for key, people in accounts.items() if len(people) == 1}
        for fact in facts:
            alias = key_of(fact.value) if fact.relation == ALIAS.name and fact.stance == Stance.HOLDS else ""
            # Nobody can take over another's name by claiming it, and no alias can lead back to itself.
            if alias and alias not in accounts and alias not in self._same and self.subject(fact) != alias:
                self._same[alias] = self.subject(fact)

    def of(self, key: str) -> str:
        while key in self._same:
            key = self._same[key]
        return key

    def with_aliases(self, keys: Iterable[str]) -> set[str]:
        entities = set(map(self.of, keys))
        return entities | {key for key in self._same if self.of(key) in entities}

    def subject(self, fact: Fact) -> str:
        return fact.person if fact.about_speaker else self.of(self._key_of(fact.subject))

    def value(self, fact: Fact) -> str:
        return self.of(self._key_of(fact.value))


def settle(said: Sequence[Fact], identities: Identities, now: datetime) -> list[Fact]:
    """Each fact once, in its tense: current ones first, then the latest first. `said` is in the order of saying."""
    rivals: defaultdict[tuple[str, ...], list[tuple[str, Fact]]] = defaultdict(list)
    for fact in sorted(said, key=lambda fact: fact.valid_from):
        slot, filler = _slot(fact, identities)
        rivals[slot].append((filler, fact))
    facts = [fact for history in rivals.values() for fact in _settle_slot(history, now)]
    facts.sort(key=lambda fact: (fact.valid_from, fact.memory), reverse=True)
    return sorted(facts, key=lambda fact: list(Tense).index(fact.tense))


def _slot(fact: Fact, identities: Identities) -> tuple[tuple[str, ...], str]:
    """Facts in one slot compete: only one filler of it holds at a time."""
    relation, subject, value = RELATIONS[fact.relation], identities.subject(fact), identities.value(fact)
    if relation is ALIAS:
        value = key_of(fact.value)
    if relation.one_subject:
        return (relation.name, value), subject
    if takes_one_value(relation, fact.detail):
        return (relation.name, fact.detail, subject), value
    return (max(relation.name, relation.opposite), fact.detail, subject, value), relation.name


def _settle_slot(history: Sequence[tuple[str, Fact]], now: datetime) -> list[Fact]:
    latest: dict[str, Fact] = {}
    upcoming: dict[tuple[str, datetime], Fact] = {}
    holder = None
    for filler, fact in history:
        if fact.valid_from > max(now, fact.said_at):
            upcoming[filler, fact.valid_from] = replace(fact, tense=Tense.UPCOMING)
        elif fact.stance == Stance.HOLDS:
            if holder is not None and holder != filler:
                latest[holder] = _ended(latest[holder], fact.valid_from)
            holder, latest[filler] = filler, fact
        elif filler == holder:
            holder, latest[filler] = None, _ended(latest[filler], fact.valid_from)
        elif fact.stance == Stance.ENDED:
            latest.setdefault(filler, replace(fact, tense=Tense.PAST))
    settled = (_ended(f, f.expires_at) if f.expires_at and f.expires_at <= now else f for f in latest.values())
    denied = {filler: fact.said_at for filler, fact in history if fact.stance != Stance.HOLDS}
    return [
        *settled,
        *(fact for (filler, _), fact in upcoming.items() if denied.get(filler, fact.said_at) <= fact.said_at),
    ]


def _ended(fact: Fact, moment: datetime) -> Fact:
    return replace(fact, tense=Tense.PAST, expires_at=min(moment, fact.expires_at or moment))
