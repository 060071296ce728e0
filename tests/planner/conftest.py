import pytest


@pytest.fixture
def open_bot(open_chat):
    async def start(**options):
        return await open_chat(only=["basics", "deadlines", "planner", "privacy"], **options)

    return start


@pytest.fixture
async def bot(open_bot):
    """It is Monday 1 March 2027, 09:00 UTC."""
    return await open_bot()
