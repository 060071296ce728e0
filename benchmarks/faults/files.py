"""Malformed and enormous files, given to each command that reads one."""

import random
import time
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from .inside import MEMORY_CAP
from .rig import Result, Setup
from .workers import Worker

FILE = "given"
COMMANDS = (("run", "--config", FILE), ("replay", FILE), ("import", FILE))
HEADER = b'{"format": "heedful-export", "revision": "0001"}\n'
REFUSED = 2
LONGEST_REFUSAL = 2000


def _contents(seed: int) -> dict[str, tuple[bytes, int]]:
    """How each file begins, and how many zeros follow. They are a hole in the file, and take no room on the disk."""
    noise = random.Random(seed).randbytes(100_000)
    return {
        "noise": (noise, 0),
        "UTF-16": ('{"at": "2027-03-01T09:00Z"}'.encode("utf-16"), 0),
        "deep JSON": (b"[" * 500_000, 0),
        "deep TOML": (b"a = " + b"[" * 500_000, 0),
        "a long number": (b"1" * 500_000, 0),
        "twice the memory cap": (b"", 2 * MEMORY_CAP),
        "a cut-off export": (HEADER + b'{"table": "usage", "row": {"day": "d", "account": "a", "tokens": 1}}\n', 0),
        "an export of a later version": (HEADER.replace(b"0001", b"9999"), 0),
        "a number too large to store": (HEADER + b'{"table": "jobs", "row": {"wake_at": 1%s}}\n' % (b"0" * 30), 0),
        "a line of millions of objects": (HEADER + b"[" + b"{}," * 20_000_000, 0),
        "a broken backup": (b"SQLite format 3\0" + noise, 0),
    }


async def bad_files(setup: Setup) -> Result:
    problems, seconds = [], []
    with TemporaryDirectory(prefix="heedful-faults-") as name:
        folder = Path(name)
        (folder / "config.toml").write_text('[memory]\nencoder = ""\n')
        for (kind, (start, zeros)), command in product(_contents(setup.seed).items(), COMMANDS):
            with (folder / FILE).open("wb") as file:
                file.truncate(file.write(start) + zeros)
            worker = Worker(command, folder, {"HEEDFUL_DATA": str(folder / "data")})
            worker.start()
            started = time.monotonic()
            await worker.ended()
            seconds.append(time.monotonic() - started)
            await worker.kill()
            if worker.status != REFUSED or FILE not in worker.log or len(worker.log) > LONGEST_REFUSAL:
                problems.append(f"`heedful {command[0]}` on {kind}: status {worker.status}, {worker.log[-300:]!r}")
    figures = f"{len(seconds) - len(problems)} of {len(seconds)} refused by name, each within {max(seconds):.1f} s"
    return Result(figures, problems)
