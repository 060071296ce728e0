"""The separate reasons for which a memory may answer a question, each from 0 to about 1."""

import numpy as np
from numpy.typing import NDArray

from .column import Rows, Scores
from .index import Index
from .query import Query

REACH = 6
# A subject carries forward into the turns that follow more than back into those before.
EARLIER_TURN_FADE = 0.9
LATER_TURN_FADE = 0.75
OWN_QUESTION_DISCOUNT = 0.8
BYSTANDER_SHARE = 0.5
MOST_TERMS = 32
MINOR_TERM_SHARE = 0.3
TYPICAL_RARITY = 10.0
ASKER_SHARE = 0.5
RECENCY_PER_HOUR = 0.995
# People tell of an event for some days after it, and announce it a little before.
DAYS_TOLD_AFTER = 5
DAYS_TOLD_BEFORE = 2
_STEPS = np.arange(-REACH, REACH + 1)[:, None]
_FADE = (np.where(_STEPS < 0, EARLIER_TURN_FADE, LATER_TURN_FADE) ** np.abs(_STEPS)).astype(np.float32)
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

    def strength(self, turns: Rows, bearing: Scores) -> Scores:
        return self._matched(turns, bearing) * self._scale

    def coverage(self, turns: Rows, bearing: Scores) -> Scores:
        """The share of the question that is matched. Its words that nobody here has used count against it."""
        share: Scores = np.minimum(self._matched(turns, bearing) / self._asked, 1)
        return share

    def _matched(self, turns: Rows, bearing: Scores) -> Scores:
        """Each term counts once, where it bears most, since one thought is often spread over several messages."""
        held = (self._held[turns] & self._bits[:, None, None]) != 0
        matched: Scores = self._weights @ (held * bearing).max(axis=1)
        return matched


def bearing(index: Index, turns: Rows) -> Scores:
    """How much each surrounding turn says about the memory in the middle.

    A question sets the subject of someone else's answer. It says little about its own asker, who does not know.
    """
    own_question = index.asked_share.values[turns] ** 2 * _by_same_speaker(index, turns)
    weights: Scores = _FADE * (1 - OWN_QUESTION_DISCOUNT * own_question)
    return weights


def directness(index: Index, turns: Rows) -> Scores:
    """Being next to a match is a reason to look at a memory, but only a match or an answer to one is about it."""
    asked = index.asked_share.values[turns]
    is_answered = (_STEPS < 0) & (asked > 0) & ~_by_same_speaker(index, turns)
    return np.where(is_answered | (_STEPS == 0), np.float32(1), BYSTANDER_SHARE * (1 - asked))


def _by_same_speaker(index: Index, turns: Rows) -> NDArray[np.bool_]:
    speakers = index.speaker.values[turns]
    same: NDArray[np.bool_] = speakers == speakers[REACH]
    return same


def spoken_by_subject(index: Index, query: Query, rows: Rows | slice) -> Scores:
    """Said by someone whom the question names or, less surely, by an asker who says "I"."""
    subjects = np.zeros(len(index.speakers) + 1, np.float32)
    if query.asker:
        subjects[query.asker] = ASKER_SHARE
    subjects[list(query.named)] = 1
    return subjects.take(index.speaker.values[rows])


def about_subject(index: Index, query: Query, turns: Rows) -> Scores:
    """Said by the person in question, or about them. A name said while its owner is talking mostly greets them."""
    spoken = spoken_by_subject(index, query, turns)
    named = np.zeros(len(index.ids.values), np.bool_)
    for term in query.name_terms:
        named[index.keywords.rows(term)] = True
    about: Scores = np.maximum(spoken[REACH], named[turns[REACH]] & (spoken.max(axis=0) < 1))
    return about


def in_period(created: NDArray[np.float64], query: Query) -> Scores:
    """A question with a topic is about when something happened. One without is about when it was said."""
    scores = np.zeros(len(created), np.float32)
    for start, end in query.periods:
        early = (start - created).astype(np.float32) / (DAYS_TOLD_BEFORE * _DAY)
        late = (created - end).astype(np.float32) / (DAYS_TOLD_AFTER * _DAY)
        np.maximum(scores, np.exp(-np.maximum(early, late).clip(0, _FADED_OUT)), out=scores)
    return scores if query.has_topic else np.floor(scores)


def recency(times: NDArray[np.float64], now: float) -> Scores:
    return (RECENCY_PER_HOUR ** (np.maximum(now - times, 0) / _HOUR)).astype(np.float32)
