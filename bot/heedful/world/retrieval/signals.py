"""The separate reasons for which a memory may answer a question, each from 0 to about 1."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .column import Rows, Scores
from .index import Index
from .query import Query

REACH = 6
# A subject carries forward into the turns that follow more than back into those before.
EARLIER_TURN_FADE = 0.9
LATER_TURN_FADE = 0.75
OWN_QUESTION_DISCOUNT = 0.5
MOST_TERMS = 32
MINOR_TERM_SHARE = 0.3
TYPICAL_RARITY = 10.0
ASKER_SHARE = 0.5
RECENCY_PER_HOUR = 0.995
# People tell of an event for some days after it, and announce it a little before.
DAYS_TOLD_AFTER = 5
DAYS_TOLD_BEFORE = 2
_FADED_OUT = 20
_DAY = 86_400
_HOUR = 3600


class Keywords:
    """Where the terms of one question occur."""

    def __init__(self, index: Index, query: Query) -> None:
        shares = dict.fromkeys(query.minor_terms, MINOR_TERM_SHARE) | dict.fromkeys(query.terms, 1.0)
        weights = {term: share * index.keywords.rarity(term, len(index)) for term, share in shares.items()}
        found = sorted(filter(index.keywords.holds, weights), key=weights.__getitem__, reverse=True)[:MOST_TERMS]
        self._rows = [index.keywords.rows(term) for term in found]
        self._weights = np.array([weights[term] for term in found], np.float32)
        # Between a share of the question and a plain sum: more matching words say more, but not in proportion.
        self._scale = np.float32((max(float(self._weights.sum()), 1) * TYPICAL_RARITY) ** -0.5)
        self._asked = np.float32(sum(weights[term] for term in query.terms) or 1)
        self._bits = np.uint32(1) << np.arange(len(found), dtype=np.uint32)
        self._held = np.zeros(len(index.ids.values), np.uint32)
        for rows, bit in zip(self._rows, self._bits, strict=True):
            self._held[rows] |= bit

    def in_each_memory(self) -> Scores:
        scores = np.zeros(len(self._held), np.float32)
        for rows, weight in zip(self._rows, self._weights, strict=True):
            scores[rows] += weight * self._scale
        return scores

    def around(self, turns: Rows, bearing: Scores) -> tuple[Scores, Scores]:
        """The strength of the match, and the share of the question that it covers.

        Each term counts once, where it bears most, since one thought is often spread over several messages.
        """
        held = (self._held[turns] & self._bits[:, None, None]) != 0
        matched = self._weights @ (held * bearing).max(axis=1)
        return matched * self._scale, np.minimum(matched / self._asked, 1)


def bearing(index: Index, turns: Rows) -> Scores:
    """How much each surrounding turn says about the memory in the middle.

    A question sets the subject of someone else's answer. It says little about its own asker, who does not know.
    """
    steps = np.arange(-REACH, REACH + 1)
    fade = (np.where(steps < 0, EARLIER_TURN_FADE, LATER_TURN_FADE) ** np.abs(steps)).astype(np.float32)
    speakers = index.speaker.values[turns]
    own_question = index.asked_share.values[turns] * (speakers == speakers[REACH])
    weights: Scores = fade[:, None] * (1 - OWN_QUESTION_DISCOUNT * own_question)
    return weights


def spoken_by_subject(index: Index, query: Query, rows: Rows | slice) -> Scores:
    """Said by someone whom the question names or, less surely, by an asker who says "I"."""
    subjects = np.zeros(len(index.speakers) + 1, np.float32)
    if query.asker:
        subjects[query.asker] = ASKER_SHARE
    subjects[list(query.named)] = 1
    return subjects.take(index.speaker.values[rows])


def names_subject(index: Index, query: Query) -> NDArray[np.bool_]:
    named = np.zeros(len(index.ids.values), np.bool_)
    for term in query.name_terms:
        named[index.keywords.rows(term)] = True
    return named


def in_period(created: NDArray[np.float64], periods: Sequence[tuple[float, float]]) -> Scores:
    scores = np.zeros(len(created), np.float32)
    for start, end in periods:
        early = (start - created).astype(np.float32) / (DAYS_TOLD_BEFORE * _DAY)
        late = (created - end).astype(np.float32) / (DAYS_TOLD_AFTER * _DAY)
        np.maximum(scores, np.exp(-np.maximum(early, late).clip(0, _FADED_OUT)), out=scores)
    return scores


def recency(times: NDArray[np.float64], now: float) -> Scores:
    return (RECENCY_PER_HOUR ** (np.maximum(now - times, 0) / _HOUR)).astype(np.float32)
