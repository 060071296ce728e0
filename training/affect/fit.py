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
from heedful_affect.mood import CLASSES
from training.affect.sources import Example
from training.common import embed, feature_matrix, head_from

BUCKETS = 2**15
WEIGHT_STEP = 2**-7
"""N-gram weights are rounded to this, so that they compress well."""
PUBLIC_RIDGE = 5.0
OWN_RIDGE = {"valence": 15.0, "arousal": 4.0}
PRIOR_GAIN = 3.0
"""Scaling a feature up spares it most of the ridge penalty."""
CHAT_WEIGHT = 0.3
"""Chat leans less on the regression than prose does, since the classifiers correct it."""
LOGISTIC_C = 20.0
OPINIONS_KEPT, REQUESTS_KEPT = 3000, 10000
PUBLIC_WEIGHT = 0.05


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

    def sample(self, size: int) -> "Table":
        rows = np.random.default_rng(0).permutation(len(self))[:size]
        return Table([self.examples[row] for row in rows], self.features[rows])

    @property
    def ratings(self) -> NDArray[np.float64]:
        return np.array([example.rating for example in self.examples])


@dataclass(frozen=True)
class Corpus:
    """Our own examples are few and finely graded; the public ones are many and coarse."""

    own: Table
    opinions: Table
    requests: Table
    word_directions: NDArray[np.float64] | None = None
    """For a head that reads the embedding: the ways in it along which words get more pleasant, and more agitated."""

    def priors(self) -> NDArray[np.float64]:
        """Columns of feature weights, each a rough guess at valence or arousal that owes nothing to `own`."""
        columns: NDArray[np.float64] = Ridge(PUBLIC_RIDGE).fit(self.opinions.features, self.opinions.ratings).coef_.T
        if self.word_directions is None:
            return columns
        return np.hstack(
            [columns, np.pad(self.word_directions, ((len(columns) - len(self.word_directions), 0), (0, 0)))]
        )


def fit_head(corpus: Corpus) -> LinearHead:
    public = corpus.opinions.sample(OPINIONS_KEPT) + corpus.requests.sample(REQUESTS_KEPT)
    weights = np.repeat([1, PUBLIC_WEIGHT], [len(corpus.own), len(public)])
    labelled = corpus.own + public
    priors = corpus.priors()
    models = {axis: _regression(axis, corpus.own, priors) for axis in Rating._fields}
    head = head_from(models | {name: _classifier(name, labelled, weights) for name in CLASSES}, BUCKETS)
    rounded = np.round(head.ngram_weights / WEIGHT_STEP) * WEIGHT_STEP
    return replace(head, ngram_weights=rounded.astype(np.float32))


def _regression(axis: str, table: Table, priors: NDArray[np.float64]) -> Ridge:
    """Learn how far to trust each prior, and what they all miss. The result folds back into one linear model."""
    priors = priors * PRIOR_GAIN
    ratings = [getattr(example.rating, axis) for example in table.examples]
    weights = [CHAT_WEIGHT if example.is_chat else 1 for example in table.examples]
    model = Ridge(OWN_RIDGE[axis]).fit(sparse.hstack([table.features, table.features @ priors]), ratings, weights)
    direct, trust = np.split(model.coef_, [len(priors)])
    model.coef_ = direct + priors @ trust
    return model


def _classifier(name: str, table: Table, weights: NDArray[np.float64]) -> LogisticRegression:
    rows = [row for row, example in enumerate(table.examples) if name in example.labels]
    answers = [table.examples[row].labels[name] for row in rows]
    model = LogisticRegression(
        C=LOGISTIC_C, solver="liblinear", dual=True, class_weight={True: 3}, random_state=0, tol=0.01
    )
    return model.fit(table.features[rows], answers, weights[rows])
