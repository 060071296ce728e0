import asyncio
from typing import Literal
from unicodedata import normalize

import pytest

from heedful import NOBODY, Access, Deletion, Edit, Message, Percept, Reply, command
from heedful.turns.masking import MAX_TEXT
from tests.core.plugins import plugin


@command(private=False)
def roll(sides: int = 6, mode: Literal["fair", "loaded"] = "fair", note: str = ""):
    """Roll a die."""
    return f"{sides}|{mode}|{note}"


@command(manager=True)
def purge():
    """For managers."""
    return "purged"


@command
async def heard(ctx):
    """What this conversation remembers."""
    return "|".join(memory.text for memory in await ctx.memory.recent()) or "nothing"


@pytest.fixture
async def chat(open_core):
    return await open_core({"dice": plugin(commands=lambda: [roll, purge, heard])})


async def test_with_no_model_it_says_what_it_can_do(chat):
    assert "can't hold a conversation" in (await chat.say("write me a poem")).text


async def test_one_conversation_runs_in_order_while_others_go_ahead(open_core):
    release = asyncio.Event()

    async def respond(ctx):
        if ctx.event.text == "slow":
            await release.wait()
        return ctx.event.text

    chat = await open_core({"echo": plugin(respond=respond)})
    for text in ("slow", "queued"):
        await chat.agent.accept(Message(text=text, **chat.event()))
    await chat.agent.receive(Message(text="elsewhere", **chat.event(user="ben")))
    release.set()
    await chat.wait()
    assert chat.adapter.sent.text.split() == ["elsewhere", "slow", "queued"]


async def test_a_channel_is_overheard_only_after_a_manager_says_so_in_public(chat):
    assert "manage" in (await chat.say("/watch on", channel="general")).text
    await chat.overhear("before")
    [notice] = await chat.say("/watch ON", channel="general", manager=True)
    assert not notice.reply.private
    await chat.overhear("during", thread="t")
    await chat.say("/watch off", channel="general", manager=True)
    await chat.overhear("after", thread="t")
    assert (await chat.say("/heard", channel="general")).text == "nothing"
    assert (await chat.say("/heard", channel="general", thread="t")).text == "during"


async def test_what_is_overheard_is_acknowledged_privately_and_quietly(chat):
    await chat.say("/watch on", channel="general", manager=True)
    [noted] = await chat.overhear("due 600 the report")
    assert noted.quiet
    assert noted.reply.private


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("/roll", "6|fair|"),
        ("  /ROLL   20  ", "20|fair|"),
        ("/roll Loaded for luck", "6|loaded|for luck"),
        ("/roll 8 it's Sam's  turn", "8|fair|it's Sam's  turn"),
        ('/roll note="a b" sides=4', "4|fair|a b"),
        ("/roll sides=many", "Usage: `/roll [SIDES] [fair|loaded] [NOTE]`"),
        ("/rol", "Did you mean `roll`?"),
        ("/watch onn", "Did you mean `on`?"),
        ("/purge", "Only someone who can manage"),
        ("/help roll", "Roll a die."),
    ],
)
async def test_commands_as_people_type_them(chat, typed, expected):
    assert expected in (await chat.say(typed)).text


@pytest.mark.parametrize(
    ("text", "is_command"),
    [("roll 20", True), ("help", True), ("help me write a poem", False), ("watch out!", False), ("/etc/hosts?", False)],
)
async def test_a_mention_is_a_command_only_if_it_cannot_be_a_sentence(chat, text, is_command):
    await chat.say(text, channel="general", thread="t")
    assert (chat.turn.event.kind == "command") == is_command


async def test_command_answers_are_private_unless_declared_otherwise(chat):
    answers = [*await chat.say("/help", channel="general"), *await chat.say("/roll", channel="general")]
    assert [answer.reply.private for answer in answers] == [True, False]


async def test_an_overlong_message_is_refused_and_not_kept(chat):
    assert "40,000 characters" in (await chat.say("x" * (MAX_TEXT + 1))).text
    assert (await chat.say("/heard")).text == "nothing"


async def test_text_that_no_database_takes_is_still_heard(chat):
    await chat.say("a\0b\ud800")
    assert (await chat.say("/heard")).text == "ab?"


async def test_decomposed_letters_are_heard_as_whole_ones(chat):
    await chat.say(normalize("NFD", "내일 café"))
    assert (await chat.say("/heard")).text == "내일 café"


async def test_a_flood_gets_one_warning_and_delays_nobody_else(open_core):
    chat = await open_core(config={"people": {"messages_per_minute": 1}})
    answers = [(await chat.say("/usage")).text for _ in range(6)]
    assert ["slow down" in answer for answer in answers if answer] == [False, False, True]
    assert "You: 0" in (await chat.say("/usage", user="ben")).text
    await chat.wait(minutes=1)
    assert "You: 0" in (await chat.say("/usage")).text


@pytest.mark.parametrize(
    ("lists", "admitted"),
    [
        ({"workspaces": ["team"], "channels": ["general"]}, True),
        ({"workspaces": ["other"]}, False),
        ({"channels": ["random"]}, False),
        ({"people": ["ben"]}, False),
        ({"people": ["ben"], "roles": ["devs"]}, True),
    ],
)
async def test_allow_lists(chat, lists, admitted):
    chat.adapter.access = Access(**lists)
    assert bool(await chat.say("hi", channel="general", roles=frozenset(["devs"]))) == admitted


async def test_edits_and_deletions_reach_the_memory(chat):
    await chat.say("first", channel="general", id="m")
    await chat.send(Edit(text="second", **chat.event(channel="general", id="m")))
    assert (await chat.say("/heard", channel="general")).text == "second"
    await chat.send(Deletion(**chat.event(channel="general", id="m", person=NOBODY, addressed=False)))
    assert (await chat.say("/heard", channel="general")).text == "nothing"


@pytest.mark.sqlite
async def test_text_that_could_not_be_masked_goes_nowhere(open_core, model):
    def mask(text):
        raise RuntimeError

    chat = await open_core({"safety": plugin(mask=mask)}, model=model)
    for _ in range(5):
        assert "haven't stored it" in (await chat.say("remind 5 hunter2")).text
    assert (model.requests, await chat.goals()) == ([], [])
    assert b"hunter2" not in b"".join(file.read_bytes() for file in chat.database.file.parent.iterdir())


async def test_the_welcome_comes_once_and_privately(open_core):
    chat = await open_core(config={"people": {"welcome": True}})
    *_, welcome = await chat.say("hi", channel="general")
    assert welcome.reply.private
    assert "optout" in welcome.reply.text
    await chat.restart()
    assert "optout" not in (await chat.say("hi")).text


async def test_trends_are_one_persons_in_one_conversation(open_core):
    def perceive(ctx):
        return Percept(valence=float(ctx.event.text), entities=("launch",))

    def trigger(ctx):
        return Reply(f"{ctx.turn.conversation.emotion_trend:.1f} {ctx.turn.conversation.topic}")

    chat = await open_core({"mood": plugin(perceive=perceive, trigger=trigger)})
    for valence in ("0.5", "-0.5", "-0.5"):
        await chat.say(valence, channel="general")
    assert (await chat.say("1", channel="general", user="ben")).text == "0.0 launch"
    assert (await chat.say("-0.5", channel="general")).text == "-1.0 launch"
    await chat.wait(hours=1)
    assert (await chat.say("-0.5", channel="general")).text == "0.0 launch"
