"""Measures each row of the speed table as ratios in one run, and exits with 1 if any misses its target."""

import argparse
import ast
import asyncio
import sys
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from pathlib import Path

from . import burst, commands, crowd, pending, startup, turn
from .harness import Ratio
from .talk import Talk, read_talk

ROWS: dict[str, Callable[[Talk], AsyncIterator[Ratio]]] = {
    "turn": turn.measure,
    "burst": lambda _talk: burst.measure(),
    "pending": lambda _talk: pending.measure(),
    "crowd": crowd.measure,
    "commands": commands.measure,
    "startup": lambda _talk: startup.measure(),
}


def feature_benchmarks() -> Iterator[str]:
    """The modules that run by themselves, each with the first line of its description."""
    folder = Path(__file__).parent
    for file in sorted([*folder.glob("[a-z]*.py"), *folder.glob("*/__main__.py")]):
        if '"__main__"' in (source := file.read_text("utf-8")):
            summary = (ast.get_docstring(ast.parse(source)) or "").partition("\n")[0]
            yield f"  {file.relative_to(folder).parts[0].removesuffix('.py'):<12}{summary}"


async def report(rows: Sequence[str], talk: Talk) -> bool:
    holds = True
    for row in rows:
        async for ratio in ROWS[row](talk):
            print(ratio, flush=True)
            holds &= ratio.holds
    return holds


if __name__ == "__main__":
    others = "\n".join(
        ["Single features have their own, each run as python -m benchmarks.NAME:", *feature_benchmarks()]
    )
    parser = argparse.ArgumentParser(
        "python -m benchmarks", description=__doc__, epilog=others, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--data", type=Path, help="a folder that holds locomo.json; without it, the talk is made up")
    parser.add_argument("--only", nargs="+", choices=ROWS, default=list(ROWS), help="the rows to measure")
    arguments = parser.parse_args()
    all_hold = asyncio.run(report(arguments.only, read_talk(arguments.data)))
    print(f"\n{others}")
    sys.exit(not all_hold)
