import pytest

from tests.core.plugins import PLAIN_GOALS


@pytest.fixture
def open_core(open_chat):
    async def start(plugins=None, **options):
        return await open_chat(plugins={"plain": PLAIN_GOALS, **(plugins or {})}, only=["basics"], **options)

    return start


@pytest.fixture
async def core(open_core):
    return await open_core()
