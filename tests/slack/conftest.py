from contextlib import AsyncExitStack

import pytest

from .driver import SlackDriver
from .probe import Probe


@pytest.fixture
def probe():
    return Probe()


@pytest.fixture
async def open_slack(probe):
    """`await open_slack(...)` starts an agent in Slack, with the probe and with these `[plugins.slack]` settings."""
    async with AsyncExitStack() as stack:

        async def start(model=None, secrets=None, **settings):
            driver = SlackDriver({"probe": probe}, {"plugins": {"slack": settings}}, secrets, model)
            return await stack.enter_async_context(driver)

        yield start


@pytest.fixture
async def team(open_slack):
    return await open_slack()
