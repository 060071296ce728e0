from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from heedful.world.importance import estimate_importance
from heedful.world.memory import FITTING_RELEVANCE
from heedful.world.retrieval.index import Entry, Index
from heedful.world.retrieval.query import parse_query
from heedful.world.retrieval.ranking import SEEDS, SHORTLIST, Ranking
from heedful.world.retrieval.vectors import pack_vector

START = datetime(2027, 2, 1, 9, tzinfo=UTC)
NOW = START + timedelta(days=10)
DAYS = [
    ["priya: staging is down again lol", "tom: ugh", "tom: its the cert"],
    ["mei: whats the guest wifi pw", "tom: bluewalrus", "mei: thx"],
    ["priya: so i did a thing", "priya: adopted a greyhound", "mei: omggg"],
    ["tom: fyi Mei is on leave till the 20th", "priya: k"],
    ["mei: I live in Lisbon now"],
    ["tom: I live in Leeds now"],
    ["mei: where do I live?"],
    ["priya: the vendor quoted 14k for the pentest"],
    ["김민수: 저 지난달에 부산으로 이사했어요", "지영: 저는 땅콩 알레르기가 있어요"],
]


class Place:
    def __init__(self, encoder=None):
        self.encoder = encoder
        self.index = Index(encoder.dimensions if encoder else 0)
        self.entries = []

    def say(self, line, day=0, conversation=""):
        speaker, text = line.split(": ")
        at = (START + timedelta(days=day, seconds=len(self.entries))).timestamp()
        vector = self.encoder and pack_vector(self.encoder.encode(text).vector)
        entry = Entry(
            len(self.entries), text, speaker, speaker, conversation, at, at, estimate_importance(text), vector
        )
        self.entries.append(entry)
        self.index.extend([entry])
        return entry

    def hits(self, question, asker="mei", related=()):
        query = parse_query(question, self.index.speakers, NOW, asker, related)
        readable = self.encoder and self.encoder.understands(query.topic)
        return Ranking(self.index, query, self.encoder.encode(question).vector if readable else None).best(10)

    def answers(self, question, **options):
        hits = self.hits(question, **options)
        return [self.entries[hit.id].text for hit in hits if hit.relevance >= FITTING_RELEVANCE]


def team(encoder=None):
    place = Place(encoder)
    for day, lines in enumerate(DAYS):
        for line in lines:
            place.say(line, day)
    return place


@pytest.fixture(scope="module", params=["with an encoder", "keywords alone"])
def chat(request, encoder):
    return team(encoder if request.param == "with an encoder" else None)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("why was STAGING down", "staging is down again lol"),
        ("where does Tom live?", "I live in Leeds now"),
        ("where do I live?", "I live in Lisbon now"),
        ("when is mei on leave", "fyi Mei is on leave till the 20th"),
        ("what did priya say on Feb 8", "the vendor quoted 14k for the pentest"),
        ("민수는 어디로 이사했어?", "저 지난달에 부산으로 이사했어요"),
        ("누가 알레르기 있지", "저는 땅콩 알레르기가 있어요"),
    ],
)
def test_the_answer_comes_first(chat, question, answer):
    assert chat.answers(question)[0] == answer


def test_a_reply_is_found_by_the_words_of_its_question(chat):
    assert "bluewalrus" in chat.answers("guest wifi")[:2]


@pytest.mark.parametrize("question", ["what is the capital of Peru", "예산은 얼마야", "how are you today", "", "?"])
def test_nothing_fits_what_was_never_said(chat, question):
    assert chat.answers(question) == []


def test_meaning_finds_an_answer_with_no_word_in_common(encoder):
    assert team(encoder).answers("what dog does Priya have?")[0] == "adopted a greyhound"


def test_a_question_of_only_a_name_and_a_day_finds_what_that_person_said_then(encoder):
    place = Place(encoder)
    place.say("tom: I was in Leeds, visiting the client's office", day=1)
    place.say("mei: stuck at the airport in Porto", day=1)
    place.say("tom: the printer is jammed", day=2)
    day = f"{START + timedelta(days=1):%B %d}"
    assert place.answers(f"where was Tom on {day}?") == ["I was in Leeds, visiting the client's office"]


def test_a_speaker_who_is_named_like_a_month_is_no_period():
    place = Place()
    place.say("april: the pentest is booked")
    query = parse_query("what did April say last week?", place.index.speakers, NOW)
    assert (query.named, len(query.periods)) == ({place.index.speakers.number("april")}, 1)


@pytest.mark.parametrize("question", ["what did Sun say on Sunday?", "what did Sun say last Sunday?"])
def test_a_name_inside_a_days_name_leaves_the_day(question):
    place = Place()
    place.say("sun: the pentest is booked")
    query = parse_query(question, place.index.speakers, NOW)
    assert (query.named, len(query.periods)) == ({place.index.speakers.number("sun")}, 1)


def test_related_names_lift_what_mentions_them():
    place = team()
    assert place.hits("security audit") == []
    assert place.hits("security audit", related=["pentest", "vendor"])[0].id == place.hits("pentest")[0].id


@pytest.mark.parametrize("elsewhere", [{"conversation": "thread"}, {"day": 1}])
def test_a_subject_does_not_cross_threads_or_long_silences(elsewhere):
    place = Place()
    place.say("mei: the wifi changed")
    place.say("tom: bluewalrus", **elsewhere)
    assert place.answers("wifi") == ["the wifi changed"]


def test_of_two_equal_memories_the_recently_used_leads():
    place = Place()
    place.say("tom: standup was long and the notes are somewhere, are they?", day=-9)
    older, newer = place.say("tom: standup notes", day=0), place.say("tom: standup notes", day=1)
    assert place.hits("standup")[0].id == newer.id
    place.index.accessed.values[place.index.rows_of([older.id])] = NOW.timestamp()
    assert place.hits("standup")[0].id == older.id


def test_a_removed_memory_leaves_no_trace_on_its_neighbours(encoder):
    place = Place(encoder)
    secret = place.say("mei: my divorce is final")
    place.say("tom: oh")
    place.index.remove([secret.id])
    assert place.answers("divorce") == []
    assert not place.index.keywords.holds("divorc")


def test_an_edited_memory_is_found_by_its_new_words_only():
    place = Place()
    entry = place.say("mei: meet in Porto")
    place.say("tom: Madrid is nice", day=1)
    place.index.remove([entry.id])
    place.index.restore(replace(entry, text="meet in Madrid"))
    assert place.answers("porto") == []
    assert len(place.answers("madrid")) == 2


def test_a_question_asked_very_often_does_not_crowd_out_its_answer(encoder):
    place = Place(encoder)
    place.say("mei: Dr Okafor on Elm Street is my dentist")
    for day in range(1, SEEDS + 5):
        place.say("mei: where is the dentist?", day)
    assert place.answers("where is the dentist?") == ["Dr Okafor on Elm Street is my dentist"]


def test_an_empty_place_has_no_hits():
    assert Place().hits("anything") == []


def test_the_rough_pass_keeps_a_near_vector_among_many():
    random = np.random.default_rng(0)
    vectors = random.standard_normal((SHORTLIST * 20, 384), np.float32)
    index = Index(384)
    index.extend([Entry(i, "x", "a", "a", None, 0, 0, 1, pack_vector(vector)) for i, vector in enumerate(vectors)])
    near = vectors[7] + 2 * random.standard_normal(384, np.float32)
    assert Ranking(index, parse_query("y", index.speakers, NOW), near / np.linalg.norm(near)).best(1)[0].id == 7
