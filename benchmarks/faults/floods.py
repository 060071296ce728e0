"""One person, or a broken platform, sends too much or nonsense. How late do other people's reminders come?"""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable
from itertools import cycle, islice

from .platforms import Slack
from .rig import Result, Rig, Setup
from .team import PEOPLE
from .workers import until

FLOODER = "flood"
WINDOW_SECONDS = 6
TOLERATED_SECONDS = 5
DENSE = ("by fri 5pm, 3/4 at 9 or in 2h; " * 1300)[:40_000]
REFUSALS = ("That's more messages", "That is longer than")
ANYTHING = ""
"""What the flooder is answered before the refusal does not matter here."""
NOT_EVENTS = [
    None,
    [],
    "text",
    {},
    {"type": "event_callback"},
    {"type": "event_callback", "event": []},
    {"type": "event_callback", "event": {"type": "message"}},
    {"type": "event_callback", "event": {"type": "reaction_added", "item": 7}},
    {"type": "event_callback", "event": {"type": "message", "channel": "D1", "user": "U1", "ts": "soon"}},
    {"type": "event_callback", "event": {"type": "message", "channel": "D1", "user": "U1", "ts": "1e300"}},
    {"type": "event_callback", "event": {"type": "message", "channel": "D1", "user": "U1", "ts": "1.1", "text": {}}},
    {"type": "block_actions", "actions": [{}]},
    {"type": "view_submission", "view": {"callback_id": "form", "private_metadata": "["}},
    {"command": "/heed"},
]


async def calm(setup: Setup) -> Result:
    return await _beside(setup, 0, _saying(""))


async def many_messages(setup: Setup) -> Result:
    return await _beside(setup, 1000, _saying("hello again"), refusal=REFUSALS[0])


async def dense_messages(setup: Setup) -> Result:
    return await _beside(setup, 100, _saying(DENSE), refusal=REFUSALS[0])


async def huge_messages(setup: Setup) -> Result:
    return await _beside(setup, 20, _saying(DENSE * 25), refusal=REFUSALS[1])


async def malformed_events(setup: Setup) -> Result:
    payloads = cycle(NOT_EVENTS)
    return await _beside(setup, 280, lambda slack: slack.deliver("events_api", next(payloads), pauses=(0,)))


def _saying(text: str) -> Callable[[Slack], Awaitable[bool]]:
    return lambda slack: slack.mention(FLOODER, text)


async def _beside(setup: Setup, count: int, send: Callable[[Slack], Awaitable[bool]], refusal: str = "") -> Result:
    """Send `count` times within the window, during which others' reminders fall due and they ask for more."""
    async with setup.running(people={"welcome": False}) as rig:
        waiting = [
            await rig.team.ask(person, 3 + number % WINDOW_SECONDS)
            for number, person in enumerate(islice(cycle(PEOPLE), 3 * WINDOW_SECONDS))
        ]
        await until(lambda: all(ask.confirmations for ask in waiting))
        async with asyncio.TaskGroup() as group:
            answers = [group.create_task(_time_an_answer(rig, *turn)) for turn in enumerate(PEOPLE)]
            for _ in range(count):
                group.create_task(send(rig.platform))
                await asyncio.sleep(WINDOW_SECONDS / count)
        await until(lambda: all(ask.arrivals for ask in waiting))
        delays = [ask.arrivals[0] - ask.due for ask in waiting if ask.arrivals]
        slowest = max(answer.result() for answer in answers)
        figures = (
            f"{count:,} sent; others' reminders {statistics.median(delays):.2f} s late (at most {max(delays):.2f}), "
            f"their answers within {slowest:.2f} s; {max(worker.peak_megabytes for worker in rig.workers)} MB"
        )
        is_refused = not refusal or await until(lambda: any(m.startswith(refusal) for m in rig.team.other_messages))
        problems = ["no refusal"] * (not is_refused) + ["others waited"] * (max(*delays, slowest) > TOLERATED_SECONDS)
        problems += [line for line in rig.log.splitlines() if "The plugin" in line][:3]
        return await rig.verdict(figures, problems, notices=(ANYTHING,) if refusal else ())


async def _time_an_answer(rig: Rig, after: float, person: str) -> float:
    await asyncio.sleep(after)
    asked_at = time.monotonic()
    ask = await rig.team.ask(person, 2)
    await until(lambda: ask.confirmations)
    return time.monotonic() - asked_at
