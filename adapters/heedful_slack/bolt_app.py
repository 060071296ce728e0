"""The Bolt app: it verifies requests, and acknowledges each one once the agent has recorded it."""

import asyncio
import logging
import re
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from slack_bolt import BoltResponse
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_bolt.error import BoltUnhandledRequestError

from heedful import SetupError, Tasks

from .api import Api, Identity
from .events import Events
from .forms import FORM
from .interactions import Interactions
from .manifest import NAME, Json

log = logging.getLogger(__name__)

ACK_SECONDS = 2.5
ANY = re.compile("")
Handler = Callable[[Json], Coroutine[Any, Any, None]]


def make_app(
    api: Api, bot: Identity, signing_secret: str, events: Events, interactions: Interactions, arrivals: Tasks
) -> AsyncApp:
    async def authorize() -> AuthorizeResult:
        return AuthorizeResult(enterprise_id=bot.enterprise, team_id=bot.team, bot_user_id=bot.user)

    def listener(handle: Handler) -> Callable[..., Coroutine[Any, Any, None]]:
        async def record_then_acknowledge(ack: AsyncAck, body: Json) -> None:
            recording = arrivals.spawn(_unless_stopping(handle(body)))
            await asyncio.wait([recording], timeout=ACK_SECONDS)
            if recording.done():
                recording.result()  # If it failed there is no acknowledgement, and Slack sends the event again.
            await ack()

        return record_then_acknowledge

    bolt_log = log.getChild("bolt")
    bolt_log.setLevel(logging.ERROR)  # Its warnings are about ways of giving it a token that are not used here.
    app = AsyncApp(
        name=NAME,
        logger=bolt_log,
        client=api.web,
        # Without this, SLACK_CLIENT_ID and SLACK_CLIENT_SECRET in the environment would make Bolt wait for OAuth.
        authorize=authorize,
        signing_secret=signing_secret,
        request_verification_enabled=bool(signing_secret),
        process_before_response=True,
        raise_error_for_unhandled_request=True,
        attaching_conversation_kwargs_enabled=False,
    )
    app.event(ANY)(listener(events.handle))
    app.command(ANY)(listener(interactions.on_command))
    app.block_action(ANY)(listener(interactions.on_press))
    app.message_shortcut(ANY)(listener(interactions.on_shortcut))
    app.view_submission(FORM)(listener(interactions.on_submission))
    app.error(_on_error)
    return app


async def _unless_stopping(handling: Coroutine[Any, Any, None]) -> None:
    with suppress(SetupError):  # The adapter reports it, once, as it stops.
        await handling


async def _on_error(error: Exception) -> BoltResponse:
    """Slack would retry what has no listener, and in the end turn the app's events off."""
    if isinstance(error, BoltUnhandledRequestError):
        return BoltResponse(status=200)
    log.error("Could not take in a request from Slack: %r", error)
    return BoltResponse(status=500)
