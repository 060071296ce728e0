"""Shows a reply while the model is still writing it. A draft is a courtesy: if it fails, the reply still arrives."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime
from typing import Self

from ..chat.adapter import Adapter, Outgoing
from ..chat.events import Message
from ..chat.replies import Reply
from .parcel import new_id

log = logging.getLogger(__name__)

TYPING_EVERY_SECONDS = 8
CALL_SECONDS = 10


class Draft:
    def __init__(self, adapter: Adapter, message: Message, zone: str, now: datetime) -> None:
        self._adapter = adapter
        self._message = message
        self._zone = zone
        self._now = now
        self._id = new_id()
        self._text = ""
        self._changed = asyncio.Event()
        self._showing = asyncio.Lock()
        self.message_id: str | None = None

    def update(self, text: str) -> None:
        self._text = text
        if text.strip():
            self._changed.set()

    async def __aenter__(self) -> Self:
        self._pump = asyncio.create_task(self._keep_showing())
        return self

    async def __aexit__(self, *_error: object) -> None:
        async with self._showing:  # A post cut off half-way would leave a draft that nobody replaces.
            self._pump.cancel()

    async def _keep_showing(self) -> None:
        try:
            while not self._changed.is_set():
                with suppress(TimeoutError):
                    async with asyncio.timeout(TYPING_EVERY_SECONDS):
                        await self._adapter.show_typing(self._message)
                        await self._changed.wait()
            while await self._changed.wait():
                self._changed.clear()
                async with self._showing, asyncio.timeout(CALL_SECONDS):
                    self.message_id = await self._adapter.show_draft(self._outgoing())
                await asyncio.sleep(self._adapter.draft_interval)
        except Exception as error:
            log.warning("Could not show a draft on %s: %r", self._adapter.name, error)

    def _outgoing(self) -> Outgoing:
        return Outgoing(
            id=self._id,
            to=self._message.scope,
            reply=Reply(self._text),
            zone=self._zone,
            created_at=self._now,
            reply_to=self._message.id,
            replaces=self.message_id,
        )
