"""A run's database, looked into from outside."""

import asyncio
import os
import secrets
import shlex
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg

TURNS_LEFT = "SELECT count(*) FROM inbox WHERE stage <> 'finished'"
UNFINISHED = f"""SELECT ({TURNS_LEFT}) + (SELECT count(*) FROM outbox)
    + (SELECT count(*) FROM goals WHERE wake_at IS NOT NULL AND body LIKE '%crate%')"""


class Sqlite:
    workers = 1

    def __init__(self, folder: Path) -> None:
        self.variables = {"HEEDFUL_DATA": str(folder / "data")}
        self._file = folder / "data" / "heedful.db"

    def query(self, sql: str) -> list[tuple]:
        with closing(sqlite3.connect(f"{self._file.as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute(sql).fetchall()

    def damage(self) -> list[tuple]:
        found = self.query("PRAGMA integrity_check") + self.query("PRAGMA foreign_key_check")
        return [row for row in found if row != ("ok",)]


class Postgres:
    """A new database on the throwaway server of `.ci/postgres`."""

    workers = 3

    def __init__(self, _folder: Path) -> None:
        self._url, name = os.environ["POSTGRES_URL"], f"faults_{secrets.token_hex(4)}"
        self.query(f"CREATE DATABASE {name}")
        self._url = self._url.replace("/postgres?", f"/{name}?")
        self.variables = {"HEEDFUL_DATABASE_URL": self._url}

    def query(self, sql: str) -> list[tuple]:
        with psycopg.connect(self._url, autocommit=True) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else []

    def damage(self) -> list[tuple]:
        ours = "WHERE relnamespace = 'public'::regnamespace AND relkind ="
        self.query("CREATE EXTENSION IF NOT EXISTS amcheck")
        self.query(f"SELECT bt_index_check(oid, true) FROM pg_class {ours} 'i'")  # It raises what it finds.
        return self.query(f"SELECT relname, msg FROM pg_class, verify_heapam(oid) {ours} 'r'")

    async def crash(self, seconds: float) -> None:
        await _run(os.environ["POSTGRES_CRASH"])
        await asyncio.sleep(seconds)
        await _run(os.environ["POSTGRES_START"])


async def _run(command: str) -> None:
    if await (await asyncio.create_subprocess_exec(*shlex.split(command))).wait():
        raise RuntimeError(f"{command} failed")
