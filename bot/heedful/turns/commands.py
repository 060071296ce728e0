"""Runs commands and button presses."""

from dataclasses import fields

from ..chat.events import BaseEvent, CommandCall, Message, Press
from ..chat.replies import Reply, as_reply
from ..chat.text import in_quotes
from ..errors import UserError, did_you_mean
from ..plugins.arguments import split_arguments, split_name, takes_free_text
from ..plugins.catalog import Catalog
from ..plugins.declarations import Command, Declaration
from ..plugins.dispatcher import PluginError
from ..runtime import Runtime
from .turn import Turn


def as_command(catalog: Catalog, message: Message) -> CommandCall | None:
    """`/NAME ...` is always a command. `@bot NAME ...` in a channel is one if it cannot be a sentence."""
    name, rest = split_name(message.text)
    slashed = message.text.lstrip().startswith("/") and "/" not in name
    if not slashed and (message.place.is_dm or not _reads_as_command(catalog.commands.get(name), rest)):
        return None
    shared = {field.name: getattr(message, field.name) for field in fields(BaseEvent) if field.name != "text"}
    return CommandCall(**shared, text=rest, name=name)


def _reads_as_command(command: Command | None, rest: str) -> bool:
    if command is None:
        return False
    try:
        arguments = split_arguments(command.parameters, rest)
        command.bind(arguments)
    except UserError:
        return False
    return not (command.everyday_word and any(takes_free_text(p) for p in command.parameters if p.name in arguments))


async def run_command(runtime: Runtime, turn: Turn, call: CommandCall) -> list[Reply]:
    prefix = runtime.adapters[call.place.platform].command_prefix
    available = runtime.available(runtime.catalog.commands, turn)
    command = available.get(call.name or "help")
    turn.answers_privately = command is None or command.private
    if command is None and (known := runtime.catalog.commands.get(call.name)):
        return [Reply(_why_absent(known, turn))]
    if command is None:
        hint = did_you_mean(call.name, available) or f" `{prefix}help` lists them."
        return [Reply(f"There is no command called {in_quotes(call.name, 40)} here.{hint}")]
    if command.manager and not call.manager:
        return [Reply(f"Only someone who can manage this channel can use `{command.name}`.", private=True)]
    return await _answer(runtime, turn, command, call, usage=f"\nUsage: `{prefix}{command.usage}`")


async def run_action(runtime: Runtime, turn: Turn, press: Press) -> list[Reply]:
    action = runtime.available(runtime.catalog.actions, turn).get(press.name)
    turn.answers_privately = action is None or action.private
    if action is None:
        known = runtime.catalog.actions.get(press.name)
        return [Reply(_why_absent(known, turn) if known else "That button's plugin is not running here.")]
    return await _answer(runtime, turn, action, press, record=press.record)


def _why_absent(declared: Declaration, turn: Turn) -> str:
    if declared.plugin in turn.disabled_plugins:
        return f"The plugin `{declared.plugin}` is switched off here."
    return f"The plugin `{declared.plugin}` kept failing, and is set aside for a few minutes."


async def _answer(
    runtime: Runtime,
    turn: Turn,
    declared: Declaration,
    event: CommandCall | Press,
    *,
    usage: str = "",
    record: str = "",
) -> list[Reply]:
    try:
        arguments = event.arguments or split_arguments(declared.parameters, event.text)
        declared.bind(arguments)
    except UserError as error:
        return [Reply(f"{error}{usage}", private=True)]
    try:
        answers = await runtime.invoke(declared, turn, arguments, str | Reply, record)
    except (UserError, PluginError) as error:
        return [Reply(str(error), private=True)]
    return [as_reply(answer) for answer in answers]
