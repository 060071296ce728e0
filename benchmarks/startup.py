"""`heedful --help`, beside importing the three client libraries. Each is a new process, timed on the wall clock."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator
from statistics import median

from .harness import Ratio

ROUNDS = 5
MOST_SHARE = 1 / 5
HELP = ("-m", "heedful", "--help")
IMPORTS = ("-c", "import discord, slack_bolt, anthropic")


async def seconds(arguments: tuple[str, ...]) -> float:
    started = time.perf_counter()
    process = await asyncio.create_subprocess_exec(sys.executable, *arguments, stdout=asyncio.subprocess.DEVNULL)
    if await process.wait():
        raise SystemExit(f"python {' '.join(arguments)} failed.")
    return time.perf_counter() - started


async def measure() -> AsyncIterator[Ratio]:
    rounds = [(await seconds(HELP), await seconds(IMPORTS)) for _ in range(ROUNDS)]
    ours, theirs = (median(times) * 1000 for times in zip(*rounds, strict=True))
    yield Ratio(
        "heedful --help, share of the imports", ours / theirs, f"{ours:.0f} / {theirs:.0f} ms", at_most=MOST_SHARE
    )
