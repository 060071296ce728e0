"""Ranks a place's memories for a question: a cheap pass over all of them, then a careful one over the best."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ..encoder import Vectors
from ..importance import HIGHEST_IMPORTANCE
from . import signals
from .column import Rows, Scores
from .index import Index
from .query import Query
from .signals import REACH, Keywords

SHORTLIST = 768
SEEDS = 48
SEED_REACH = 2

# A hit whose relevance is below this does not answer the question; it is only the nearest thing.
FITTING_RELEVANCE = 0.25
UNRELATED_COSINE = 0.15
EQUIVALENT_COSINE = 0.6
OTHER_SPEAKER_SHARE = 0.3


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
    """`score` orders the hits of one search. `relevance`, from 0 to 1, means the same in every search."""

    id: int
    score: float
    relevance: float


def rank(
    index: Index,
    query: Query,
    vector: Vectors | None,
    limit: int,
    exclude: Collection[int] = (),
    weights: Weights = DEFAULT_WEIGHTS,
) -> list[Hit]:
    """The best memories for `query`, best first. `vector` encodes its topic; without one, meaning plays no part."""
    if not len(index):
        return []
    keywords = Keywords(index, query)
    seeds = _seeds(index, query, vector, keywords, weights, max(SEEDS, limit + len(exclude)))
    rows = np.unique(index.surroundings(seeds, SEED_REACH))
    rows = rows[index.live.values[rows]]
    scores, relevance = _judge(index, query, vector, keywords, weights, rows)
    order = np.lexsort((rows, scores))[::-1][: limit + len(exclude)]  # of equals, the newer comes first
    hits = map(Hit, index.ids.values[rows[order]].tolist(), scores[order].tolist(), relevance[order].tolist())
    return [hit for hit in hits if hit.id not in exclude][:limit]


def _seeds(
    index: Index, query: Query, vector: Vectors | None, keywords: Keywords, weights: Weights, count: int
) -> Rows:
    """The memories that look best on their own."""
    scores = weights.keywords * keywords.in_each_memory()
    scores += index.importance.values * np.float32(weights.importance / HIGHEST_IMPORTANCE)
    scores += np.arange(len(scores), dtype=np.float32) * (weights.recency / len(scores))
    if query.named or query.asker:
        scores += weights.speaker * signals.spoken_by_subject(index, query, slice(None))
    if query.periods:
        scores += weights.period * signals.in_period(index.created.values, query.periods)
    scores[~index.live.values] = -np.inf
    if vector is None:
        return _best(scores, count)
    weight = weights.meaning + weights.meaning_nearby
    shortlist = _best(scores + weight * index.vectors.rough_cosines(vector), max(SHORTLIST, count))
    return shortlist[_best(scores[shortlist] + weight * index.vectors.cosines(vector, shortlist), count)]


def _best(scores: Scores, count: int) -> Rows:
    return np.argpartition(scores, -count)[-count:] if len(scores) > count else np.arange(len(scores))


def _judge(
    index: Index, query: Query, vector: Vectors | None, keywords: Keywords, weights: Weights, rows: Rows
) -> tuple[Scores, Scores]:
    """The score and the relevance of each of `rows`, read among the turns around it."""
    turns = index.surroundings(rows, REACH)
    bearing = signals.bearing(index, turns)
    matched, covered = keywords.around(turns, bearing)
    meaning = np.zeros_like(bearing) if vector is None else _cosines(index, vector, turns) * bearing
    subject = signals.spoken_by_subject(index, query, turns)
    # A name said while its owner is talking mostly greets them. Said in their absence, it is about them.
    speaker = np.maximum(subject[REACH], signals.names_subject(index, query)[rows] & (subject.max(axis=0) < 1))
    period = signals.in_period(index.created.values[rows], query.periods)
    scores = (
        weights.keywords * matched
        + weights.meaning * meaning[REACH]
        + weights.meaning_nearby * meaning.max(axis=0)
        + weights.speaker * speaker
        + weights.period * period
        + _worth(index, query, weights, rows)
    )
    if not query.terms:
        return scores, _relevance_without_topic(query, speaker, period)
    relevance = covered if vector is None else _relevance(covered, meaning)
    return scores, relevance * np.maximum(speaker, OTHER_SPEAKER_SHARE) if query.named else relevance


def _cosines(index: Index, vector: Vectors, turns: Rows) -> Scores:
    distinct, positions = np.unique(turns, return_inverse=True)
    return index.vectors.cosines(vector, distinct)[positions]


def _worth(index: Index, query: Query, weights: Weights, rows: Rows) -> Scores:
    """What makes a memory a likely answer whatever the subject."""
    worth: Scores = (
        weights.importance * index.importance.values[rows] / HIGHEST_IMPORTANCE
        + weights.novelty * np.log1p(index.new_terms.values[rows])
        + weights.asking * index.asked_share.values[rows]
        + weights.says_when * query.asks_when * index.mentions_time.values[rows]
        + weights.recency * signals.recency(index.accessed.values[rows], query.now)
    )
    return worth


def _relevance(covered: Scores, meaning: Scores) -> Scores:
    cosine = (meaning[REACH] + meaning.max(axis=0)) / 2
    alike = ((cosine - UNRELATED_COSINE) / (EQUIVALENT_COSINE - UNRELATED_COSINE)).clip(0, 1)
    relevance: Scores = (covered + alike) / 2
    return relevance


def _relevance_without_topic(query: Query, speaker: Scores, period: Scores) -> Scores:
    """Anything from the right person and time answers a question like "what did Ana say yesterday?"."""
    if not query.browses:
        return np.zeros_like(period)
    if query.named or query.asker:
        return speaker * period if query.periods else speaker
    return period
