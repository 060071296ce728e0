"""When the next level comes, and where its points go."""

from collections.abc import Mapping
from typing import TypeVar

K = TypeVar("K")

LEAST_XP_PER_LEVEL = 100
SHARE_OF_RECENT_XP = 0.25
POINTS_PER_LEVEL = 3


def xp_per_level(recent_xp: float) -> float:
    """It follows the last 30 days, so that a busy workspace gains a level about once a week."""
    return max(LEAST_XP_PER_LEVEL, SHARE_OF_RECENT_XP * recent_xp)


def allocate(points: Mapping[K, int], earned: Mapping[K, float], new_points: int = POINTS_PER_LEVEL) -> dict[K, int]:
    """Share points in proportion to XP by Sainte-Laguë's method, which never has to take one back."""
    shared = dict(points)
    for _ in range(new_points):
        deserving = max(earned, key=lambda stat: earned[stat] / (2 * shared.get(stat, 0) + 1))
        shared[deserving] = shared.get(deserving, 0) + 1
    return shared
