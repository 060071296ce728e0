"""Changing a series in words. It is Monday 1 March 2027, 09:00 UTC."""

import pytest

from heedful import Status

PILLS = "remind me every day at 8am to take my pills"
WEEK = ["Tue 08", "Wed 08", "Thu 08", "Fri 08", "Sat 08", "Sun 08", "Mon 08"]


def without(*days):
    return [moment for moment in WEEK if moment[:3] not in days]


def at(hour, *days):
    return [f"{moment[:3]} {hour}" if not days or moment[:3] in days else moment for moment in WEEK]


async def fired(bot, about="pills", **duration):
    heard = await bot.wait(**duration or {"days": 7, "hours": 6})
    return [f"{sent.created_at:%a %H}" for sent in heard if about in sent.reply.text]


@pytest.fixture
async def daily(bot):
    await bot.say(PILLS)
    await bot.say("remind me tomorrow at 11am to ring the garage")
    await bot.wait(hours=2)
    await bot.say("what a morning this has been")
    return bot


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("skip the pills reminder tomorrow", without("Tue")),
        ("skip tomorrow's pills", without("Tue")),
        ("skip the next pills reminder", without("Tue")),
        ("skip tomorrow's reminder for the pills", without("Tue")),
        ("can you skip the pills on Thursday and Saturday?", without("Thu", "Sat")),
        ("skip the pills this weekend", without("Sat", "Sun")),
        ("cancel Wednesday's pills reminder", without("Wed")),
        ("no pills reminder on Friday", without("Fri")),
        ("don't remind me to take my pills tomorrow", without("Tue")),
        ("cancel the pills reminder, but only for tomorrow", without("Tue")),
        ("cancel the pills reminder just this once", without("Tue")),
        ("pills reminder: skip tomorrow", without("Tue")),
        ("stop the pills reminder on weekends", without("Sat", "Sun")),
        ("don't remind me about the pills on Sundays", without("Sun")),
        ("make the pills reminder weekdays only", without("Sat", "Sun")),
        ("pause the pills reminder until Friday", without("Tue", "Wed", "Thu")),
        ("pause the pills reminder through Friday", without("Tue", "Wed", "Thu", "Fri")),
        ("pause the pills for 3 days", without("Tue", "Wed", "Thu")),
        ("pause the pills reminder until next week", ["Mon 08"]),
        ("pause the pills reminder from Wednesday to Friday", without("Wed", "Thu", "Fri")),
        ("pause the pills reminder from March 3 until March 6", without("Wed", "Thu", "Fri")),
        ("turn off the pills reminder for the rest of the week", ["Mon 08"]),
        ("snooze the pills reminder until Friday", without("Tue", "Wed", "Thu")),
        ("pause all my reminders until Thursday", without("Tue", "Wed")),
        ("stop the pills reminder after Thursday", WEEK[:3]),
        ("cancel the pills reminder starting Friday", WEEK[:3]),
        ("end the pills reminder on March 4", WEEK[:3]),
        ("change the pills reminder to 7am", at("07")),
        ("move the pills reminder to 10am from now on", at("10")),
        ("make the pills reminder an hour later", at("09")),
        ("move tomorrow's pills to 10am", at("10", "Tue")),
        ("move Friday's pills reminder to 7am", at("07", "Fri")),
        ("move the pills reminder to 10am just for tomorrow", at("10", "Tue")),
        ("push the pills reminder back an hour", at("09", "Tue")),
        ("change the pills reminder to 10am on weekends", at("10", "Sat", "Sun")),
        ("change the pills reminder to every other day", ["Wed 08", "Fri 08", "Sun 08"]),
        ("don't send the pills reminder on Friday", without("Fri")),
        ("stop sending the pills reminder on Saturdays and Sundays", without("Sat", "Sun")),
        ("turn the pills reminder off until Thursday", without("Tue", "Wed")),
        ("skip the next two pills reminders", without("Tue", "Wed")),
        ("skip tomorrow", without("Tue")),
        ("no pills reminder on Thursday, the nurse brings them", without("Thu")),
        ("skip the pills tomorrow, blood test at 9", without("Tue")),
        ("make the pills one weekdays only", without("Sat", "Sun")),
        ("could the pills reminder come at 7:00 from now on?", at("07")),
        ("the pills reminder should be at 10am", at("10")),
        ("put the pills reminder on hold, switch it on again on Friday", without("Tue", "Wed", "Thu")),
        ("pause the pills, I'm back on Thursday", without("Tue", "Wed")),
        ("I'm away on Wednesday, skip the pills", without("Wed")),
        ("don't remind me about the pills on Friday or Saturday", without("Fri", "Sat")),
        ("take a break from the pills reminder for 2 days", without("Tue", "Wed")),
        ("pills reminder off until Thursday", without("Tue", "Wed")),
        ("skip Friday", without("Fri")),
        ("skip weekends", without("Sat", "Sun")),
        ("no pills tomorrow", without("Tue")),
        ("pause everything until Thursday", without("Tue", "Wed")),
        ("stop the pills reminder in 3 days", WEEK[:3]),
        ("move the pills reminder to 10am on Thursday", at("10", "Thu")),
        ("remind me about the pills at 7 instead", at("07")),
        ("change the pills reminder to 10am except on Fridays", at("10", "Tue", "Wed", "Thu", "Sat", "Sun", "Mon")),
        ("change the pills reminder to every day at 8am except Fridays", without("Fri")),
        ("cancel the pills reminder", []),
        ("cancel my daily pills reminder for good", []),
        ("cancel the 8am reminder", []),
    ],
)
async def test_a_series_changes_as_told_and_nothing_else_does(daily, typed, expected):
    await daily.say(typed)
    await daily.restart()
    [garage] = [goal for goal in await daily.goals() if "garage" in goal.description]
    assert (garage.status, garage.edition) == (Status.ACTIVE, 0)
    assert await fired(daily) == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("비타민 알림 내일은 건너뛰어줘", without("Tue")),
        ("내일은 비타민 알림 꺼줘", without("Tue")),
        ("비타민 알림 주말엔 꺼줘", without("Sat", "Sun")),
        ("비타민 알림 주말은 빼줘", without("Sat", "Sun")),
        ("주말은 빼고", without("Sat", "Sun")),
        ("비타민 알림 평일에만 해줘", without("Sat", "Sun")),
        ("비타민 알림 목요일까지 멈춰줘", without("Tue", "Wed", "Thu")),
        ("비타민 알림 목요일까지만 해줘", WEEK[:3]),
        ("비타민 알림 금요일부터 꺼줘", WEEK[:3]),
        ("비타민 알림 7시로 바꿔줘", at("07")),
        ("비타민 알림 내일만 10시로 바꿔줘", at("10", "Tue")),
        ("비타민 알림 토요일부터 10시로 바꿔줘", at("10", "Sat", "Sun", "Mon")),
        ("비타민 알림 금요일 빼고 10시로 바꿔줘", at("10", "Tue", "Wed", "Thu", "Sat", "Sun", "Mon")),
        ("비타민 알림 꺼줘", []),
    ],
)
async def test_a_series_changes_in_korean(bot, typed, expected):
    await bot.say("매일 아침 8시에 비타민 먹으라고 알려줘")
    await bot.say(typed)
    assert await fired(bot, "비타민") == expected


