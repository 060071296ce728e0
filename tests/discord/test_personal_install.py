"""The app on one person's account, with no server."""

import discord
import pytest

from heedful_discord.personal_install import install_link
from tests.discord.driver import IDS

OFFERED = {"integration_types_config": {"0": {}, "1": {"oauth2_install_params": {"scopes": [], "permissions": "0"}}}}


def registered(bot):
    [sent] = [request.json for request in bot.env.http_requests if request.method == "PUT"]
    return {command["name"]: command for command in sent}


async def test_the_operator_gets_a_reminder_with_no_server(start):
    bot = await start(application=OFFERED)
    await bot.leave("ana")
    await bot.dm("remind me in 1 hour to stretch")
    await bot.wait(hours=1)
    assert (bot.seen()[-1].text, bot.seen()[-1].only_for) == ("Reminder: stretch", "ana")
    await bot.press("Done")
    assert "Marked done" in bot.seen()[-1].text


@pytest.mark.parametrize(
    ("application", "people", "is_answered"),
    [(OFFERED, [], False), (OFFERED, [IDS["ben"]], True), ({}, [IDS["ben"]], False)],
)
async def test_anyone_else_must_be_listed_to_spend_the_budget(start, model, application, people, is_answered):
    bot = await start({"people": people}, model=model, application=application | {"bot_public": True})
    await bot.leave("ben")
    await bot.dm("write me a poem", user="ben")
    assert bool(model.requests) == is_answered


async def test_where_the_bot_is_absent_a_command_is_the_persons_own_and_hidden(start):
    bot = await start(application=OFFERED)

    def by_personal_install(event, payload):
        if event == "INTERACTION_CREATE":
            payload |= {"authorizing_integration_owners": {"1": str(IDS["ana"])}, "context": 0}

    said = await bot.post("the invoice is overdue", user="ben", mention=False)
    bot.backend.subscribers.insert(0, by_personal_install)
    await bot.use_menu("Remind me about this", said, {"text": "in 1 hour"})
    await bot.command("watch", in_channel=True, state="on")
    assert "That is for channels" in bot.seen()[-1].text
    await bot.wait(hours=1)
    assert {seen.only_for for seen in bot.seen()} == {"ana"}
    assert ("invoice" in bot.seen()[-1].text, bot.seen()[-1].in_channel) == (True, False)


@pytest.mark.parametrize(("application", "installs"), [({}, [0]), (OFFERED, [0, 1])])
async def test_commands_are_offered_to_accounts_only_if_the_portal_allows_it(start, application, installs):
    commands = registered(await start(application=application))
    assert (commands["remind"]["integration_types"], commands["watch"]["integration_types"]) == (installs, [0])


async def test_managers_commands_are_hidden_from_members(bot):
    needed = {name: command.get("default_member_permissions") for name, command in registered(bot).items()}
    assert needed["remind"] is None
    assert needed["watch"] == discord.Permissions(manage_channels=True).value
    assert needed["plugins"] == discord.Permissions(manage_guild=True).value


def test_the_link_asks_for_commands_alone():
    assert install_link(7).endswith("?client_id=7&scope=applications.commands&integration_type=1")
