"""Checks what plugins hand over, so that nonsense is blamed on its author instead of breaking a later step."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import cache
from itertools import islice
from operator import attrgetter
from types import UnionType
from typing import Any, TypeVar, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import PydanticSerializationError

from ..chat.replies import Button, File, Reply
from ..goals.goal import GoalChanges, NewGoal, Revision
from ..policy import Policy
from ..reading.results import Interpretation
from ..world.percept import Percept
from .preference import Preference

T = TypeVar("T")
Expected = type | UnionType

MOST_ITEMS = 1000
MOST_RECORDS = 1_000_000
YEARS = range(1970, 9000)

_RECORDS = (Reply, Button, NewGoal, Percept, Policy, Preference)
_TEXTS_OF_A_BUTTON = attrgetter(*Button.__dataclass_fields__)
_THOROUGH = ConfigDict(revalidate_instances="always", allow_inf_nan=False)
_LOWEST = {"Percept.valence": -1, "Percept.arousal": 0, "Percept.complexity": 0}
_CHANGES = get_type_hints(GoalChanges)


class NonsenseError(TypeError):
    """A value that Heedful cannot use."""


def listed(answer: object, expect: Expected) -> list[Any]:
    """One, several or none, as a list. It stops early in an endless generator, for `all_checked` to refuse."""
    if answer is None:
        return []
    if type(answer) is list and expect is not object:  # The usual case, and quicker to tell.
        return answer.copy()
    if isinstance(answer, Iterable) and not isinstance(answer, (expect, str, bytes, Mapping)):
        return list(islice(answer, most_of(expect) + 1))
    return [answer]


def most_of(expect: Expected) -> int:
    return MOST_RECORDS if expect is Mapping else MOST_ITEMS


def all_checked(items: list[Any], expect: Expected) -> list[Any]:
    if len(items) > most_of(expect):
        raise NonsenseError(f"returned more than {most_of(expect):,} items")
    for item in items:
        if not isinstance(item, expect):
            kinds = " or ".join(kind.__name__ for kind in getattr(expect, "__args__", [expect]))
            raise NonsenseError(f"returned {type(item).__name__}, not {kinds}")
    return [checked(item) for item in items]


def checked(value: T) -> T:
    """The value with its fields as their declared types, such as a tuple for a list."""
    if type(value) is Button and _is_plain_ascii(_TEXTS_OF_A_BUTTON(value)):
        return value  # The full check would be a twentieth of the cost of each reminder.
    result: Any = value
    if isinstance(value, str):
        _as(str, value, "the text")
    elif isinstance(value, Revision):
        _as(str, value.goal_id, "Revision.goal_id")
        result = Revision(value.goal_id, _checked_changes(value.changes))
    elif isinstance(value, Interpretation):
        result = _checked_reading(value)
    elif kind := next((kind for kind in _RECORDS if isinstance(value, kind)), None):
        result = _as(kind, value, kind.__name__)
        for name in kind.__dataclass_fields__:
            if field := getattr(result, name):
                check_field(f"{kind.__name__}.{name}", getattr(value, name), field)
    return result  # type: ignore[no-any-return]


def check_field(path: str, given: object, value: Any) -> None:
    """What types alone do not say."""
    if isinstance(value, tuple):
        for item in value:
            check_field(path, item, item)
    elif isinstance(value, datetime):
        if not isinstance(given, datetime) or value.utcoffset() is None or value.year not in YEARS:
            raise NonsenseError(f"{path} must be a datetime with a time zone, in {YEARS[0]} to {YEARS[-1]}: {given!r}")
    elif isinstance(value, File):
        if not (isinstance(value.name, str) and isinstance(value.content, bytes)):
            raise NonsenseError(f"{path}: a File takes a name and bytes")
    elif path in _LOWEST and not _LOWEST[path] <= value <= 1:
        raise NonsenseError(f"{path} must be from {_LOWEST[path]} to 1, not {value}")


def _is_plain_ascii(texts: tuple[Any, ...]) -> bool:
    return {*map(type, texts)} == {str} and "".join(texts).isascii()


def _checked_reading(reading: Interpretation) -> Interpretation:
    """Its years are not checked, since they are whatever somebody typed."""
    valid: Interpretation = _as(Interpretation, reading, "Interpretation")
    moments = (*valid.times, *(moment for task in valid.tasks for moment in (task.due, task.alternative, task.end)))
    if any(moment and moment.utcoffset() is None for moment in moments):
        raise NonsenseError("Interpretation: each time must be a datetime with a time zone")
    if any(task.due is None and task.kind == "request" and not task.problem for task in valid.tasks):
        raise NonsenseError("Interpretation: a request needs a `due` or a `problem`")
    return valid


def _checked_changes(changes: Mapping[str, Any]) -> Any:
    valid = {}
    for name, given in changes.items():
        if name not in _CHANGES:
            raise NonsenseError(f"a Revision cannot change `{name}`, only {', '.join(_CHANGES)}")
        valid[name] = _as(_CHANGES[name], given, f"Revision.{name}")
        check_field(f"Revision.{name}", given, valid[name])
    return valid


def _as(hint: Any, value: object, path: str) -> Any:
    adapter = _adapter(hint)
    try:
        valid = adapter.validate_python((value,))
        adapter.dump_json(valid, warnings=False)
    except ValidationError as error:  # Without the input, which may be somebody's words.
        first = error.errors()[0]
        raise NonsenseError(f"{'.'.join(map(str, [path, *first['loc'][1:]]))}: {first['msg']}") from None
    except PydanticSerializationError as error:
        raise NonsenseError(f"{path} cannot be stored: {error}") from None
    return valid[0]


@cache
def _adapter(hint: Any) -> TypeAdapter[Any]:
    return TypeAdapter(tuple[hint], config=_THOROUGH)  # pydantic takes no configuration for a bare dataclass.
