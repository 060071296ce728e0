"""TinyDB tables, each kept as one size-capped row, so that a write is a transaction and costs only that table."""

import json
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import cache
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Executable, bindparam, select
from tinydb.storages import Storage
from tinydb.table import Table

from ..chat.people import Scope
from ..errors import UserError
from ..language.translation import tr
from . import schema
from .database import Database, among, upsert

CORE = "heedful"
PERSON_STAMP = "_person"
MESSAGE_STAMP = "_message"
"""A document that holds a message's id under this key, or a list of ids, is erased with any of those messages."""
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
                return cls.of_person(plugin, name, person)
            case "place" | "workspace":
                holder = scope.place_key if per == "place" else scope.workspace_key
                return cls(plugin, name, holder, person if holder == scope.person.dm.place_key else None)
        raise ValueError(f"A table is kept per person_in_place, person, place or workspace, not {per!r}.")

    @classmethod
    def of_person(cls, plugin: str, name: str, person_key: str) -> "Address":
        return cls(plugin, name, f"person:{person_key}", person_key)


_c = schema.documents.c
_ONE = select(_c.body).where(*(key == bindparam(key.name) for key in schema.documents.primary_key))
_OF_HOLDERS = select(_c.holder, _c.body).where(
    _c.plugin == CORE, _c.name == bindparam("name"), among(_c.holder, "holders")
)


def load_alike(connection: Connection, addresses: Sequence[Address]) -> list[Documents]:
    """Any number of the core's own tables that have one name, in one query."""
    wanted = {"name": addresses[0].name, "holders": [address.holder for address in addresses]}
    found = dict(connection.execute(_OF_HOLDERS, wanted).all())
    return [found.get(address.holder, {}) for address in addresses]


def load_few(connection: Connection, *addresses: Address) -> list[Documents]:
    """A handful of tables, in one query."""
    keys = {f"{key}{n}": value for n, one in enumerate(addresses) for key, value in one._asdict().items()}
    return [body or {} for body in connection.execute(_side_by_side(len(addresses)), keys).one()]


@cache
def _side_by_side(count: int) -> Executable:
    keys = schema.documents.primary_key
    bodies = (select(_c.body).where(*(key == bindparam(f"{key.name}{n}") for key in keys)) for n in range(count))
    return select(*(body.scalar_subquery() for body in bodies))


def load(connection: Connection, address: Address) -> Documents:
    return connection.scalar(_ONE, address._asdict()) or {}


def save(connection: Connection, address: Address, documents: Documents) -> None:
    save_all(connection, {address: documents})


def save_all(connection: Connection, tables: Mapping[Address, Documents]) -> None:
    if rows := [{**address._asdict(), "body": documents} for address, documents in tables.items()]:
        connection.execute(upsert(connection, schema.documents, "body"), rows)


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
                    tr(
                        "The table `{name}` is full ({size:,} bytes), so nothing was saved.",
                        name=address.name,
                        size=MAX_TABLE_BYTES,
                    )
                )
            await database.write(save, address, storage.documents)


def lock_key(address: Address) -> str:
    return f"table:{address.plugin}:{address.name}:{address.holder}"
