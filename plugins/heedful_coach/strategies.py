"""Scores the three strategies for one person. Pure functions."""

from collections.abc import Mapping
from typing import NamedTuple

from .schemas import Candidates, Strategy

HISTORY_WEIGHT = 0.4
"""Past feedback moves a score by up to half of this, either way."""

Scores = Mapping[Strategy, float]


class Votes(NamedTuple):
    helped: int = 0
    did_not: int = 0

    @property
    def chance(self) -> float:
        """That it helps next time, starting from an even prior."""
        return (self.helped + 1) / (self.helped + self.did_not + 2)


def allowed(*, acute: bool) -> list[Strategy]:
    """Reframing asks someone to doubt their own thoughts, which is the wrong thing to ask in acute distress."""
    return [strategy for strategy in Strategy if not (acute and strategy is Strategy.REFRAMING)]


def score(seen: Candidates, emotional_state: float, votes: Mapping[Strategy, Votes], *, acute: bool) -> Scores:
    """The strategies that may be used, best first."""
    fit = {
        Strategy.EMPATHETIC: _weighted((0.9, emotional_state), (0.6, seen.urgency)),
        Strategy.REFRAMING: _weighted((0.8, seen.analytical_style), (0.7, seen.distortion)),
        Strategy.SOLUTION: _weighted((0.9, seen.action_orientation), (0.8, seen.goal_clarity)),
    }
    scores = {
        strategy: min(max(fit[strategy] + HISTORY_WEIGHT * (votes.get(strategy, Votes()).chance - 0.5), 0.0), 1.0)
        for strategy in allowed(acute=acute)
    }
    return dict(sorted(scores.items(), key=lambda scored: -scored[1]))


def shortfall(chosen: Strategy, scores: Scores) -> float:
    """How far it is below the best. With no scores, every strategy is as good as the best."""
    return round(max(scores.values(), default=0.0) - scores.get(chosen, 0.0), 6)


def _weighted(*terms: tuple[float, float]) -> float:
    return sum(weight * value for weight, value in terms) / sum(weight for weight, _ in terms)
