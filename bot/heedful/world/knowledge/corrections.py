"""Finds the stored fact that a correction is about, and states what becomes of it."""

import re
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import Connection, select

from ...language.terms import terms_of
from ...store.schema import memories
from ..memory import OWN_KINDS
from . import records
from .names import key_of, lookup_words
from .records import Origin
from .relations import Relation
from .statements import SPEAKER, Correction, Findings, Stance, Statement
from .timeline import Fact, Identities, Tense, settle

JUST_SAID = timedelta(minutes=15)

_c = memories.c
_DIGIT = re.compile(r"\d")


def apply(connection: Connection, origin: Origin, correction: Correction, stated: Sequence[Statement]) -> None:
    """Do nothing unless exactly one fact fits. `stated` is what the correcting message says outright."""
    previous = None if correction.old else _previous_message(connection, origin)
    if not (correction.old or previous):
        return
    words = lookup_words(f"{correction.old} {correction.subject or ''} {previous[1] if previous else ''}")
    said = [fact for fact in records.load_around(connection, origin.scope, words) if fact.memory < origin.memory]
    identities = Identities(said)
    fitting = [
        fact
        for fact in settle(said, identities, origin.said_at)
        if fact.tense is not Tense.PAST and fact.relation in correction.relations
        if _is_about(fact, correction.subject, origin, identities)
        if (fact.memory == previous[0] if previous else _has_value(fact, correction.old))
    ]
    if len({identities.subject(fact) for fact in fitting}) != 1 or (previous and len(fitting) > 1):
        return
    old = fitting[0]
    is_restated = any(key_of(statement.value) == key_of(old.value) for statement in stated if previous)
    # "I meant 5pm" is no correction of where somebody lives.
    is_unlike = previous and correction.new and bool(_DIGIT.search(correction.new)) != bool(_DIGIT.search(old.value))
    if not (is_restated or is_unlike or key_of(correction.new) == key_of(old.value)):
        records.store(connection, origin, _outcome(old, correction, origin), rests_on=old.memory)


def _previous_message(connection: Connection, origin: Origin) -> tuple[int, str] | None:
    """The id and text of what the person said here just before."""
    theirs = (_c.place == origin.scope.place_key) & (_c.person == origin.scope.person.key) & _c.kind.in_(OWN_KINDS)
    query = select(_c.id, _c.text, _c.at).where(theirs, _c.id < origin.memory).order_by(_c.id.desc()).limit(1)
    found = connection.execute(query).first()
    return (found.id, found.text) if found and origin.said_at - found.at <= JUST_SAID else None


def _is_about(fact: Fact, subject: str | None, origin: Origin, identities: Identities) -> bool:
    speaker = origin.scope.person.key
    if subject is None:
        return fact.person == speaker
    return identities.subject(fact) == (speaker if subject == SPEAKER else identities.of(key_of(subject)))


def _has_value(fact: Fact, value: str) -> bool:
    """In any inflection. A team is also known without the word for one."""
    wanted, stored = terms_of(key_of(value)), terms_of(key_of(fact.value))
    is_short_for = wanted == stored or (fact.relation == Relation.MEMBER_OF and wanted == stored[: len(wanted)])
    return key_of(value) == key_of(fact.value) or (bool(wanted) and is_short_for)


def _outcome(old: Fact, correction: Correction, origin: Origin) -> Findings:
    subject = SPEAKER if old.about_speaker and old.person == origin.scope.person.key else old.subject
    relation, stance = Relation(old.relation), Stance.ENDED if correction.was_true else Stance.RETRACTED
    # A second job that is swapped for another leaves the first alone.
    new = Statement(subject, relation, correction.new, old.detail, Stance(old.stance))
    return Findings(
        statements=Findings.of([Statement(subject, relation, old.value, old.detail, stance), new]).statements
    )
