"""Runs units of work off the event loop. `sqlite.py` and `postgres.py` add what differs between the two."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from contextvars import copy_context
from enum import Enum, auto
from functools import cache
from typing import Any, Concatenate, ParamSpec, TypeVar

from pydantic_core import from_json, to_json
from sqlalchemy import ARRAY, JSON, ColumnElement, Connection, Insert, Table, bindparam, func, literal, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from ..errors import StorageError
from .schema import metadata

P = ParamSpec("P")
T = TypeVar("T")

ANNOUNCEMENTS = "heedful"
ENGINE_OPTIONS: dict[str, Any] = {
    "hide_parameters": True,  # Errors are logged, and parameters hold people's words.
    "json_serializer": lambda value: to_json(value, inf_nan_mode="null").decode(),
    "json_deserializer": from_json,
}


class DamageError(StorageError):
    """A page of the database cannot be read. Only a backup mends that."""


class Mode(Enum):
    READ = auto()
    SNAPSHOT = auto()
    WRITE = auto()
    WRITE_UNSYNCED = auto()
    MAINTENANCE = auto()
    """In turn with the writes, but outside any transaction."""


class Database(ABC):
    """A unit of work is a plain function of a `Connection`. It runs whole in one thread, so no transaction can stay
    open across an `await`, and so across a model call. One that collides with another is run again from its start."""

    name: str
    """For messages. It holds no password."""
    is_shared: bool
    """Whether other workers may be running the same platforms on it."""

    def __init__(self, readers: int, writers: int) -> None:
        self._readers = ThreadPoolExecutor(readers, "heedful-read")
        self._writers = ThreadPoolExecutor(writers, "heedful-write")
        self.listeners: dict[str, Callable[[str], None]] = {}
        """Called with the payload of each `announce` of their topic, or with "" if some may have been missed."""
        self.is_damaged = False
        """Whether any work, or any check, has come upon damage."""

    async def read(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._run(Mode.READ, lambda connection: work(connection, *args, **kwargs))

    async def snapshot(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Like `read`, but all of its queries see the same moment."""
        return await self._run(Mode.SNAPSHOT, lambda connection: work(connection, *args, **kwargs))

    async def write(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run the work as one transaction, which is on disk when this returns."""
        return await self._run(Mode.WRITE, lambda connection: work(connection, *args, **kwargs))

    async def write_unsynced(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Like `write`, for what can be done again. It outlives a crash and, once a `write` follows, a power cut."""
        mode = Mode.WRITE if self.is_shared else Mode.WRITE_UNSYNCED
        return await self._run(mode, lambda connection: work(connection, *args, **kwargs))

    async def empty(self) -> None:
        await self.write(delete_all_rows)

    async def aclose(self) -> None:
        await asyncio.to_thread(self._writers.shutdown)
        await asyncio.to_thread(self._readers.shutdown)

    @abstractmethod
    def lock(self, key: str) -> AbstractAsyncContextManager[None]:
        """Keeps out all others who ask for this key, and lets them in by order of asking."""

    @abstractmethod
    def reserve(self, platform: str) -> AbstractContextManager[None]:
        """Held while a platform runs. Raises `SetupError` if this process may not."""

    @abstractmethod
    def reserve_all(self) -> AbstractContextManager[None]:
        """Raises `SetupError` if any platform is running."""

    @abstractmethod
    async def scrub(self) -> None:
        """After an erasure: rid the files of what was deleted, as far as that holds up no other work."""

    @abstractmethod
    async def purge(self) -> None:
        """Once a day: rid the files of all that was deleted, even if other work must wait for it."""

    async def empty_log(self) -> None:
        """The part of `scrub` that is worth doing at each start, in case the last run was killed before it."""
        return

    async def purge_obstacles(self) -> list[tuple[str, str]]:
        """What keeps deleted text in the server's files even after `purge`, each with its fix."""
        return []

    async def damage(self) -> str | None:
        """Check the whole database. None if it is sound."""
        try:
            await self._check()
        except DamageError as error:
            self.is_damaged = True
            return str(error)
        return None

    @abstractmethod
    async def _check(self) -> None:
        """Raises `DamageError`."""

    @abstractmethod
    def _means_damage(self, error: BaseException | None) -> bool: ...

    @abstractmethod
    def _transact(self, mode: Mode, work: Callable[[Connection], T]) -> T: ...

    async def _run(self, mode: Mode, work: Callable[[Connection], T]) -> T:
        threads = self._readers if mode in (Mode.READ, Mode.SNAPSHOT) else self._writers
        try:
            return await asyncio.get_running_loop().run_in_executor(
                threads, copy_context().run, self._transact, mode, work
            )
        except DBAPIError as error:
            cause = str(error.orig).partition("\n")[0]
            if self._means_damage(error.orig):
                self.is_damaged = True
                raise DamageError(f"{self.name} is damaged: {cause}") from error
            if isinstance(error, OperationalError):
                raise StorageError(f"{self.name}: {cause}") from error
            raise


def is_postgres(connection: Connection) -> bool:
    return connection.dialect.name == "postgresql"


def upsert(connection: Connection, table: Table, *overwritten: str) -> Insert:
    """An insert that, where the primary key is taken, sets these columns instead. With none it then does nothing."""
    return _upsert(is_postgres(connection), table, overwritten)


@cache  # Building a statement costs several times what running it does.
def _upsert(for_postgres: bool, table: Table, overwritten: tuple[str, ...]) -> Insert:
    insert = postgresql.insert(table) if for_postgres else sqlite.insert(table)
    if not overwritten:
        return insert.on_conflict_do_nothing().execution_options(preserve_rowcount=True)
    values = {name: insert.excluded[name] for name in overwritten}
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=values)


def among(column: ColumnElement[Any], parameter: str) -> ColumnElement[bool]:
    """`column IN` the list that is given as this parameter. Unlike `in_`, it is one statement whatever the length."""
    return _Among(column, bindparam(parameter, type_=ARRAY(column.type).with_variant(JSON, "sqlite")))


def one_of(column: ColumnElement[Any], values: Iterable[object]) -> ColumnElement[bool]:
    """`column IN` these values, for a statement that is run often. Plain `in_` rewrites its SQL at every run."""
    return column.in_([literal(value) for value in values])


class _Among(FunctionElement[bool]):
    inherit_cache = True


@compiles(_Among)
def _spell_among(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, listed = (compiler.process(clause, **options) for clause in element.clauses)
    if compiler.dialect.name == "postgresql":
        return f"{column} = ANY({listed})"
    return f"{column} IN (SELECT value FROM json_each({listed}))"


def announce(connection: Connection, topic: str, payload: str = "") -> None:
    """Tell every worker's listener, once this transaction commits. SQLite has no other workers to tell."""
    if is_postgres(connection):
        connection.execute(select(func.pg_notify(ANNOUNCEMENTS, f"{topic} {payload}")))


def take_turns(connection: Connection, key: str) -> None:
    """Hold back other transactions that name this key until this one ends. SQLite runs only one at a time anyway."""
    if is_postgres(connection):
        connection.execute(select(func.pg_advisory_xact_lock(func.hashtextextended(key, 0))))


def delete_all_rows(connection: Connection) -> None:
    for table in reversed(metadata.sorted_tables):
        connection.execute(table.delete())
