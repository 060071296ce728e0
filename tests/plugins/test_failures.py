"""A plugin that raises, hangs or returns nonsense is named, and costs nobody their turn."""

import asyncio
import itertools
import sys
import threading
import time
from contextlib import suppress
from datetime import UTC, date, datetime

import pytest

from heedful import Button, Crisis, File, Message, NewGoal, Percept, Policy, Reply, Revision, command
from heedful.plugins import dispatcher
from heedful.plugins.health import last_failures
from heedful.plugins.threads import THREADS_PER_PLUGIN
from heedful.testing import ScriptedModel
from heedful.time_limit import OverdueError, within
from tests.core.plugins import plugin

NAN = float("nan")


def goal(**fields):
    return NewGoal(**{"description": "x", "trigger": "bad"} | fields)


def last_error(chat):
    return chat.agent.catalog.plugins["bad"].last_error


async def assert_reminds(chat):
    heard = await chat.say("remind 5 stretch")
    assert "stretch" in heard.text
    assert "went wrong" not in heard.text
    assert "stretch" in (await chat.wait(minutes=5)).text


def raises():
    raise RuntimeError("boom")


async def hangs():
    await asyncio.Event().wait()


async def swallows_its_cancellation():
    for _ in range(5):
        with suppress(BaseException):
            await asyncio.Event().wait()


async def awaits_something_cancelled():
    (future := asyncio.Future()).cancel()
    await future


@pytest.fixture
def gate():
    """Blocks the threads that wait for it until the test is over."""
    yield (event := threading.Event())
    event.set()


@pytest.mark.parametrize(
    "hook", ["mask", "screen", "perceive", "trigger", "respond", "without_model", "goal_buttons", "observe"]
)
async def test_any_hook_may_raise(start, hook):
    chat = await start(bad=plugin(**{hook: lambda: raises()}))
    await assert_reminds(chat)
    assert last_error(chat).startswith(f"heedful_{hook}: RuntimeError")


@pytest.mark.parametrize(
    ("misbehave", "cause"),
    [
        (hangs, "took more than 0.05 s"),
        (swallows_its_cancellation, "took more than 0.05 s"),
        (awaits_something_cancelled, "CancelledError"),
        (lambda: sys.exit(3), "SystemExit: 3"),
    ],
)
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
async def test_hanging_and_exiting_are_named(start, impatient, caplog, misbehave, cause):
    chat = await start(bad=plugin(trigger=misbehave))
    await assert_reminds(chat)
    assert f"`bad` failed in heedful_trigger: {cause}" in caplog.text


@pytest.mark.parametrize(
    ("hook", "answer", "cause"),
    [
        ("trigger", 42, "returned int, not NewGoal or Revision or Reply"),
        ("trigger", goal(due=datetime(2027, 3, 2)), "NewGoal.due must be a datetime with a time zone"),
        ("trigger", goal(due=date(2027, 3, 2)), "NewGoal.due must be a datetime"),
        ("trigger", goal(due=1_800_000_000), "NewGoal.due must be a datetime"),
        ("trigger", goal(due="tomorrow"), "NewGoal.due"),
        ("trigger", goal(due=datetime.max.replace(tzinfo=UTC)), "1970 to 8999"),
        ("trigger", goal(description=None), "NewGoal.description"),
        ("trigger", goal(base_priority=NAN), "NewGoal.base_priority"),
        ("trigger", goal(details={"lock": threading.Lock()}), "cannot be stored"),
        ("trigger", Revision("1", {"owner": "me"}), "cannot change `owner`"),
        ("trigger", Revision("1", {"due": datetime(2027, 3, 2)}), "Revision.due"),
        ("trigger", itertools.repeat(Reply("again")), "more than 1,000 items"),
        ("trigger", Reply(None), "Reply.text"),
        ("trigger", Reply("\ud800"), "Reply"),
        ("trigger", Reply("x", buttons=("Done",)), "Reply.buttons.0"),
        ("trigger", Reply("x", files=(File("a.txt", "not bytes"),)), "Reply"),
        ("perceive", Percept(valence=NAN), "Percept.valence"),
        ("perceive", Percept(arousal=7), "from 0 to 1"),
        ("perceive", Percept(entities="deck"), "Percept.entities"),
        ("perceive", Percept(times=(datetime(2027, 3, 2),)), "Percept.times"),
        ("policy", Policy(doubtful_tools=5), "Policy.doubtful_tools"),
        ("respond", Reply(42), "Reply.text"),
        ("screen", "urgent", "not Crisis"),
        ("mask", b"bytes", "returned bytes"),
        ("goal_buttons", Button("Go", None), "Button.action"),
    ],
)
async def test_nonsense_is_named(start, hook, answer, cause):
    chat = await start(bad=plugin(**{hook: lambda: answer}))
    await assert_reminds(chat)
    assert cause in last_error(chat)


