from contextlib import AsyncExitStack

import pytest

from tests.discord.driver import DiscordDriver
from tests.discord.loopback import LoopbackDiscord


@pytest.fixture
async def running():
    async with AsyncExitStack() as stack:
        yield stack.enter_async_context


@pytest.fixture
def start(running):
    """`await start(...)` runs the bot under simcord. `settings` is its table, [plugins.discord]."""
    return lambda settings=None, **options: running(
        DiscordDriver(config={"plugins": {"discord": settings or {}}}, **options)
    )


@pytest.fixture
async def bot(start):
    return await start()


@pytest.fixture
async def server(running):
    """Discord over real sockets, for what simcord skips."""
    return await running(LoopbackDiscord().serving())
