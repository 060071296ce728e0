"""`XP = base * impact * novelty * calibration * diminish`. No factor is ever negative."""

import math
from dataclasses import dataclass, replace
from datetime import timedelta

from .estimates import SMOOTHING, ewma

SCALE = 30
COIN_TOSS_BRIER = 0.25
FORECASTS_PER_REVIEW = 10
SMALLEST_REFERENCE = 0.1
"""Where nearly everything succeeds, the base rate's error is so small that any other would dwarf it."""
LEAST_UPLIFT = 0.25
LEAST_NOVELTY, MOST_NOVELTY = 0.5, 2.0
DIMINISHING = 1.0
LONGEST_STREAK = 10
STREAK_HALF_LIFE = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class Skill:
    """How good a stat's recent forecasts were.

    Only successes earn XP, so paying each for its own forecast would reward always forecasting success. Instead all
    forecasts are scored, and set what later successes earn. That is reviewed in batches, so that no one's XP gives
    away what was forecast of them.
    """

    brier: float = COIN_TOSS_BRIER
    base_rate_brier: float = COIN_TOSS_BRIER
    bias: float = 0.0
    forecasts: int = 0
    base: float = 1.0
    """One plus the Brier skill score against the base rate."""
    calibration: float = 1.0

    def after(self, forecast: float, base_rate: float, succeeded: bool, weight: float = 1) -> "Skill":
        share = SMOOTHING * weight
        brier = ewma(self.brier, (forecast - succeeded) ** 2, share)
        reference = ewma(self.base_rate_brier, (base_rate - succeeded) ** 2, share)
        bias = ewma(self.bias, forecast - succeeded, share)
        scored = Skill(brier, reference, bias, self.forecasts + 1, self.base, self.calibration)
        if scored.forecasts % FORECASTS_PER_REVIEW:
            return scored
        skill_score = (reference - brier) / max(reference, SMALLEST_REFERENCE)
        return replace(scored, base=max(0, 1 + skill_score), calibration=1 - abs(bias))


def xp(skill: Skill, impact: float, novelty: float, diminish: float) -> float:
    return SCALE * skill.base * impact * novelty * skill.calibration * diminish


def uplift(succeeded: bool, base_rate: float) -> float:
    """A success is always worth something, or a workspace where all goes well would stop growing."""
    return max(LEAST_UPLIFT, 1 - base_rate) if succeeded else 0


def surprise(known_rate: float) -> float:
    """The KL divergence of a success that has happened from the rate that was known, within bounds."""
    return min(max(-math.log(known_rate), LEAST_NOVELTY), MOST_NOVELTY)


def diminished(streak: float) -> float:
    """`1 / (1 + k * streak)` has no finite sum, so a long streak counts for nothing at all."""
    return 1 / (1 + DIMINISHING * streak) if streak < LONGEST_STREAK else 0


def faded(streak: float, elapsed: timedelta) -> float:
    return streak * math.pow(0.5, max(0, elapsed / STREAK_HALF_LIFE))
