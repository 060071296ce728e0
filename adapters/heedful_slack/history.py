"""Finds out whether a post has arrived, by reading the conversation. Slack has no idempotency key."""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta

from cachetools import TTLCache

from .api import Api, RefusedError
from .manifest import Json

log = logging.getLogger(__name__)

CLOCK_SKEW = timedelta(minutes=5)
SEARCH_PAGE = 200
MAX_SEARCH_PAGES = 20
REUSED_SECONDS = 30
MOST_REUSED = 100


@dataclass(frozen=True, slots=True)
class _Search:
    since: datetime
    found: list[Json]


class History:
    def __init__(self, api: Api, bot_user: str) -> None:
        self._api = api
        self._bot_user = bot_user
        self._searches: TTLCache[tuple[str, str | None], _Search] = TTLCache(MOST_REUSED, REUSED_SECONDS)

    async def own_messages(self, channel: str, thread: str | None, since: datetime, *, fresh: bool) -> list[Json]:
        """Unless it must be `fresh`, one search serves all that a crash left queued for a conversation."""
        if not fresh and (last := self._searches.get((channel, thread))) and last.since <= since:
            return last.found
        try:
            found = await self._api.pages(
                "conversations.replies" if thread else "conversations.history",
                "messages",
                MAX_SEARCH_PAGES,
                channel=channel,
                ts=thread,
                oldest=f"{(since - CLOCK_SKEW).timestamp():.6f}",
                limit=SEARCH_PAGE,
                include_all_metadata=True,
            )
        except RefusedError as error:
            log.warning("Could not check whether a message had arrived, so it may arrive twice: %s", error)
            return []
        own = [message for message in found if message.get("user") == self._bot_user]
        self._searches[channel, thread] = _Search(since, own)
        return own
