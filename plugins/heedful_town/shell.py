"""What the shell commands do. Their towns are kept by name, apart from the channels' towns."""

import asyncio
import re
import shutil
import signal
import sys
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from heedful import (
    NOBODY,
    AllowanceError,
    Config,
    Context,
    SetupError,
    UserError,
    open_agent,
    open_database,
    temporary_database,
)
from heedful_town.charter import Charter, read_charter
from heedful_town.report import report, status, whereabouts
from heedful_town.settings import NEEDS_A_MODEL, TownSettings, shipped_or
from heedful_town.state import STATE_FILE, load_state
from heedful_town.town import Town, open_town, reserved
from heedful_town.typed import obey, plain

LONGEST_SPAN = timedelta(days=365)
_SPAN_PART = re.compile(r"(\d{1,6}(?:\.\d+)?)\s*(?:(d)(?:ays?)?|(h)(?:ours?|rs?)?|(m)(?:in(?:ute)?s?)?)\s*")
_UNITS = {"d": timedelta(days=1), "h": timedelta(hours=1), "m": timedelta(minutes=1)}


class Shell:
    def __init__(self, config: Config, file: str | None, budget: int | None) -> None:
        settings = config.for_plugin("town", TownSettings)
        towns = config.data_folder / "plugins" / "town" / "shell"
        self._config = config
        self._budget = settings.budget if budget is None else budget
        self._charter = _chosen(towns, file, settings)
        self._folder = towns / re.sub(r"\W", "-", self._charter.name.casefold())

    def run(self, span: str, *, fresh: bool) -> None:
        _await(self._run(read_span(span) if span else None, fresh))

    def report(self, news: str, picture: Path | None) -> None:
        async def write() -> None:
            async with self._reading() as town:
                made = await report(town, news)
            print(made.text)
            file = picture or self._folder / "town.png"
            try:
                await asyncio.to_thread(file.write_bytes, made.picture)
            except OSError as error:
                raise SetupError(f"{file}: {error.strerror}.") from error
            print(f"\nThe picture is in {file}")

        _await(write())

    def watch(self) -> None:
        async def show() -> None:
            async with self._reading() as town:
                print(status(town), *whereabouts(town.state), sep="\n")

        _await(show())

    def visit(self, line: str) -> None:
        async def do() -> None:
            async with self._host() as host, self._open(host) as town:
                print(await obey(town, host, line))

        self._check_begun()
        _await(do())

    async def _run(self, span: timedelta | None, fresh: bool) -> None:
        async with self._host() as host:
            if not host.model.available:
                raise SetupError(NEEDS_A_MODEL)
            if fresh:
                async with open_database(self._folder) as database:
                    with reserved(database):
                        await asyncio.to_thread(shutil.rmtree, self._folder)
            async with self._open(host) as town:
                try:
                    await _until_signalled(_show(town, host, town.state.now + span if span else None))
                except AllowanceError as error:
                    print(f"{error} To go on, raise it with --budget.")
                finally:
                    await town.halt()
                    print(f"Stopped: {status(town)}\n`heedful town run` resumes it; `heedful town report` sums it up.")

    @asynccontextmanager
    async def _reading(self) -> AsyncIterator[Town]:
        self._check_begun()
        async with self._host(use_model=False) as host, self._open(host, to_read=True) as town:
            yield town

    @asynccontextmanager
    async def _open(self, host: Context, *, to_read: bool = False) -> AsyncIterator[Town]:
        saved = await asyncio.to_thread(load_state, self._folder)
        if saved and not saved.charter.has_the_world_of(self._charter):
            raise SetupError(
                f"The places or personas of {self._charter.name} have changed since it began. "
                "Give the new town another name, or begin again with `heedful town run FILE --fresh`."
            )
        async with open_town(host, self._folder, self._budget, self._charter, to_read=to_read) as town:
            yield town

    @asynccontextmanager
    async def _host(self, *, use_model: bool = True) -> AsyncIterator[Context]:
        """It lends its model and its masks. It has no people's data, and so no daily budgets to share with them."""
        settings = self._config.settings
        daily = settings.budget.model_copy(update={"person": sys.maxsize, "total": sys.maxsize})
        config = replace(self._config, settings=settings.model_copy(update={"budget": daily}))
        async with (
            temporary_database() as database,
            open_agent(config, [], database=database, use_model=use_model) as agent,
        ):
            yield await agent.context(NOBODY, NOBODY.dm.place)

    def _check_begun(self) -> None:
        if not (self._folder / STATE_FILE).exists():
            raise SetupError(f"{self._charter.name} has not begun. `heedful town run` starts it.")


def read_span(typed: str) -> timedelta:
    text = typed.strip().casefold()
    parts = _SPAN_PART.findall(text)
    span = sum((float(number) * _UNITS["".join(unit)] for number, *unit in parts), timedelta())
    if _SPAN_PART.sub("", text) or not timedelta() < span <= LONGEST_SPAN:
        raise SetupError(f"--for: {typed!r} is not a span of up to a year, such as 90m, 6h or 2d.")
    return span


def _chosen(towns: Path, file: str | None, settings: TownSettings) -> Charter:
    if file is not None:
        return read_charter(Path(str(shipped_or(file))).expanduser())
    latest = max(towns.glob(f"*/{STATE_FILE}"), key=lambda saved: saved.stat().st_mtime_ns, default=None)
    state = load_state(latest.parent) if latest else None
    return state.charter if state else read_charter(settings.file)


async def _show(town: Town, host: Context, until: datetime | None) -> None:
    if sys.stdin.isatty() and sys.stdout.isatty():
        from heedful_town.live import LiveView

        await LiveView(town, host).run(until)
    else:
        print(status(town), flush=True)
        town.on_line = lambda line: print(line, flush=True)
        await town.run(until)


async def _until_signalled(work: Coroutine[Any, Any, None]) -> None:
    working = asyncio.create_task(work)
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has no signal handlers in asyncio.
            asyncio.get_running_loop().add_signal_handler(number, working.cancel)
    with suppress(asyncio.CancelledError):
        await working


def _await(work: Coroutine[Any, Any, None]) -> None:
    try:
        asyncio.run(work)
    except UserError as error:
        raise SetupError(plain(error)) from error
