"""Heedful's processes, as seen from outside."""

import asyncio
import multiprocessing
import os
import re
import resource
import signal
from collections.abc import Callable, Sequence
from pathlib import Path

from . import inside

PATIENCE_SECONDS = 90

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([f"{__package__}.preloaded"])


async def until(condition: Callable[[], object], every: float = 0.02) -> bool:
    """False if it has not come true in time."""
    give_up_at = asyncio.get_running_loop().time() + PATIENCE_SECONDS
    while not condition():
        if asyncio.get_running_loop().time() > give_up_at:
            return False
        await asyncio.sleep(every)
    return True


class Worker:
    """One `heedful` command, which can be killed and started again."""

    def __init__(self, arguments: Sequence[str], folder: Path, variables: dict[str, str]) -> None:
        self._command = (list(arguments), str(folder), variables)
        self._log = bytearray()

    @property
    def log(self) -> str:
        return self._log.decode(errors="replace")

    @property
    def status(self) -> int | None:
        return self._process.exitcode

    @property
    def peak_megabytes(self) -> int:
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self._process.pid}/status").read_text())[1]) // 1024

    def start(self) -> None:
        self.gauges = _FORKS.RawValue(inside.Gauges)
        self._output, theirs = _FORKS.Pipe(duplex=False)
        self._process = _FORKS.Process(target=inside.run, args=(*self._command, self.gauges, theirs), daemon=True)
        self._process.start()
        theirs.close()
        asyncio.get_running_loop().add_reader(self._output.fileno(), self._read)

    async def connected(self) -> None:
        if not await until(lambda: self.gauges.connected or self.status is not None) or self.status is not None:
            raise RuntimeError(f"A worker did not come up:\n{self.log[-3000:]}")

    async def ended(self) -> bool:
        return await until(lambda: self.status is not None and self._output.closed, every=0.005)

    async def stops_cleanly(self) -> bool:
        await self.connected()
        self._process.terminate()
        return await self.ended() and self.status == 0

    async def kill(self) -> None:
        self._process.kill()
        await self.ended()

    def limit_files(self, size: int = resource.RLIM_INFINITY) -> None:
        """Any write beyond this many bytes into a file fails, for this process alone."""
        resource.prlimit(self._process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def set_clock(self, seconds_ahead: int) -> None:
        self.gauges.clock_offset = seconds_ahead
        os.kill(self._process.pid, signal.SIGUSR1)

    def _read(self) -> None:
        if written := os.read(self._output.fileno(), 1 << 16):
            self._log += written
        else:
            asyncio.get_running_loop().remove_reader(self._output.fileno())
            self._output.close()
