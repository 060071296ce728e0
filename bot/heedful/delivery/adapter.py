"""What the agent needs from a platform."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterable, AsyncIterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from ..chat.events import Attachment, Deletion, Edit, Event, Message, PlaceDeletion
from ..chat.people import Person, Place, Scope
from ..chat.replies import Reply
from ..chat.text import replace_times, spell_time
from ..config import Settings
from ..errors import UserError
from ..goals.goal import Change
from ..language.packs import SOURCE_LANGUAGE
from ..language.translation import tr


@dataclass(frozen=True, kw_only=True, slots=True)
class Outgoing:
    """One reply on its way. If it is private and for a channel, send it as an ephemeral message, else by DM."""

    id: str
    """The same on every attempt, and 20 characters long: use it as the platform's nonce or marker."""
    to: Scope
    reply: Reply
    zone: str
    """The reader's zone, for platforms that cannot show times in it themselves."""
    created_at: datetime
    language: str = SOURCE_LANGUAGE
    """The reader's, for dates and for any words that the adapter adds."""
    reply_to: str | None = None
    """The id of the event that it answers; None when the clock caused it."""
    replaces: str | None = None
    """The id of the streamed draft to turn into this reply."""
    quiet: bool = False
    """It acknowledges something overheard, so a reaction may stand in for it."""
    may_dm: bool = True
    """False if the person has not agreed to DMs. A quiet reply is then a reaction, or nothing."""
    late: bool = False
    uncertain: bool = False
    """An earlier attempt may have arrived: look before posting again."""

    @property
    def spelled_text(self) -> str:
        """The reply's Markdown with its times written out in the reader's zone."""
        return replace_times(self.reply.text, lambda at: spell_time(at, self.zone, self.created_at, self.language))


class UndeliverableError(Exception):
    """Trying again will not help: the DM is closed, or the channel is gone. The message says which."""


class RetryLaterError(Exception):
    """The platform said how long to wait. Any other exception is retried too, with the default back-off."""

    def __init__(self, reason: str, seconds: float) -> None:
        super().__init__(reason)
        self.seconds = seconds


class Access(Settings):
    """Allow-lists of platform ids. An empty list allows all; a person passes by being listed or by a listed role."""

    workspaces: frozenset[str] = frozenset()
    channels: frozenset[str] = frozenset()
    roles: frozenset[str] = frozenset()
    people: frozenset[str] = frozenset()

    def admits(self, event: Event) -> bool:
        place = event.place
        if self.workspaces and place.workspace and place.workspace not in self.workspaces:
            return False
        if self.channels and not place.is_dm and place.channel not in self.channels:
            return False
        return not (self.people or self.roles) or event.person.id in self.people or bool(self.roles & event.roles)


class Adapter(ABC):
    """Translates between a platform and the agent. It ignores bots, and decides nothing else."""

    name: str
    """The `platform` of its people and places."""
    access = Access()
    command_prefix = "/"
    """What people type before a command's name."""
    draft_interval = 1.5
    """Seconds between updates of a streamed draft."""
    allows_unasked_dms = True
    """False if the platform's rules allow a DM only to someone who has used the bot or tapped its reaction."""
    reports_departures = True
    """False if the platform sends no `Departure` while the agent runs, so that it has to ask `has_left`."""

    async def run(self, agent: Any) -> None:
        """Connect, call `agent.connect(self)`, and hand events to the `Agent` until cancelled.

        Raise `SetupError` for what only the operator can fix; the other adapters keep running.
        """
        await agent.connect(self)

    @abstractmethod
    async def send(self, outgoing: Outgoing) -> str | None:
        """Return once the platform has confirmed the message, with its id if it has one."""

    async def show_typing(self, message: Message) -> None:
        """Show that an answer to this message is on its way. Repeated every few seconds until there is text."""
        return

    async def show_draft(self, outgoing: Outgoing) -> str | None:
        """Show the reply so far, in place of `outgoing.replaces`, and return the id of the message that shows it."""
        return None

    async def read_since(self, scope: Scope, since: datetime, limit: int) -> Sequence[Message]:
        """People's messages in this channel or DM after `since`, oldest first: what was missed during downtime."""
        return []

    async def read_addressed(
        self, since: datetime, people: AsyncIterable[Person], limit: int
    ) -> AsyncIterator[Message]:
        """The DMs and mentions after `since`, up to `limit` for each place. By default, the DMs of these people, who
        are all that the agent knows."""
        async for person in people:
            with suppress(UndeliverableError):
                for message in await self.read_since(person.dm, since, limit):
                    yield message

    async def recheck(
        self, scope: Scope, links: Mapping[str, str], since: datetime
    ) -> Sequence[Edit | Deletion | PlaceDeletion]:
        """Which of this place's messages were edited after `since` or are gone, or that the place itself is gone.

        `links` has the link of each id. Some ids are commands', whose link leads elsewhere. A deletion erases for good,
        so report none on a doubt.
        """
        return []

    async def has_left(self, scope: Scope) -> bool:
        """Whether the person has certainly left this channel or, if the place names none, its workspace."""
        return False

    async def read_history(self, scope: Scope, since: datetime, until: datetime, limit: int) -> Sequence[Message]:
        """The latest `limit` of people's messages in this period, oldest first: in the place's thread, or else in its
        channel and that channel's threads. Raises `UserError`, with the fix, if the person or the bot may not look."""
        raise UserError(tr("I can't read earlier messages here."))

    async def can_read(self, scope: Scope) -> bool:
        """Whether the person can read this channel and its history now or, if the place names no channel, is a full
        member of its workspace. Raises `RetryLaterError` if that is unknown."""
        return False

    async def can_post(self, place: Place) -> bool:
        """Whether the bot can post in this channel or thread now. Raises `RetryLaterError` if that is unknown."""
        return True

    async def check_can_overhear(self, place: Place) -> None:
        """Raise `UserError`, with the fix, if the bot cannot read this channel or post its notice there."""
        return

    async def download(self, attachment: Attachment) -> bytes:
        raise UndeliverableError(f"{self.name} has no attachments")

    def goals_changed(self, changes: Sequence[Change], zone: str) -> None:
        """Called after a command, button, tool or job has changed goals, with the zone of the person it ran for."""
        return

    async def stop_listening(self) -> None:
        """Take no more events. Sending must keep working until `run` is cancelled."""
        return