async def test_a_list_serves_for_a_tuple_and_empty_text_for_no_answer(start):
    chat = await start(bad=plugin(perceive=lambda: Percept(entities=["deck"]), respond=lambda: ""))
    assert "Hello!" in (await chat.say("hello")).text
    assert ("deck" in chat.turn.percept.entities, last_error(chat)) == (True, None)


async def test_a_plugin_that_keeps_failing_is_set_aside_and_tried_again(start):
    calls = []
    chat = await start(bad=plugin(trigger=lambda: calls.append(1) or raises(), observe=lambda: None))
    for _ in range(5):
        await chat.say("hello")
    assert len(calls) == 3
    assert "`bad`: set aside" in (await chat.say("/plugins")).text
    await chat.wait(minutes=10)
    await chat.say("hello")
    await chat.say("hello")
    assert len(calls) == 4


async def test_a_tool_that_keeps_failing_leaves_the_rest_of_its_plugin_running(start, model):
    chat = await start(bad=plugin(tools=lambda: [raises], trigger=lambda: Reply("Noticed.")), model=model)
    model.calls_together(*[("raises", {})] * 4)
    await chat.say("try it")
    assert last_error(chat) == "raises: RuntimeError: boom"
    assert "Noticed." in (await chat.say("hello")).text


async def test_a_success_resets_the_count(start):
    outcomes = itertools.cycle([raises, raises, lambda: Reply("fine")])
    chat = await start(bad=plugin(trigger=lambda: next(outcomes)()))
    assert ["fine" in (await chat.say("hello")).text for _ in range(6)] == [False, False, True] * 2


async def test_blocked_threads_are_bounded_and_hold_up_no_other_plugin(start, impatient, gate, monkeypatch):
    monkeypatch.setattr(dispatcher, "FAILURES_BEFORE_SET_ASIDE", 100)
    entered = []

    def blocks_in_a_generator():
        entered.append(1)
        yield gate.wait()

    chat = await start(bad=plugin(trigger=blocks_in_a_generator), good=plugin(respond=lambda: "Still here."))
    for _ in range(THREADS_PER_PLUGIN + 2):
        assert (await chat.say("hello")).text == "Still here."
    assert len(entered) <= THREADS_PER_PLUGIN


async def test_in_thread_runs_on_the_plugins_own_threads(start):
    async def respond(ctx):
        return (await ctx.in_thread(threading.current_thread)).name

    assert (await (await start(mine=plugin(respond=respond))).say("hello")).text == "heedful-mine"


async def test_holding_the_event_loop_is_named(start, impatient):
    async def trigger():
        time.sleep(0.06)  # noqa: ASYNC251

    chat = await start(bad=plugin(trigger=trigger))
    await assert_reminds(chat)
    assert "held the event loop" in last_error(chat)


async def test_a_hung_respond_gives_way_to_the_model(start, impatient, model):
    chat = await start(bad=plugin(respond=hangs), model=model)
    assert (await chat.say("hello")).text == "OK."


async def test_respond_is_not_charged_for_the_models_time(start, monkeypatch):
    monkeypatch.setattr(dispatcher, "RESPOND_SECONDS", 0.6)

    async def respond(ctx):
        return f"Heard: {await ctx.model.ask('hi')}"

    chat = await start(bad=plugin(respond=respond), model=ScriptedModel(lambda _: asyncio.sleep(0.8, "slowly")))
    assert (await chat.say("hello")).text == "Heard: slowly"


