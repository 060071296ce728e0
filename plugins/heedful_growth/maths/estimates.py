"""Success rates, forecasts and thresholds that follow what happens. `weight` is how much an observation counts."""

import math
from dataclasses import dataclass

PRIOR = 2.0
"""Imagined successes, and as many failures."""
RETENTION = 0.99
"""What is left of the earlier evidence after each observation, so that a rate can recover."""
SMOOTHING = 0.05
UPPER_95 = 1.645


def ewma(average: float, value: float, share: float) -> float:
    return average + share * (value - average)


def lean(rate: float, log_odds: float) -> float:
    """A forecast: the rate, moved by what is known of this case."""
    odds = rate / (1 - rate) * math.exp(log_odds)
    return odds / (1 + odds)


@dataclass(frozen=True, slots=True)
class Rate:
    """A Beta posterior."""

    successes: float = 0.0
    failures: float = 0.0

    def after(self, succeeded: bool, weight: float = 1) -> "Rate":
        kept = RETENTION**weight
        return Rate(kept * self.successes + weight * succeeded, kept * self.failures + weight * (not succeeded))

    @property
    def mean(self) -> float:
        return (self.successes + PRIOR) / self._size

    @property
    def at_best(self) -> float:
        """The true rate is below this with about 95% probability."""
        return self.mean + UPPER_95 * math.sqrt(self.mean * (1 - self.mean) / (self._size + 1))

    @property
    def _size(self) -> float:
        return self.successes + self.failures + 2 * PRIOR


@dataclass(frozen=True, slots=True)
class Average:
    """An exponentially weighted mean, and the mean deviation from it."""

    mean: float = 0.0
    deviation: float = 0.0
    seen: float = 0.0

    def after(self, value: float, weight: float = 1) -> "Average":
        share = weight * max(SMOOTHING, 1 / (self.seen + weight))  # A plain mean at first, so that no start biases it.
        distance = abs(value - self.mean) if self.seen else 0
        return Average(ewma(self.mean, value, share), ewma(self.deviation, distance, share), self.seen + weight)

    def threshold(self, deviations: float, lowest: float, highest: float) -> float:
        return min(max(self.mean + deviations * self.deviation, lowest), highest)
