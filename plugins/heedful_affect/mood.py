"""Turns a head's raw scores into intents and a mood, and several sentences' readings into one."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .lexicon import RESTING_AROUSAL, Rating

REQUESTS = ("goal_query", "task", "information_query", "clarification")
INTENTS = ("emotional", *REQUESTS, "feedback")
EMOTIONS = {
    "neutral": Rating(0.0, RESTING_AROUSAL),
    "joy": Rating(0.7, 0.6),
    "gratitude": Rating(0.6, 0.35),
    "surprise": Rating(0.1, 0.7),
    "confusion": Rating(-0.25, 0.35),
    "anxiety": Rating(-0.7, 0.7),
    "anger": Rating(-0.7, 0.8),
    "sadness": Rating(-0.7, 0.35),
    "exhaustion": Rating(-0.5, 0.15),
}
"""Each label, and where it typically lies."""

LIKELY = 0.5
NEUTRAL_BAND = 0.25
"""A valence nearer to zero than this is neither pleasant nor unpleasant."""
PULL_TO_NEUTRAL = 0.8
PULL_TO_EMOTION = 0.7
PLAIN_SENTENCE_WEIGHT = 0.005


@dataclass(frozen=True, slots=True)
class Reading:
    valence: float
    arousal: float
    emotion: str
    intents: tuple[str, ...]
    """Most likely first; none for a plain statement."""


def interpret(scores: Mapping[str, float]) -> Reading:
    """One sentence. Regression alone is too timid about "I'm worried" and too moved by "remind me about the funeral".

    So a stated feeling is drawn towards its emotion's typical place, and a plain request towards neutral.
    """
    intents = {name: _sigmoid(scores[name]) for name in INTENTS}
    emotions = {name: _sigmoid(scores[name]) for name in EMOTIONS}
    felt = intents["emotional"]
    requested = max(intents[name] for name in REQUESTS) * (1 - felt)

    mood = Rating(min(max(scores["valence"], -1.0), 1.0), min(max(scores["arousal"], 0.0), 1.0))
    mood = _towards(mood, _typical(emotions), PULL_TO_EMOTION * felt * (1 - emotions["neutral"]))
    mood = _towards(mood, EMOTIONS["neutral"], PULL_TO_NEUTRAL * requested)

    fitting = [name for name, typical in EMOTIONS.items() if _fits(mood, typical, emotions[name])]
    likely = [name for name in INTENTS if intents[name] >= LIKELY]
    return Reading(
        *mood,
        emotion=max(fitting, key=emotions.__getitem__, default="neutral"),
        intents=tuple(sorted(likely, key=intents.__getitem__, reverse=True)),
    )


def combine(readings: Sequence[Reading]) -> Reading:
    """A whole message. Sentences count by their strength, so small talk around a cry for help does not hide it."""
    weights = [_strength(reading) ** 2 + PLAIN_SENTENCE_WEIGHT for reading in readings]
    mood = _mean([Rating(reading.valence, reading.arousal) for reading in readings], weights)
    agreeing = [reading for reading in readings if reading.valence * mood.valence >= 0]
    return Reading(
        *mood,
        emotion=max(agreeing, key=_strength).emotion,
        intents=tuple(dict.fromkeys(intent for reading in readings for intent in reading.intents)),
    )


def _fits(mood: Rating, typical: Rating, probability: float) -> bool:
    """Whether a label may be given: it never contradicts the valence, and a faint mood needs a confident label."""
    if abs(mood.valence) < NEUTRAL_BAND:
        return abs(typical.valence) <= NEUTRAL_BAND and probability >= LIKELY
    return mood.valence * typical.valence > 0


def _typical(emotions: Mapping[str, float]) -> Rating:
    # Squared, so that the likeliest label leads.
    return _mean(list(EMOTIONS.values()), [emotions[name] ** 2 for name in EMOTIONS])


def _towards(start: Rating, end: Rating, share: float) -> Rating:
    return _mean((start, end), (1 - share, share))


def _mean(ratings: Sequence[Rating], weights: Sequence[float]) -> Rating:
    valence = arousal = 0.0
    for rating, weight in zip(ratings, weights, strict=True):
        valence += rating.valence * weight
        arousal += rating.arousal * weight
    total = sum(weights)
    return Rating(valence / total, arousal / total)


def _strength(reading: Reading) -> float:
    return reading.valence**2 + (reading.arousal - RESTING_AROUSAL) ** 2


def _sigmoid(score: float) -> float:
    return 1 / (1 + math.exp(-score))
