"""pytest fixtures. They need pytest-asyncio."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack
from typing import Any

import pytest
import pytest_asyncio

from .chat import Chat
from .model import ScriptedModel

OpenChat = Callable[..., Awaitable[Chat]]


@pytest_asyncio.fixture
async def open_chat() -> AsyncIterator[OpenChat]:
    """`await open_chat(...)` starts a `Chat` with these options, which is closed after the test."""
    async with AsyncExitStack() as stack:

        async def start(**options: Any) -> Chat:
            return await stack.enter_async_context(Chat(**options))

        yield start


@pytest_asyncio.fixture
async def chat(open_chat: OpenChat) -> Chat:
    """An agent with the installed plugins and no model."""
    return await open_chat()


@pytest.fixture
def model() -> ScriptedModel:
    """Pass it on: `await open_chat(model=model)`."""
    return ScriptedModel()
