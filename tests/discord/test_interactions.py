from typing import Annotated, Literal

import pytest

from heedful import Button, Mention, Option, Reply, UserError, action, command
from heedful_discord import commands
from tests.discord.probe import declaring


def shown(bot):
    return [(seen.text, seen.only_for) for seen in bot.seen()]


def syncs(bot):
    return [request for request in bot.env.http_requests if request.method == "PUT"]


async def colours(_ctx, typed):
    return [f"{typed}{number}" for number in range(40)]


@command
def paint(
    colour: Annotated[str, Option("Which", colours)], finish: Literal["matt", "gloss"] = "matt", wet: bool = False
):
    """Paint it."""
    return f"{colour} {finish} {wet}"


async def test_commands_are_synced_only_when_they_change(start):
    plugins = declaring(paint)
    bot = await start(plugins=plugins)
    for registered in bot.backend.commands[None].values():  # As Discord returns them.
        registered["version"] = "1"
        if needed := registered.get("default_member_permissions"):
            registered["default_member_permissions"] = str(needed)
        registered["options"] = [{key: value for key, value in o.items() if value} for o in registered["options"]]
    await bot.restart()
    assert len(syncs(bot)) == 1
    plugins["probe"].heedful_commands = declaring()["probe"].heedful_commands
    await bot.restart()
    assert (len(syncs(bot)), "paint" in bot.users["ana"].available_commands()) == (2, False)


async def test_a_failed_sync_does_not_stop_the_bot(bot):
    bot.env.inject_error("GET", "/applications/*/commands", status=503)
    await bot.restart()
    await bot.command("usage")
    assert "No model" in bot.seen()[-1].text


def test_definitions_keep_within_discords_limits():
    def wordy(*, maybe: int = 1, Needed: Literal[tuple(map(str, range(30)))]): ...  # noqa: N803

    wordy.__doc__ = "word " * 50
    many = {f"c{n}": command(name=f"c{n}", message_label=f"{n} {'long ' * 10}")(wordy) for n in range(120)}
    found = commands.definitions(many)
    assert [sum(definition["type"] == kind for definition in found) for kind in (1, 3)] == [100, 5]
    assert all(len(d["name"]) <= 32 and len(d.get("description", "")) <= 100 for d in found)
    assert [(o["name"], o["autocomplete"]) for o in found[0]["options"]] == [("needed", True), ("maybe", False)]


async def test_options_are_typed_and_completed(start):
    bot = await start(plugins=declaring(paint))
    offers = await bot.members["ana"].autocomplete(bot.channel, "paint", "colour", "re")
    assert [offer["value"] for offer in offers] == [f"re{number}" for number in range(25)]
    await bot.command("paint", colour="red", finish="gloss", wet=True)
    assert shown(bot) == [("red gloss True", "ana")]
    assert not bot.stored(bot.seen()[0].id).is_ephemeral, "In a DM it should last"


async def test_a_command_is_acknowledged_before_anything_is_looked_up(bot):
    before = len(bot.env.http_requests)
    await bot.command("usage")
    assert bot.env.http_requests[before].path.endswith("/callback")


async def test_a_private_answer_to_a_public_command_is_never_public(start):
    @command(private=False)
    def roll():
        """Roll a die."""
        raise UserError("your secret")

    bot = await start(plugins=declaring(roll))
    await bot.command("roll", in_channel=True)
    assert shown(bot) == [("your secret", "ana")]
    edits = [request.json for request in bot.env.http_requests if request.method == "PATCH"]
    assert "secret" not in str(edits)


async def test_one_command_can_answer_in_public_and_in_private(start):
    @command
    async def both(ctx):
        """Say two things."""
        await ctx.send("for all")
        return "for you"

    bot = await start(plugins=declaring(both))
    await bot.command("both", in_channel=True)
    assert shown(bot) == [("for all", None), ("for you", "ana")]


async def test_every_part_of_a_long_private_answer_is_private(start):
    bot = await start(plugins=declaring(command(name="long")(lambda: "word " * 1000)))
    await bot.command("long", in_channel=True)
    assert [seen.only_for for seen in bot.seen()] == ["ana"] * 3


async def test_a_ping_goes_in_a_new_message_because_an_edit_notifies_nobody(start):
    @command(private=False)
    def poke():
        """Poke ben."""
        return Reply("Hello", pings=(Mention("person", bot.id_of("ben"), "ben"),))

    bot = await start(plugins=declaring(poke))
    result = await bot.command("poke", in_channel=True)
    assert ([seen.pings for seen in bot.seen()], len(result.followups)) == ([["ben"]], 1)


