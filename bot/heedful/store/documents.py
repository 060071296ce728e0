"""TinyDB tables, each kept as one size-capped row, so that a write is a transaction and costs only that table."""

import json
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, select, tuple_
from tinydb.storages import Storage
from tinydb.table import Table

from ..chat.people import Scope
from ..errors import UserError
from . import schema
from .database import Database, upsert

CORE = "heedful"
PERSON_STAMP = "_person"
MESSAGE_STAMP = "_message"
"""A document that holds a message's id under this key is erased with that message."""
MAX_TABLE_BYTES = 1_000_000

Per = Literal["person_in_place", "person", "place", "workspace"]
Documents = dict[str, dict[str, Any]]
"""A table as TinyDB stores it: documents by their ids."""


class Address(NamedTuple):
    plugin: str
    name: str
    holder: str
    person: str | None
    """Set if the whole table is one person's."""

    @classmethod
    def of(cls, plugin: str, name: str, scope: Scope, per: Per) -> "Address":
        person = scope.person.key
        match per:
            case "person_in_place":
                return cls(plugin, name, f"person:{person}@{scope.place_key}", person)
            case "person":
                return cls(plugin, name, f"person:{person}", person)
            case "place" | "workspace":
                holder = scope.place_key if per == "place" else scope.workspace_key
                return cls(plugin, name, holder, person if holder == scope.person.dm.place_key else None)
        raise ValueError(f"A table is kept per person_in_place, person, place or workspace, not {per!r}.")


def load_many(connection: Connection, addresses: Iterable[Address]) -> list[Documents]:
    keys = [address[:3] for address in addresses]
    c = schema.documents.c
    # SQLite uses the index for the separate lists, but not for the tuples.
    narrowed = (column.in_(set(values)) for column, values in zip(c[:3], zip(*keys, strict=True), strict=True))
    rows = connection.execute(select(*c[:3], c.body).where(*narrowed, tuple_(*c[:3]).in_(keys)))
    found = {tuple(row[:3]): row.body for row in rows}
    return [found.get(key, {}) for key in keys]


def load(connection: Connection, address: Address) -> Documents:
    c = schema.documents.c
    query = select(c.body).where(c.plugin == address.plugin, c.name == address.name, c.holder == address.holder)
    return connection.scalar(query) or {}


def save(connection: Connection, address: Address, documents: Documents) -> None:
    insert = upsert(connection, schema.documents)
    statement = insert.on_conflict_do_update(
        index_elements=schema.documents.primary_key, set_={"body": insert.excluded.body}
    )
    connection.execute(statement, {**address._asdict(), "body": documents})


class _RowStorage(Storage):
    def __init__(self, name: str, documents: Documents, person: str) -> None:
        self._name = name
        self._person = person
        self.documents = documents
        self.changed = False

    def read(self) -> dict[str, Documents]:
        return {self._name: self.documents}

    def write(self, data: dict[str, Documents]) -> None:
        self.documents, self.changed = data[self._name], True
        for document in self.documents.values():
            document.setdefault(PERSON_STAMP, self._person)


@asynccontextmanager
async def open_table(database: Database, address: Address, person: str) -> AsyncIterator[Table]:
    """Lock, load, and commit if the block ends without an error. New documents are stamped as this person's."""
    async with database.lock(lock_key(address)):
        storage = _RowStorage(address.name, await database.read(load, address), person)
        yield Table(storage, address.name, cache_size=0)  # A query cache would go on returning erased documents.
        if storage.changed:
            if len(json.dumps(storage.documents, ensure_ascii=False).encode()) > MAX_TABLE_BYTES:
                raise UserError(
                    f"The table `{address.name}` is full ({MAX_TABLE_BYTES:,} bytes), so nothing was saved."
                )
            await database.write(save, address, storage.documents)


def lock_key(address: Address) -> str:
    return f"table:{address.plugin}:{address.name}:{address.holder}"
