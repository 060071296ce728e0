import pytest
from sqlalchemy import select

from heedful import Deletion, Edit, Lifecycle, Percept, Tense, hookimpl
from heedful.store import schema
from heedful.world.knowledge.entities import sentiment
from heedful_knowledge import plugin


async def tell(chat, *texts, **where):
    for text in texts:
        await chat.say(text, **where)
        await chat.wait(minutes=1)


async def test_a_move_supersedes_the_old_address_which_can_still_be_asked_for(knowing):
    await tell(knowing, "I live in Porto")
    await tell(knowing, "I moved to Lisbon", id="move")
    assert (await knowing.say("where do I live?")).text == "You live in Lisbon (you told me Mon 1 Mar 09:01)."
    assert [memory.message_id for memory in knowing.turn.recalled] == ["move"]
    assert (await knowing.say("Where did I live before?")).text.startswith("You used to live in Porto (")


@pytest.mark.parametrize(
    ("told", "question", "answer"),
    [
        (["I live in Cork", "I moved to Oslo", "I moved to Bath"], "where did I live before Oslo", "Cork"),
        (["I live in Cork", "I moved to Oslo", "I moved back to Cork"], "where did i use to live?", "Oslo"),
        (["I live in Cork", "I moved to Oslo in 2015"], "what city do I live in?", "You live in Cork"),
        (["I live in Cork", "I don't live in Oslo"], "do you know where I live?", "You live in Cork"),
        (["I work at Acme", "I left Acme"], "where do I work?", "You used to work at Acme"),
        (["I like olives", "I hate olives"], "what do I hate?", "You dislike olives"),
        (["Ben leads Apollo", "Cho took over Apollo"], "who leads the apollo project?", "Cho leads Apollo"),
        (["Apollo is also known as Moonshot", "Ben leads Moonshot"], "who owns Apollo?", "Ben leads"),
        (["My sister is Maya", "Maya moved to Rome"], "where does my sister live?", "Maya lives in Rome"),
        (["Ben's birthday is 4 May"], "when is ben's birthday?", "4 May"),
        (["my wife's birthday is 3 June", "my birthday is 4 May"], "when is my wife's birthday?", "3 June"),
        (["민수 생일은 5월 2일이야"], "민수 생일 언제야?", "5월 2일"),
        (["my favourite film is Alien", "my fav movie is Heat"], "what's my favorite movie?", "Heat"),
        (["저는 대전에 살아요", "부산으로 이사했어요"], "나 어디 살아?", "사는 곳: 부산"),
        (["저는 대전에 살아요", "부산으로 이사했어요"], "예전에 어디 살았지?", "사는 곳 (이전): 대전"),
        (["I live in Cork", "나 서울로 이사했어"], "where do I live?", "You live in 서울"),
        (["민수가 결제 프로젝트를 맡고 있어"], "결제 프로젝트 누가 담당해?", "민수"),
    ],
)
async def test_a_plain_question_gets_its_one_answer(knowing, told, question, answer):
    await tell(knowing, *told)
    [line] = (await knowing.say(question)).text.splitlines()
    assert answer in line


async def test_with_no_model_a_statement_is_acknowledged_as_it_was_stored(knowing):
    await tell(knowing, "I live in Porto", "I like jazz")
    assert (await knowing.say("I moved to Lisbon")).text == "Noted: You live in Lisbon."
    assert "Noted" not in (await knowing.say("Lisbon is sunny")).text


async def test_other_questions_are_left_to_recall(knowing, knowledge_of):
    await tell(knowing, "I work at Acme", "I moved to Lisbon", "Ben lives in Rome")
    for question in (
        "where did I work out yesterday?",
        "why did I move?",
        "where does Cho live?",
        "where is Ben from?",
    ):
        assert not (await knowledge_of(knowing).snapshot(question)).answers


async def test_a_passing_state_starts_and_expires(knowing):
    await tell(knowing, "I'm in Paris tomorrow", user="ben", channel="general")
    answers = []
    for _ in range(3):
        answers.append((await knowing.say("where's Ben?", channel="general")).text.partition(" (")[0])
        await knowing.wait(days=1)
    assert answers == [
        "ben will be in Paris from Tue 2 Mar 00:00 until Wed 3 Mar 00:00",
        "ben is in Paris until Wed 3 Mar 00:00",
        "ben was in Paris",
    ]


async def test_the_model_is_told_which_fact_is_current_in_its_one_call(open_knowing, model):
    chat = await open_knowing(model=model)
    await tell(chat, "I live in Porto", "I moved to Lisbon", "Ben leads Apollo")
    await chat.say("any good cafés near me to meet the apollo people?")
    assert len(model.requests) == 4
    for line in ("current: ana lives in Lisbon", "past: ana used to live in Porto", "current: Ben leads Apollo"):
        assert line in model.last_prompt


async def test_deleting_the_move_makes_the_old_address_current_again(knowing, knowledge_of):
    await tell(knowing, "I live in Porto")
    await tell(knowing, "I moved to Lisbon", id="move")
    await knowing.send(Deletion(**knowing.event(id="move")))
    graph = await knowledge_of(knowing).graph()
    assert [(edge.fact.value, edge.fact.tense) for edge in graph.edges] == [("Porto", Tense.CURRENT)]
    assert [entity.name for entity in graph.entities] == ["Porto"]


async def test_an_edit_replaces_its_facts_and_supersedes_nothing_said_since(knowing, knowledge_of):
    await tell(knowing, "I live in Prto", id="typo")
    await tell(knowing, "I moved to Lisbon")
    await knowing.send(Edit(text="I live in Porto", **knowing.event(id="typo")))
    facts = await knowledge_of(knowing).facts_about_me()
    assert [fact.sentence() for fact in facts] == ["ana lives in Lisbon", "ana used to live in Porto"]


