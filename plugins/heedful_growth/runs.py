"""One run of an experiment in one workspace: who gets which variant, and what is concluded. Pure."""

import hashlib
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from heedful import Experiment

from .maths import sequential


class Phase(StrEnum):
    TESTING = "testing"
    WON = "won"
    """Thompson sampling has taken over."""
    DRAWN = "drawn"
    PINNED = "pinned"
    STOPPED = "stopped"


@dataclass(frozen=True, slots=True)
class Run:
    id: str
    variants: tuple[str, ...]
    successes: tuple[int, ...]
    trials: tuple[int, ...]
    wealth: tuple[tuple[float, ...], ...]
    phase: Phase = Phase.TESTING
    winner: str | None = None
    pinned: str | None = None

    @classmethod
    def of(cls, experiment: Experiment, number: int) -> "Run":
        size = len(experiment.variants)
        nothing = (0,) * size
        return cls(f"{experiment.name}#{number}", tuple(experiment.variants), nothing, nothing, ((1.0,) * size,) * size)

    @property
    def is_collecting(self) -> bool:
        return self.phase in (Phase.TESTING, Phase.WON)

    def fits(self, experiment: Experiment) -> bool:
        """False if its plugin has changed the variants since."""
        return self.variants == tuple(experiment.variants)

    def choose(self, thread: str) -> str:
        random = np.random.default_rng(list(hashlib.sha256(f"{self.id}:{thread}".encode()).digest()))
        if self.phase is Phase.WON:
            return self.variants[sequential.thompson(np.array(self.successes), np.array(self.trials), random)]
        return self.variants[random.integers(len(self.variants))]

    def after(self, variant: str, succeeded: bool) -> "Run":
        successes, trials = np.array(self.successes), np.array(self.trials)
        chosen = np.array(self.variants) == variant
        counted = replace(
            self, successes=tuple((successes + chosen * succeeded).tolist()), trials=tuple((trials + chosen).tolist())
        )
        if self.phase is not Phase.TESTING:
            return counted
        wealth = sequential.bet(np.array(self.wealth), successes, trials, chosen, np.array(float(succeeded)))
        counted = replace(counted, wealth=tuple(map(tuple, wealth.tolist())))
        if sequential.is_won(wealth):
            return replace(counted, phase=Phase.WON, winner=self.variants[sequential.leader(wealth)])
        return replace(counted, phase=Phase.DRAWN) if sequential.is_hopeless(wealth) else counted
