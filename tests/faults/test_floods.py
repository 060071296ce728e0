from datetime import timedelta

from heedful import Message
from heedful.turns.door import TOO_FAST


async def test_long_messages_use_up_an_allowance_sooner(core):
    answers = [(await core.say("word " * 8000)).text for _ in range(8)]
    assert answers[6:] == [TOO_FAST, ""]
    assert "I'll remind you" in (await core.say("remind 5 stretch", user="ben")).text


async def test_redeliveries_use_up_no_allowance(open_core):
    chat = await open_core(config={"people": {"messages_per_minute": 1}})
    message = Message(text="hello", **chat.event())
    for _ in range(5):
        await chat.send(message)
    assert "I'll remind you" in (await chat.say("remind 5 stretch")).text


async def test_a_missed_message_that_is_read_after_a_newer_one_is_no_flood(core):
    await core.say("hello")
    assert "I'll remind you" in (await core.say("remind 90 stretch", at=core.clock.now() - timedelta(hours=1))).text
