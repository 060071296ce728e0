"""Takes the secrets out of an event before anything else sees it."""

import unicodedata
from dataclasses import replace

from ..chat.events import CommandCall, Event, Press
from ..chat.text import storable
from ..plugins.dispatcher import Dispatcher

MAX_TEXT = 40_000
MAX_QUOTES = 30


async def masked(dispatcher: Dispatcher, event: Event) -> Event:
    """With its quotes and arguments too. Raises `PluginError` if an essential plugin's mask fails."""
    quoted = tuple([replace(quote, text=await _mask(dispatcher, quote.text)) for quote in event.quoted[-MAX_QUOTES:]])
    if not (isinstance(event, CommandCall | Press) and event.arguments):
        return replace(event, text=await _mask(dispatcher, event.text), quoted=quoted)
    arguments = {name: await _mask(dispatcher, v) if isinstance(v, str) else v for name, v in event.arguments.items()}
    text = "\n".join(value for value in arguments.values() if isinstance(value, str))
    return replace(event, text=text, arguments=arguments, quoted=quoted)


async def _mask(dispatcher: Dispatcher, text: str) -> str:
    return await dispatcher.mask(unicodedata.normalize("NFC", storable(text[:MAX_TEXT])))
