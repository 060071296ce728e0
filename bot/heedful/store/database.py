"""Runs units of work on SQLite, off the event loop."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Concatenate, ParamSpec, TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Table, create_engine, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DatabaseError

from ..concurrency import Locks
from ..errors import SetupError
from .migrations import migrate
from .schema import metadata

P = ParamSpec("P")
T = TypeVar("T")

DATABASE_FILE = "heedful.db"
READERS = 3
BUSY_SECONDS = 30


class Database:
    """A unit of work is a plain function of a `Connection`. It runs whole in one thread, so no transaction can stay
    open across an `await`, and so across a model call."""

    def __init__(self, file: Path, *, durable: bool) -> None:
        self.file = file
        self._durable = durable
        self._engine = create_engine(
            URL.create("sqlite", database=str(file)),
            connect_args={"isolation_level": None, "timeout": BUSY_SECONDS},
            hide_parameters=True,  # Errors are logged, and parameters hold people's words.
        )
        event.listen(self._engine, "connect", self._configure)
        self._writer = ThreadPoolExecutor(1, "heedful-write")
        self._readers = ThreadPoolExecutor(READERS, "heedful-read")
        self._locks = Locks()

    @classmethod
    @asynccontextmanager
    async def open(cls, folder: Path) -> AsyncIterator["Database"]:
        """The database in this folder, made or upgraded as needed, and readable by its owner alone."""
        database = cls(folder / DATABASE_FILE, durable=True)
        try:
            try:
                await asyncio.to_thread(database._create_file)
                await database.write(migrate)
            except (OSError, DatabaseError) as error:
                raise SetupError(f"Cannot open {database.file}: {getattr(error, 'orig', error)}") from error
            yield database
        finally:
            await asyncio.to_thread(database._close)

    @classmethod
    @asynccontextmanager
    async def temporary(cls) -> AsyncIterator["Database"]:
        with TemporaryDirectory(prefix="heedful-") as folder:
            database = cls(Path(folder) / DATABASE_FILE, durable=False)
            try:
                await database.write(metadata.create_all, checkfirst=False)
                yield database
            finally:
                await asyncio.to_thread(database._close)

    async def read(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._run(self._readers, None, lambda connection: work(connection, *args, **kwargs))

    async def write(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run the work as one transaction, which is on disk when this returns."""
        return await self._run(self._writer, "BEGIN IMMEDIATE", lambda connection: work(connection, *args, **kwargs))

    def lock(self, key: str) -> AbstractAsyncContextManager[None]:
        """Keeps out all others who ask for this key, and lets them in by order of asking."""
        return self._locks[key]

    async def snapshot(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Like `read`, but all of its queries see the same moment."""
        return await self._run(self._readers, "BEGIN", lambda connection: work(connection, *args, **kwargs))

    @contextmanager
    def reserve(self, platform: str) -> Iterator[None]:
        """Be the only process that runs this platform on this data."""
        try:
            held = FileLock(self.file.with_name(f"{platform}.lock"), mode=0o600).acquire(blocking=False)
        except Timeout:
            raise SetupError(f"Another Heedful is running {platform} on the data in {self.file.parent}.") from None
        with held:
            yield

    @contextmanager
    def reserve_all(self) -> Iterator[None]:
        with ExitStack() as stack:
            for lock in self.file.parent.glob("*.lock"):
                stack.enter_context(self.reserve(lock.stem))
            yield

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds the old pages of whatever was deleted."""
        await self._run(self._writer, None, lambda c: c.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all())

    async def damage(self) -> str | None:
        verdict = await self.read(lambda connection: connection.exec_driver_sql("PRAGMA quick_check").scalar())
        return None if verdict == "ok" else str(verdict)

    async def empty(self) -> None:
        await self.write(_delete_all_rows)

    async def _run(self, threads: ThreadPoolExecutor, begin: str | None, work: Callable[[Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(threads, partial(self._transact, begin, work))

    def _transact(self, begin: str | None, work: Callable[[Connection], T]) -> T:
        with self._engine.begin() as connection:
            if begin:
                connection.exec_driver_sql(begin)
            return work(connection)

    def _create_file(self) -> None:
        self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.file.touch(mode=0o600)  # SQLite gives its log files the same mode.

    def _configure(self, connection: sqlite3.Connection, _record: object) -> None:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute(f"PRAGMA synchronous = {'FULL' if self._durable else 'OFF'}")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")

    def _close(self) -> None:
        self._writer.shutdown()
        self._readers.shutdown()
        self._engine.dispose()


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that can take an ON CONFLICT clause, which both databases spell alike."""
    return postgresql.insert(table) if connection.dialect.name == "postgresql" else sqlite.insert(table)


def _delete_all_rows(connection: Connection) -> None:
    for table in reversed(metadata.sorted_tables):
        connection.execute(table.delete())
