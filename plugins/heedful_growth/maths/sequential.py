"""A test that may be looked at after every outcome, and the bandit that follows it.

For each ordered pair of variants a gambler bets that a success came from the first and a failure from the second.
Variants are assigned at random, so if they are alike the bet is fair, and by Ville's inequality the gambler's wealth
ever reaches `1 / p` with probability at most `p`. Arrays may have leading axes, to run many tests at once.
"""

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
Indices = NDArray[np.intp]

FALSE_WIN_RATE = 0.04
LIFT = 0.1
"""The difference in rates that the bets are sized for."""
HOPELESS_WEALTH = 0.1
"""About this share of real lifts of that size is given up on."""
EXTREME_RATE = 0.1
"""Bets are sized as if the rate were at least this far from 0 and 1, which keeps each within half the wealth."""
BOTH_SIDES_95 = 1.96


def bet(wealth: Numbers, successes: Numbers, trials: Numbers, variant: NDArray[np.bool_], won: Numbers) -> Numbers:
    """`wealth[..., a, b]` after one outcome. The counts are those before it, and `variant` is true at one place."""
    usual = (successes.sum(axis=-1) + 1) / (trials.sum(axis=-1) + 2)
    usual = np.clip(usual, EXTREME_RATE, 1 - EXTREME_RATE)
    gain = LIFT / 2 * (won - usual) / (usual * (1 - usual))
    side = variant[..., :, None].astype(float) - variant[..., None, :]
    after: Numbers = wealth * (1 + np.asarray(gain)[..., None, None] * side)
    return after


def is_won(wealth: Numbers) -> NDArray[np.bool_]:
    variants = wealth.shape[-1]
    return np.asarray(_richest(wealth) >= variants * (variants - 1) / FALSE_WIN_RATE)


def is_hopeless(wealth: Numbers) -> NDArray[np.bool_]:
    return np.asarray(_richest(wealth) <= HOPELESS_WEALTH)


def leader(wealth: Numbers) -> Indices:
    """The variant with the strongest evidence of beating another."""
    return np.asarray(wealth.max(axis=-1).argmax(axis=-1))


def thompson(successes: Numbers, trials: Numbers, random: np.random.Generator) -> Indices:
    """Each variant is chosen as often as it is likely to be the best."""
    return np.asarray(random.beta(successes + 1, trials - successes + 1).argmax(axis=-1))


def interval(successes: float, trials: float) -> tuple[float, float]:
    """Wilson's 95% interval. It describes one look; only the bets decide."""
    squared = BOTH_SIDES_95**2
    centre = (successes + squared / 2) / (trials + squared)
    spread = BOTH_SIDES_95 * (successes * (trials - successes) / trials + squared / 4) ** 0.5 / (trials + squared)
    return max(0, centre - spread), min(1, centre + spread)


def _richest(wealth: Numbers) -> Numbers:
    richest: Numbers = wealth[..., ~np.eye(wealth.shape[-1], dtype=bool)].max(axis=-1)
    return richest
