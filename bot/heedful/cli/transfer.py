"""Moves an installation's data to and from files."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from ..config import Config
from ..errors import SetupError
from ..store import archive
from ..store.database import Database
from ..store.opening import open_database
from ..store.sqlite import DATABASE_FILE

T = TypeVar("T")


def write_backup(config: Config, folder: Path | None, file: Path) -> None:
    with _written_whole(config, folder, file) as draft:
        _with_database(config, folder, lambda database: database.snapshot(archive.back_up, draft))


def write_export(config: Config, folder: Path | None, file: Path) -> int:
    with _written_whole(config, folder, file) as draft, draft.open("w", encoding="utf-8") as lines:
        return _with_database(config, folder, lambda database: database.snapshot(archive.export_rows, lines))


def read_archive(config: Config, folder: Path | None, file: Path, *, replace: bool) -> int:
    async def load(database: Database) -> int:
        with database.reserve_all():
            count = await database.write(archive.import_file, file, replace=replace)
            await database.scrub()
            return count

    return _with_database(config, folder, load)


def _with_database(config: Config, folder: Path | None, work: Callable[[Database], Awaitable[T]]) -> T:
    async def run() -> T:
        async with open_database(folder or config.data_folder, None if folder else config.database_url) as database:
            return await work(database)

    return asyncio.run(run())


@contextmanager
def _written_whole(config: Config, folder: Path | None, file: Path) -> Iterator[Path]:
    """An owner-only draft that takes the file's place once it is complete, so a failure spares the last good one."""
    live = (folder or config.data_folder) / DATABASE_FILE
    if not live.exists() and (folder or not config.database_url):
        raise SetupError(f"There is no data in {live.parent}.")
    if file.resolve() == live.resolve():
        raise SetupError(f"{file} is the database itself. Name another file.")
    try:
        with TemporaryDirectory(dir=file.parent) as scratch:
            draft = Path(scratch) / file.name
            draft.touch(mode=0o600)
            yield draft
            draft.replace(file)
    except OSError as error:
        raise SetupError(f"Cannot write {file}: {error.strerror}") from error
