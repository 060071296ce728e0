import asyncio
from unittest.mock import patch

from heedful import StorageError
from heedful.testing import ScriptedModel


def outage(at="heedful.store.database.Database.write"):
    """While it lasts, the database fails in this function."""
    return patch(at, side_effect=StorageError("the disk is full"))


def before_the_last_commit():
    return outage(at="heedful.store.inbox.finish")


def silent_model():
    """A model that never answers, and an event that is set once it has been asked."""
    asked = asyncio.Event()

    async def never(_request):
        asked.set()
        await asyncio.Event().wait()

    return ScriptedModel(never), asked
