import pytest

from heedful import Departure, Mention, Status, UserError


@pytest.fixture
async def ctx(chat):
    for number in range(3):
        await chat.say(f"remind me in {number + 1} hours to water plant {number}")
    await chat.say("remind me in an hour to stretch", user="ben")
    event = chat.event()
    return await chat.agent.context(event["person"], event["place"])


async def test_a_second_revision_of_a_goal_builds_on_the_first(ctx):
    goal, *_ = await ctx.goals.find()
    first, second = await ctx.goals.apply(goal.revise(description="feed the cat"), goal.revise(status=Status.DONE))
    assert second.before == first.goal
    stored = await ctx.goals.get(goal.id)
    assert (stored.description, stored.status, stored.wake_at) == ("feed the cat", Status.DONE, None)


async def test_one_revision_of_somebody_elses_goal_stops_them_all(chat, ctx):
    everybodys = [*await chat.goals(), *await chat.goals(user="ben")]
    with pytest.raises(UserError):
        await ctx.goals.apply(*(goal.revise(status=Status.DONE) for goal in everybodys))
    assert await ctx.goals.count() == 3


async def test_revising_all_reaches_only_what_find_would(chat, ctx):
    offered_at = ctx.now
    await chat.wait(minutes=1)
    await chat.say("remind me in an hour to call Sam")
    assert len(await ctx.goals.revise_all({"status": Status.CANCELLED}, made_by=offered_at)) == 3
    assert [sent.reply.text for sent in await chat.wait(days=1)] == ["Reminder: stretch", "Reminder: call Sam"]


async def test_whoever_set_a_reminder_is_told_when_its_recipient_leaves(chat):
    await chat.say("remind @ben tomorrow at 9 to sign", channel="general", mentions=(Mention("person", "ben", "ben"),))
    left = await chat.send(Departure(**chat.event(user="ben", channel="general", addressed=False)))
    [report] = [*left, *await chat.wait(days=2)]
    assert report.to == report.to.person.dm
    assert (report.to.person.id, report.reply.text.endswith("they have left, so it is cancelled")) == ("ana", True)
