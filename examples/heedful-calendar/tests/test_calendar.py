from types import SimpleNamespace

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from heedful_calendar import feed, plugin

FREEZE = "UID:1 SUMMARY:Freeze DTSTART:20270303T150000Z"


def ics(*events, kind="VEVENT"):
    lines = [line for event in events for line in (f"BEGIN:{kind}", *event.split(), f"END:{kind}")]
    return {"text": "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *lines, "END:VCALENDAR", ""])}


@pytest.fixture
async def site():
    site = SimpleNamespace(response=ics(FREEZE), paths=[])

    async def answer(request):
        site.paths.append(request.path)
        return web.Response(**site.response)

    app = web.Application()
    app.router.add_get("/{name}", answer)
    async with TestServer(app) as server:
        site.url = str(server.make_url("/secret.ics"))
        yield site


@pytest.fixture
async def chat(open_chat, site):
    """It is Monday 1 March 2027, 09:00."""
    settings = {"plugins": {"calendar": {"feeds": {"releases": site.url}}}}
    return await open_chat(plugins={"calendar": plugin}, config=settings)


async def deadlines(chat):
    return [(goal.description, f"{goal.due:%d %H:%M}") for goal in await chat.goals() if goal.status == "active"]


async def test_an_event_is_nudged_by_dm_and_stays_done(chat):
    await chat.say("/calendar on Releases", channel="general")
    [nudge] = await chat.wait(hours=31)
    assert "Freeze" in nudge.reply.text
    assert nudge.to.place.is_dm
    await chat.press("Done")
    assert await chat.wait(days=1) == []
    assert await deadlines(chat) == []


async def test_a_deadline_moves_and_is_cancelled_with_its_event(chat, site):
    await chat.say("/calendar on releases")
    site.response = ics("UID:1 SUMMARY:Thaw DTSTART:20270304T100000Z")
    await chat.restart(hours=1)
    assert (await deadlines(chat), len(await chat.goals())) == ([("Thaw", "04 10:00")], 1)
    site.response = ics("UID:1 SUMMARY:Thaw DTSTART:20270304T100000Z STATUS:CANCELLED")
    await chat.wait(hours=1)
    assert await deadlines(chat) == []


@pytest.mark.parametrize(
    ("response", "dues"),
    [
        (ics("UID:1 SUMMARY:X DTSTART;VALUE=DATE:20270305"), ["05 16:00"]),
        (ics("UID:1 SUMMARY:X DTSTART:20270305T100000"), ["05 09:00"]),
        (ics("UID:1 SUMMARY:X DTSTART;TZID=Asia/Seoul:20270305T100000"), ["05 01:00"]),
        (ics("UID:1 SUMMARY:X DTSTART:20270105T100000Z RRULE:FREQ=WEEKLY"), ["02 10:00", "09 10:00"]),
        (ics("UID:1 SUMMARY:X DUE:20270306T120000Z", kind="VTODO"), ["06 12:00"]),
        (ics("UID:1 SUMMARY:X", kind="VTODO"), []),
        (ics("UID:1 SUMMARY:X DTSTART:20270201T100000Z", "UID:2 SUMMARY:X DTSTART:20270601T100000Z"), []),
    ],
)
async def test_times_are_read_for_someone_in_berlin(chat, site, response, dues):
    site.response = response
    await chat.say("/calendar on releases", zone="Europe/Berlin")
    await chat.wait(hours=1)
    assert [due for _, due in await deadlines(chat)] == dues


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        ({"status": 500}, "status 500"),
        ({"status": 302, "headers": {"Location": "/elsewhere"}}, "status 302"),
        ({"text": "<html>Sign in</html>"}, "not a valid iCalendar file"),
        ({"text": ""}, "not a valid iCalendar file"),
        ({"body": bytes(feed.MOST_BYTES + 1)}, "larger than"),
    ],
)
async def test_a_broken_feed_is_explained_and_its_deadlines_stay(chat, site, response, cause):
    await chat.say("/calendar on releases")
    site.response = response
    await chat.wait(hours=4)
    answer = (await chat.say("/calendar on releases")).text
    assert cause in answer
    assert "secret" not in answer
    assert (await deadlines(chat), set(site.paths)) == ([("Freeze", "03 15:00")], {"/secret.ics"})


async def test_an_address_typed_in_chat_is_not_fetched(chat, site):
    assert "no calendar of that name" in (await chat.say(f"/calendar on {site.url}")).text
    assert site.paths == []


async def test_stopping_cancels_the_deadlines_and_the_fetching(chat, site):
    await chat.say("/calendar on releases")
    await chat.say("/calendar off releases", channel="general")
    await chat.wait(hours=3)
    assert (await deadlines(chat), len(site.paths)) == ([], 1)
