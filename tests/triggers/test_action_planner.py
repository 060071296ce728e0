"""Tools run side by side, ask before acting outside, and feed what they find back into memory."""

import asyncio
from types import SimpleNamespace

import pytest

from heedful import hookimpl, tool


@pytest.fixture
async def bot(open_chat, model):
    both_started, booked = asyncio.Barrier(2), []

    @tool
    async def forecast(city: str) -> str:
        """The weather."""
        return f"Hail in {city}. password: hunter2secret"

    @tool
    async def meet() -> str:
        """Returns only if another call is running."""
        await asyncio.wait_for(both_started.wait(), 2)
        return "met"

    @tool(confirm=True)
    async def book() -> str:
        """Book a room."""
        booked.append(True)
        return "Booked the Zanzibar room."

    plugin = SimpleNamespace(heedful_tools=hookimpl(lambda: [forecast, meet, book]))
    chat = await open_chat(plugins={"outside": plugin}, only=["memory", "privacy", "safety", "deadlines"], model=model)
    chat.booked = booked
    return chat


async def prompt_for(bot, model, text, **where):
    await bot.say(text, **where)
    return model.last_prompt


async def test_independent_tools_run_at_the_same_time(bot, model):
    model.calls_together(("meet", {}), ("meet", {}))
    await bot.say("go")
    assert [call.succeeded for call in bot.turn.tool_calls] == [True, True]


async def test_a_result_is_recalled_later_masked_and_only_where_it_was_asked_for(bot, model):
    model.calls("forecast", city="Oslo")
    await bot.say("weather please", channel="trips")
    prompt = await prompt_for(bot, model, "how is Oslo?", channel="trips", user="ben")
    assert "a tool returned: forecast: Hail in Oslo" in prompt
    assert "hunter2" not in prompt
    assert "Hail" not in await prompt_for(bot, model, "how is Oslo?", channel="other")
    assert "Hail" not in await prompt_for(bot, model, "how is Oslo?")


@pytest.mark.parametrize("request_", ["/forget everything confirm", "/optout"])
async def test_no_result_is_kept_for_someone_erased_or_opted_out(bot, model, request_):
    if request_ == "/optout":
        await bot.say(request_)
    model.calls("forecast", city="Oslo")
    await bot.say("weather please", channel="trips")
    if request_ != "/optout":
        await bot.say(request_)
    assert "Hail" not in await prompt_for(bot, model, "how is Oslo?", channel="trips", user="ben")


async def test_results_that_only_repeat_the_store_are_not_kept(bot, model):
    model.calls("list_goals")
    await bot.say("what have I got?")
    assert bot.turn.tool_calls
    assert not bot.turn.tool_results


@pytest.mark.parametrize(("channel", "is_kept"), [(None, True), ("trips", False)])
async def test_an_outside_effect_waits_for_approval_and_its_private_result_stays_private(bot, model, channel, is_kept):
    model.calls("book")
    await bot.say("get us a room", channel=channel)
    assert not bot.booked
    await bot.press("Run it")
    assert bot.booked == [True]
    assert ("Zanzibar" in await prompt_for(bot, model, "which room is booked?", channel=channel)) == is_kept