@pytest.mark.parametrize(
    "typed",
    [
        "stop the pills reminder while I'm on vacation",
        "skip the pills reminder on payday",
        "skip the gym reminder tomorrow",
        "pause the pills reminder",
        "pause the pills reminder until the cows come home",
        "cancel the pills reminder, I'm away on Thursday",
        "cancel the pills reminder yesterday",
        "move the pills reminder to 10am on the third blue moon",
        "the pills are cancelled",
        "stop the pills reminder on Thursday",
        "stop the pills reminder after 6pm",
        "should I cancel the pills reminder?",
        "cancel all reminders except the pills",
        "delete both reminders",
        "change the pills reminder to 10am except tomorrow",
        "skip the pills tomorrow, unless I feel worse",
        "move the garage reminder to Friday or Saturday",
        "cancel the garage and pills reminders",
    ],
)
async def test_what_is_only_half_understood_changes_nothing(daily, typed):
    assert await daily.say(typed)
    assert [goal.edition for goal in await daily.goals()] == [0, 0]


async def test_a_change_is_confirmed_with_the_new_schedule_and_can_be_undone(daily):
    assert (await daily.say("skip the pills on Thursday")).text == (
        "Changed “take my pills”, which next comes Tue 2 Mar 08:00. It repeats every day at 08:00, except Thu 4 Mar."
    )
    await daily.press("Undo")
    assert await fired(daily) == WEEK


