import json

import pytest

from heedful import Deletion, Edit, GoalType
from heedful_coach import journal
from tests.coach.claude import HEAVY, MILD


async def kept(chat, user="ana"):
    [message] = await chat.say("/export", user=user)
    return message.reply.files[0].content.decode()


async def test_nobody_is_analysed_in_a_channel(chat, claude):
    await chat.say(HEAVY, channel="general")
    assert claude.asked == "text"


@pytest.mark.parametrize("typed", [f"/coach {HEAVY}", f"coach {HEAVY}"])
async def test_the_command_in_a_channel_is_private_and_uses_and_leaves_nothing(chat, claude, typed):
    await chat.say("My manager keeps bees", channel="general")
    await chat.say("My manager keeps criticising me about wasps", channel="general", user="ben")
    await chat.say(f"/coach {HEAVY} about hornets")
    claude.requests.clear()

    heard = await chat.say(typed, channel="general")
    heard += await chat.press("Show reasoning") + await chat.press("Make it a goal") + await chat.press("It helped")
    assert [message.reply.private for message in heard] == [True] * 4
    assert not any(word in json.dumps(claude.requests) for word in ("bees", "wasps", "hornets", "<known>criticism"))

    for user in ("ana", "ben"):
        await chat.say("what did ana say about her manager, and what are her goals?", channel="general", user=user)
        assert "front of" not in claude.last_prompt
        assert "Ask for a talk" not in claude.last_prompt


async def test_the_step_becomes_one_private_goal_in_the_dm(chat):
    await chat.say(f"/coach {HEAVY}", channel="general")
    assert "now a private goal" in (await chat.press("Make it a goal")).text
    assert "already" in (await chat.press("Make it a goal")).text
    [goal] = await chat.goals()
    assert (goal.description, goal.type, goal.private) == ("Ask for a talk", GoalType.USER, True)
    assert goal.scope.place.is_dm


async def test_what_draws_on_the_dm_is_sent_there(chat):
    await chat.say(HEAVY)
    for subcommand in ("export", "episode"):
        heard = await chat.say(f"/coach {subcommand}", channel="general")
        assert [sent.reply.text for sent in heard if not sent.to.place.is_dm] == ["I've sent it to you by DM."]
        assert len(heard) == 2


async def test_a_button_gives_nothing_to_anyone_else(chat):
    await chat.say(f"/coach {HEAVY}", channel="general")
    for label in ("Show reasoning", "Make it a goal", "It helped"):
        assert (await chat.press(label, user="ben")).text == "I no longer have that session."


async def test_buttons_work_after_a_restart(chat):
    await chat.say(HEAVY)
    await chat.restart(days=2)
    assert "hiding after criticism" in (await chat.press("Show reasoning")).text


@pytest.mark.parametrize("erasure", ["/forget criticising", "/forget everything confirm"])
async def test_forgetting_erases_the_session_the_map_and_the_goal(chat, erasure):
    await chat.say(f"/coach {HEAVY}", channel="general")
    await chat.press("Make it a goal")
    assert "hiding after criticism" in await kept(chat)
    await chat.say(erasure)
    left = await kept(chat)
    assert "critici" not in left
    assert "Ask for a talk" not in left


@pytest.mark.parametrize("change", [Deletion, Edit])
async def test_a_session_goes_with_an_earlier_message_that_it_drew_on(chat, change):
    await chat.say("My manager is called Priya", id="earlier")
    await chat.say(HEAVY)
    await chat.send(change(**chat.event(id="earlier")))
    assert "no longer have" in (await chat.press("Show reasoning")).text
    assert "Your map is empty" in (await chat.say("/coach map")).text


async def test_deleting_the_command_in_a_channel_erases_what_the_dm_kept_of_it(chat):
    await chat.say(f"coach {HEAVY}", channel="general", id="regretted")
    await chat.press("Make it a goal")
    await chat.send(Deletion(**chat.event(id="regretted", channel="general")))
    left = await kept(chat)
    assert "critici" not in left
    assert "Ask for a talk" not in left


async def test_coach_forget_asks_first(chat):
    await chat.say(HEAVY)
    await chat.say("/coach forget")
    assert "hiding after criticism" in await kept(chat)
    await chat.press("Erase them")
    assert "hiding after criticism" not in await kept(chat)


async def test_someone_who_opted_out_is_coached_only_on_request_and_nothing_is_kept(chat, claude):
    await chat.say("/optout")
    await chat.say(HEAVY)
    assert claude.asked == "text"
    heard = await chat.say(f"/coach {HEAVY}")
    assert "One step" in heard.text
    assert not heard.buttons
    assert "critici" not in await kept(chat)


@pytest.mark.parametrize(("limit", "value"), [("MOST", journal.MOST | {"sessions": 2}), ("MOST_BYTES", 7000)])
async def test_the_oldest_sessions_make_room(chat, monkeypatch, limit, value):
    monkeypatch.setattr(journal, limit, value)
    for _ in range(4):
        await chat.say(f"/coach {MILD}")
    assert 1 <= (await kept(chat)).count("Hedged situation.") <= 2
    assert "Path" in (await chat.press("Show reasoning")).text


async def test_the_retention_period_covers_the_command(open_chat, claude):
    chat = await open_chat(model=claude, only=["coach", "privacy"], config={"memory": {"retention_days": 1}})
    await chat.say(f"/coach {MILD}")
    await chat.wait(days=3)
    assert "Ask for a talk" not in await kept(chat)
