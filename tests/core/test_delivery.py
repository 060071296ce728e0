import asyncio
from datetime import timedelta

import pytest

from heedful import Departure, Mention, Message, RetryLaterError, UndeliverableError
from heedful.delivery.courier import MAX_ATTEMPTS


def failing(error, when=lambda outgoing: True):
    def before_send(outgoing):
        if when(outgoing):
            raise error

    return before_send


def in_dm(outgoing):
    return outgoing.to.place.is_dm


async def test_a_reminder_arrives_once_at_its_time(core):
    assert "I'll remind you Mon 1 Mar 09:10" in (await core.say("remind 10 stretch")).text
    assert await core.wait(minutes=9) == []
    [reminder] = await core.wait(minutes=1)
    assert (reminder.reply.text, reminder.late, reminder.reply_to) == ("Reminder: stretch", False, None)
    assert await core.wait(days=30) == []


async def test_a_reminder_missed_in_downtime_arrives_once_labelled_late(core):
    await core.say("remind 10 stretch")
    [reminder] = await core.restart(days=100)
    assert reminder.late
    assert "Late" in reminder.reply.text
    assert await core.restart(hours=1) == []


async def test_a_series_catches_up_once_and_carries_on(core):
    await core.say("daily 60 stand up")
    assert [message.late for message in await core.restart(days=5)] == [True]
    assert [message.late for message in await core.wait(days=2)] == [False, False]


async def test_a_series_does_not_pile_up_behind_a_dead_platform(core):
    await core.say("daily 60 stand up")
    core.adapter.before_send = failing(RetryLaterError("down", 23.25 * 3600))
    await core.wait(days=3)
    core.adapter.before_send = lambda _: None
    assert len(await core.wait(hours=0.5)) == 1


async def test_a_redelivered_message_changes_nothing(core):
    await core.say("remind 10 stretch", id="once")
    await core.restart(minutes=1)
    assert await core.say("remind 10 stretch", id="once") == []
    assert len(await core.goals()) == 1


async def test_retries_back_off_and_keep_the_same_id(core):
    await core.say("remind 1 stretch")
    attempts = []

    def fail_three_times(outgoing):
        attempts.append((core.clock.now(), outgoing))
        if len(attempts) <= 3:
            raise ConnectionError

    core.adapter.before_send = fail_three_times
    assert len(await core.wait(hours=1)) == 1
    assert [(at - attempts[0][0]).seconds for at, _ in attempts] == [0, 5, 15, 35]
    assert [outgoing.uncertain for _, outgoing in attempts] == [False, True, True, True]
    assert len({outgoing.id for _, outgoing in attempts}) == 1


async def test_a_restart_in_mid_delivery_sends_again(core):
    await core.say("remind 1 stretch")
    core.adapter.before_send = failing(asyncio.CancelledError())
    core.clock.moment += timedelta(minutes=1)
    await core.agent.due.run()
    await core.agent.idle()
    core.adapter.before_send = lambda _: None
    [reminder] = await core.restart(minutes=2)
    assert reminder.uncertain


async def test_a_hung_channel_holds_up_nobody_else(core):
    await core.say("remind 1 stuck", user="ana")
    await core.say("remind 1 free", user="ben")
    send, arrived = core.adapter.send, asyncio.Event()

    async def hang_for_ana(outgoing):
        if outgoing.to.person.id == "ana":
            await asyncio.Event().wait()
        await send(outgoing)
        arrived.set()

    core.adapter.send = hang_for_ana
    core.clock.moment += timedelta(minutes=1)
    await core.agent.due.run()
    await arrived.wait()
    assert core.adapter.sent[-1].reply.text == "Reminder: free"


async def test_a_reminder_settled_while_waiting_for_a_retry_is_dropped(core):
    await core.say("remind 1 stretch")
    core.adapter.before_send = failing(ConnectionError())
    await core.wait(minutes=1)
    core.adapter.before_send = lambda _: None
    await core.press("Done")
    assert await core.wait(hours=1) == []


async def test_closed_dms_get_a_pointer_without_content_that_only_its_owner_can_open(core):
    await core.say("remind 1 see the doctor", channel="general")
    core.adapter.before_send = failing(UndeliverableError("DMs are closed"), in_dm)
    [pointer] = await core.wait(minutes=1)
    assert pointer.to.place.channel == "general"
    assert "doctor" not in pointer.reply.text
    assert "doctor" not in (await core.press("Show me", user="ben")).text
    [shown] = await core.press("Show me")
    assert shown.reply.private
    assert "see the doctor" in shown.reply.text


async def test_a_merged_nudge_opened_in_a_channel_shows_only_that_channels_deadlines(core):
    await core.say("due 120 send the deck", channel="general")
    await core.say("due 130 see the doctor")
    core.adapter.before_send = failing(UndeliverableError("DMs are closed"), in_dm)
    await core.wait(minutes=60)
    shown = (await core.press("Show me")).text
    assert "deck" in shown
    assert "doctor" not in shown


@pytest.mark.parametrize("error", [UndeliverableError("DMs are closed"), ConnectionError()])
async def test_a_failed_reminder_is_shown_to_its_owner_once_and_never_in_another_place(core, error, monkeypatch):
    monkeypatch.setattr("heedful.delivery.courier.MAX_ATTEMPTS", min(MAX_ATTEMPTS, 3))
    await core.say("remind 1 see the doctor")
    core.adapter.before_send = failing(error)
    await core.wait(hours=1)
    core.adapter.before_send = lambda _: None
    assert (await core.goals())[0].failure
    assert "doctor" not in (await core.say("hello", channel="general")).text
    assert "couldn't deliver the reminder for “see the doctor”" in (await core.say("hello")).text
    assert "doctor" not in (await core.say("hello")).text


async def test_the_asker_hears_when_a_channel_reminder_cannot_be_posted(core):
    await core.say("remind 1 retro", channel="general", mentions=(Mention("channel", "gone", "gone"),))
    core.adapter.before_send = failing(UndeliverableError("the channel is gone"), lambda out: not in_dm(out))
    [report] = await core.wait(minutes=1)
    assert in_dm(report)
    assert "the channel is gone" in report.reply.text


async def test_only_a_named_audience_is_pinged(core):
    role = Mention("role", "42", "devs")
    await core.say("remind 1 @everyone look", channel="general")
    await core.say("remind 2 deploy", channel="general", mentions=(role,))
    assert [message.reply.pings for message in await core.wait(minutes=2)] == [(), (role,)]


async def test_nobody_pings_through_the_bot_what_they_could_not_themselves(core):
    everyone = Mention("everyone", "everyone", "everyone", allowed=False)
    assert "can't ping" in (await core.say("remind 1 look", channel="general", mentions=(everyone,))).text
    assert await core.goals() == []


async def test_snoozing_one_occurrence_leaves_the_series_alone(core):
    await core.say("daily 60 stand up")
    await core.wait(hours=1)
    await core.press("Snooze")
    assert [message.created_at.hour for message in await core.wait(days=2)] == [11, 10, 10]


async def test_reminders_stop_for_someone_who_has_left(core):
    await core.say("daily 60 stand up", channel="general")
    await core.send(Departure(**core.event(addressed=False)))
    assert await core.wait(days=2) == []


async def test_missed_messages_are_heard_before_anything_overdue_is_sent(core):
    await core.say("remind 10 stretch")
    missed = Message(text="remind 600 later", **core.event())

    async def read_since(scope, since, limit):
        return [missed] if scope == missed.scope and since <= missed.at else []

    core.adapter.read_since = read_since
    first, second = await core.restart(hours=1)
    assert (first.reply_to, second.late) == (missed.id, True)
