"""Kills workers, breaks what they depend on and floods them. Exits with 1 if a promise was broken. Linux only."""

import argparse
import asyncio
import os
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path

from . import files, floods, outages
from .kills import kills, kills_under_backlog
from .platforms import Discord, Slack
from .rig import Result, Setup
from .stores import Postgres, Sqlite

ROOT = Path(__file__).parents[2]
KILLS, QUICK_KILLS = 200, 10
QUICK = {"kills-slack", "full-disk", "database-restart", "clock-jumps", "many-messages", "bad-files"}
ON_SLACK = (
    kills_under_backlog,
    outages.platform_down,
    outages.platform_limiting,
    outages.platform_losing_answers,
    outages.platform_slow,
    outages.model_hangs,
    outages.clock_jumps,
    floods.calm,
    floods.many_messages,
    floods.dense_messages,
    floods.huge_messages,
    floods.malformed_events,
)


def scenarios(options: argparse.Namespace) -> Iterator[tuple[str, Callable[[], Awaitable[Result]]]]:
    store = Postgres if options.postgres else Sqlite
    for platform in (Slack, Discord):
        count = options.kills or (QUICK_KILLS if options.quick else KILLS)
        yield f"kills-{platform.name}", partial(kills, Setup(platform, store, options.seed), count)
    of_the_store = [outages.database_restart] if options.postgres else [outages.full_disk, files.bad_files]
    for scenario in (*of_the_store, *ON_SLACK):
        yield scenario.__name__.replace("_", "-"), partial(scenario, Setup(Slack, store, options.seed))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("only", nargs="*", metavar="SCENARIO", help="run just these")
    parser.add_argument("--quick", action="store_true", help="a selection that takes about a minute")
    parser.add_argument("--postgres", action="store_true", help="three workers on a throwaway PostgreSQL")
    parser.add_argument("--kills", type=int, metavar="COUNT")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    known = dict(scenarios(options))
    if unknown := set(options.only) - set(known):
        parser.error(f"there is no {unknown.pop()}, only {', '.join(known)}")
    if options.postgres and "POSTGRES_CRASH" not in os.environ:
        return subprocess.call([ROOT / ".ci/postgres", sys.executable, "-m", __package__, *sys.argv[1:]])

    has_failed = False
    for name in options.only or [name for name in known if name in QUICK or not options.quick]:
        started = time.monotonic()
        result = asyncio.run(known[name]())
        has_failed |= bool(result.problems)
        verdict = "FAILED" if result.problems else "ok"
        print(f"{verdict:6} {name} ({time.monotonic() - started:.0f} s): {result.figures}", flush=True)
        for problem in result.problems:
            print(f"       {problem}", flush=True)
    if not (options.only or options.quick):
        database = ["--postgres", os.environ["POSTGRES_URL"]] if options.postgres else []
        has_failed |= subprocess.call([sys.executable, "-m", "pytest", "-q", "tests/faults", *database], cwd=ROOT) != 0
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
