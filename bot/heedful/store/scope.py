"""The one rule for who may see what. Every read of something recallable goes through `visible`."""

from enum import StrEnum

from sqlalchemy import ColumnElement, FromClause

from ..chat.people import Scope


class Reach(StrEnum):
    PLACE = "place"
    """Only where it was made: the bot's replies, and whatever is drawn from several people's words."""
    OWN = "own"
    """There, and in its person's DM: their own words and goals."""
    PRIVATE = "private"
    """Only in its person's DM: mood, support and crisis records."""


def visible(table: FromClause, scope: Scope) -> ColumnElement[bool]:
    here = table.c.place == scope.place_key
    if scope.place.is_dm:
        return here | ((table.c.person == scope.person.key) & (table.c.reach != Reach.PLACE))
    return here & (table.c.reach != Reach.PRIVATE)


def stamp(scope: Scope, reach: Reach) -> dict[str, str]:
    """The column values that `visible` later judges a new row by."""
    return {"person": scope.person.key, "place": scope.place_key, "reach": reach}
