"""A request is kept whole and acted on whole, or asked about."""

from datetime import datetime
from types import SimpleNamespace

import pytest

from heedful import Edit, Status, hookimpl
from heedful.reading import MAX_TASKS, Interpretation, Task

UNCLEAR = "remind me on Friday March 8 at 3pm to call the vet"  # That is a Monday.


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("remind me at 5pm to pick up\nlemons\nrice", "pick up\nlemons\nrice"),
        ("remind me at 5pm to phone the garage. Ask for Ilse on 555-0199", "Ask for Ilse on 555-0199"),
        ("remind me at 5pm to run\n```\nrm *.tmp && make_all\n```", "run\n```\nrm *.tmp && make_all\n```"),
        ("/remind 5pm Retro! Notes: https://example.com/a_b?c=1", "https://example.com/a_b?c=1"),
        ("remind me at 5pm to open https://example.com/" + "x" * 1200, "https://example.com/" + "x" * 1200),
    ],
)
async def test_all_that_was_written_is_delivered(bot, typed, kept):
    await bot.say(typed)
    assert kept in (await bot.wait(hours=8)).text


async def test_an_edit_changes_the_body(bot):
    await bot.say("remind me at 5pm to pick up\nlemons", id="asked")
    await bot.send(Edit(text="remind me at 5pm to pick up\nlimes", **bot.event(id="asked")))
    assert (await bot.wait(hours=8)).text == "Reminder: pick up\nlimes"


async def test_reminders_past_the_limit_of_a_message_are_counted_aloud(bot):
    heard = await bot.say("\n".join(f"remind me in {n + 1} hours to check vat {n}x" for n in range(MAX_TASKS + 2)))
    assert len(await bot.goals()) == MAX_TASKS and "the last 2 are not set" in heard.text


async def test_a_conflict_is_asked_about_and_the_answer_completes_it(bot):
    assert "have set nothing yet" in (await bot.say(UNCLEAR)).text
    assert not await bot.goals()
    assert "Fri 5 Mar 15:00: “call the vet”" in (await bot.say("friday 3pm")).text


async def test_a_conflict_goes_to_the_model_where_there_is_one(open_bot, model):
    bot = await open_bot(model=model)
    model.calls("create_goal", title="call the vet", when="March 8 at 3pm", notes="bring the card")
    heard = await bot.say(UNCLEAR)
    assert "were not understood" in model.last_prompt and "have set nothing" not in heard.text
    assert [(goal.due.day, goal.body) for goal in await bot.goals()] == [(8, "bring the card")]


async def test_the_person_is_asked_after_all_if_the_model_fails(open_bot, model):
    bot = await open_bot(model=model)
    model.fails(400)
    assert "have set nothing yet" in (await bot.say(UNCLEAR)).text


async def test_the_model_is_called_only_for_what_the_confirmation_leaves_unanswered(open_bot, model):
    bot = await open_bot(model=model)
    await bot.say("remind me at 5pm to call the vet")
    assert not model.requests
    await bot.say("remind me at 6pm to buy oats. What is the capital of Peru?")
    assert len(model.requests) == 1


@pytest.mark.parametrize("typed", ["no nudges until thursday thanks", "lunch at 1", "I'm out until Thursday"])
async def test_a_pending_question_takes_no_unrelated_message_as_its_answer(bot, typed):
    await bot.say("remind me to call the vet")
    await bot.say(typed)
    assert "call the vet" not in [goal.description for goal in await bot.goals()]


async def test_an_answer_that_says_more_than_a_time_is_checked(bot):
    await bot.say("remind me to call the vet")
    assert (await bot.say("I reckon 5pm")).text == "Shall I set “call the vet” for Mon 1 Mar 17:00?"
    assert "I'll remind you Mon 1 Mar 17:00" in (await bot.say("yes")).text


@pytest.mark.parametrize(
    ("first", "second", "says"),
    [
        ("I need to renew the visa by April 20", "remind me two weeks before", "Tue 6 Apr"),
        ("I have the dentist on Thursday at 3pm", "remind me an hour before", "Thu 4 Mar 14:00"),
        ("I need to renew the visa by April 20", "remind me a day before to print the form", "“print the form”"),
        ("I'll send the invoice every Friday by 5pm", "remind me a day before", "every Friday"),
        ("I need to renew the visa by April 20", "remind me a day before the wedding", "When should I"),
        ("I need to renew the visa by Wednesday", "remind me a week before", "has already passed"),
    ],
)
async def test_a_lead_time_counts_from_the_goal_in_mind(bot, first, second, says):
    await bot.say(first)
    assert says in (await bot.say(second)).text


