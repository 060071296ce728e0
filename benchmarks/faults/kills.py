"""`kill -9` at random moments, while people keep asking for reminders."""

import asyncio
from collections import Counter

from heedful.turns.acting import CUT_OFF

from .rig import Result, Setup

LONGEST_CALM = 0.8
COMMAND_SHARE = 0.25
WHILE_STARTING = 0.15
"""The share of kills that do not wait for the last victim to be back."""


async def kills(setup: Setup, count: int) -> Result:
    landed: Counter[str] = Counter()
    async with setup.running() as rig:
        rig.platform.command_share = COMMAND_SHARE
        async with rig.team.asking():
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
        figures = (
            f"{count} kills: {landed['turn']} in mid-turn, {landed['delivery']} in mid-delivery, {landed['start']} "
            f"while starting; {rig.platform.unanswered_posts} posts arrived without their sender learning of it"
        )
        return await rig.verdict(figures, ["a worker stopped by itself"] * bool(landed["had stopped"]), (CUT_OFF.text,))
