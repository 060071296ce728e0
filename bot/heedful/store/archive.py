"""A whole installation as a file: an export in JSON Lines, or a backup that is itself a SQLite database.

Either is imported by way of a scratch database, where it is checked and migrated, so a bad file changes nothing.
"""

import base64
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, TextIO

from sqlalchemy import URL, Connection, LargeBinary, MetaData, Table, create_engine, func, select, text
from sqlalchemy.exc import SQLAlchemyError

from ..chat.people import NOBODY
from ..errors import SetupError
from . import schema
from .database import delete_all_rows, is_postgres
from .migrations import migrate

FORMAT = "heedful-export"
SQLITE_HEADER = b"SQLite format 3\0"
BATCH = 1000
MAX_LINE_BYTES = 64_000_000
MAX_CONTAINERS = 1_000_000
"""Each empty object or array costs twenty times its two bytes once it is parsed."""


def export_rows(connection: Connection, file: TextIO) -> int:
    """Write a header, a line for each row, and a last line that shows the file to be whole."""
    revision = connection.scalar(text("SELECT version_num FROM alembic_version"))
    print(json.dumps({"format": FORMAT, "revision": revision}), file=file)
    count = 0
    for table in _as_stored(connection):
        for row in _rows(connection, table):
            line = {"table": table.name, "row": row}
            print(json.dumps(line, ensure_ascii=False, default=lambda blob: base64.b64encode(blob).decode()), file=file)
            count += 1
    print(json.dumps({"rows": count}), file=file)
    return count


def back_up(connection: Connection, path: Path) -> None:
    with _sqlite(path) as backup:
        migrate(backup)
        _copy(connection, backup)


def import_file(connection: Connection, path: Path, *, replace: bool) -> int:
    if not replace and _holds_anything(connection):
        raise SetupError("This installation already holds data. Add --replace to put the file's in its place.")
    with TemporaryDirectory(prefix="heedful-") as folder, path.open("rb") as file:
        scratch_file = Path(folder) / "import.db"
        is_backup = file.peek().startswith(SQLITE_HEADER)
        if is_backup:
            shutil.copyfile(path, scratch_file)
        try:
            with _sqlite(scratch_file) as scratch:
                if is_backup:
                    scratch.execute(text("SELECT version_num FROM alembic_version"))
                else:
                    _read_export(file, scratch)
                migrate(scratch)
                delete_all_rows(connection)
                return _copy(scratch, connection)
        except SQLAlchemyError as error:
            raise SetupError(
                f"{path} is not a sound Heedful export or backup: {getattr(error, 'orig', error)}"
            ) from error


def _read_export(file: BinaryIO, scratch: Connection) -> None:
    number = 0

    def lines() -> Iterator[dict[str, Any]]:
        nonlocal number
        for raw in iter(partial(file.readline, MAX_LINE_BYTES), b""):
            number += 1
            if len(raw) == MAX_LINE_BYTES or (len(raw) > MAX_CONTAINERS and _containers(raw) > MAX_CONTAINERS):
                raise ValueError("it is larger than any row")
            if raw.strip():
                yield json.loads(raw)

    try:
        entries = lines()
        header = next(entries, {})
        if header.get("format") != FORMAT:
            raise ValueError("this is not a file that `heedful export` or `heedful backup` wrote")
        migrate(scratch, str(header["revision"]))
        tables, count, total = {table.name: table for table in _as_stored(scratch)}, 0, None
        for name, group in groupby(entries, lambda entry: entry.get("table")):
            if name is None:
                total = next(group)["rows"]
            else:
                count += _insert(scratch, tables[name], (_decoded(tables[name], entry["row"]) for entry in group))
        if total != count:
            raise ValueError("the file is incomplete")
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError, OverflowError, SetupError) as error:
        cause = f"{error} is unknown or missing" if isinstance(error, KeyError) else error
        raise SetupError(f"{file.name}, line {number}: {cause}. Nothing was imported.") from None


def _containers(line: bytes) -> int:
    return line.count(b"{") + line.count(b"[")


def _decoded(table: Table, row: dict[str, Any]) -> dict[str, Any]:
    return {
        name: base64.b64decode(value) if value is not None and isinstance(table.c[name].type, LargeBinary) else value
        for name, value in row.items()
    }


def _copy(source: Connection, target: Connection) -> int:
    tables = schema.metadata.sorted_tables
    count = sum(_insert(target, table, _rows(source, table)) for table in tables)
    for table in tables if is_postgres(target) else ():
        if (serial := table.autoincrement_column) is not None:  # Rows that bring their own ids don't move a sequence.
            target.execute(select(func.setval(func.pg_get_serial_sequence(table.name, serial.name), func.max(serial))))
    return count


def _insert(connection: Connection, table: Table, rows: Iterator[dict[str, Any]]) -> int:
    count = 0
    while batch := list(islice(rows, BATCH)):
        connection.execute(table.insert(), batch)
        count += len(batch)
    return count


def _rows(connection: Connection, table: Table) -> Iterator[dict[str, Any]]:
    query = select(table).order_by(*table.primary_key).execution_options(yield_per=BATCH)
    return map(dict, connection.execute(query).mappings())


def _as_stored(connection: Connection) -> list[Table]:
    """The tables as the database has them, which for an old export is not as `schema.py` has them."""
    found = MetaData()
    found.reflect(connection)
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


def _holds_anything(connection: Connection) -> bool:
    tables = (table for table in schema.metadata.sorted_tables if "person" in table.c)
    return any(connection.scalar(select(t.c.person).where(t.c.person != NOBODY.key).limit(1)) for t in tables)


@contextmanager
def _sqlite(path: Path) -> Iterator[Connection]:
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()