@pytest.mark.parametrize("answer", ["Thursday", "until Thursday", "for 2 days"])
async def test_a_pause_without_an_end_asks_for_one(daily, answer):
    assert "Until when" in (await daily.say("pause the pills reminder")).text
    await daily.say(answer)
    assert await fired(daily) == without("Tue", "Wed")


async def test_a_pause_is_ended_early(daily):
    await daily.say("pause the pills reminder until April")
    await daily.wait(days=2)
    assert "next comes Thu 4 Mar 08:00" in (await daily.say("resume the pills reminder")).text
    assert "is not paused" in (await daily.say("resume the pills reminder")).text


async def test_an_exception_is_added_as_an_afterthought_and_taken_away_again(bot):
    await bot.say(PILLS)
    assert "except weekends" in (await bot.say("oh, except on weekends")).text
    await bot.say("resume the pills reminder on weekends")
    assert await fired(bot) == WEEK


async def test_public_holidays_are_those_of_the_persons_country(bot):
    await bot.say(PILLS, zone="Europe/Berlin")
    await bot.say("skip the pills reminder on public holidays", zone="Europe/Berlin")
    days = [sent.created_at.day for sent in await bot.wait(days=30)]
    assert set(range(2, 32)) - set(days) == {26, 29}  # Good Friday and Easter Monday.


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("just this once", ["05", "10"]),
        ("from now on", ["05", "12"]),
        ("Just once", ["05", "10"]),
        ("no", ["03", "10"]),
    ],
)
async def test_another_day_for_a_weekly_series_asks_whether_it_is_for_good(bot, answer, expected):
    await bot.say("remind me every Wednesday at 4pm to file my hours")
    assert "one time, or from now on" in (await bot.say("move the hours reminder to Friday")).text
    await (bot.press(answer) if answer[0].isupper() else bot.say(answer))
    assert [f"{sent.created_at:%d}" for sent in await bot.wait(days=12)] == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("stop the 9pm vitamins reminder", ["Tue 07"]), ("change the 9pm vitamins reminder to 8pm", ["Mon 20", "Tue 07"])],
)
async def test_one_of_two_daily_hours_changes_alone(bot, typed, expected):
    await bot.say("remind me every day at 7am and 9pm to take vitamins")
    await bot.say(typed)
    await bot.press("From now on")
    assert await fired(bot, "vitamins", days=1) == expected


async def test_a_new_hour_can_start_on_a_later_day(daily):
    await daily.say("change the pills reminder to 10am starting Friday")
    assert await fired(daily) == at("10", "Fri", "Sat", "Sun", "Mon")


async def test_a_single_reminder_that_is_made_weekly_keeps_its_day(daily):
    assert "every Tuesday at 11:00" in (await daily.say("make the garage reminder weekly")).text


async def test_never_mind_after_an_occurrence_does_not_end_the_series(bot):
    await bot.say(PILLS)
    await bot.wait(hours=23, minutes=5)
    assert "one time, or from now on" in (await bot.say("never mind")).text
    assert "next comes Wed 3 Mar 08:00" in (await bot.press("Just once")).text
    assert "next comes Wed 3 Mar 08:00" in (await bot.say("skip it")).text


