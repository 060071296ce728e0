from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heedful.world.knowledge.reading import MOST_NAMES, MOST_STATEMENTS, read
from heedful.world.knowledge.validity import validity

WEDNESDAY = datetime(2027, 3, 24, 15, tzinfo=ZoneInfo("Europe/Berlin"))


def said(text):
    return "; ".join(
        " ".join(filter(None, [s.subject or "me", s.relation.name, s.detail, s.value, s.stance.replace("holds", "")]))
        for s in read(text, "ana").statements
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I moved to Lisbon", "me lives_in Lisbon"),
        ("btw i just moved to lisbon!!", "me lives_in lisbon"),
        ("I’ve  moved to  São Paulo", "me lives_in São Paulo"),
        ("I LIVE IN NEW YORK NOW", "me lives_in NEW YORK"),
        ("I moved to Graz, any tips?", "me lives_in Graz"),
        ("Ben moved to Graz and I think he likes it", "Ben lives_in Graz"),
        ("I live in 서울", "me lives_in 서울"),
        ("Just moved to Berlin 🎉", "me lives_in Berlin"),
        ("Last month we moved from Porto to Lisbon.", "me lives_in Porto ended; me lives_in Lisbon"),
        ("I used to live in Leeds but now I live in Bath", "me lives_in Leeds ended; me lives_in Bath"),
        ("I don't live in Leeds anymore", "me lives_in Leeds ended"),
        ("I don't live in Leeds", "me lives_in Leeds denied"),
        ("I've lived in Ghent for ten years", "me lives_in Ghent"),
        ("im based in Oslo and work at Fjordsoft", "me lives_in Oslo; me works_at Fjordsoft"),
        ("I'm a data scientist at Acme", "me role a data scientist; me works_at Acme"),
        ("I quit Acme", "me works_at Acme ended"),
        ("I'm originally from Lagos", "me comes_from Lagos"),
        ("I joined the platform team", "me member_of platform team"),
        ("Priya is my manager", "me reports_to Priya"),
        ("I speak Korean, Dutch and French", "me speaks Korean; me speaks Dutch; me speaks French"),
        ("I don't like olives", "me dislikes olives"),
        ("I have a peanut allergy", "me allergic_to peanut"),
        ("my favorite color is dark green", "me has favourite colour dark green"),
        ("My dog's name is Biscuit", "me has dog Biscuit"),
        ("My sister Maya lives in Rome", "me has sister Maya; Maya lives_in Rome"),
        ("my mom lives in Cork", "ana's mother lives_in Cork"),
        ("you can call me Annie", "me alias Annie"),
        ("@ben took over the billing service", "ben leads billing service"),
        ("Ben's working on Project Apollo", "Ben works_on Project Apollo"),
        ("The launch depends on the audit", "launch depends_on audit"),
        ("Apollo is also known as Moonshot", "Apollo alias Moonshot"),
        ("I'm out of office until Monday", "me away out of office"),
        ("나 지난주에 부산으로 이사했어", "me lives_in 부산"),
        ("대구에서 서울로 이사 왔어요", "me lives_in 대구 ended; me lives_in 서울"),
        ("저는 판교에 살고 네이버에서 일해요", "me lives_in 판교; me works_at 네이버"),
        ("예전에는 인천에 살았어요", "me lives_in 인천 ended"),
        ("민수 님이 결제 프로젝트를 맡고 있어요", "민수 leads 결제 프로젝트"),
        ("제 생일은 3월 5일이에요", "me has birthday 3월 5일"),
        ("우리 강아지 이름은 보리야", "me has dog 보리"),
        ("저 땅콩 알레르기 있어요", "me allergic_to 땅콩"),
        ("금요일까지 휴가입니다", "me away 휴가"),
    ],
)
def test_plain_statements_are_read(text, expected):
    assert said(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Do I live in Lisbon?",
        "if I moved to Lisbon, would you visit",
        "I wish I lived in Lisbon",
        "I'm moving to Lisbon next year",
        "I might move to Lisbon",
        "I will live in Lisbon",
        'She wrote "I live in Lisbon" on the form',
        "> I live in Lisbon",
        "```\nI live in Lisbon\n```",
        "The standup moved to Friday",
        "Retro moved to Berlin",
        "we moved to Postgres",
        "I moved to Linux",
        "I moved to the other desk",
        "I live in constant fear of merge conflicts",
        "I work at home on Fridays",
        "I joined the call",
        "I left Berlin at noon",
        "I love it",
        "I'd love to",
        "I love the new logo",
        "Sounds like Kafka",
        "cats like fish",
        "Zoom works for Ben",
        "so I live in Lisbon?",
        "Ben said: I live in Lisbon",
        "call me later",
        "I'm a terrible developer",
        "my sister is tired",
        "서울에 살고 싶어",
        "부산으로 이사할까?",
        "서울에 살면 좋겠다",
        "나 너 좋아해",
        "요즘 헬스장 다녀",
    ],
)
def test_questions_wishes_quotations_and_look_alikes_state_nothing(text):
    assert said(text) == ""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ask Ben Okafor about the budget review", {"Ben Okafor": "person", "budget review": "topic"}),
        ("The deck looks fine, @cho", {"deck": "topic", "cho": "person"}),
        ("is project apollo shipping from Lisbon on Friday?", {"apollo": "project", "Lisbon": "place"}),
        ("my sister Maya called", {"Maya": "person"}),
        ("OK THANKS SEE YOU TOMORROW", {}),
        ("deploy it with [API key hidden]", {}),
        ("see https://example.org/Some/Page and `the Thing`", {}),
        ("지수님이 예산을 검토하는 중이에요", {"지수": "person", "예산": "topic"}),
    ],
)
def test_names_are_found_with_their_kinds(text, expected):
    assert {name.text: name.kind for name in read(text, "ana").names} == expected


