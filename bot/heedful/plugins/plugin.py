"""One plugin: where it comes from, and how it is doing."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, cached_property
from importlib.metadata import entry_points
from typing import Any

THREADS_PER_PLUGIN = 4


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    load: Callable[[], object]
    version: str = ""
    built_in: bool = False


@cache
def installed() -> tuple[Source, ...]:
    found = [(entry, entry.dist) for entry in entry_points(group="heedful") if entry.dist]
    return tuple(Source(entry.name, entry.load, dist.version, dist.name == "heedful") for entry, dist in found)


@dataclass(eq=False)
class Plugin:
    name: str
    version: str = ""
    loaded: bool = False
    essential: bool = False
    """It is never set aside, and cannot be switched off from chat."""
    hooks: tuple[str, ...] = ()
    settings: Any = None
    last_error: str | None = None
    set_aside_until: datetime | None = None
    failures: Counter[str] = field(default_factory=Counter)
    """Failures in a row, by hook or function: one that works must not hide another that never does."""

    @cached_property
    def threads(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(THREADS_PER_PLUGIN, f"heedful-{self.name}")