async def test_a_teams_series_is_called_off_for_one_day_by_its_owner(watched):
    await watched.say("/remind us every weekday at 10 sync", channel="general")
    await watched.wait(hours=3)
    await watched.overhear("sync is cancelled tomorrow")
    assert await fired(watched, "sync", days=3) == ["Wed 10", "Thu 10"]


async def test_nagging_goes_on_by_day_until_it_is_done(bot):
    await bot.say("keep reminding me every 4 hours to send the form until I do it")
    assert await fired(bot, "form", hours=25) == ["Mon 13", "Mon 17", "Mon 21", "Tue 09"]
    assert "Marked done" in (await bot.say("done")).text
    assert not await bot.wait(days=2)


async def test_nagging_is_added_to_the_reminder_just_set(bot):
    await bot.say("remind me at 3pm to send the form")
    await bot.say("keep nagging me until I do it")
    assert await fired(bot, "form", hours=8, minutes=30) == ["Mon 15", "Mon 16", "Mon 17"]
    await bot.say("snooze 2h")
    assert await fired(bot, "form", hours=3) == ["Mon 19", "Mon 20"]


async def test_each_occurrence_nags_until_it_is_done(bot):
    await bot.say(PILLS + " and nag me every 20 minutes until I do it")
    assert len(await bot.wait(hours=23, minutes=45)) == 3
    await bot.press("Done")
    assert await fired(bot, hours=23, minutes=20) == ["Wed 08"]


async def test_a_pause_of_many_series_is_counted_in_one_message(bot):
    await bot.say("\n".join(f"remind me every day at 8am to check vat {n}x" for n in range(12)))
    assert (await bot.say("pause all my reminders until Friday")).text == "Changed 12 repeating reminders."
    assert len(await bot.wait(days=4)) == 12


async def test_cancelling_all_of_one_day_leaves_the_other_days(daily):
    await daily.say("remind me on Friday to rest")
    await daily.say("cancel all my reminders for tomorrow")
    await daily.press("Cancel all 2")
    heard = await daily.wait(days=5)
    assert (heard.text.count("pills"), heard.text.count("garage"), heard.text.count("rest")) == (4, 0, 1)


async def test_done_ahead_of_todays_reminder_leaves_out_only_that_one(bot):
    await bot.say("remind me every day at 6pm to take my pills")
    await bot.wait(days=1, hours=6)
    for _ in range(2):
        assert "next comes Wed 3 Mar 18:00" in (await bot.say("/goals done pills")).text
    assert await fired(bot, days=2) == ["Wed 18"]


async def test_done_after_the_morning_reminder_keeps_the_evening_one(bot):
    await bot.say("remind me every day at 10am and 8pm to take my pills")
    await bot.wait(hours=9)
    await bot.say("/goals done pills")
    assert await fired(bot, hours=3) == ["Mon 20"]


@pytest.mark.parametrize("end", ["until March 10", "for 3 times"])
@pytest.mark.parametrize("typed", ["extend the stretch reminder by a week", "extend the stretch reminder to March 17"])
async def test_extending_a_series_puts_off_its_end_and_none_of_its_occurrences(bot, end, typed):
    await bot.say(f"remind me every Monday and Wednesday at 8am to stretch {end}")
    await bot.say(typed)
    assert [sent.created_at.day for sent in await bot.wait(days=30)] == [3, 8, 10, 15, 17]


async def test_a_series_with_no_end_is_not_extended(daily):
    assert "has no end" in (await daily.say("extend the pills reminder by two weeks")).text
    assert await fired(daily) == WEEK


@pytest.mark.parametrize(
    "typed", ["push the pills back an hour from now on", "delay the pills by 1 hour from now onwards"]
)
async def test_from_now_on_after_a_shift_is_no_time_of_its_own(daily, typed):
    await daily.say(typed)
    assert await fired(daily) == at("09")
