"""Registers the agent's commands as slash commands and entries of the message menu."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord

from heedful import Command, Parameter, shorten

from . import personal_install

log = logging.getLogger(__name__)

SLASH, MENU = discord.AppCommandType.chat_input.value, discord.AppCommandType.message.value
MAX_SLASH_COMMANDS = 100
MAX_MENU_ENTRIES = 5
MAX_OPTIONS = 25
MAX_CHOICES = 25
MAX_NAME = 32
MAX_DESCRIPTION = 100
MAX_CHOICE = 100

_OPTION_TYPES = {
    str: discord.AppCommandOptionType.string,
    int: discord.AppCommandOptionType.integer,
    float: discord.AppCommandOptionType.number,
    bool: discord.AppCommandOptionType.boolean,
}
# In servers and in the bot's DM, where a server has installed it. On a person's account, in their other chats too.
_WITH_A_SERVER = {"contexts": [0, 1], "integration_types": [0]}
_ANYWHERE = {"contexts": [0, 1, 2], "integration_types": [0, 1]}
_NEEDED_TO_SEE = {
    "managers": discord.Permissions(manage_channels=True),
    "workspace_managers": discord.Permissions(manage_guild=True),
}
_PERMISSIONS = "default_member_permissions"
_COMPARED = ("type", "name", "description", "required", "autocomplete", "value", *_ANYWHERE)


def option_name(parameter: Parameter) -> str:
    return parameter.name.lower()[:MAX_NAME]


def menu_entries(commands: Iterable[Command]) -> dict[str, Command]:
    """By label. Of two commands with the same label, the first keeps it."""
    entries: dict[str, Command] = {}
    for command in commands:
        if command.message_label:
            entries.setdefault(shorten(command.message_label, MAX_NAME), command)
    return entries


def definitions(commands: Mapping[str, Command], *, for_accounts: bool = False) -> list[Any]:
    slash = [
        {"type": SLASH, "name": command.name, "description": shorten(command.summary, MAX_DESCRIPTION)}
        | {"options": [_option(p) for p in sorted(command.parameters, key=lambda p: not p.required)[:MAX_OPTIONS]]}
        | _availability(command, for_accounts)
        for command in commands.values()
    ]
    menu = [
        {"type": MENU, "name": label} | _availability(command, for_accounts)
        for label, command in menu_entries(commands.values()).items()
    ]
    if left_out := [*slash[MAX_SLASH_COMMANDS:], *menu[MAX_MENU_ENTRIES:]]:
        names = ", ".join(str(definition["name"]) for definition in left_out)
        log.warning("Discord has no room to list %s. Such commands still work as `@bot /NAME`.", names)
    return [*slash[:MAX_SLASH_COMMANDS], *menu[:MAX_MENU_ENTRIES]]


async def sync(client: discord.Client, commands: Mapping[str, Command]) -> None:
    """Overwrites what Discord has only if it differs, because changes are rationed by the day."""
    assert client.application_id is not None
    wanted = definitions(commands, for_accounts=personal_install.is_offered(client.application))
    registered = await client.http.get_global_commands(client.application_id)
    if _by_name(wanted) != _by_name(registered):
        await client.http.bulk_upsert_global_commands(client.application_id, wanted)


def _availability(command: Command, for_accounts: bool) -> dict[str, Any]:
    if needed := _NEEDED_TO_SEE.get(command.listed_for):
        return _WITH_A_SERVER | {_PERMISSIONS: needed.value}
    return _ANYWHERE if for_accounts else _WITH_A_SERVER


def _option(parameter: Parameter) -> dict[str, Any]:
    option = {
        "type": _OPTION_TYPES[parameter.type].value,
        "name": option_name(parameter),
        "description": shorten(parameter.option.description or parameter.name, MAX_DESCRIPTION),
        "required": parameter.required,
    }
    if fits_in_a_list(parameter.choices):
        return option | {"choices": [{"name": choice, "value": choice} for choice in parameter.choices]}
    return option | {"autocomplete": parameter.type is str and bool(parameter.choices or parameter.option.suggest)}


def fits_in_a_list(choices: tuple[str, ...]) -> bool:
    return 0 < len(choices) <= MAX_CHOICES and all(0 < len(choice) <= MAX_CHOICE for choice in choices)


def _by_name(commands: Iterable[Mapping[str, Any]]) -> dict[tuple[int, str], object]:
    return {(command["type"], command["name"]): _essence(command) for command in commands}


def _essence(definition: Mapping[str, Any]) -> object:
    """Discord adds ids and versions, drops what is false or empty, and gives permissions back as text."""
    nested = [[_essence(inner) for inner in definition.get(key) or ()] for key in ("options", "choices")]
    return [definition.get(key) or None for key in _COMPARED], int(definition.get(_PERMISSIONS) or 0), nested
