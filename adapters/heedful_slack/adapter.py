"""Wires the parts together, and keeps them running."""

import logging
from collections.abc import AsyncIterable, AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, contextmanager, suppress
from datetime import datetime

from slack_bolt.async_app import AsyncApp
from tenacity import AsyncRetrying, before_sleep_log, retry_if_exception_type, wait_exponential

from heedful import (
    Adapter,
    Agent,
    Attachment,
    Deletion,
    Edit,
    Message,
    Outgoing,
    Person,
    Place,
    RetryLaterError,
    Scope,
    Tasks,
    UserError,
    tr,
    use_language,
)

from .api import DEFAULT_RETRY_AFTER, TRANSIENT, Api, Identity, RefusedError
from .bolt_app import make_app
from .checks import check_scopes
from .directory import Directory
from .drafts import Drafts
from .events import Events
from .history import History
from .home import Home
from .interactions import Interactions
from .manifest import DM_LIST_SCOPE
from .messages import Reader
from .origins import Origins
from .sender import Sender
from .settings import PLATFORM, Credentials, SlackSettings
from .status import Statuses
from .threads import Threads
from .transports import http_events, socket_mode

log = logging.getLogger("heedful.slack")  # `heedful run` shows what is logged under its own name.

FIRST_WAIT_SECONDS = 2
LONGEST_WAIT_SECONDS = 120


class SlackAdapter(Adapter):
    name = PLATFORM
    access: SlackSettings

    def __init__(self, settings: SlackSettings, credentials: Credentials) -> None:
        self.access = settings
        self.command_prefix = f"/{settings.command} "
        self.arrivals = Tasks()
        """Requests from Slack that are being recorded."""
        self.background = Tasks()
        self._credentials = credentials
        self._listening = AsyncExitStack()

    async def run(self, agent: Agent) -> None:
        async with Api.open(self._credentials, self.access, agent.now) as api, AsyncExitStack() as stack:
            stack.push_async_callback(self.background.cancel)
            stack.push_async_callback(self.arrivals.cancel)
            stack.push_async_callback(self._listening.aclose)
            bot = await _identify(api)
            if (scopes := check_scopes(bot)).fix:
                log.warning("%s. %s", scopes.what, scopes.fix)
            app = self._wire(agent, api, bot)
            await self._directory.learn()
            transport = socket_mode(app, api) if self._credentials.app_token else http_events(app, self.access)
            await self._listening.enter_async_context(transport)
            if not api.failure.done():
                log.info("Connected to %s as @%s.", bot.team_name, bot.name)
                await agent.connect(self)
            raise await api.failure

    async def stop_listening(self) -> None:
        await self._listening.aclose()
        await self.arrivals.wait()

    async def send(self, outgoing: Outgoing) -> str | None:
        with use_language(outgoing.language):
            if await self._home.show(outgoing):
                return None
            await self._drafts.stop(outgoing)
            sent = await self._sender.send(outgoing)
        self._statuses.clear(outgoing)
        return sent

    async def show_typing(self, message: Message) -> None:
        self._statuses.show(message)

    async def show_draft(self, outgoing: Outgoing) -> str | None:
        if draft := await self._drafts.show(outgoing):
            self._statuses.clear(outgoing)
        return draft

    async def read_since(self, scope: Scope, since: datetime, limit: int) -> Sequence[Message]:
        return await self._history.since(scope, since, limit)

    async def read_addressed(
        self, since: datetime, people: AsyncIterable[Person], limit: int
    ) -> AsyncIterator[Message]:
        if DM_LIST_SCOPE in self._directory.bot.scopes:
            dms = self._history.addressed_since("im", since, limit)
        else:
            dms = super().read_addressed(since, people, limit)
        for messages in (self._history.addressed_since("public_channel,private_channel,mpim", since, limit), dms):
            async for message in messages:
                yield message

    async def recheck(self, scope: Scope, links: Mapping[str, str], since: datetime) -> Sequence[Edit | Deletion]:
        return await self._history.changes(scope, links, since)

    async def read_history(self, scope: Scope, since: datetime, until: datetime, limit: int) -> Sequence[Message]:
        if not (scope.place.channel and await self.can_read(scope)):
            raise UserError(tr("You can't read that channel's history, or I'm not in it."))
        with _no_if_refused():
            return await self._history.period(scope.place, since, until, limit)
        raise self._not_in_channel()

    async def can_read(self, scope: Scope) -> bool:
        with _no_if_refused():
            return await self._directory.can_read(scope.person.id, scope.place.channel)
        return False

    async def can_post(self, place: Place) -> bool:
        with _no_if_refused():
            return place.channel is None or await self._directory.can_post(place.channel)
        return False

    async def has_left(self, scope: Scope) -> bool:
        return await self._directory.has_left(scope.person.id, scope.place.channel)

    async def check_can_overhear(self, place: Place) -> None:
        if place.thread:
            raise UserError(tr("Please ask in the channel itself, so that everyone there sees the notice."))
        if not (await self._directory.current_room(place.channel or "")).bot_can_post:
            raise self._not_in_channel()

    async def download(self, attachment: Attachment) -> bytes:
        return await self._api.download(attachment)

    def _not_in_channel(self) -> UserError:
        name = self._directory.bot.name
        return UserError(tr("I'm not in this channel. Add me with `/invite @{name}`, and then try again.", name=name))

    def _wire(self, agent: Agent, api: Api, bot: Identity) -> AsyncApp:
        has_peers = agent.has_peers
        origins, threads = Origins(), Threads(api, bot.user, has_peers=has_peers)
        self._api = api
        self._directory = directory = Directory(api, bot, self.access, self.background)
        reader = Reader(api, directory, threads, self.access.command)
        self._history = History(api, directory, reader)
        self._home = home = Home(agent, api, directory, self.background)
        self._sender = Sender(api, directory, origins, threads, has_peers=has_peers)
        self._drafts = Drafts(api, directory, self._sender)
        self._statuses = Statuses(api, directory, self.background)
        events = Events(agent, api, directory, reader, home)
        interactions = Interactions(agent, api, directory, reader, home, origins)
        return make_app(api, bot, self._credentials.signing_secret, events, interactions, self.arrivals)


@contextmanager
def _no_if_refused() -> Iterator[None]:
    """Leaves the block if Slack refuses. If Slack does not answer, that is a `RetryLaterError`."""
    try:
        with suppress(RefusedError):
            yield
    except RetryLaterError:
        raise
    except TRANSIENT as error:
        raise RetryLaterError("Slack is not answering", DEFAULT_RETRY_AFTER) from error


async def _identify(api: Api) -> Identity:
    """Waits for a network that is not up yet. A rejected token is a `SetupError`, and is not tried again."""
    retrying = AsyncRetrying(
        retry=retry_if_exception_type(TRANSIENT),
        wait=wait_exponential(FIRST_WAIT_SECONDS, max=LONGEST_WAIT_SECONDS),
        before_sleep=before_sleep_log(log, logging.WARNING),
    )
    return await retrying(api.identify)
