"""Fits one head: valence and arousal by regression, then a classifier for each intent and emotion."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression, Ridge

from heedful import LinearHead
from heedful_affect.lexicon import Lexicon, Rating
from heedful_affect.mood import EMOTIONS, INTENTS
from training.affect.sources import Example
from training.common import embed, feature_matrix, head_from

BUCKETS = 2**15
WEIGHT_STEP = 2**-7
"""N-gram weights are rounded to this, so that they compress well."""
PUBLIC_RIDGE, OWN_RIDGE = 5.0, 3.0
LOGISTIC_C = 10.0
REQUESTS_KEPT = 600
PUBLIC_KEPT = 6000
PUBLIC_WEIGHT = 0.1


@dataclass(frozen=True)
class Table:
    """Examples beside their features."""

    examples: Sequence[Example]
    features: sparse.csr_matrix

    @classmethod
    def of(cls, examples: Sequence[Example], lexicon: Lexicon, *, embedded: bool = False) -> Self:
        texts = [example.text for example in examples]
        dense = np.array([lexicon.features(text) for text in texts])
        return cls(examples, feature_matrix(texts, np.hstack([dense, embed(texts)]) if embedded else dense, BUCKETS))

    def __add__(self, other: "Table") -> "Table":
        return Table([*self.examples, *other.examples], sparse.vstack([self.features, other.features], format="csr"))

    def __len__(self) -> int:
        return len(self.examples)

    def take(self, rows: NDArray[np.intp]) -> "Table":
        return Table([self.examples[row] for row in rows], self.features[rows])

    def sample(self, size: int) -> "Table":
        return self.take(np.random.default_rng(0).permutation(len(self))[:size])

    @property
    def ratings(self) -> NDArray[np.float64]:
        return np.array([example.rating for example in self.examples])


def fit_head(own: Table, opinions: Table, requests: Table) -> LinearHead:
    """`opinions` and `requests` are large public sets with coarse labels; `own` is small and graded."""
    public = opinions.sample(PUBLIC_KEPT) + requests.sample(PUBLIC_KEPT)
    models = _regressions(own + requests.sample(REQUESTS_KEPT), opinions)
    weights = np.repeat([1, PUBLIC_WEIGHT], [len(own), len(public)])
    labelled = own + public
    head = head_from(models | {name: _classifier(name, labelled, weights) for name in (*INTENTS, *EMOTIONS)}, BUCKETS)
    return replace(head, ngram_weights=np.round(head.ngram_weights / WEIGHT_STEP) * WEIGHT_STEP + 0)


def _regressions(graded: Table, coarse: Table) -> dict[str, Ridge]:
    """The coarse set teaches vocabulary; the graded one then corrects what it gets wrong. Their sum is still linear."""
    models = {}
    for axis, name in enumerate(Rating._fields):
        base = Ridge(PUBLIC_RIDGE).fit(coarse.features, coarse.ratings[:, axis])
        errors = graded.ratings[:, axis] - base.predict(graded.features)
        models[name] = correction = Ridge(OWN_RIDGE).fit(graded.features, errors)
        correction.coef_ += base.coef_
        correction.intercept_ += base.intercept_
    return models


def _classifier(name: str, table: Table, weights: NDArray[np.float64]) -> LogisticRegression:
    rows = [row for row, example in enumerate(table.examples) if name in example.labels]
    answers = [table.examples[row].labels[name] for row in rows]
    model = LogisticRegression(C=LOGISTIC_C, solver="liblinear", dual=True, class_weight={True: 2}, random_state=0)
    return model.fit(table.features[rows], answers, weights[rows])
