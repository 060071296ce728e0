"""What holds in the terminal, on Discord and on Slack."""

from heedful import command
from tests.core.plugins import plugin


async def test_a_commitment_its_nudge_the_done_button_and_a_restart(any_platform):
    bot = await any_platform()
    await bot.dm("I'll send the report by 5pm today")
    assert "send the report" in bot.seen()[-1].text

    await bot.restart(minutes=5)
    before = len(bot.seen())
    await bot.wait(hours=7, minutes=30)
    [nudge] = bot.seen()[before:]
    assert (nudge.only_for, "send the report" in nudge.text, "Done" in nudge.buttons) == ("ana", True, True)

    await bot.restart(minutes=1)
    await bot.press("Done")
    assert any("Marked done" in seen.text for seen in bot.seen())
    before = len(bot.seen())
    await bot.wait(days=3)
    assert bot.seen()[before:] == []


async def test_a_reminder_missed_in_downtime_arrives_once_and_can_be_snoozed(any_platform):
    bot = await any_platform()
    await bot.dm("remind me in 10 minutes to stretch")
    await bot.restart(hours=1)
    [late] = [seen for seen in bot.seen() if "Reminder:" in seen.text]
    assert "Late" in late.text
    await bot.restart()
    await bot.press("Snooze")
    before = len(bot.seen())
    await bot.wait(days=1)
    assert ["Reminder: stretch" in seen.text for seen in bot.seen()[before:]] == [True]


async def test_a_plugins_command_appears_with_its_typed_options(any_platform):
    @command
    def repeat(times: int, word: str):
        """Say it again."""
        return " ".join([word] * times)

    bot = await any_platform(plugins={"echo": plugin(commands=lambda: [repeat])})
    await bot.command("repeat", times=3, word="ho")
    assert "ho ho ho" in bot.seen()[-1].text


async def test_the_basic_commands(any_platform):
    bot = await any_platform()
    await bot.dm("remind me tomorrow at 10am to call the bank")
    for name, expected in [("goals", "call the bank"), ("timezone", "UTC"), ("help", "remind"), ("usage", "300,000")]:
        before = len(bot.seen())
        await bot.command(name)
        assert expected in "".join(seen.text for seen in bot.seen()[before:])


async def test_an_ordinary_reply_is_one_call_and_one_message(any_platform, model):
    bot = await any_platform(model=model)
    model.says("Hello there")
    await bot.dm("hi")
    assert (["Hello there" in seen.text for seen in bot.seen()], len(model.requests)) == ([True], 1)
