"""`kill -9` at random moments, while people keep asking for reminders or a backlog of them is going out."""

import asyncio
from collections import Counter

from heedful.turns.acting import CUT_OFF
from tests.slack.fake.server import Fault

from .rig import Result, Rig, Setup
from .stores import TURNS_LEFT
from .team import PEOPLE
from .workers import until

LONGEST_CALM = 0.8
COMMAND_SHARE = 0.25
WHILE_STARTING = 0.15
"""The share of kills that do not wait for the last victim to be back."""
BACKLOG, KILLS_UNDER_BACKLOG = 1800, 30


async def kills(setup: Setup, count: int) -> Result:
    async with setup.running() as rig:
        rig.platform.command_share = COMMAND_SHARE
        async with rig.team.asking():
            landed = await _keep_killing(rig, count)
        return await _verdict(rig, landed)


async def kills_under_backlog(setup: Setup) -> Result:
    """Slack is down while reminders pile up, so that each has been tried, and must be looked for before it is sent."""
    async with setup.running() as rig:
        rig.platform.server.outage = Fault(status=503)
        for _ in range(BACKLOG // len(PEOPLE)):
            await asyncio.gather(*(rig.team.ask(person, 2) for person in PEOPLE))
        await until(lambda: rig.store.query(TURNS_LEFT) == [(0,)], every=0.5)
        rig.platform.server.outage = Fault()
        return await _verdict(rig, await _keep_killing(rig, KILLS_UNDER_BACKLOG))


async def _keep_killing(rig: Rig, count: int) -> Counter[str]:
    """What the victims were doing."""
    landed = Counter(kills=count)
    for _ in range(count):
        victim = rig.chance.choice(rig.workers)
        if rig.chance.random() > WHILE_STARTING:
            await victim.connected()
        await asyncio.sleep(rig.chance.uniform(0, LONGEST_CALM))
        landed["had stopped"] += victim.status is not None
        await victim.kill()
        gauges = victim.gauges
        landed.update(turn=int(gauges.turns > 0), delivery=int(gauges.sends > 0), start=1 - gauges.connected)
        victim.start()
    return landed


async def _verdict(rig: Rig, landed: Counter[str]) -> Result:
    figures = (
        f"{landed['kills']} kills: {landed['turn']} in mid-turn, {landed['delivery']} in mid-delivery, "
        f"{landed['start']} while starting; {rig.platform.unanswered_posts} posts arrived without their sender "
        "learning of it"
    )
    return await rig.verdict(figures, ["a worker stopped by itself"] * bool(landed["had stopped"]), (CUT_OFF.text,))
