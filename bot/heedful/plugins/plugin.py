"""One plugin, and how it is doing."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from .threads import Threads


@dataclass(eq=False)
class Plugin:
    name: str
    version: str = ""
    loaded: bool = False
    essential: bool = False
    """It is never set aside, and text that its mask fails on goes nowhere."""
    switchable: bool = True
    """A workspace's managers may switch it off from chat."""
    hooks: tuple[str, ...] = ()
    settings: Any = None
    cache: dict[str, Any] = field(default_factory=dict, repr=False)
    last_error: str | None = None
    set_aside_until: datetime | None = None
    failures: Counter[str] = field(default_factory=Counter)
    """Failures in a row, by hook or function: one that works must not hide another that never does."""
    failed_at: dict[str, float] = field(default_factory=dict)
    """By function, the monotonic time of the last failure that was counted."""

    @cached_property
    def threads(self) -> Threads:
        return Threads(f"heedful-{self.name}")

    def is_set_aside(self, now: datetime) -> bool:
        return self.set_aside_until is not None and now < self.set_aside_until
