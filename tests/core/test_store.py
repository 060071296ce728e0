import asyncio
import stat

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from tinydb import where

from heedful import SetupError, command, open_database
from heedful.store.schema import metadata
from tests.core.plugins import plugin


def pragma(connection, name):
    return connection.exec_driver_sql(f"PRAGMA {name}").scalar()


async def test_a_new_database_is_durable_private_and_matches_the_schema(tmp_path):
    async with open_database(tmp_path / "data") as database:
        assert await database.read(lambda c: compare_metadata(MigrationContext.configure(c), metadata)) == []
        assert [await database.write(pragma, name) for name in ("journal_mode", "synchronous")] == ["wal", 2]
        files = [tmp_path / "data", *(tmp_path / "data").iterdir()]
        assert {stat.S_IMODE(file.stat().st_mode) & 0o077 for file in files} == {0}


async def test_data_from_a_newer_version_is_refused(tmp_path):
    async with open_database(tmp_path) as database:
        await database.write(lambda c: c.execute(text("UPDATE alembic_version SET version_num = '9999'")))
    with pytest.raises(SetupError, match="newer Heedful"):
        await open_database(tmp_path).__aenter__()


async def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (tmp_path / "heedful.db").write_text("my notes " * 100)
    with pytest.raises(SetupError, match="not a database"):
        await open_database(tmp_path).__aenter__()
    assert (tmp_path / "heedful.db").read_text() == "my notes " * 100


async def test_a_second_process_for_the_same_platform_is_refused(tmp_path):
    async with open_database(tmp_path) as first, open_database(tmp_path) as second:
        with first.reserve("discord"), second.reserve("terminal"), pytest.raises(SetupError, match="Another Heedful"):
            second.reserve("discord").__enter__()


@command
async def tally(ctx, per: str, then: str = ""):
    async with ctx.table("tally", per) as table:
        seen = len(table)
        await asyncio.sleep(0)
        table.insert({"text": "x" * 2_000_000 if then == "overfill" else ""})
        if then == "fail":
            raise RuntimeError
    return str(seen + 1)


@command
async def mine(ctx):
    async with ctx.table("tally", "workspace") as table:
        return str(table.count(where("_person") == ctx.person.key))


@pytest.fixture
async def chat(open_core):
    return await open_core({"tally": plugin(commands=lambda: [tally]), "other": plugin(commands=lambda: [mine])})


@pytest.mark.parametrize(
    ("per", "expected"),
    [("person_in_place", "1111"), ("person", "1121"), ("place", "1211"), ("workspace", "1231")],
)
async def test_tables_are_kept_apart_as_asked(chat, per, expected):
    callers = [{"channel": "a"}, {"channel": "a", "user": "ben"}, {"channel": "b"}, {"channel": "a", "workspace": "w"}]
    assert "".join([(await chat.say(f"/tally {per}", **caller)).text for caller in callers]) == expected


async def test_a_plugin_cannot_open_anothers_table(chat):
    await chat.say("/tally workspace")
    assert (await chat.say("/mine")).text == "0"


async def test_concurrent_turns_do_not_overwrite_each_other(chat):
    await asyncio.gather(*(chat.say("/tally workspace", user=f"person{number}") for number in range(10)))
    await chat.restart()
    assert (await chat.say("/tally workspace")).text == "11"


@pytest.mark.parametrize(("then", "told"), [("fail", "failed"), ("overfill", "is full")])
async def test_a_block_that_fails_or_overfills_saves_nothing(chat, then, told):
    assert told in (await chat.say(f"/tally person {then}")).text
    assert (await chat.say("/tally person")).text == "1"
