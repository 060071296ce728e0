import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heedful import Encoder
from heedful_affect.mood import EMOTIONS, INTENTS, NEUTRAL_BAND
from heedful_affect.reader import Reader


@pytest.fixture(scope="module")
def reader():
    return Reader.load()


@pytest.fixture(scope="module")
def encoder():
    return Encoder.load()


@pytest.fixture(params=["with the encoder", "without it"])
def read(request, reader, encoder):
    if request.param == "without it":
        return reader.read
    return lambda text: reader.read(text, encoder.encode(text))


def calls_for_support(percept):
    return percept.valence <= -0.5 and percept.arousal >= 0.5


@pytest.mark.parametrize(
    "text",
    [
        "I'm worried about the project deadline",
        "IM SO STRESSED about tomorrow",
        "I am furious with my landlord",
        "I'm really scared about the scan, remind me to go at 3",
        "I had lunch. The bus was on time. We met at two. I'm terrified about the surgery.",
        "I'm worried about 민수",
        "프로젝트 마감이 걱정돼요",
        "내일 demo 때문에 너무 불안해",
        "진짜 짜증나서 못 해먹겠네",
    ],
)
def test_distress_reaches_the_support_trigger(read, text):
    percept = read(text)
    assert calls_for_support(percept)
    assert "emotional" in percept.intents


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("remind me to renew the car insurance on Friday", "task"),
        ("remind me to visit grandpa in hospital", "task"),
        ("set me an alarm for six", "task"),
        ("I'll have the figures ready by Tuesday", "task"),
        ("what's due tomorrow?", "goal_query"),
        ("how do I kill a stuck job?", "information_query"),
        ("what do you mean by that", "clarification"),
        ("ok, got it", "feedback"),
        ("금요일에 보험 갱신하라고 알려줘", "task"),
        ("내일 마감인 거 뭐야?", "goal_query"),
        ("칠레 수도가 어디야?", "information_query"),
        ("그건 무슨 뜻이야?", "clarification"),
    ],
)
def test_ordinary_messages_are_neutral_and_show_their_intent(read, text, intent):
    percept = read(text)
    assert (percept.intents[0], percept.emotion) == (intent, "neutral")
    assert abs(percept.valence) < NEUTRAL_BAND
    assert percept.arousal < 0.4


@pytest.mark.parametrize(
    ("text", "emotion"),
    [
        ("I'm so happy for her", "joy"),
        ("thanks a lot", "gratitude"),
        ("I feel sad and lonely", "sadness"),
        ("I'm tired and drained", "exhaustion"),
        ("I'm feeling anxious", "anxiety"),
        ("오늘 너무 행복했어", "joy"),
        ("정말 감사합니다", "gratitude"),
        ("요즘 우울해", "sadness"),
        ("너무 화가 난다", "anger"),
    ],
)
def test_a_stated_feeling_is_named(read, text, emotion):
    assert read(text).emotion == emotion


@pytest.mark.parametrize(
    "text", ["I'm not worried about the deadline", "don't panic, it's fine", "걱정하지 마세요", "이제 하나도 안 불안해"]
)
def test_denied_worry_is_not_distress(read, text):
    assert not calls_for_support(read(text))


def test_excitement_is_more_aroused_than_calm(read):
    assert read("I'm so excited, we won!").arousal > read("I feel calm and relaxed").arousal + 0.2


def test_each_sentence_adds_its_intent(read):
    assert {"feedback", "goal_query"} <= set(read("Thanks! What's due this week?").intents)


def test_a_pasted_log_is_nobodys_mood(read):
    percept = read("what does this mean?\n```text\nFATAL: panic, worker killed\nI am scared and dying\n```")
    assert percept.emotion == "neutral"


@pytest.mark.parametrize("text", ["", "  \n", "```\npanic\n```"])
def test_a_message_without_prose_is_neutral(read, text):
    assert (read(text).valence, read(text).emotion) == (0, "neutral")


def test_decomposed_korean_reads_like_composed(reader):
    text = "시험 때문에 너무 걱정돼"
    assert reader.read(unicodedata.normalize("NFD", text)) == reader.read(text)


def test_another_encoders_vectors_are_ignored(reader, encoder):
    text = "what a lovely day"
    assert reader.read(text, replace(encoder.encode(text), from_default_model=False)) == reader.read(text)
    assert reader.read(text, encoder.encode(text)) != reader.read(text)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(st.characters()) | st.lists(st.sampled_from(["love", "hate", "not", "!", ". ", "걱정"])).map(" ".join))
def test_any_text_gets_a_whole_reading_within_range(reader, text):
    percept = reader.read(text)
    assert -1 <= percept.valence <= 1
    assert 0 <= percept.arousal <= 1
    assert 0 <= percept.complexity <= 1
    assert percept.intents
    assert set(percept.intents) <= set(INTENTS)
    assert EMOTIONS[percept.emotion].valence * percept.valence >= 0 or percept.emotion in ("surprise", "confusion")


@pytest.mark.parametrize(
    "text",
    [
        "Maya is really stressed and anxious about the audit",
        "my brother's furious and he can't sleep",
        'the client wrote "I am so angry, this is terrible"',
        "동생이 요즘 너무 불안해하고 힘들어해",
    ],
)
def test_somebody_elses_distress_is_not_the_speakers(read, text):
    percept = read(text)
    assert percept.valence < 0
    assert not calls_for_support(percept)


@pytest.mark.parametrize(
    "text", ["my boss is furious with me and I'm terrified", "so stressed and anxious", "너무 불안하고 힘들어"]
)
def test_distress_that_includes_the_speaker_is_theirs(read, text):
    assert calls_for_support(read(text))
