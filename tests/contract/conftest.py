from contextlib import AsyncExitStack

import pytest

from tests.discord.driver import DiscordDriver
from tests.slack.driver import SlackDriver
from tests.terminal.driver import TerminalDriver

TEAM_DRIVERS = {"discord": DiscordDriver, "slack": SlackDriver}
DRIVERS = {"terminal": TerminalDriver, **TEAM_DRIVERS}


@pytest.fixture
async def running():
    async with AsyncExitStack() as stack:
        yield stack.enter_async_context


@pytest.fixture(params=DRIVERS)
def any_platform(request, running):
    """`await any_platform(...)` starts the bot on each adapter in turn."""
    return lambda **options: running(DRIVERS[request.param](**options))


@pytest.fixture(params=TEAM_DRIVERS)
def platform_name(request):
    return request.param


@pytest.fixture
def team(platform_name, running):
    """`await team(...)` starts the bot on Discord, and on Slack."""
    return lambda **options: running(TEAM_DRIVERS[platform_name](**options))
