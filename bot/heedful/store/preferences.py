"""What people, channels and workspaces have chosen. Each is a one-document table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time
from typing import Any, ClassVar, Literal, TypedDict, Unpack
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python
from sqlalchemy import Connection, select

from ..chat.people import Person, Place, Scope
from ..clock import zone_label
from ..config import PeopleSettings
from . import documents, schema
from .documents import CORE, Address, Documents

ZoneSource = Literal["assumed", "platform", "chosen"]
WatchMode = Literal["on", "local", "memory"]
"""A channel is read with the model if there is one, without it, or only to be remembered."""
_ONLY = "1"


@dataclass(frozen=True, kw_only=True, slots=True)
class Profile:
    """What follows a person from place to place."""

    NO_END: ClassVar[datetime] = datetime(2200, 1, 1, tzinfo=UTC)
    """The `paused_until` of a pause that lasts until the person ends it."""

    zone: str = "UTC"
    zone_source: ZoneSource = "assumed"
    language: str = ""
    """The code of the language that they write in; empty until it has differed from English."""
    quiet_from: time = time(22)
    quiet_until: time = time(8)
    working_days: frozenset[int] = frozenset(range(5))
    """Monday is 0."""
    paused_from: datetime | None = None
    """When the pause starts, if not at once."""
    paused_until: datetime | None = None
    """No nudges until then. Reminders that were asked for still arrive."""
    absences: tuple[tuple[datetime, datetime], ...] = ()
    """When each holiday starts and ends. They hold nudges back like the pause, and whatever it is."""
    refused_senders: frozenset[str] = frozenset()
    """The keys of the people who may not set reminders for this person."""
    opted_out: bool = False
    welcomed: bool = False
    has_used_bot: bool = False
    """They have spoken to the bot, or tapped its reaction. Some platforms allow no DM before that."""
    nudges_per_day: int = 3
    nudge_day: date | None = None
    nudges_that_day: int = 0
    ignored_nudges: int = 0

    @property
    def zone_label(self) -> str:
        """Their zone, for showing to them."""
        return zone_label(self.zone)

    @property
    def is_paused_for_good(self) -> bool:
        return self.paused_until == self.NO_END

    def welcomes(self, sender: Person) -> bool:
        """Whether this person takes reminders and asks from the sender."""
        return not self.opted_out and sender.key not in self.refused_senders

    def is_paused(self, now: datetime) -> bool:
        return any(start <= now for start, _ in self.pauses(now))

    def pauses(self, now: datetime) -> list[tuple[datetime, datetime]]:
        """The start and end of the pause and of each absence, in order, unless it is over."""
        pause = [(self.paused_from or now, self.paused_until)] if self.paused_until else []
        return sorted((start, end) for start, end in (*pause, *self.absences) if now < end)

    def is_quiet(self, moment: datetime) -> bool:
        start, end, wall = self.quiet_from, self.quiet_until, self.local(moment).time()
        return start <= wall < end if start <= end else not end <= wall < start

    def assuming_zone(self, zone: str) -> "Profile":
        """With a better guess at the person's zone, such as a colleague's, unless it is known."""
        return replace(self, zone=zone) if self.zone_source == "assumed" else self

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(ZoneInfo(self.zone))


class ProfileChanges(TypedDict, total=False):
    zone: str
    zone_source: ZoneSource
    language: str
    quiet_from: time
    quiet_until: time
    working_days: frozenset[int]
    paused_from: datetime | None
    paused_until: datetime | None
    absences: tuple[tuple[datetime, datetime], ...]
    refused_senders: frozenset[str]
    opted_out: bool
    welcomed: bool
    has_used_bot: bool
    nudge_day: date
    nudges_that_day: int
    ignored_nudges: int


@dataclass(frozen=True, slots=True)
class Standing:
    """All that the agent must know of a scope before it listens."""

    profile: Profile
    watch_mode: WatchMode | None = None
    disabled_plugins: frozenset[str] = frozenset()

    @property
    def watched(self) -> bool:
        return self.watch_mode is not None


@dataclass(frozen=True, slots=True)
class Watch:
    place: Place
    since: datetime
    mode: WatchMode = "local"
    """A watch that was stored without a mode posted a notice that mentions no model."""


_PROFILE = TypeAdapter(Profile)
_WATCH = TypeAdapter(Watch)


class Preferences:
    """Only choices are stored, so a change of the operator's defaults reaches everyone who has made none."""

    def __init__(self, defaults: PeopleSettings) -> None:
        self._defaults = {"zone": defaults.timezone, "welcomed": not defaults.welcome, **defaults.model_dump()}
        self._unchosen = _PROFILE.validate_python(self._defaults)

    def standing(self, connection: Connection, scope: Scope) -> Standing:
        addresses = [_profile_of(scope.person), _watch_of(scope), _switches_of(scope)]
        profile, watch, switches = documents.load_few(connection, *addresses)
        mode = _WATCH.validate_python(_only(watch)).mode if watch else None
        return Standing(self._profile(profile), mode, _disabled(switches))

    def profiles(self, connection: Connection, people: Sequence[Person]) -> dict[Person, Profile]:
        stored = documents.load_alike(connection, [_profile_of(person) for person in people]) if people else []
        return dict(zip(people, map(self._profile, stored), strict=True))

    def update_profile(self, connection: Connection, person: Person, **changes: Unpack[ProfileChanges]) -> Profile:
        address = _profile_of(person)
        stored = {_ONLY: _only(documents.load(connection, address)) | to_jsonable_python(changes)}
        documents.save(connection, address, stored)
        return self._profile(stored)

    def _profile(self, stored: Documents) -> Profile:
        if not (chosen := _only(stored)):
            return self._unchosen
        # Whoever has been welcomed has spoken to the bot, though an earlier version did not note that.
        return _PROFILE.validate_python(self._defaults | {"has_used_bot": chosen.get("welcomed", False)} | chosen)


