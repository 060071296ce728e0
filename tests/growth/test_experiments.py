import pytest

from heedful import Experiment, Policy, command
from heedful_growth.runs import Phase
from tests.core.plugins import plugin
from tests.growth.team import PEOPLE

GREETING = Experiment("greeting", "Which greeting is answered.", {"hello": {}, "howdy": {"tone": "warm"}})


@command
async def greet(ctx):
    """Only a howdy ever goes well."""
    variant = GREETING.variant_in(ctx.turn.policy)
    ctx.report(GREETING, succeeded=variant == "howdy")
    return variant


@pytest.fixture
async def team(open_team):
    return await open_team(plugins={"greeter": plugin(experiments=lambda: [GREETING], commands=lambda: [greet])})


async def greeted(team, thread, user="ana"):
    return (await team.say("/greet", channel="general", thread=str(thread), user=user)).text


async def run_of(team, name="greeting"):
    return (await team.standing()).runs[name]


async def test_experiments_are_off_until_a_workspace_manager_starts_one(team):
    assert (await team.say("/experiments")).text.count("off.") == 3
    assert "manages this workspace" in (await team.say("/experiments start greeting", manager=True)).text
    assert {await greeted(team, thread) for thread in range(8)} == {"hello"}
    assert team.turn.policy == Policy()


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("START Nudge_Lead", "running"),
        ("start", "Which experiment?"),
        ("start recal", "Did you mean `recall`?"),
        ("pin recall", "Which variant? Choose from `more`, `usual`."),
        ("pin recall most", "no such variant"),
        ("pin nudge-lead 3 hours", "pinned to `3-hours`"),
        ("stop recall", "not running"),
        ("recall", "**recall**: off."),
    ],
)
async def test_the_command_takes_words_as_people_type_them(team, words, answer):
    assert answer in await team.manage(words)


async def test_any_plugins_experiment_is_won_and_handed_to_the_bandit_without_moving_a_thread(team):
    await team.manage("start greeting")
    early = {thread: await greeted(team, thread, user) for thread, user in enumerate(PEOPLE)}
    assert set(early.values()) == {"hello", "howdy"}
    assert "`howdy` won" in (report := await team.manage("greeting"))
    assert "`howdy`: 100% of" in report
    assert "95% interval" in report
    await team.restart()
    assert [await greeted(team, thread) for thread in range(10)] == list(early.values())[:10]
    assert {await greeted(team, thread) for thread in range(100, 110)} == {"howdy"}


async def test_a_thread_counts_once_and_a_lone_person_cannot_decide(team):
    await team.manage("start greeting")
    for user in PEOPLE[:3]:
        await greeted(team, "one", user)
    assert sum((await run_of(team)).trials) == 1
    for thread in range(20):
        await greeted(team, thread)
    run = await run_of(team)
    assert (sum(run.trials), run.phase) == (12, Phase.TESTING)


async def test_pinning_holds_everywhere_and_stopping_restores_the_usual(team):
    await team.manage("start greeting")
    assert "already running" in await team.manage("start greeting")
    await team.manage("pin greeting howdy")
    assert {await greeted(team, thread) for thread in range(6)} == {"howdy"}
    assert (team.turn.policy.tone, (await run_of(team)).trials) == ("warm", (0, 0))
    await team.manage("stop greeting")
    assert await greeted(team, 0) == "hello"


async def test_nudge_lead_moves_the_nudge_and_counts_met_and_missed_deadlines(open_team):
    team = await open_team("deadlines")
    await team.manage("start nudge-lead")
    variants = {}
    for user in PEOPLE[:8]:
        await team.say("I'll send the deck by 5pm today", user=user)
        variants[user] = team.turn.policy.variants["nudge-lead"]
    at_two = {message.to.person.id for message in await team.wait(hours=5)}
    for user in at_two:
        await team.say("sent the deck", user=user)
    at_four = {message.to.person.id for message in await team.wait(hours=2)}
    await team.restart(hours=2)
    assert ({variants[user] for user in at_two}, {variants[user] for user in at_four}) == ({"3-hours"}, {"1-hour"})
    run = await run_of(team, "nudge-lead")
    assert (run.successes, run.trials) == ((0, len(at_two)), (len(at_four), len(at_two)))


async def test_recall_fills_the_prompt_by_variant_and_counts_a_reaction_that_names_no_thread(open_team, model):
    team = await open_team("memory", model=model, config={"plugins": {"growth": {"most_recalled": 12, "adapt": False}}})
    for number in range(14):
        await team.say(f"/remember locker {number} holds paint", channel="art")
    await team.manage("start recall")
    shown = set()
    for user in PEOPLE[:5]:
        await team.say("which locker holds paint?", channel="art", thread=user, user=user)
        shown.add((team.turn.policy.variants["recall"], len(team.turn.recalled)))
        await team.react(channel="art", user=user)
    assert shown == {("usual", 10), ("more", 12)}
    assert sum((await run_of(team, "recall")).successes) == 5


@pytest.mark.parametrize("variants", [{"only": {}}, {"a": {}, "B b": {}}, {"a": {}, "b": {"recall": 500}}])
def test_a_bad_experiment_is_refused_where_it_is_declared(variants):
    with pytest.raises(ValueError, match=r"must|takes"):
        Experiment("bad", "", variants)
