"""Goes through a whole table in short reads, so that its size costs no memory and holds up no other work."""

from collections.abc import AsyncIterator, Sequence

from sqlalchemy import ColumnElement, Connection, select

from .database import Database

VALUES_A_PAGE = 200


async def distinct_pages(
    database: Database, column: ColumnElement[str], *conditions: ColumnElement[bool]
) -> AsyncIterator[Sequence[str]]:
    """Each value of an indexed column once, in order."""

    def page_after(connection: Connection, last: str) -> Sequence[str]:
        query = select(column).where(column > last, *conditions).distinct()
        return connection.scalars(query.order_by(column).limit(VALUES_A_PAGE)).all()

    last = ""
    while page := await database.read(page_after, last):
        yield page
        last = page[-1]