def set_watch(connection: Connection, scope: Scope, watch: Watch | None) -> None:
    documents.save(connection, _watch_of(scope), {_ONLY: _WATCH.dump_python(watch, mode="json")} if watch else {})


def watch_of(connection: Connection, scope: Scope) -> Watch | None:
    stored = documents.load(connection, _watch_of(scope))
    return _WATCH.validate_python(_only(stored)) if stored else None


def watches(connection: Connection) -> list[Watch]:
    c = schema.documents.c
    bodies = connection.scalars(select(c.body).where(c.plugin == CORE, c.name == "watch"))
    return [_WATCH.validate_python(_only(body)) for body in bodies if body]


def disabled_plugins(connection: Connection, scopes: Sequence[Scope]) -> dict[str, frozenset[str]]:
    """By workspace key."""
    addresses = [_switches_of(scope) for scope in {scope.workspace_key: scope for scope in scopes}.values()]
    stored = documents.load_alike(connection, addresses)
    return {address.holder: _disabled(switches) for address, switches in zip(addresses, stored, strict=True)}


def set_disabled_plugins(connection: Connection, scope: Scope, names: frozenset[str]) -> None:
    documents.save(connection, _switches_of(scope), {_ONLY: {"disabled": sorted(names)}})


def _only(stored: Documents) -> dict[str, Any]:
    return stored.get(_ONLY, {})


def _disabled(switches: Documents) -> frozenset[str]:
    return frozenset(_only(switches).get("disabled", ()))


def _profile_of(person: Person) -> Address:
    return Address.of_person(CORE, "profile", person.key)


def _watch_of(scope: Scope) -> Address:
    return Address.of(CORE, "watch", scope, "place")


def _switches_of(scope: Scope) -> Address:
    return Address.of(CORE, "switches", scope, "workspace")
