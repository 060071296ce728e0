"""Scores a head on examples that it was not trained on."""

from statistics import correlation, fmean

from heedful import LinearHead
from heedful_affect.lexicon import Rating
from heedful_affect.mood import NEUTRAL_BAND, Reading, interpret
from training.affect.fit import Table
from training.affect.sources import Example


def readings(head: LinearHead, table: Table) -> list[Reading]:
    buckets = len(head.ngram_weights)
    scores = table.features[:, :buckets] @ head.ngram_weights + table.features[:, buckets:] @ head.dense_weights
    return [interpret(dict(zip(head.labels, row, strict=True))) for row in (scores + head.bias).tolist()]


def report(head: LinearHead, table: Table) -> str:
    return summarise(list(zip(table.examples, readings(head, table), strict=True)))


def summarise(pairs: list[tuple[Example, Reading]]) -> str:
    chat = [(example, reading) for example, reading in pairs if "neutral" in example.labels]
    figures = {
        f"{axis} r": correlation([getattr(e.rating, axis) for e, _ in pairs], [getattr(r, axis) for _, r in pairs])
        for axis in Rating._fields
    }
    figures["emotion right"] = fmean(e.labels[r.emotion] for e, r in chat)
    figures["first intent right"] = fmean(e.labels[(*r.intents, "task")[0]] for e, r in chat)
    figures["distress caught"] = fmean(_distressed(r) for e, r in chat if _distressed(e.rating))
    figures["neutral kept"] = fmean(abs(r.valence) < NEUTRAL_BAND for e, r in chat if e.rating.valence == 0)
    return ", ".join(f"{name} {value:.2f}" for name, value in figures.items())


def _distressed(mood: Rating | Reading) -> bool:
    """The condition on which the agent offers support."""
    return mood.valence <= -0.5 and mood.arousal >= 0.5
