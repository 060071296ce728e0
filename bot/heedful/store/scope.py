"""The one rule for who may see what. Every read of something recallable goes through `visible`."""

from enum import StrEnum

from sqlalchemy import BindParameter, ColumnElement, FromClause, bindparam

from ..chat.people import Scope

READER: BindParameter[str] = bindparam("reader")
READER_PLACE: BindParameter[str] = bindparam("reader_place")


class Reach(StrEnum):
    PLACE = "place"
    """Only where it was made: the bot's replies, and whatever is drawn from several people's words."""
    OWN = "own"
    """There, and in its person's DM: their own words and goals."""
    PRIVATE = "private"
    """Only in its person's DM: mood, support and crisis records."""


def visible(table: FromClause, scope: Scope) -> ColumnElement[bool]:
    return _rule(table, scope.place.is_dm, scope.place_key, scope.person.key)


def visible_to_reader(table: FromClause, *, in_dm: bool) -> ColumnElement[bool]:
    """The same, for a statement that is built once and then run with `reader(scope)` among its parameters."""
    return _rule(table, in_dm, READER_PLACE, READER)


def reader(scope: Scope) -> dict[str, str]:
    return {"reader_place": scope.place_key, "reader": scope.person.key}


def _rule(table: FromClause, in_dm: bool, place: object, person: object) -> ColumnElement[bool]:
    here = table.c.place == place
    if in_dm:  # All that is made in a DM is its person's, so one index finds both.
        return (table.c.person == person) & (here | (table.c.reach != Reach.PLACE))
    return here & (table.c.reach != Reach.PRIVATE)


def stamp(scope: Scope, reach: Reach) -> dict[str, str]:
    """The column values that `visible` later judges a new row by."""
    return {"person": scope.person.key, "place": scope.place_key, "reach": reach}
