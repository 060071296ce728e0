import asyncio
from datetime import datetime, timedelta

import pytest

from heedful import Recurrence, command, job
from heedful.delivery import jobs
from tests.core.plugins import plugin

MANAGER = {"workspace_manager": True}
HOUR = timedelta(hours=1)


class Alarm:
    """`/alarm` books a job in an hour, with `options`. `/clear` cancels it, and `/crash` fails."""

    def __init__(self, **options):
        self.runs, self.failures_left = [], 0

        @job
        async def ring(ctx, word: str):
            self.runs.append(ctx.event.at)
            if self.failures_left:
                self.failures_left -= 1
                raise ConnectionError
            return f"{word}, {ctx.person.name}"

        async def alarm(ctx, word: str = "ring"):
            await ctx.schedule(ring, **{"at": ctx.now + HOUR} | options, word=word)

        async def clear(ctx):
            return str(await ctx.unschedule(ring))

        crash = command(name="crash")(lambda: 1 / 0)
        self.plugin = plugin(jobs=lambda: [ring], commands=lambda: [alarm, clear, crash])


async def test_a_booking_outlives_a_restart_and_runs_once_as_its_person_in_its_place(start):
    chat = await start(alarm=Alarm().plugin)
    await chat.say("/alarm replaced", user="ben", channel="general")
    await chat.say("/alarm", user="ben", channel="general")
    [rung] = await chat.restart(hours=3)
    assert (rung.reply.text, rung.to.place.channel, rung.late) == ("ring, ben", "general", True)
    assert await chat.wait(days=2) == []


@pytest.mark.parametrize("repeat", [HOUR, Recurrence("FREQ=HOURLY", datetime(2027, 3, 1, 10), "UTC")])
async def test_a_series_catches_up_once_and_runs_until_cancelled(start, repeat):
    chat = await start(alarm=Alarm(repeat=repeat).plugin)
    await chat.say("/alarm")
    assert [len(await chat.wait(hours=2)), len(await chat.restart(hours=5)), len(await chat.wait(hours=1))] == [2, 1, 1]
    assert [(await chat.say("/clear")).text for _ in range(2)] == ["True", "False"]
    assert await chat.wait(hours=5) == []


async def test_jobs_that_fall_due_together_start_in_batches_and_hold_up_no_reminder(open_chat, monkeypatch):
    monkeypatch.setattr(jobs, "BATCH", 3)
    started, first_batch, go_on = [], asyncio.Barrier(4), asyncio.Event()

    @job
    async def slow(number: int):
        started.append(number)
        if not go_on.is_set():
            await first_batch.wait()
            await go_on.wait()

    async def book(ctx):
        for number in range(10):
            await ctx.schedule(slow, ctx.now + timedelta(seconds=number + 1), key=str(number), number=number)

    chat = await open_chat(plugins={"many": plugin(jobs=lambda: [slow], commands=lambda: [book])})
    await chat.say("remind me in 5 minutes to stretch")
    await chat.say("/book")
    due, reminder_due = chat.agent.due, chat.clock.now() + timedelta(minutes=5)
    chat.clock.moment += timedelta(minutes=1)
    await due.run()
    await first_batch.wait()
    await due.run()
    assert (sorted(started), await due.next()) == ([0, 1, 2], reminder_due)
    go_on.set()
    assert "stretch" in (await chat.wait(minutes=5)).text
    assert sorted(started) == list(range(10))


async def test_a_periodic_job_keeps_its_time_across_restarts(start):
    runs = []
    count = job(name="count", every=HOUR)(lambda: runs.append(1) or "said to nobody")
    chat = await start(counter=plugin(jobs=lambda: [count]))
    for _ in range(4):
        assert await chat.restart(minutes=30) == []
    assert len(runs) == 2


async def test_a_job_may_book_itself_again_for_the_moment_that_its_lease_ends(start):
    @job
    async def again(ctx):
        await ctx.schedule(again, ctx.now + timedelta(minutes=10))
        return "again"

    chat = await start(loop=plugin(jobs=lambda: [again], commands=lambda: [again.function]))
    await chat.say("/again")
    assert len(await chat.wait(minutes=30)) == 3


@pytest.mark.parametrize(("failures", "runs", "heard"), [(2, 3, 1), (99, 3, 0)])
async def test_a_failing_job_gets_three_attempts(start, failures, runs, heard):
    alarm = Alarm()
    alarm.failures_left = failures
    chat = await start(alarm=alarm.plugin)
    await chat.say("/alarm")
    assert len(await chat.wait(days=1)) == heard
    assert (len(alarm.runs), len(set(alarm.runs))) == (runs, 1)


@pytest.mark.parametrize("repeat", [None, timedelta(days=1)])
async def test_a_booking_waits_while_its_plugin_is_set_aside(start, repeat):
    chat = await start(alarm=Alarm(repeat=repeat).plugin)
    await chat.say("/alarm")
    await chat.wait(minutes=55)
    for _ in range(3):
        await chat.say("/crash")
    assert await chat.wait(minutes=9) == []
    assert [rung.late for rung in await chat.wait(minutes=20)] == [True]


@pytest.mark.parametrize(("repeat", "hours"), [(None, [10]), (2 * HOUR, [12])])
async def test_a_booking_waits_while_switched_off_and_a_series_skips_its_runs(start, repeat, hours):
    alarm = Alarm(repeat=repeat)
    chat = await start(alarm=alarm.plugin)
    await chat.say("/alarm")
    await chat.say("/plugins off alarm", **MANAGER)
    assert await chat.wait(hours=2) == []
    await chat.say("/plugins on alarm", **MANAGER)
    await chat.wait(hours=2)
    assert [run.hour for run in alarm.runs] == hours


@pytest.mark.parametrize(
    ("options", "cause"), [({"at": datetime(2027, 3, 2)}, "time zone"), ({"repeat": -HOUR}, "at least a second")]
)
async def test_an_impossible_booking_is_refused(start, caplog, options, cause):
    chat = await start(alarm=Alarm(**options).plugin)
    assert "failed" in (await chat.say("/alarm")).text
    assert cause in caplog.text
