"""What a turn with all the built-in plugins may spend, counted rather than timed."""

import pytest

from heedful import Encoder
from heedful.store.database import Mode

pytestmark = pytest.mark.sqlite


@pytest.fixture
async def chat(open_chat):
    chat = await open_chat(only=None)
    await chat.say("/watch on", channel="team", manager=True)
    await chat.say("the staging server moved to Frankfurt", channel="team", user="ben")
    await chat.say("which server moved?", channel="team")
    return chat


@pytest.fixture
def trips(chat, monkeypatch):
    modes, transact = [], chat.database._transact
    monkeypatch.setattr(chat.database, "_transact", lambda mode, work: modes.append(mode) or transact(mode, work))
    return modes


async def test_overheard_small_talk_takes_two_commits_and_waits_for_the_disk_once(chat, trips):
    await chat.overhear("haha nice", channel="team")
    assert [mode for mode in trips if mode is not Mode.READ] == [Mode.WRITE, Mode.WRITE_UNSYNCED]


async def test_an_answer_from_memory_waits_for_the_disk_twice(chat, trips):
    assert "Frankfurt" in (await chat.say("what did Ben say about staging?", channel="team", user="cy")).text
    assert trips.count(Mode.WRITE) == 2


async def test_a_question_with_a_name_and_a_date_is_encoded_once(chat, monkeypatch):
    texts, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda encoder, text: texts.append(text) or encode(encoder, text))
    question = "what did Ben say about staging today?"
    assert "Frankfurt" in (await chat.say(question, channel="team")).text
    assert texts == [question]