async def test_a_lead_time_finds_an_older_goal_by_name(bot):
    await bot.say("I need to renew the visa by April 20")
    await bot.wait(days=2)
    assert "When should I" in (await bot.say("remind me a week before")).text
    assert "Tue 13 Apr" in (await bot.say("remind me a week before the visa")).text


async def test_an_appointment_is_announced_beforehand(bot):
    await bot.say("I have the dentist on Thursday at 3pm")
    assert [f"{sent.created_at:%a %H}" for sent in await bot.wait(days=3, hours=5, minutes=30)] == ["Wed 15", "Thu 14"]


async def test_a_range_comes_at_its_start_and_is_listed_with_its_end(bot):
    await bot.say("remind me from 2pm to 4pm to revise")
    assert "“revise”, from Mon 1 Mar 14:00 to Mon 1 Mar 16:00" in (await bot.say("/goals")).text


async def test_a_pause_of_nudges_can_start_later(bot):
    assert "from Wed 3 Mar 00:00 until Fri 5 Mar 08:00" in (await bot.say("/pause from march 3 until march 5")).text
    await bot.say("I'll send the deck by Tuesday 5pm")
    await bot.say("I'll send the budget by Thursday 5pm")
    assert {f"{sent.created_at:%a}" for sent in await bot.wait(days=5)} == {"Mon", "Tue", "Fri"}


def reader(read):
    return {"other": SimpleNamespace(heedful_read=hookimpl(read))}


@pytest.mark.parametrize("disabled", [[], ["reader"]])
async def test_another_plugin_can_replace_the_reader(open_chat, disabled):
    def heedful_read(text, said_at):
        hour, _, title = text.partition("|")
        return Interpretation("en", tasks=(Task("request", title, said_at.replace(hour=int(hour))),))

    bot = await open_chat(plugins=reader(heedful_read), only=["deadlines"], config={"plugins": {"disabled": disabled}})
    assert "Mon 1 Mar 15:00: “feed the cat”" in (await bot.say("15|feed the cat")).text
    assert "Mon 1 Mar 16:00: “walk”" in (await bot.say("/remind 16|walk")).text
    assert (await bot.wait(hours=6)).text == "Reminder: feed the cat"
    await bot.press("Done")
    assert (await bot.goals())[0].status is Status.DONE


@pytest.mark.parametrize(
    "task",
    ["oops", Task("banana", "x"), Task("request", "x"), Task("request", "x", datetime(2027, 4, 1))],
)
async def test_a_reader_that_gives_an_unusable_task_is_named_and_costs_no_reminder(open_chat, task):
    bot = await open_chat(plugins=reader(lambda: Interpretation("en", tasks=(task,))))
    assert "I'll remind you" in (await bot.say("remind me at 3pm to feed the cat")).text
    assert [name for name, plugin in bot.agent.catalog.plugins.items() if plugin.last_error] == ["other"]


@pytest.mark.parametrize("answer", [lambda: None, lambda: 1 / 0, lambda: "nonsense"])
async def test_the_built_in_reader_stands_in_for_one_that_passes_or_fails(open_chat, answer):
    def heedful_read():
        return answer()

    bot = await open_chat(plugins=reader(heedful_read), only=["deadlines"])
    assert "I'll remind you" in (await bot.say("remind me at 3pm to feed the cat")).text


async def test_switching_off_deadlines_switches_off_the_reader_and_the_reminders(open_chat):
    bot = await open_chat(only=["basics", "deadlines"], config={"plugins": {"disabled": ["deadlines"]}})
    assert not {"reader", "reminders"} & set(bot.agent.catalog.plugins) and not bot.agent.catalog.problems


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("/quiet 밤 11시부터 아침 7시까지", "23:00부터 07:00까지"),
        ("/timezone 서울", "시간대를 Asia/Seoul"),
        ("/workdays 월-목", "근무일: 월, 화, 수, 목"),
        ("/pause 수요일까지", "기한 알림을 보내지 않아요"),
        ("/goals", "1번 열기"),
    ],
)
async def test_commands_answer_a_korean_in_korean(bot, typed, says):
    await bot.say("내일 3시에 우유 사라고 알려줘")
    heard = await bot.say(typed)
    assert says in heard.text or says in heard.buttons
