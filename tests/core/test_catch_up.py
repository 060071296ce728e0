"""Catching up after downtime loses nothing to a slow or failing platform, or to another restart."""

import asyncio
from dataclasses import replace

import pytest

from heedful import Deletion, Message
from heedful.goals import records
from heedful.store import paging
from heedful.turns import catch_up, whereabouts


@pytest.fixture
async def missed(core):
    """A DM that ana sends while the agent is down. Reading it fails for as long as `missed.error` is set."""
    await core.say("hello")
    await core.wait(minutes=5)
    message = Message(text="remind 600 stretch", **core.event())

    async def read_since(scope, since, _limit):
        if read_since.error:
            raise read_since.error
        return [message] if scope == message.scope and since <= message.at else []

    read_since.error, core.adapter.read_since = None, read_since
    return read_since


async def test_a_dm_from_someone_with_no_goal_is_answered_once(core, missed):
    assert "stretch" in (await core.restart(minutes=5)).text
    assert await core.restart() == []


async def test_a_step_that_failed_is_tried_again(core, missed):
    missed.error = ConnectionError()
    assert await core.restart(minutes=5) == []
    missed.error = None
    await core.wait(minutes=5)
    await core.agent.sweep()
    assert "stretch" in (await core.wait()).text


async def test_an_unfinished_catch_up_is_done_at_the_next_start_whatever_was_heard_since(core, missed):
    missed.error = ConnectionError()
    await core.restart(hours=1)
    await core.say("hello", user="ben")
    missed.error = None
    assert "stretch" in (await core.restart(hours=1)).text


async def test_a_slow_platform_delays_overdue_goals_only_so_long_and_is_still_heard(core, missed, monkeypatch):
    monkeypatch.setattr(catch_up, "URGENT_SECONDS", 0.01)
    await core.say("remind 10 eat")

    async def only_after_the_start(*arguments):
        while "test" not in core.agent.due.platforms:  # noqa: ASYNC110
            await asyncio.sleep(0.001)
        return await missed(*arguments)

    core.adapter.read_since = only_after_the_start
    heard = (await core.restart(hours=1)).text
    assert ("Reminder: eat" in heard, "stretch" in heard) == (True, True)


async def test_every_kept_message_is_rechecked_newest_first(core, monkeypatch):
    monkeypatch.setattr(whereabouts, "MEMORIES_AT_ONCE", 2)
    for number in range(5):
        await core.say(f"note {number}", id=f"n{number}", link=f"https://chat.example/{number}")
    asked = []

    async def recheck(scope, links, _since):
        asked.append(sorted(links))
        return [Deletion(**core.event(id="n0"))] if "n0" in links else []

    core.adapter.recheck = recheck
    await core.restart(days=30)
    assert asked == [["n3", "n4"], ["n1", "n2"], ["n0"]]
    asked.clear()
    await core.restart()
    assert asked == [["n3", "n4"], ["n1", "n2"]]


async def test_every_place_and_person_is_asked_about_once_however_many_pages_they_fill(core, monkeypatch):
    monkeypatch.setattr(whereabouts, "SOONEST_GOALS", 2)
    monkeypatch.setattr(catch_up, "MAX_URGENT_DMS", 1)
    monkeypatch.setattr(paging, "VALUES_A_PAGE", 2)
    await core.say("remind 6000 stretch", link="https://chat.example/1")
    [goal] = await core.agent.runtime.database.read(records.select_goals)
    owners = [replace(goal.owner, id=f"owner{number}") for number in range(7)]
    copies = [replace(goal, id=owner.id, scope=owner.dm, source=owner.id) for owner in owners]
    await core.agent.runtime.database.write(records.add, *copies)
    settled_in = [replace(goal.owner, id=f"settled{number}") for number in range(3)]
    for person in [*settled_in, owners[-1]]:
        await core.agent.runtime.database.write(core.agent.runtime.preferences.update_profile, person, zone="UTC")
    read, rechecked = [], []

    async def read_since(scope, _since, _limit):
        read.append(scope.person.id)
        return []

    async def recheck(_scope, links, _since):
        rechecked.extend(set(links) - {goal.source})
        return []

    core.adapter.read_since, core.adapter.recheck = read_since, recheck
    await core.restart(minutes=5)
    assert sorted(read) == sorted(person.id for person in [goal.owner, *owners, *settled_in])
    assert sorted(rechecked) == [owner.id for owner in owners]


async def test_a_slow_recheck_holds_up_no_reminder_if_nothing_was_missed(core):
    await core.say("hello", user="ben", link="https://chat.example/1")
    await core.say("remind 10 eat")

    async def recheck(_scope, _links, _since):
        while "test" not in core.agent.due.platforms:  # noqa: ASYNC110
            await asyncio.sleep(0)
        return []

    core.adapter.recheck = recheck
    async with asyncio.timeout(catch_up.RECHECK_HEAD_START_SECONDS / 2):
        assert "Reminder: eat" in (await core.restart(hours=1)).text


async def test_a_missed_message_is_heard_only_after_the_recheck(core, missed):
    await core.say("a secret", user="ben", link="https://chat.example/1")
    was_read, heard_before_the_recheck = asyncio.Event(), []

    async def read_since(*arguments):
        if messages := await missed(*arguments):
            was_read.set()
        return messages

    async def recheck(_scope, _links, _since):
        await was_read.wait()
        for _ in range(20):  # Each trip to the database lets the message get a step further, if nothing holds it.
            await core.agent.runtime.database.write(lambda _connection: None)
        heard_before_the_recheck.extend(await core.agent.runtime.database.read(records.select_goals))
        return []

    core.adapter.read_since, core.adapter.recheck = read_since, recheck
    assert "stretch" in (await core.restart(minutes=5)).text
    assert heard_before_the_recheck == []
