import pytest
from heedful_standup import plugin

MANAGER = {"channel": "general", "manager": True}


@pytest.fixture
async def chat(open_chat):
    """It is Monday, 09:00."""
    chat = await open_chat(plugins={"standup": plugin})
    await chat.say("/standup on 9:30am", **MANAGER)
    return chat


async def test_updates_become_one_digest_with_blockers_first(chat):
    assert (await chat.wait(minutes=30)).buttons == ["Give my update"]
    await chat.press("Give my update", {"done": "nothing yet"})
    await chat.press("Give my update", {"done": "the *deck*", "planned": "budget"})
    await chat.press("Give my update", {"done": "tests", "blockers": "no\naccess"}, user="ben")
    await chat.restart()
    [digest] = await chat.wait(hours=1)
    assert digest.to.place.channel == "general"
    assert digest.reply.text.split("\n\n") == [
        "**Blocked**\n- ben: no access",
        "**Done**\n- ana: the \\*deck\\*\n- ben: tests",
        "**Next**\n- ana: budget",
    ]
    assert "Nobody gave" in (await chat.wait(days=1)).text


async def test_it_asks_on_working_days_until_stopped(chat):
    assert len((await chat.wait(days=7)).buttons) == 5
    await chat.say("/standup off", **MANAGER)
    assert await chat.wait(days=7) == []


async def test_a_stand_up_missed_in_downtime_is_skipped(chat):
    assert await chat.restart(hours=5) == []
    assert (await chat.wait(days=1)).buttons == ["Give my update"]


async def test_updates_stay_in_their_channel(chat):
    await chat.say("/standup on 10", channel="other", manager=True)
    await chat.say("/standup", channel="general")
    await chat.press("Give my update", {"done": "the deck"})
    assert "the deck" in (await chat.say("/standup", channel="general", user="ben")).text
    assert "the deck" not in (await chat.say("/standup", channel="other")).text


@pytest.mark.parametrize(
    ("text", "where", "answer"),
    [
        ("/standup off", {"channel": "general"}, "Only someone who can manage"),
        ("/standup on soon", MANAGER, "Say when"),
        ("/standup", {}, "held in a channel"),
    ],
)
async def test_refusals_say_why(chat, text, where, answer):
    assert answer in (await chat.say(text, **where)).text
