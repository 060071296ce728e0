import pytest

ENCODER = {"memory": {"encoder": "Xenova/all-MiniLM-L6-v2"}}


@pytest.mark.parametrize("config", [{}, ENCODER], ids=["no encoder", "encoder"])
async def test_a_worried_message_is_perceived(open_chat, config):
    chat = await open_chat(only=["affect"], config=config)
    await chat.say("I'm worried about the project deadline")
    percept = chat.turn.percept
    assert (percept.intents, percept.emotion) == (("emotional",), "anxiety")
    assert percept.valence <= -0.5
    assert percept.arousal >= 0.5


async def test_a_darkening_conversation_shows_in_that_persons_trend_alone(open_chat):
    chat = await open_chat(only=["affect"])
    for text in ("morning, I feel great", "what's due?", "I feel sad", "I'm so tired", "I feel lonely"):
        await chat.say(text, channel="general")
    assert chat.turn.conversation.emotion_trend < -0.3

    await chat.say("what's due?", user="ben", channel="general")
    assert chat.turn.conversation.emotion_trend == 0


async def test_a_run_of_ordinary_requests_has_no_trend(open_chat):
    chat = await open_chat(only=["affect"])
    for text in ("hi", "what's due?", "remind me to pay the fine", "cancel that", "why did the build fail?", "ok"):
        await chat.say(text)
        assert abs(chat.turn.conversation.emotion_trend) < 0.15


async def test_deeper_questions_ask_the_model_for_more_detail(open_chat, model):
    chat = await open_chat(only=["affect"], model=model)
    for text in ("hi", "ok", "sure"):
        await chat.say(text)
    assert "more detail" not in str(model.requests[-1])

    for _ in range(3):
        await chat.say("Explain why the sync fails if two people edit at once, and how locking would compare?")
    assert "more detail" in str(model.requests[-1])
