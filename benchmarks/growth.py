"""Seeded simulations of the growth plugin's own mathematics, and what the plugin adds to a turn.

uv run python -m benchmarks.growth
"""

import asyncio
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from statistics import NormalDist, fmean, median

import numpy as np

from heedful import Message
from heedful.testing import Chat, ScriptedModel
from heedful_growth.ledger import Kind, Ledger, Outcome
from heedful_growth.maths import sequential
from heedful_growth.maths.estimates import lean

RUNS = 10_000
BANDIT_RUNS, BANDIT_THREADS = 1000, 2000
FORECAST_RUNS, FORECASTS = 200, 300
LEVEL, POWER = 0.05, 0.8
TURNS, TURNS_A_PERSON = 600, 20
ENCODER = "Xenova/all-MiniLM-L6-v2"
SAID = (
    "what did we decide about the launch venue?",
    "the venue is the old library, and Priya has the keys",
    "thanks, that makes sense",
    "can you explain how the billing export works?",
    "lunch was great today",
)


@dataclass(frozen=True)
class Verdicts:
    won: float
    best_won: float
    """Shares of the runs."""
    samples: float


def run_tests(rates: Sequence[float], runs: int, seed: int = 0) -> Verdicts:
    """Look after every outcome, until every run has ended."""
    random, size = np.random.default_rng(seed), len(rates)
    wealth, successes, trials = np.ones((runs, size, size)), np.zeros((runs, size)), np.zeros((runs, size))
    winners, samples = [], 0
    while going := len(wealth):
        samples += going
        variant = random.integers(size, size=going)
        won = (random.random(going) < np.take(rates, variant)).astype(float)
        chosen = np.arange(size) == variant[:, None]
        wealth = sequential.bet(wealth, successes, trials, chosen, won)
        successes, trials = successes + chosen * won[:, None], trials + chosen
        is_won = sequential.is_won(wealth)
        if (ended := is_won | sequential.is_hopeless(wealth)).any():
            winners += sequential.leader(wealth[is_won]).tolist()
            wealth, successes, trials = wealth[~ended], successes[~ended], trials[~ended]
    return Verdicts(len(winners) / runs, winners.count(int(np.argmax(rates))) / runs, samples / runs)


def fixed_size(first: float, second: float) -> int:
    """The samples, in both variants together, of a two-sided z-test with 80% power at the 5% level."""
    z, pooled = NormalDist().inv_cdf, (first + second) / 2
    if_alike = z(1 - LEVEL / 2) * math.sqrt(2 * pooled * (1 - pooled))
    if_not = z(POWER) * math.sqrt(first * (1 - first) + second * (1 - second))
    return 2 * math.ceil(((if_alike + if_not) / (second - first)) ** 2)


def regret_ratio(rates: Sequence[float], runs: int, threads: int, seed: int = 0) -> float:
    """Thompson sampling's regret over an even split's. It starts from nothing, which is harder than after a win."""
    random, gaps = np.random.default_rng(seed), max(rates) - np.array(rates)
    successes, trials = np.zeros((runs, len(rates))), np.zeros((runs, len(rates)))
    for _ in range(threads):
        variant = sequential.thompson(successes, trials, random)
        successes[np.arange(runs), variant] += random.random(runs) < np.take(rates, variant)
        trials[np.arange(runs), variant] += 1
    return float((trials @ gaps).mean() / (threads * gaps.mean()))


def xp_earned(sharpening: float, optimism: float, runs: int, forecasts: int, seed: int = 0) -> float:
    """Mean XP of a forecaster who knows each true chance, and multiplies and then raises its log odds."""
    random, totals = np.random.default_rng(seed), []
    for chances in random.beta(3, 2, size=(runs, forecasts)):
        ledger = Ledger()
        for number, (chance, luck) in enumerate(zip(chances.tolist(), random.random(forecasts).tolist(), strict=True)):
            forecast = lean(0.5, sharpening * math.log(chance / (1 - chance)) + optimism)
            day = date(2027, 3, 1) + timedelta(days=number // 100)
            ledger = ledger.after(Outcome(Kind.REACTION, "", luck < chance, forecast), 1, day)
        totals.append(sum(ledger.earned.values()))
    return fmean(totals)


async def turn_seconds(encoder: str, *, with_model: bool = False, experimenting: bool = False) -> tuple[float, float]:
    """CPU time of a turn without the plugin, and what it adds. Two whole agents take turns; medians of the pairs."""
    config = {"memory": {"encoder": encoder}}
    model = ScriptedModel() if with_model else None
    async with (
        Chat(config=config | {"plugins": {"disabled": ["growth"]}}, model=model) as without,
        Chat(config=config, model=model) as growing,
    ):
        for name in ("recall", "nudge-lead") if experimenting else ():
            await growing.say(f"/experiments start {name}", workspace_manager=True)
        spent = {without: [], growing: []}
        for number in range(TURNS):
            for chat in (without, growing)[:: 1 if number // len(SAID) % 2 else -1]:
                chat.clock.moment += timedelta(minutes=13)  # So that no question counts as asked again.
                message = Message(text=SAID[number % len(SAID)], **chat.event(f"person{number // TURNS_A_PERSON}"))
                started = time.process_time()
                await chat.agent.receive(message)
                spent[chat].append(time.process_time() - started)
                await chat.agent.idle()
    return median(spent[without]), median(np.subtract(spent[growing], spent[without]))


def main() -> None:
    for rates in ((0.1, 0.1), (0.5, 0.5), (0.8, 0.8), (0.5, 0.5, 0.5)):
        print(f"identical {rates}: a winner in {run_tests(rates, RUNS).won:.1%} of runs")
    for rates in ((0.1, 0.2), (0.3, 0.4), (0.5, 0.6), (0.8, 0.9)):
        found = run_tests(rates, RUNS)
        print(f"lift {rates}: found in {found.best_won:.1%}, {found.samples:.0f} samples; fixed {fixed_size(*rates)}")
    for rates in ((0.5, 0.6), (0.4, 0.5, 0.6)):
        print(f"bandit {rates}: {regret_ratio(rates, BANDIT_RUNS, BANDIT_THREADS):.2f} of an even split's regret")
    styles = {"honest": (1, 0), "1.5x as sure": (1.5, 0), "3x as sure": (3, 0), "optimistic": (1, 1), "timid": (0.3, 0)}
    for name, style in styles.items():
        print(f"{name}: {xp_earned(*style, FORECAST_RUNS, FORECASTS):.0f} XP")
    for name, timing in (
        ("no encoder, no model", partial(turn_seconds, "")),
        ("encoder, no model", partial(turn_seconds, ENCODER)),
        (
            "encoder, instant model, both experiments",
            partial(turn_seconds, ENCODER, with_model=True, experimenting=True),
        ),
    ):
        usual, added = asyncio.run(timing())
        print(f"{name}: {usual * 1e3:.2f} ms a turn, {added * 1e3:+.2f} ms ({added / usual:+.1%})")


if __name__ == "__main__":
    main()
