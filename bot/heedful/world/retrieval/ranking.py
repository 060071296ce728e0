"""Ranks a place's memories for a question: a cheap pass over all of them, then a careful one over the best."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..encoder import Vectors
from ..importance import HIGHEST_IMPORTANCE, LOWEST_IMPORTANCE
from . import signals
from .column import Rows, Scores
from .index import NOWHERE, Index
from .query import Query
from .signals import REACH, Keywords

SHORTLIST = 192
MEMORIES_A_SHORTLIST_PLACE = 100  # the shortlist grows with the place, as do the chances of a lucky rough score
SEEDS = 32
SEED_REACH = 4

NEAR_RELEVANCE = 0.05  # from here a hit is worth a look
UNRELATED_COSINE = 0.15
EQUIVALENT_COSINE = 0.6
SLIGHT_REMARK_COSINE = 0.12  # "ok" and "nice" are this much nearer to everything
OTHER_SPEAKER_SHARE = 0.3
OTHER_DAY_SHARE = 0.2  # with no term to match, what was said on another day is near at best


@dataclass(frozen=True)
class Weights:
    """What each signal adds to a score. Relevance leads; importance and recency settle near ties."""

    keywords: float = 4.0
    meaning: float = 5.0
    meaning_nearby: float = 4.0
    speaker: float = 2.0
    period: float = 4.0
    says_when: float = 1.0
    importance: float = 1.0
    novelty: float = 0.4
    asking: float = -0.5
    recency: float = 0.2


DEFAULT_WEIGHTS = Weights()


@dataclass(frozen=True)
class Hit:
    """`relevance` runs from 0 to 1 and, unlike a position in the ranking, means the same in every search."""

    id: int
    row: int
    relevance: float


class Ranking:
    """One question put to one index. `vector` encodes its topic; without one, meaning plays no part."""

    def __init__(self, index: Index, query: Query, vector: Vectors | None, weights: Weights = DEFAULT_WEIGHTS) -> None:
        self._index = index
        self._query = query
        self._vector = vector
        self._weights = weights
        self._keywords = Keywords(index, query)

    def best(self, limit: int, hidden: NDArray[np.bool_] | None = None) -> list[Hit]:
        """Best first, without the irrelevant. Rows marked `hidden` are treated as absent."""
        index = self._index
        if not len(index):
            return []
        present = index.live.values if hidden is None else index.live.values & ~hidden
        rows = self._distinct(index.surroundings(self._seeds(present, max(SEEDS, limit)), SEED_REACH))
        rows = rows[present[rows]]
        turns = index.surroundings(rows, REACH)
        scores, relevance = self._judge(np.where(present[turns], turns, NOWHERE))
        order = np.lexsort((rows, scores))[::-1]  # of equals, the newer comes first
        order = order[relevance[order] >= NEAR_RELEVANCE][:limit]
        return list(map(Hit, index.ids.values[rows[order]].tolist(), rows[order].tolist(), relevance[order].tolist()))

    def _seeds(self, present: NDArray[np.bool_], count: int) -> Rows:
        """The memories that look best on their own."""
        index, query, weights = self._index, self._query, self._weights
        scores = weights.keywords * self._keywords.in_each_memory()
        scores += index.importance.values * np.float32(weights.importance / HIGHEST_IMPORTANCE)
        scores += np.arange(len(scores), dtype=np.float32) * (weights.recency / len(scores))
        if query.named or query.asker:
            scores += weights.speaker * signals.spoken_by_subject(index, query, slice(None))
        if query.periods:
            scores += weights.period * signals.in_period(index.created.values, query)
        # Otherwise a question that is often asked would crowd out its answer.
        scores -= index.asked_share.values**2 * np.float32(weights.keywords)
        scores[~present] = -np.inf
        if self._vector is None:
            return _top(scores, count)
        weight = weights.meaning + weights.meaning_nearby
        length = max(SHORTLIST + len(index) // MEMORIES_A_SHORTLIST_PLACE, count)
        shortlist = _top(scores + weight * index.vectors.rough_cosines(self._vector), length)
        return shortlist[_top(scores[shortlist] + weight * index.vectors.cosines(self._vector, shortlist), count)]

    def _judge(self, turns: Rows) -> tuple[Scores, Scores]:
        """The score and the relevance of each memory, read among the turns around it."""
        index, query, weights = self._index, self._query, self._weights
        rows = turns[REACH]
        bearing = signals.bearing(index, turns)
        meaning = self._cosines(turns) * bearing
        speaker = signals.about_subject(index, query, turns)
        period = signals.in_period(index.created.values[rows], query)
        scores = (
            weights.keywords * self._keywords.strength(turns, bearing)
            + weights.meaning * meaning[REACH]
            + weights.meaning_nearby * meaning.max(axis=0)
            + weights.speaker * speaker
            + weights.period * period
            + self._worth(rows)
        )
        if not query.terms:
            return scores, _relevance_without_terms(query, speaker, period)
        relevance = self._relevance(turns, bearing, meaning)
        return scores, relevance * np.maximum(speaker, OTHER_SPEAKER_SHARE) if query.named else relevance

    def _cosines(self, turns: Rows) -> Scores:
        cosines = np.zeros(len(self._index.ids.values), np.float32)
        if self._vector is not None:
            rows = self._distinct(turns)
            cosines[rows] = self._index.vectors.cosines(self._vector, rows)
        return cosines[turns]

    def _distinct(self, rows: Rows) -> Rows:
        """Like `np.unique`, in a fraction of its time."""
        marked = np.zeros(len(self._index.ids.values), np.bool_)
        marked[rows] = True
        return np.flatnonzero(marked)

    def _worth(self, rows: Rows) -> Scores:
        """What makes a memory a likely answer whatever the subject."""
        index, query, weights = self._index, self._query, self._weights
        worth: Scores = (
            weights.importance * index.importance.values[rows] / HIGHEST_IMPORTANCE
            + weights.novelty * np.log1p(index.new_terms.values[rows])
            + weights.asking * index.asked_share.values[rows]
            + weights.says_when * query.asks_when * index.mentions_time.values[rows]
            + weights.recency * signals.recency(index.accessed.values[rows], query.now)
        )
        return worth

    def _relevance(self, turns: Rows, bearing: Scores, meaning: Scores) -> Scores:
        directness = signals.directness(self._index, turns)
        covered = self._keywords.coverage(turns, bearing * directness)
        if self._vector is None:
            return covered
        is_slight = self._index.importance.values[turns] == LOWEST_IMPORTANCE
        cosine = ((meaning - SLIGHT_REMARK_COSINE * is_slight) * directness).max(axis=0)
        alike = ((cosine - UNRELATED_COSINE) / (EQUIVALENT_COSINE - UNRELATED_COSINE)).clip(0, 1)
        relevance: Scores = (covered + alike) / 2
        return relevance


def _top(scores: Scores, count: int) -> Rows:
    return np.argpartition(scores, -count)[-count:] if len(scores) > count else np.arange(len(scores))


def _relevance_without_terms(query: Query, speaker: Scores, period: Scores) -> Scores:
    """Anything from the right person and time answers a question like "what did Ana say yesterday?"."""
    if not (query.browses or query.has_topic):
        return np.zeros_like(period)
    period = np.where(period < 1, period * OTHER_DAY_SHARE, period)
    if query.named or query.asker:
        return speaker * period if query.periods else speaker
    return period
