"""Imported once by the server that workers are forked from, so that each starts with its modules and caches ready."""

import asyncio
import gc

import alembic.command  # noqa: F401
import anthropic  # noqa: F401
import sqlalchemy.dialects.postgresql.psycopg  # noqa: F401

import heedful.operations.monitoring
import heedful.store.postgres  # noqa: F401
from heedful.testing import Chat

from . import inside  # noqa: F401


async def _warm_up() -> None:
    async with Chat() as chat:
        await chat.say("remind me in 3 seconds to check the crate")
        await chat.wait(seconds=3)


asyncio.run(_warm_up())
gc.freeze()
