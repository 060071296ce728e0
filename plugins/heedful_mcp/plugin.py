"""The hooks. With no server configured, the MCP client is not even imported."""

from collections.abc import Mapping
from functools import partial
from importlib.util import find_spec

from heedful import Service, SetupError, hookimpl

from .settings import McpSettings


@hookimpl
def heedful_settings() -> type[McpSettings]:
    return McpSettings


@hookimpl
def heedful_services(settings: McpSettings, secrets: Mapping[str, str]) -> list[Service]:
    if not settings.servers:
        return []
    if find_spec("mcp") is None:
        raise SetupError("MCP servers need the `mcp` extra. In a checkout: uv sync --extra mcp")
    from .connection import Connection
    from .transports import open_client

    return [
        Service(name, Connection(name, server, partial(open_client, server, secrets)).run)
        for name, server in settings.servers.items()
    ]