async def test_a_note_states_facts_and_each_fact_names_its_source(knowing, knowledge_of):
    await knowing.say("/remember I'm allergic to sesame", channel="lunch", link="https://chat.example/1")
    [fact] = await knowledge_of(knowing).facts_about_me()
    assert (fact.value, fact.speaker, fact.place_name, fact.link) == (
        "sesame",
        "ana",
        "lunch",
        "https://chat.example/1",
    )


async def test_a_move_told_in_private_does_not_show_through_in_the_channel(knowing):
    await tell(knowing, "I live in Porto", channel="general")
    await tell(knowing, "I moved to Lisbon")
    assert "ana lives in Porto (" in (await knowing.say("where does Ana live?", user="ben", channel="general")).text
    assert "Porto" in (await knowing.say("where did I live before?")).text


async def test_nobody_takes_over_a_name_by_claiming_it(knowing):
    await tell(knowing, "I live in Porto", channel="general")
    await tell(knowing, "Call me Ana", "I live in Oslo", user="ben", channel="general")
    assert (await knowing.say("where does Ana live?", user="cho", channel="general")).text.startswith(
        "ana lives in Porto"
    )


async def test_search_follows_the_graph_to_what_the_question_does_not_name(knowing):
    await tell(knowing, "Apollo is also known as Moonshot", channel="general", thread="1")
    await knowing.wait(days=1)
    await tell(knowing, "Moonshot lost its funding", channel="general", thread="2", id="wanted")
    await knowing.wait(days=1)
    await tell(knowing, "Gemini lost its funding", channel="general", thread="3", id="other")
    await knowing.say("/recall apollo funding", channel="general")
    found = [memory.message_id for memory in knowing.turn.recalled]
    assert found.index("wanted") < found.index("other")


async def test_entities_are_counted_under_all_their_names_and_go_stale(knowing, knowledge_of):
    await tell(knowing, "Project Apollo is late")
    assert knowing.turn.percept.entities == ("Apollo",)
    assert (await knowledge_of(knowing).graph()).entities[0].lifecycle is Lifecycle.NEW
    await tell(knowing, "Apollo is also known as Moonshot", "what about moonshot?")
    await tell(knowing, "Apollo is fine", user="ben")
    [apollo] = (await knowledge_of(knowing).graph()).entities
    assert (apollo.name, apollo.kind, apollo.aliases, apollo.mentions) == ("Apollo", "project", ("Moonshot",), 4)
    assert (apollo.lifecycle, apollo.importance) == (Lifecycle.ACTIVE, pytest.approx(0.4 * 0.9672 + 0.24, abs=1e-3))
    await knowing.wait(days=31)
    [apollo] = (await knowledge_of(knowing).graph()).entities
    assert (apollo.lifecycle, apollo.importance) == (Lifecycle.STALE, pytest.approx(0.12))


class Gloomy:
    @hookimpl
    async def heedful_perceive(self):
        return Percept(valence=-0.8)


async def test_sentiment_is_seen_only_in_ones_own_dm(open_knowing, knowledge_of, model):
    chat = await open_knowing(plugins={"gloomy": Gloomy()}, model=model)
    await tell(chat, "the audit is back", "and the audit is long", "what about the audit?", channel="general")
    assert "audit (topic) has come up 2 times" in model.last_prompt
    assert "unhappily" not in model.last_prompt
    [in_public] = (await knowledge_of(chat, channel="general").graph()).entities
    [in_private] = (await knowledge_of(chat).graph()).entities
    assert (in_public.sentiment, in_private.sentiment) == (None, pytest.approx(-0.8))


def test_sentiment_keeps_seven_tenths_of_the_old():
    assert sentiment([1, -1]) == pytest.approx(0.4)


async def test_a_channel_keeps_no_fact_or_topic_about_wellbeing(knowing, knowledge_of):
    await tell(knowing, "I hate therapy", "my anxiety is back", "I'm working on my depression", channel="general")
    graph = await knowledge_of(knowing, channel="general").graph()
    assert (graph.entities, graph.edges) == ([], [])


async def rows(chat, table):
    return await chat.database.read(lambda connection: connection.execute(select(table)).all())


async def test_with_the_plugin_off_nothing_is_drawn_from_a_message(open_chat):
    chat = await open_chat(only=["basics", "memory"])
    await tell(chat, "I live in Porto", "/remember Ben leads Apollo")
    assert await rows(chat, schema.facts) == await rows(chat, schema.mentions) == []


@pytest.mark.parametrize("breaks", [False, True])
async def test_a_fact_beside_a_reminder_never_costs_the_reminder(open_chat, monkeypatch, breaks):
    if breaks:
        monkeypatch.setattr(plugin, "read_statements", lambda *_: 1 / 0)
    chat = await open_chat()
    await chat.say("I hate rain :( remind me at 4pm to fetch my coat")
    await chat.say("I'm allergic to sesame,\nremind me tomorrow at 10 to warn the cook")
    assert len([goal for goal in await chat.goals() if goal.due]) == 2
    assert len(await rows(chat, schema.facts)) == (0 if breaks else 2)


async def test_a_message_with_no_name_or_fact_is_not_written_about(knowing, monkeypatch):
    written = []
    monkeypatch.setattr("heedful.world.learning.learn", lambda *arguments: written.append(arguments[2]))
    await tell(knowing, "sounds good to me", "ask Ben")
    assert written == ["ask Ben"]
