"""What adapters tell the agent."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, Literal, Self

from .people import NOBODY, Mention, Person, Place, Scope


@dataclass(frozen=True, slots=True)
class Attachment:
    """A file on the platform. It is downloaded only if the model is going to read it."""

    name: str
    media_type: str
    size: int
    url: str


@dataclass(frozen=True, slots=True)
class Quote:
    """An earlier message of the same place that an event refers to. The bot's own have no author."""

    id: str
    author: Person | None
    text: str
    at: datetime
    link: str | None = None


@dataclass(frozen=True, kw_only=True)
class BaseEvent:
    id: str
    """The platform's id. An event seen before in the same place is a redelivery, and changes nothing."""
    person: Person
    place: Place
    at: datetime
    """When it happened, which may be long before it arrives."""
    text: str = ""
    addressed: bool = True
    """False for what is merely overheard in a channel."""
    zone: str | None = None
    """The person's IANA zone, if the platform reports one."""
    manager: bool = False
    """Whether the person can manage this channel."""
    workspace_manager: bool = False
    reads_history: bool = True
    """False if the platform hides this channel's earlier messages from the person."""
    roles: frozenset[str] = frozenset()
    mentions: tuple[Mention, ...] = ()
    quoted: tuple[Quote, ...] = ()
    """The reply chain or the thread so far, oldest first."""
    link: str | None = None

    @cached_property
    def scope(self) -> Scope:
        return Scope(self.person, self.place, self.reads_history)


@dataclass(frozen=True, kw_only=True)
class Message(BaseEvent):
    """Plain text, with the platform's markup decoded and the bot's own mention removed."""

    attachments: tuple[Attachment, ...] = ()
    kind: Literal["message"] = "message"


@dataclass(frozen=True, kw_only=True)
class CommandCall(BaseEvent):
    """A command, with its arguments either still in `text` or already split into `arguments`."""

    name: str
    arguments: Mapping[str, Any] = field(default_factory=dict)
    kind: Literal["command"] = "command"


@dataclass(frozen=True, kw_only=True)
class Press(BaseEvent):
    """A button press. If the button's action has a form, `arguments` holds the answers."""

    name: str
    record: str
    arguments: Mapping[str, Any] = field(default_factory=dict)
    kind: Literal["press"] = "press"


@dataclass(frozen=True, kw_only=True)
class Edit(BaseEvent):
    """The message with this `id` now reads `text`."""

    heard: bool = True
    """The agent sets it to False if it may not listen there now. The old words then go, and the new are not kept."""
    kind: Literal["edit"] = "edit"


@dataclass(frozen=True, kw_only=True)
class Deletion(BaseEvent):
    """The message with this `id` is gone. In a channel `person` may be `NOBODY`: the agent looks the author up."""

    kind: Literal["deletion"] = "deletion"


@dataclass(frozen=True, kw_only=True)
class Reaction(BaseEvent):
    """An emoji, as Unicode, put on the message with this `id`. It is `addressed` if that message is the bot's."""

    emoji: str
    """Without a skin tone."""
    author: Person | None = None
    """Who wrote the message. None if it is the bot's, or if the platform does not say."""
    joins_bot: bool = False
    """The person tapped the reaction with which the bot had marked the message."""
    kind: Literal["reaction"] = "reaction"


@dataclass(frozen=True, kw_only=True)
class Departure(BaseEvent):
    """The person has left the place's channel or, if it names none, its workspace."""

    kind: Literal["departure"] = "departure"


@dataclass(frozen=True, kw_only=True)
class PlaceDeletion(BaseEvent):
    """The place's thread is gone or, if it names none, its channel. If it names neither, the bot has been removed from
    its workspace."""

    kind: Literal["place_deletion"] = "place_deletion"

    @classmethod
    def of(cls, place: Place, at: datetime) -> Self:
        event_id = f"{place.workspace}/{place.channel or ''}/{place.thread or ''}@{at.isoformat()}"
        return cls(id=event_id, person=NOBODY, place=place, at=at, addressed=False)


@dataclass(frozen=True, kw_only=True)
class Tick(BaseEvent):
    """The clock reached a scheduled job."""

    kind: Literal["tick"] = "tick"


Event = Message | CommandCall | Press | Edit | Deletion | Reaction | Departure | PlaceDeletion | Tick