@pytest.mark.parametrize(
    ("text", "starts", "expires"),
    [
        ("I'm on vacation until Friday", "24 15", "27 00"),
        ("I'm in Paris this week", "24 15", "29 00"),
        ("I'll be in Paris tomorrow", "25 00", "26 00"),
        ("I'm on leave next week", "29 00", "05 00"),
        ("I'm on holiday from Friday to Tuesday", "26 00", "31 00"),
        ("I'm in Rome for 2 weeks", "24 15", "07 15"),
        ("I'm in Rome", "24 15", "27 15"),
        ("다음 주 화요일까지 출장이에요", "24 15", "31 00"),
    ],
)
def test_a_passing_state_expires_on_the_speakers_clock(text, starts, expires):
    [statement] = read(text, "ana").statements
    assert [f"{moment:%d %H}" for moment in validity(statement, WEDNESDAY)] == [starts, expires]


def test_a_calendar_date_is_taken_from_what_perception_found():
    [statement] = read("I'm away until 9 April", "ana").statements
    _, expires = validity(statement, WEDNESDAY, [datetime(2027, 4, 9, 15, tzinfo=UTC)])
    assert expires == datetime(2027, 4, 10, tzinfo=WEDNESDAY.tzinfo)


def test_a_trip_with_no_date_is_not_kept():
    [statement] = read("I'll be in Paris soon", "ana").statements
    assert validity(statement, WEDNESDAY) is None


WORDS = "I my we live in moved to from like is was not until for 99 years ago 0 days Ben the and , . ' \" \n @"
WORDS += " 나 에 살아 까지 의"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split(" ")) | st.text(max_size=3), max_size=25), st.integers(1, 200))
def test_any_text_is_read_within_the_limits(words, times):
    reading = read(" ".join(words * times), "ana")
    assert len(reading.names) <= MOST_NAMES
    assert len(reading.statements) <= MOST_STATEMENTS
    for statement in reading.statements:
        start, end = validity(statement, WEDNESDAY) or (WEDNESDAY, None)
        assert end is None or start <= end
