from contextlib import AsyncExitStack

import pytest

from tests.core.conftest import core, open_core  # noqa: F401


@pytest.fixture
async def running():
    async with AsyncExitStack() as stack:
        yield stack.enter_async_context


@pytest.fixture
def no_tracebacks(caplog):
    yield
    assert not [record.getMessage() for record in caplog.get_records("call") if record.exc_info]
