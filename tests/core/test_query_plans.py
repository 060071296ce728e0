import re

import pytest
from sqlalchemy import event

SAID = (
    "I'll send the deck by Friday",
    "remind me in an hour to eat",
    "what is due?",
    "/goals",
    "/plan",
    "/quiet 23:00-07:00",
    "sent the deck",
    "/forget deck",
)
WALKS_OTHERS_GOALS = re.compile(r"SCAN goals|SEARCH goals .*\((?:status=\?|expires_at>\?)\)")


@pytest.mark.sqlite
async def test_no_everyday_query_goes_through_everybodys_goals(open_chat):
    def note(_connection, _cursor, statement, parameters, _context, many):
        if "goals." in statement:
            statements[statement] = parameters[0] if many else parameters

    def plan(connection, statement):
        return connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", statements[statement]).all()

    chat, statements = await open_chat(only=None), {}
    event.listen(chat.database._engine, "before_cursor_execute", note)
    for channel in (None, "team"):
        for text in SAID:
            await chat.say(text, channel=channel)
    await chat.restart(days=2)
    steps = [(step.detail, sql) for sql in list(statements) for step in await chat.database.read(plan, sql)]
    assert any("goals_by_expiry" in detail for detail, _ in steps)
    assert [(detail, sql) for detail, sql in steps if WALKS_OTHERS_GOALS.match(detail)] == []
    assert {"(id=?)" in detail for detail, sql in steps if "WHERE goals.id IN" in sql and "SEARCH goals" in detail} == {
        True
    }
