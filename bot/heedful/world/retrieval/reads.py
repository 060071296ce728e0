"""The statements that read memories under the scope rule, built once because that takes longer than running them."""

from dataclasses import fields
from functools import cache

from sqlalchemy import bindparam, select

from ...store.database import among, one_of
from ...store.schema import memories
from ...store.scope import visible_to_reader
from ..memory import SPOKEN_KINDS, Memory

_c = memories.c
MEMORIES = select(*(_c[field.name] for field in fields(Memory)))
"""Each row holds the arguments of a `Memory`."""


class Reads:
    """Run each with `reader(scope)` among its parameters."""

    def __init__(self, in_dm: bool) -> None:
        seen = visible_to_reader(memories, in_dm=in_dm)
        by_id = seen & among(_c.id, "ids")
        newer = seen & (_c.id > bindparam("newest"))
        said = (_c.conversation == bindparam("conversation")) & one_of(_c.kind, SPOKEN_KINDS)
        self.rows = select(memories).where(by_id).order_by(_c.id)
        self.vectors = select(_c.id, _c.vector).where(by_id, _c.encoder == bindparam("encoder"))
        self.memories = MEMORIES.where(by_id)
        # As a plain condition, the scope would lead SQLite away from the conversation's index.
        self.latest = MEMORIES.where(seen.is_(True), said).order_by(_c.id.desc()).limit(bindparam("limit"))
        self.newer_ids = select(_c.id).where(newer).order_by(_c.id)
        self.newer_rows = select(memories).where(newer).order_by(_c.id).limit(bindparam("limit"))


reads = cache(Reads)
