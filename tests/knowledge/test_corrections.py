import pytest
from sqlalchemy import select

from heedful import Deletion, Edit, Tense
from heedful.store import schema


async def current_after(chat, knowledge_of, told):
    for text in told:
        await chat.say(text)
        await chat.wait(minutes=1)
    edges = (await knowledge_of(chat).graph()).edges
    return sorted(edge.fact.sentence(reader=edge.fact.person) for edge in edges if edge.fact.tense is not Tense.PAST)


@pytest.mark.parametrize(
    ("told", "current"),
    [
        (["Gemini uses Redis", "correction: Gemini uses Kafka, not Redis"], ["Gemini uses Kafka"]),
        (["Gemini uses Redis", "sorry, I meant Kafka"], ["Gemini uses Kafka"]),
        (["Gemini uses Redis", "we migrated Gemini from Redis to Kafka"], ["Gemini uses Kafka"]),
        (["Gemini uses Redis", "Gemini now uses Kafka instead of Redis"], ["Gemini uses Kafka"]),
        (["Gemini uses Redis", "we replaced Redis with Kafka"], ["Gemini uses Kafka"]),
        (["I use Firefox", "I've switched from Firefox to Safari"], ["You use Safari"]),
        (["Gemini uses Redis", "Gemini no longer uses Redis, it uses Kafka"], ["Gemini uses Kafka"]),
        (["Gemini uses Redis", "we moved Gemini to Kafka"], ["Gemini uses Kafka"]),
        (["i use nano", "i switched from nano to helix"], ["You use helix"]),
        (["I work at Acme", "I work at the Dublin office"], ["You work at Acme"]),
        (["I live in Cork", "I relocated to Kinsale"], ["You live in Kinsale"]),
        (["I use Firefox", "I switched to Safari"], ["You use Safari"]),
        (["I use Firefox", "I stopped using Firefox"], []),
        (
            ["I live in Cork", "Mei works on Gemini", "Mei moved from Gemini to Orion"],
            ["Mei works on Orion", "You live in Cork"],
        ),
        (["I live in Cork", "I moved from Cork to Kinsale"], ["You live in Kinsale"]),
        (["I live in Cork", "I moved to the Search team"], ["You are on the Search team", "You live in Cork"]),
        (["I'm on the Search team", "I moved to the Ads team"], ["You are on the Ads team"]),
        (["I work at Acme", "I left Acme and joined Hooli"], ["You work at Hooli"]),
        (["I work at Acme", "I also work at Hooli"], ["You work at Acme", "You work at Hooli"]),
        (["I work at Acme", "I also work at Hooli", "I quit Acme"], ["You work at Hooli"]),
        (["I'm allergic to mango", "actually I'm allergic to kiwi"], ["You are allergic to kiwi"]),
        (["I'm allergic to mango", "Oops. I'm allergic to kiwi"], ["You are allergic to kiwi"]),
        (["I'm allergic to mango", "thanks", "it's kiwi, not mango"], ["You are allergic to kiwi"]),
        (["I'm allergic to mango", "no wait, not mango, kiwi"], ["You are allergic to kiwi"]),
        (["I'm allergic to mango", "I'm not allergic to mango, it's kiwi"], ["You are allergic to kiwi"]),
        (["I have a peanut allergy", "I no longer have a peanut allergy"], []),
        (["I have a peanut allergy", "I don't have a peanut allergy any more"], []),
        (["I have a peanut allergy", "I'm not allergic to peanuts"], []),
        (["my birthday is 4 May", "sorry I meant 5 May"], ["Your birthday is 5 May"]),
        (["I live in Prto", "*Porto"], ["You live in Porto"]),
        (["망고 알레르기 있어", "망고가 아니라 키위 알레르기 있어"], ["You are allergic to 키위"]),
        (["네이버에서 일해요", "네이버에서 카카오로 옮겼어요"], ["You work at 카카오"]),
    ],
)
async def test_a_correction_leaves_only_what_is_so_now(knowing, knowledge_of, told, current):
    assert await current_after(knowing, knowledge_of, told) == current


@pytest.mark.parametrize(
    "then",
    [
        ["actually I'm allergic to kiwi too"],
        ["sorry, I forgot: I'm allergic to kiwi"],
        ["I'm allergic to kiwi"],
        ["lunch is at one", "I meant dinner"],
        ["sorry, I meant 5pm"],
        ["actually it's fine"],
        ["is it kiwi, not mango?"],
        ["we switched from mango to kiwi"],
        ["I switched to Safari"],
        ["I left mango"],
    ],
)
async def test_what_only_looks_like_a_correction_takes_nothing_back(knowing, knowledge_of, then):
    assert "You are allergic to mango" in await current_after(knowing, knowledge_of, ["I'm allergic to mango", *then])


async def test_what_was_taken_back_is_named_and_never_was_so(knowing):
    await knowing.say("I live in Porto")
    assert (await knowing.say("I meant Lisbon")).text == "Noted: You live in Lisbon. I've dropped Porto."
    assert "used to" not in (await knowing.say("where did I live before?")).text


async def test_one_person_does_not_amend_what_another_said(knowing):
    await knowing.say("I live in Porto", channel="general")
    await knowing.say("it's Lisbon, not Porto", user="ben", channel="general")
    assert "ana lives in Porto" in (await knowing.say("where does Ana live?", user="cho", channel="general")).text


@pytest.mark.parametrize("withdrawal", [Deletion, lambda **event: Edit(text="never mind", **event)])
async def test_what_a_correction_took_from_a_message_goes_with_that_message(knowing, withdrawal):
    await knowing.say("Gemini uses Redis", id="first")
    await knowing.say("I meant Kafka")
    await knowing.send(withdrawal(**knowing.event(id="first")))
    assert await knowing.database.read(lambda connection: connection.execute(select(schema.facts)).all()) == []
