"""A platform fails, or several workers share it."""

from dataclasses import replace
from datetime import timedelta

import pytest

from heedful import Outgoing, Person, Place, Reply, RetryLaterError, Scope
from heedful.store.sqlite import SqliteDatabase
from heedful_slack.pages import pages_of
from tests.slack.driver import SlackDriver


def outgoing(team):
    scope = Scope(Person("slack", "UANA", "T1"), Place("slack", "T1"))
    return Outgoing(id="a" * 20, to=scope, reply=Reply("Hello"), zone="UTC", created_at=team.clock.now())


async def test_a_worker_that_was_rate_limited_still_looks_for_a_peers_post(running, monkeypatch):
    monkeypatch.setattr(SqliteDatabase, "is_shared", True)
    team = await running(SlackDriver())
    limited, message = team.adapter._sender, outgoing(team)
    team.slack.fail("chat.postMessage", status=429)
    with pytest.raises(RetryLaterError):
        await limited.send(message)
    team.clock.moment += timedelta(minutes=1)
    await limited.post(message, next(pages_of(message, limited._directory.bot)))  # As a peer would.
    await limited.send(replace(message, uncertain=True))
    assert len(team.seen()) == 1


async def test_slacks_pause_does_not_grow_when_the_clock_is_set_back(running):
    team = await running(SlackDriver())
    team.slack.fail("chat.postMessage", status=429)
    with pytest.raises(RetryLaterError):
        await team.adapter.send(outgoing(team))
    team.clock.moment -= timedelta(hours=1)
    await team.adapter.send(outgoing(team))
    assert len(team.seen()) == 1


async def test_one_search_serves_a_backlog_and_reaches_a_post_that_is_buried(running):
    team = await running(SlackDriver())
    await team.adapter.send(outgoing(team))
    for _ in range(600):
        team.workspace.add_message("DANA", "UANA", text="chatter")
    for letter in "abc":
        await team.adapter.send(replace(outgoing(team), id=letter * 20, uncertain=True))
    assert len(team.seen()) == 3
    assert sum("cursor" not in search for search in team.slack.called("conversations.history")) == 1
