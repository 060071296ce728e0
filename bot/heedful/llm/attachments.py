"""Turns a message's files into content blocks. What cannot be read is named, so the model does not guess at it."""

import asyncio
import base64
import logging
from typing import Any

from ..chat.events import Attachment, Message
from ..runtime import Runtime
from .prompt import quote
from .tokens import cut_to

log = logging.getLogger(__name__)

MAX_FILES = 4
DOWNLOAD_SECONDS = 30
MEGABYTE = 1_000_000
# Base64 adds a third, and the API takes 5 MB an image and 32 MB a request.
MAX_BYTES = {"image": int(3.75 * MEGABYTE), "document": 5 * MEGABYTE, "text": MEGABYTE // 5}
_KINDS = {
    **dict.fromkeys(("image/png", "image/jpeg", "image/gif", "image/webp"), "image"),
    **dict.fromkeys(("application/json", "application/xml", "application/toml", "application/x-yaml"), "text"),
    "application/pdf": "document",
}


async def read_attachments(runtime: Runtime, message: Message, room: int) -> list[dict[str, Any]]:
    """Text files share `room` tokens. Images and PDFs are bounded by their size instead."""
    taken, extra = message.attachments[:MAX_FILES], message.attachments[MAX_FILES:]
    blocks = await asyncio.gather(*(_block(runtime, message, file, room // len(taken)) for file in taken))
    return [*blocks, *(_unread(file, f"only {MAX_FILES} files a message are read") for file in extra[:1])]


async def _block(runtime: Runtime, message: Message, file: Attachment, room: int) -> dict[str, Any]:
    media_type = file.media_type.partition(";")[0].strip().lower()
    kind = "text" if media_type.startswith("text/") else _KINDS.get(media_type)
    if kind is None:
        return _unread(file, "only images, PDFs and text files are read")
    if file.size > MAX_BYTES[kind]:
        return _unread(file, f"it is over the limit of {MAX_BYTES[kind] / MEGABYTE:g} MB")
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):
            content = await runtime.adapters[message.place.platform].download(file)
        if kind == "text":
            text = await runtime.dispatcher.mask(content.decode("utf-8-sig", errors="replace"))
            return {"type": "text", "text": quote("file", cut_to(text, room), name=file.name)}
    except Exception as error:
        log.warning("Could not read an attachment: %r", error)
        return _unread(file, "it could not be fetched")
    return {
        "type": kind,
        "source": {"type": "base64", "media_type": media_type, "data": base64.b64encode(content).decode()},
    }


def _unread(file: Attachment, reason: str) -> dict[str, Any]:
    return {"type": "text", "text": quote("file", f"Not read: {reason}. Tell the person.", name=file.name)}
