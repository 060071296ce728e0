"""Opens the official client on a server's command or URL."""

import re
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager

import httpx2
from mcp import Client, StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client

from heedful import SetupError

from .settings import Server

_VARIABLE = re.compile(r"\$\{(\w+)\}")


@asynccontextmanager
async def open_client(server: Server, secrets: Mapping[str, str]) -> AsyncIterator[Client]:
    async with AsyncExitStack() as stack:
        if server.url:
            headers = {name: _filled(value, secrets) for name, value in server.headers.items()}
            timeout = httpx2.Timeout(server.timeout_seconds, read=None)  # An event stream may be silent for long.
            http = await stack.enter_async_context(httpx2.AsyncClient(headers=headers, timeout=timeout))
            transport = streamable_http_client(_filled(server.url, secrets), http_client=http)
        else:
            # The client passes on only PATH, HOME and the like, so the server never sees the bot's own tokens.
            parameters = StdioServerParameters(
                command=server.command or "",
                args=[_filled(argument, secrets) for argument in server.args],
                cwd=server.folder,
                env={name: _filled(value, secrets) for name, value in server.env.items()},
            )
            transport = stdio_client(parameters, sys.__stderr__ or sys.stderr)
        yield await stack.enter_async_context(Client(transport, cache=None))


def _filled(text: str, secrets: Mapping[str, str]) -> str:
    """With each `${NAME}` replaced by that secret."""
    for name in _VARIABLE.findall(text):
        if name not in secrets:
            raise SetupError(f"{name} is set neither in the environment nor in .env.")
    return _VARIABLE.sub(lambda found: secrets[found[1]], text)
