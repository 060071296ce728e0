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
    "/forget everything confirm",
)
WALKS_OTHERS_GOALS = re.compile(r"SCAN goals|SEARCH goals .*\((?:status=\?|expires_at>\?)\)")
WALKS_A_WHOLE_PLACE = re.compile(r"SCAN (?:memories|facts)|SEARCH (?:memories|facts) .*\((?:place|person)=\?\)")
pytestmark = pytest.mark.sqlite


async def planned_steps(open_chat, texts, sql_holds):
    def note(_connection, _cursor, statement, parameters, _context, many):
        if re.search(sql_holds, statement):
            statements[statement] = parameters[0] if many else parameters

    def plan(connection, statement):
        return connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", statements[statement]).all()

    chat, statements = await open_chat(only=None), {}
    event.listen(chat.database._engine, "before_cursor_execute", note)
    for channel in (None, "team"):
        for text in texts:
            await chat.say(text, channel=channel)
    await chat.restart(days=2)
    return [(step.detail, sql) for sql in list(statements) for step in await chat.database.read(plan, sql)]


async def test_no_search_goes_through_all_that_a_place_remembers(open_chat):
    texts = ["the deck is in the drive", *["/recall deck", "why is the deck late?"] * 3]
    steps = await planned_steps(open_chat, texts, r"FROM memories|AS name")
    assert any("memories_by_conversation" in detail for detail, _ in steps)
    assert [(detail, sql) for detail, sql in steps if WALKS_A_WHOLE_PLACE.match(detail)] == []


async def test_no_everyday_query_goes_through_everybodys_goals(open_chat):
    steps = await planned_steps(open_chat, SAID, r"goals\.")
    assert any("goals_by_expiry" in detail for detail, _ in steps)
    assert [(detail, sql) for detail, sql in steps if WALKS_OTHERS_GOALS.match(detail)] == []
    assert {"(id=?)" in detail for detail, sql in steps if "WHERE goals.id IN" in sql and "SEARCH goals" in detail} == {
        True
    }


async def test_erasing_does_not_go_through_all_of_a_persons_memories_for_each_goal(open_chat):
    steps = await planned_steps(open_chat, SAID, r"memories\.message_id = goals\.source")
    assert any("memories_by_message (place=? AND message_id=?)" in detail for detail, _ in steps)
