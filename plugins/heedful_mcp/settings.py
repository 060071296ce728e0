"""The table `[plugins.mcp]`."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from heedful import ConfigPath, Settings

ServerName = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_-]{0,15}$")]


class Server(Settings):
    command: str | None = None
    args: tuple[str, ...] = ()
    folder: Annotated[ConfigPath, Field(validate_default=True)] = Path()
    env: dict[str, str] = Field(default_factory=dict)
    url: Annotated[str, Field(pattern=r"^https?://")] | None = None
    headers: dict[str, str] = Field(default_factory=dict)
    allow: tuple[str, ...] = ("*",)
    safe: tuple[str, ...] = ()
    workspaces: frozenset[str] = frozenset()
    people: frozenset[str] = frozenset()
    timeout_seconds: Annotated[float, Field(gt=0, le=300)] = 60

    @model_validator(mode="after")
    def _has_one_transport(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("a server needs either `command` or `url`.")
        if (self.url and (self.args or self.env)) or (self.command and self.headers):
            raise ValueError("`args` and `env` go with `command`, and `headers` with `url`.")
        return self


class McpSettings(Settings):
    servers: dict[ServerName, Server] = Field(default_factory=dict)


def matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)
