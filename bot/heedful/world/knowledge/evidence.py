"""Which memories each insight rests on."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, Connection, insert, select

from ...chat.people import Scope
from ...store.schema import evidence, memories
from ...store.scope import Reach, stamp

_c = evidence.c


def cite(connection: Connection, scope: Scope, insight: int, cited: Iterable[int]) -> None:
    rows = [{**stamp(scope, Reach.PLACE), "insight": insight, "memory": memory} for memory in cited]
    connection.execute(insert(evidence), rows)


def resting_on(connection: Connection, condition: ColumnElement[bool]) -> list[int]:
    """The insights that cite any memory matching `condition`, and the insights that cite those, and so on."""
    found = select(_c.insight).where(_c.memory.in_(select(memories.c.id).where(condition))).cte(recursive=True)
    found = found.union(select(_c.insight).join(found, _c.memory == found.c.insight))
    return list(connection.scalars(select(found.c.insight)))
