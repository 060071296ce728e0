"""A town's file: its places and objects, its personas, and what its report looks for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, date, datetime, time
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from heedful import Settings, SetupError, did_you_mean, read_toml, terms_of

SHIPPED = {name: Path(__file__).with_name("towns") / f"{name}.toml" for name in ("small", "large")}
MOST_BYTES = 200_000
MOST_PERSONAS = 50
MOST_PLACES = 100
MOST_OBJECTS_IN_A_PLACE = 20
DEEPEST = 4
LONGEST_NAME = 40
LONGEST_STATE = 300
MORNING = time(7)

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def one_line(text: str) -> str:
    """Without the control characters that a terminal would obey."""
    return " ".join(_CONTROL.sub(" ", text).split())


def _moment(given: object) -> datetime:
    """Town time has no zone. It is kept as UTC, which never changes its clocks."""
    try:
        moment = datetime.fromisoformat(str(given).strip())
    except ValueError:
        raise ValueError(f"{given!s:.40} is not a date and time such as 2027-03-01 07:00.") from None
    is_day_only = type(given) is date or ":" not in str(given)
    return datetime.combine(moment.date(), MORNING if is_day_only else moment.time(), UTC)


def _telling(phrase: str) -> str:
    if not terms_of(phrase):
        raise ValueError(f"{phrase!r} is too common to look for.")
    return phrase


Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), AfterValidator(one_line)]
Moment = Annotated[datetime, BeforeValidator(_moment)]


class Resident(Settings):
    name: Name
    home: str
    about: Annotated[str, Field(min_length=1, max_length=2000), AfterValidator(one_line)]


class News(Settings):
    name: Name
    phrases: Annotated[list[Annotated[str, AfterValidator(_telling)]], Field(min_length=1)]
    """A memory carries the news if it has all the words of any one of these."""


class Gathering(News):
    place: str
    start: Moment
    end: Moment


class Charter(Settings):
    name: Name
    start: Moment = datetime.combine(date(2027, 3, 1), MORNING, UTC)
    places: Annotated[dict[str, dict[str, Any]], Field(min_length=1)]
    """A table is a place, and a string in it is an object's state."""
    personas: Annotated[list[Resident], Field(min_length=1, max_length=MOST_PERSONAS)]
    news: list[News] = Field(default_factory=list, max_length=20)
    events: list[Gathering] = Field(default_factory=list, max_length=20)

    @cached_property
    def objects(self) -> dict[str, dict[str, str]]:
        """The first state of each object, by the path of each place, such as "Bakery/Back room"."""
        return dict(_walk(self.places, ()))

    def place(self, typed: str) -> str:
        """The path of the place with this path, or of the only one with this name. Raises `ValueError`."""
        wanted = "/".join(one_line(part) for part in typed.casefold().split("/"))
        exact = [path for path in self.objects if path.casefold() == wanted]
        found = exact or [path for path in self.objects if path.casefold().endswith(f"/{wanted}")]
        if not found:
            raise ValueError(f"there is no place called {typed!r}.{did_you_mean(typed, self.objects)}")
        if len(found) > 1:
            raise ValueError(f"{typed!r} could be {' or '.join(found)}.")
        return found[0]

    def has_the_world_of(self, other: "Charter") -> bool:
        """Whether they differ only in what the report looks for."""
        return (self.start, self.objects, self.personas) == (other.start, other.objects, other.personas)


def read_charter(file: Path) -> Charter:
    """Raises `SetupError`, which names the file, the key and the cause."""
    if not file.is_file():
        raise SetupError(f"{file}: no such file. The towns that come with Heedful are {' and '.join(SHIPPED)}.")
    if file.stat().st_size > MOST_BYTES:
        raise SetupError(f"{file}: a town's file takes at most {MOST_BYTES:,} bytes.")
    charter = read_toml(file, Charter)
    try:
        problems = list(_problems(charter))
    except ValueError as error:
        problems = [str(error)]
    if problems:
        raise SetupError("\n".join(f"{file}: {problem}" for problem in problems))
    return charter


def _walk(places: Mapping[str, Any], above: tuple[str, ...]) -> Iterator[tuple[str, dict[str, str]]]:
    for name, contents in places.items():
        path = (*above, one_line(name))
        key = ".".join(("places", *path))
        objects = {one_line(thing): state for thing, state in contents.items() if not isinstance(state, dict)}
        _check_place(key, path, objects)
        yield "/".join(path), {thing: one_line(state) for thing, state in objects.items()}
        yield from _walk({inner: table for inner, table in contents.items() if isinstance(table, dict)}, path)


def _check_place(key: str, path: Sequence[str], objects: Mapping[str, object]) -> None:
    if len(path) > DEEPEST:
        raise ValueError(f"{key}: places nest at most {DEEPEST} deep.")
    if len(objects) > MOST_OBJECTS_IN_A_PLACE:
        raise ValueError(f"{key}: a place takes at most {MOST_OBJECTS_IN_A_PLACE} objects.")
    for name in (path[-1], *objects):
        if "/" in name or not 0 < len(name) <= LONGEST_NAME:
            raise ValueError(f"{key}: the name {name!r} must have 1 to {LONGEST_NAME} characters, and no slash.")
    for thing, state in objects.items():
        if not (isinstance(state, str) and 0 < len(state.strip()) <= LONGEST_STATE):
            raise ValueError(f'{key}.{thing}: a state is text of 1 to {LONGEST_STATE} characters, such as "cold".')


def _problems(charter: Charter) -> Iterator[str]:
    if len(charter.objects) > MOST_PLACES:
        yield f"places: a town takes at most {MOST_PLACES} places, not {len(charter.objects)}."
    yield from _duplicates([("places", path) for path, _ in _walk(charter.places, ())])
    yield from _duplicates([(f"personas.{n}.name", persona.name) for n, persona in enumerate(charter.personas)])
    homes = [(f"personas.{n}.home", persona.home) for n, persona in enumerate(charter.personas)]
    for key, place in homes + [(f"events.{n}.place", event.place) for n, event in enumerate(charter.events)]:
        try:
            charter.place(place)
        except ValueError as error:
            yield f"{key}: {error}"
    for number, event in enumerate(charter.events):
        if event.end <= event.start:
            yield f"events.{number}.end: it must be after the start."


def _duplicates(named: Sequence[tuple[str, str]]) -> Iterator[str]:
    seen = set()
    for key, name in named:
        if name.casefold() in seen:
            yield f"{key}: {name!r} is there twice."
        seen.add(name.casefold())
