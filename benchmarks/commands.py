"""Every command and button, through each adapter, with the usual data and with ten times as much.

The real adapters and client libraries talk to the tests' simulated platforms. Times are the process's CPU time, and so
include the simulation. The terminal has least of that to dilute its ratios.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache
from statistics import median
from types import SimpleNamespace
from typing import Any

from heedful import CommandCall, Context, Encoder, Goal, GoalType, Press, Scope, Status, hookimpl
from heedful.goals import records
from tests.coach.claude import Claude
from tests.discord.driver import DiscordDriver
from tests.slack.driver import SlackDriver
from tests.terminal.driver import TerminalDriver

from . import tour
from .harness import Encode, Ratio, defaults, remember, reminder
from .talk import Talk
from .tour import Step

MOST_TIMES_SLOWER = 2
ROUNDS = 5
MEMORIES, OPEN_GOALS, SETTLED_GOALS = 600, 20, 40
"""The usual data of one person, half of it from their DM and half from a channel."""
GOALS_SPAN = timedelta(days=30)
DRIVERS = {"terminal": TerminalDriver, "Discord": DiscordDriver, "Slack": SlackDriver}


class Visitor:
    """Takes the tour on one platform, and times each step."""

    def __init__(self, driver: Callable[..., Any], **options: Any) -> None:
        spy = SimpleNamespace(heedful_observe=hookimpl(lambda ctx: self._note(ctx)))
        config = {"memory": {"encoder": defaults().encoder}, "people": {"welcome": False, "messages_per_minute": 1000}}
        self.driver = driver(plugins={"spy": spy}, config=config, **options)
        self.seconds: defaultdict[str, list[float]] = defaultdict(list)
        self.unused: set[str] = set()
        self._scopes: set[Scope] = set()

    async def fill(self, times: int, talk: Talk, fill: Encode) -> None:
        self.unused = {*self.driver.agent.commands, *self.driver.agent.actions}
        for step in (tour.run("help"), tour.run_in_channel("help")):
            await self.take(step)
        runtime, now, share = self.driver.agent.runtime, self.driver.clock.now(), times / len(self._scopes)
        for scope in self._scopes:
            history = talk.history(int(MEMORIES * share), until=now)
            await runtime.database.write(remember, runtime.memories, [(scope, said) for said in history], fill)
            await runtime.database.write(records.add, *_goals(scope, share, now))
        self.seconds.clear()

    async def take(self, step: Step) -> None:
        if step.in_channel and isinstance(self.driver, TerminalDriver):
            return
        work, started = self._work(step), time.process_time()
        await work
        if step.kind in ("command", "press"):
            self.seconds[str(step)].append(time.process_time() - started)

    def _work(self, step: Step) -> Any:
        match step.kind:
            case "wait":
                return self.driver.wait(minutes=int(step.words))
            case "dm":
                return self.driver.dm(step.words)
            case "press":
                return self.driver.press(self._label(step), form=dict(step.values) or None)
        return self.driver.command(step.words, in_channel=step.in_channel, **step.values)

    def _label(self, step: Step) -> str:
        labels = [label for seen in self.driver.seen() for label in seen.buttons if label.startswith(step.words)]
        if not labels:
            raise SystemExit(f"There is no {step} button after: {self.driver.seen()[-1].text}")
        return step.words if step.words in labels else str(labels[-1])

    def _note(self, ctx: Context) -> None:
        if isinstance(ctx.event, CommandCall | Press):
            self.unused.discard(ctx.event.name)
            self._scopes.add(ctx.event.scope)


def _goals(scope: Scope, share: float, now: datetime) -> Iterator[Goal]:
    """Reminders and deadlines in turn, spread over the month ahead, and settled ones from the month behind."""
    for status, usual, span in ((Status.ACTIVE, OPEN_GOALS, GOALS_SPAN), (Status.DONE, SETTLED_GOALS, -GOALS_SPAN)):
        count = int(usual * share)
        for number in range(count):
            goal = reminder(scope, f"look over chapter {number}", now + span * (number + 1) / count, now)
            kind = GoalType.AUTO if number % 2 else GoalType.USER
            yield replace(goal, type=kind, status=status, wake_at=goal.due if status is Status.ACTIVE else None)


def compare(visitors: Sequence[Visitor], steps: Sequence[Step], talk: Talk, fill: Encode) -> list[Ratio]:
    """The two take each step in turn. Each has an event loop of its own, which the simulated Discord insists on."""
    with ExitStack() as stack:
        runners = {visitor: stack.enter_context(asyncio.Runner()) for visitor in visitors}
        for (visitor, runner), size in zip(runners.items(), (1, 10), strict=True):
            runner.run(visitor.driver.__aenter__())
            stack.callback(runner.run, visitor.driver.__aexit__())
            runner.run(visitor.fill(size, talk, fill))
        for step in steps:
            for visitor, runner in runners.items():
                runner.run(visitor.take(step))
    times = {step: [median(visitor.seconds[step]) * 1000 for visitor in visitors] for step in visitors[0].seconds}
    return [
        Ratio(step, large / usual, f"{large:.1f} / {usual:.1f} ms", at_most=MOST_TIMES_SLOWER)
        for step, (usual, large) in times.items()
    ]


async def measure(talk: Talk) -> AsyncIterator[Ratio]:
    """For each platform, the steps that miss the target and the worst of those that meet it."""
    fill = cache(Encoder.load().encode)
    for platform, driver in DRIVERS.items():
        plain, coached = [Visitor(driver) for _ in range(2)], [Visitor(driver, model=Claude()) for _ in range(2)]
        ratios = await asyncio.to_thread(compare, plain, (*tour.WITHOUT_A_MODEL * ROUNDS, *tour.LAST), talk, fill)
        ratios += await asyncio.to_thread(compare, coached, tour.COACHING * ROUNDS, talk, fill)
        ratios.sort(key=lambda ratio: -ratio.value)
        held = [ratio for ratio in ratios if ratio.holds]
        for ratio in (ratio for ratio in ratios if not ratio.holds):
            yield replace(ratio, what=f"Ten times the data, {platform}, {ratio.what}")
        yield replace(held[0], what=f"Ten times the data, {platform}, worst of {len(held)} steps, {held[0].what}")
        print(f"       Not reached on {platform}: {', '.join(sorted(plain[0].unused & coached[0].unused))}")