async def test_a_command_that_says_nothing_is_not_left_thinking(start):
    bot = await start(plugins=declaring(command(name="mute")(lambda: None)))
    await bot.command("mute", in_channel=True)
    assert shown(bot) == [("Done.", "ana")]


async def test_a_failed_look_up_is_not_left_thinking(bot):
    bot.env.inject_error("GET", "/guilds/*/members/*", status=503)
    bot.expected_errors = 1
    await bot.command("usage")
    assert "went wrong" in bot.seen()[-1].text


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (400, 40060)], ids=["too late", "taken by another"])
async def test_a_command_that_cannot_be_acknowledged_is_not_run_and_the_next_one_is(bot, caplog, status, code):
    bot.env.inject_error("POST", "/interactions/*", status=status, code=code)
    await bot.users["ana"].slash("remind", text="in 1 hour stretch")
    await bot.settle()
    assert not bot.seen()
    assert f"error code: {code}" in caplog.text
    await bot.command("remind", text="in 1 hour stretch")
    assert "I'll remind you" in bot.seen()[-1].text


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10062), (503, 0)])
async def test_a_private_answer_that_the_interaction_cannot_carry_goes_by_dm(start, status, code):
    bot = await start(plugins=declaring(paint))
    bot.env.inject_error("PATCH", "/webhooks/*", status=status, code=code)
    await bot.command("paint", in_channel=True, colour="red")
    await bot.wait(seconds=10)
    assert [(seen.text, seen.in_channel) for seen in bot.seen()] == [("red matt False", False)]


@pytest.mark.parametrize(
    ("card_is_private", "answer_is_private", "expected"),
    [
        (True, True, [("turned", "ana")]),
        (False, False, [("turned", None)]),
        (False, True, [("card", None), ("turned", "ana")]),
    ],
)
async def test_a_button_rewrites_its_message_unless_that_would_reveal_the_answer(
    start, card_is_private, answer_is_private, expected
):
    card = command(name="card", private=card_is_private)(lambda: Reply("card", (Button("Turn", "turn"),)))
    turn = action(name="turn", private=answer_is_private)(lambda: Reply("turned", in_place=True))
    bot = await start(plugins=declaring(card, actions=[turn]))
    await bot.command("card", in_channel=True)
    await bot.press("Turn")
    assert shown(bot) == expected


async def test_the_longest_buttons_fit_and_twins_stay_apart(start):
    name, record = "a" * 32, ":" * 64
    buttons = tuple(Button(f"{number}".rjust(75, "x"), name, record) for number in range(25))
    echo = action(name=name, slow=True)(lambda record: record)
    bot = await start(plugins=declaring(command(name="wall")(lambda: Reply("wall", buttons)), actions=[echo]))
    await bot.command("wall")
    await bot.press(buttons[-1].label)
    assert bot.seen()[-1].text == record


async def test_a_form_offers_choices_keeps_defaults_and_outlives_a_restart(start):
    @action
    def order(size: Literal["small", "large"], iced: bool = False, note: Annotated[str, Option("", long=True)] = "-"):
        """Order a coffee from the place around the corner that everyone likes."""
        return f"{size} {iced} {note}"

    menu = command(name="menu")(lambda: Reply("Coffee?", (Button("Order", "order"),)))
    bot = await start(plugins=declaring(menu, actions=[order]))
    await bot.command("menu")
    opened = await bot.users["ana"].click(bot.handle(bot.seen()[0].id), label="Order")
    await bot.restart()
    await bot.users["ana"].submit_modal(opened, {"size": ["large"], "iced": ["yes"], "note": " "})
    assert bot.seen()[-1].text == "large True -"


async def test_a_menu_form_from_before_a_restart_asks_to_be_opened_again(bot):
    message = await bot.post("the sheet", user="ben", mention=False)
    opened = await bot.members["ana"].context_menu(bot.channel, "Remind me about this", bot.handle(message))
    await bot.restart()
    await bot.members["ana"].submit_modal(opened, {"text": "in 1 hour"})
    assert ("expired" in bot.seen()[-1].text, bot.seen()[-1].only_for) == (True, "ana")


async def test_while_stopping_it_takes_nothing_new_but_says_so(bot):
    await bot.adapter.stop_listening()
    await bot.dm("remind me in 1 hour to stretch")
    await bot.command("usage", in_channel=True)
    assert shown(bot) == [("I'm restarting. Please try again in a moment.", "ana")]