async def test_a_failing_command_answers_without_its_cause(start):
    chat = await start(bad=plugin(commands=lambda: [command(name="go")(raises)]))
    assert (await chat.say("/go")).text == "The plugin `bad` failed. The operator's log has the cause."
    assert ["set aside" in (await chat.say("/go")).text for _ in range(3)] == [False, False, True]


async def test_background_work_that_exits_is_named(start):
    async def leave():
        sys.exit()

    async def trigger(ctx):
        ctx.spawn(leave())

    chat = await start(bad=plugin(trigger=trigger))
    await assert_reminds(chat)
    assert last_error(chat).startswith("leave: SystemExit")


async def test_safety_runs_first_and_a_third_partys_broken_mask_does_not_undo_it(open_chat):
    chat = await open_chat(plugins={"bad": plugin(mask=lambda: raises(), screen=lambda: raises())}, only=["safety"])
    for _ in range(4):
        await chat.say("my password is hunter2x9!")
        assert "hunter2x9" not in chat.turn.event.text
    await chat.say("I am going to kill myself tonight")
    assert chat.turn.crisis is Crisis.URGENT


async def test_an_essential_mask_fails_closed_however_often(start):
    chat = await start(bad=plugin(mask=lambda: raises()), config={"plugins": {"essential": ["heedful-bad"]}})
    for _ in range(5):
        assert "haven't stored it" in (await chat.say("remind 5 stretch")).text
    assert await chat.goals() == []


async def test_a_stored_failure_is_erased_with_the_person_that_it_quotes(open_chat):
    bad = plugin(trigger=lambda ctx: int(ctx.event.text), mask=lambda text: None)
    chat = await open_chat(plugins={"bad": bad}, only=["privacy"])
    await chat.say("my secret")
    assert "my secret" in (await chat.database.read(last_failures))["bad"].cause
    await chat.agent.hooks.context(chat.turn).privacy.forget_everything()
    assert await chat.database.read(last_failures) == {}


async def test_a_time_limit_leaves_cancellation_and_inner_time_outs_alone():
    async def times_out_by_itself():
        async with asyncio.timeout(0):
            await hangs()

    with pytest.raises(TimeoutError):
        await within(60, times_out_by_itself())
    with pytest.raises(OverdueError):
        await within(0, hangs())
    task = asyncio.create_task(within(60, hangs()))
    await asyncio.sleep(0)
    task.cancel()
    await asyncio.wait([task])
    assert task.cancelled()


async def test_calls_that_fail_side_by_side_count_as_one_failure(open_chat):
    async def trigger(ctx):
        if ctx.event.text == "flood":
            await together.wait()
            raise TimeoutError
        return Reply("still here")

    together = asyncio.Barrier(5)
    chat = await open_chat(plugins={"busy": plugin(trigger=trigger)})
    floods = [Message(text="flood", **chat.event(channel="general", thread=str(number))) for number in range(5)]
    await asyncio.gather(*map(chat.agent.receive, floods))
    assert "still here" in (await chat.say("hello", user="ben")).text


async def test_a_peek_does_not_wait_for_a_table_that_is_open(open_chat):
    async def respond(ctx):
        async with ctx.table("notes") as table:
            table.insert({"text": ctx.event.text})
            return " ".join(["saved:", *(note["text"] for note in await ctx.peek("notes"))])

    chat = await open_chat(plugins={"notes": plugin(respond=respond)})
    assert [(await chat.say(text)).text for text in ("one", "two")] == ["saved:", "saved: one"]


async def test_a_plugin_that_replaces_the_turn_is_named(open_chat):
    chat = await open_chat(plugins={"bad": plugin(perceive=lambda ctx: setattr(ctx, "turn", None))})
    await chat.say("hello")
    assert "turn" in chat.agent.catalog.plugins["bad"].last_error


@pytest.mark.parametrize("field", ["percept", "event", "crisis", "changes", "profile"])
async def test_a_plugin_that_writes_to_the_turn_is_named_and_costs_no_reminder(open_chat, field):
    chat = await open_chat(plugins={"bad": plugin(perceive=lambda ctx: setattr(ctx.turn, field, None))})
    await chat.say("remind me in 5 minutes to stretch")
    assert "stretch" in (await chat.wait(minutes=5)).text
    assert field in chat.agent.catalog.plugins["bad"].last_error
