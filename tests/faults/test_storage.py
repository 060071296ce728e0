"""The database is full, away or damaged."""

import asyncio
import json
from datetime import timedelta

import pytest
from sqlalchemy import text

from heedful import Message, StorageError
from heedful.store.inbox import record
from heedful.turns.admission import NOT_SAVED
from heedful_discord import holding
from tests.core.plugins import plugin
from tests.discord.driver import DiscordDriver
from tests.faults.breaking import before_the_last_commit, outage
from tests.slack.driver import SlackDriver

pytestmark = pytest.mark.usefixtures("no_tracebacks")


async def run_sql(chat, statement):
    await chat.database.write(lambda connection: connection.execute(text(statement)).close())


@pytest.mark.sqlite
async def test_a_full_database_refuses_clearly_and_keeps_what_it_had(core, caplog):
    await core.say("remind 5 stretch")
    await run_sql(core, "PRAGMA max_page_count = 1")  # It cannot go below the present size.
    with pytest.raises(StorageError):
        await core.say("remind 5 " + "more " * 7000)
    assert core.adapter.sent[-1].reply.text == NOT_SAVED()
    assert "database or disk is full" in caplog.text
    await run_sql(core, "PRAGMA max_page_count = 100000")
    assert (await core.wait(minutes=5)).text == "Reminder: stretch"
    assert await core.database.damage() is None


async def test_redeliveries_during_an_outage_get_one_notice_and_use_up_no_allowance(open_core):
    chat = await open_core(config={"people": {"messages_per_minute": 1}})
    message = Message(text="remind 5 stretch", **chat.event())
    with outage():
        for _ in range(4):
            with pytest.raises(StorageError):
                await chat.agent.accept(message)
    assert chat.adapter.sent.text == NOT_SAVED()
    assert "I'll remind you" in (await chat.send(message)).text


async def test_a_delivery_that_could_not_be_noted_is_repeated_as_uncertain_under_the_same_id(core):
    with outage(at="heedful.delivery.outbox.settle"):
        [first] = await core.say("remind 600 stretch")
    [again] = await core.wait(minutes=2)
    assert (again.id, again.uncertain) == (first.id, True)


async def test_an_outage_while_catching_up_does_not_keep_a_platform_from_connecting(core):
    async def read_since(*_place):
        return [Message(text="missed", **core.event())]

    await core.say("remind 5 stretch")
    core.adapter.read_since = read_since
    with outage(at="heedful.store.inbox.record"):
        await core.restart()
    assert (await core.wait(minutes=5)).text == "Reminder: stretch"


@pytest.mark.parametrize(
    ("table", "word"), [("goals", "secret"), ("outbox", "ben"), ("inbox", "secret"), ("jobs", "tidy")]
)
async def test_an_unreadable_row_is_named_and_holds_up_nobody(core, caplog, table, word):
    await core.say("due 61 secret plans", user="ben")
    await core.say("due 62 other plans", user="ben")
    with before_the_last_commit(), outage(at="heedful.delivery.outbox.settle"):
        await core.say("remind 5 secret plans", user="ben")
    await run_sql(core, f"UPDATE {table} SET body = '[\"secret\"]' WHERE body LIKE '%{word}%'")
    await core.say("remind 5 stretch")
    core.clock.moment += timedelta(minutes=1)
    await core.agent.sweep()
    assert "Reminder: stretch" in (await core.wait(minutes=5)).text
    assert "other plans" in (await core.wait(days=1)).text
    assert f"of `{table}`" in caplog.text
    assert "secret" not in caplog.text


async def test_slack_gets_no_acknowledgement_during_an_outage(running):
    team = await running(SlackDriver())
    message = team.workspace.add_message(team.workspace.dm_of("UANA"), "UANA", text="remind me in 5 minutes to stretch")
    with outage():
        ack = await team.slack.push("events_api", team.slack.callback(message))
        await team.until(team.seen)
    await team.emit(message, retry=1)
    assert not ack.done()
    assert [seen.text[:10] for seen in team.seen()] == [NOT_SAVED()[:10], "I'll remin"]


async def test_discord_holds_a_message_through_an_outage(running, monkeypatch):
    def record_at_last(*arguments, **options):
        if failing.call_count < 3:
            raise StorageError("the disk is full")
        return record(*arguments, **options)

    monkeypatch.setattr(holding, "RETRY_SECONDS", 0)
    bot = await running(DiscordDriver())
    with outage(at="heedful.store.inbox.record") as failing:
        failing.side_effect = record_at_last
        await bot.dm("remind me in 5 minutes to stretch")
    assert [seen.text[:10] for seen in bot.seen()] == [NOT_SAVED()[:10], "I'll remin"]


async def test_discord_reads_again_what_a_long_outage_made_it_drop(running, monkeypatch):
    monkeypatch.setattr(holding, "HOLD_SECONDS", -1)
    bot = await running(DiscordDriver())
    await bot.dm("remind me in 3 hours to eat")
    with outage(at="heedful.store.inbox.record"):
        await bot.dm("remind me in 2 hours to stretch")
    assert not any("stretch" in seen.text for seen in bot.seen())
    await bot.dm("hello")
    assert sum("“stretch”" in seen.text for seen in bot.seen()) == 1


async def test_a_discord_command_is_answered_once_during_an_outage(running):
    bot = await running(DiscordDriver())
    with outage(at="heedful.store.inbox.record"):
        await bot.command("goals", in_channel=True)
    assert [(seen.text, seen.in_channel) for seen in bot.seen()] == [(NOT_SAVED(), True)]


def test_replay_ends_with_a_clear_error(shell):
    with outage(at="heedful.store.inbox.record"):
        ran = shell("replay", "-", typed=json.dumps({"at": "2027-03-01T09:00Z", "user": "ana", "text": "hello"}))
    assert (ran.status, ran.err.splitlines()[-1]) == (1, "Stopped, because the database failed: the disk is full")


async def test_a_slow_turn_that_ends_during_a_sweep_is_not_taken_again(open_chat, monkeypatch):
    async def respond(ctx):
        asked.put_nowait(ctx.event.id)
        await may_answer.wait()
        return "hello"

    async def slow_read(work, *arguments):
        found = await read(work, *arguments)
        may_answer.set()
        await turn
        return found

    asked, may_answer = asyncio.Queue(), asyncio.Event()
    chat = await open_chat(only=[], plugins={"slow": plugin(respond=respond)})
    chat.agent.due.platforms = {"test"}
    turn, read = await chat.agent.accept(Message(text="hi", **chat.event())), chat.database.read
    await asked.get()
    chat.clock.moment += timedelta(minutes=1)
    with monkeypatch.context() as patch:
        patch.setattr(chat.database, "read", slow_read)
        await chat.agent.sweep()
    await chat.wait()
    assert (asked.qsize(), chat.adapter.sent.text) == (0, "hello")


async def test_a_turn_that_is_cut_off_again_and_again_is_given_up_and_its_sender_told(open_chat, caplog):
    def dies(ctx):
        attempts.append(ctx.event.id)
        raise StorageError("the process died")

    attempts = []
    chat = await open_chat(only=[], plugins={"deadly": plugin(respond=dies)})
    await chat.say("hello")
    for _ in range(10):
        await chat.restart()
    assert (len(attempts), chat.adapter.sent.text.count("went wrong")) == (9, 1)
    caplog.clear()
