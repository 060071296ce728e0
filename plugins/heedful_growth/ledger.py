"""A workspace's totals, and what an outcome does to them. Pure, and nothing in it names a person."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from enum import StrEnum
from typing import TypeVar

from .maths.estimates import Average, Rate
from .maths.levels import allocate, xp_per_level
from .maths.xp import Skill, surprise, uplift, xp

K = TypeVar("K")

LATELY = timedelta(days=30)


class Stat(StrEnum):
    MEMORY = "Memory"
    COMPUTE = "Compute"
    EMPATHY = "Empathy"
    LEADERSHIP = "Leadership"
    ETHICS = "Ethics"


class Kind(StrEnum):
    RECALL = "recall"
    ANSWER = "answer"
    TOOL = "tool"
    DEADLINE = "deadline"
    REACTION = "reaction"
    TEAMWORK = "teamwork"
    SECRET = "secret"
    REFUSAL = "refusal"


STAT_OF = {
    Kind.RECALL: Stat.MEMORY,
    Kind.ANSWER: Stat.COMPUTE,
    Kind.TOOL: Stat.COMPUTE,
    Kind.DEADLINE: Stat.COMPUTE,
    Kind.REACTION: Stat.EMPATHY,
    Kind.TEAMWORK: Stat.LEADERSHIP,
    Kind.SECRET: Stat.ETHICS,
    Kind.REFUSAL: Stat.ETHICS,
}


@dataclass(frozen=True, slots=True)
class Outcome:
    kind: Kind
    about: str
    """The id of a message or goal. A person's second outcome of a kind about the same thing is ignored."""
    succeeded: bool = True
    forecast: float | None = None
    """None where only successes can be seen, so that there is no rate to learn."""
    worth: float = 1.0
    tool: str | None = None
    relevance: float | None = None
    """Of the best memory behind the answer."""


@dataclass(frozen=True, slots=True)
class Ledger:
    level: int = 1
    progress: float = 0.0
    """XP since the last level."""
    earned: Mapping[Stat, float] = field(default_factory=dict)
    points: Mapping[Stat, int] = field(default_factory=dict)
    days: Mapping[date, Mapping[Kind, float]] = field(default_factory=dict)
    skills: Mapping[Stat, Skill] = field(default_factory=dict)
    rates: Mapping[Kind, Rate] = field(default_factory=dict)
    tools: Mapping[str, Rate] = field(default_factory=dict)
    helpful_relevance: Average = field(default_factory=Average)

    def rate(self, kind: Kind, tool: str | None = None) -> Rate:
        return (self.tools.get(tool) if tool else self.rates.get(kind)) or Rate()

    def lately(self, today: date) -> dict[Kind, float]:
        """XP of the last 30 days."""
        days = [earned for day, earned in self.days.items() if today - day < LATELY]
        return {kind: total for kind in Kind if (total := sum(earned.get(kind, 0) for earned in days))}

    def xp_needed(self, today: date) -> float:
        return xp_per_level(sum(self.lately(today).values()))

    def after(self, outcome: Outcome, weight: float, today: date) -> "Ledger":
        """`weight` is what is left of the outcome after its person's streak."""
        skill = self.skills.get(STAT_OF[outcome.kind], Skill())
        impact = outcome.worth * uplift(outcome.succeeded, self.rate(outcome.kind).mean)
        gain = xp(skill, impact, surprise(self.rate(outcome.kind, outcome.tool).mean), weight)
        learned = self._learned(outcome, skill, weight)
        return learned._credited(outcome.kind, gain, today) if gain else learned

    def _learned(self, outcome: Outcome, skill: Skill, weight: float) -> "Ledger":
        if outcome.forecast is None:
            return self
        kind, tool, succeeded = outcome.kind, outcome.tool, outcome.succeeded
        rate, relevance = self.rate(kind), self.helpful_relevance
        if succeeded and outcome.relevance:
            relevance = relevance.after(outcome.relevance, weight)
        return replace(
            self,
            skills={**self.skills, STAT_OF[kind]: skill.after(outcome.forecast, rate.mean, succeeded, weight)},
            rates={**self.rates, kind: rate.after(succeeded, weight)},
            tools={**self.tools, tool: self.rate(kind, tool).after(succeeded, weight)} if tool else self.tools,
            helpful_relevance=relevance,
        )

    def _credited(self, kind: Kind, gain: float, today: date) -> "Ledger":
        days = {day: earned for day, earned in self.days.items() if today - day < LATELY}
        days[today] = _plus(days.get(today, {}), kind, gain)
        earned = _plus(self.earned, STAT_OF[kind], gain)
        level, progress, points = self.level, self.progress + gain, self.points
        needed = self.xp_needed(today)
        while progress >= needed:
            level, progress, points = level + 1, progress - needed, allocate(points, earned)
        return replace(self, level=level, progress=progress, earned=earned, points=points, days=days)


def _plus(totals: Mapping[K, float], key: K, gain: float) -> dict[K, float]:
    return {**totals, key: totals.get(key, 0) + gain}
