from .fake.workspace import BOT, DESIGNERS, user_id

ANA, BEN = user_id("ana"), user_id("ben")


def join(team, name, **details):
    team.workspace.channels["CGENERAL"].members.add(team.workspace.add_user(name, **details))


async def test_the_zone_is_cached_for_ten_minutes_or_until_slack_reports_a_change(team, probe):
    ana = team.workspace.users[ANA]
    await team.dm("one")
    ana["tz"] = "Asia/Seoul"
    await team.dm("two")
    await team.wait(minutes=10)
    await team.dm("three")
    await team.emit({"type": "user_change", "user": ana | {"tz": "Europe/Berlin"}})
    await team.dm("four")
    await team.wait(minutes=10)
    team.slack.fail("users.info", status=500)
    await team.dm("five")
    assert [event.zone for event in probe.events] == ["UTC", "UTC", "Asia/Seoul", "Europe/Berlin", "Europe/Berlin"]


async def test_managers_are_admins_a_channels_creator_and_those_listed(open_slack, probe):
    team = await open_slack(managers=[user_id("lead")], external_people=True)
    join(team, "lead")
    join(team, "admin", is_admin=True)
    join(team, "visitor", is_admin=True, team_id="TOTHER")
    for user in ("ana", "ben", "lead", "admin", "visitor"):
        await team.post("hello", user=user)
    await team.dm("hello")
    rights = [(event.manager, event.workspace_manager) for event in probe.events]
    assert rights == [(True, False), (False, False), (True, True), (True, True), (False, False), (False, False)]


async def test_people_from_other_organisations_are_heard_only_if_listed(open_slack, probe):
    team = await open_slack()
    join(team, "visitor", team_id="TOTHER")
    team.slack.fail("users.info", status=500)
    await team.post("while Slack cannot say who I am", user="visitor")
    await team.post("hello", user="visitor")
    assert not probe.events

    team = await open_slack(people=[user_id("visitor")])
    join(team, "visitor", team_id="TOTHER")
    await team.post("hello", user="visitor")
    assert len(probe.events) == 1


async def test_a_user_group_can_be_an_allow_list(open_slack, probe):
    team = await open_slack(roles=[DESIGNERS])
    await team.dm("hello")
    await team.dm("hello", user="ben")
    assert [event.person.id for event in probe.events] == [BEN]


async def test_a_channel_may_be_named_as_an_audience_only_by_someone_who_can_post_there(team, probe):
    add = team.workspace.add_channel
    channels = [
        add("shared", ["ana", "heed"]),
        add("secret", ["ben", "heed"], "private"),
        add("botless", ["ana"]),
        add("old", ["ana", "heed"], archived=True),
        add("news", ["ana", "heed"], properties={"posting_restricted_to": {"type": ["admin"], "user": [BEN]}}),
    ]
    await team.slash("whisper " + " ".join(f"<#{channel}|>" for channel in channels))
    named = [(mention.name, mention.allowed) for mention in probe.last.mentions]
    assert named == [("shared", True), ("CSECRET", False), ("botless", False), ("old", False), ("news", False)]


async def test_wide_pings_need_a_right_that_slack_has_shown(team, probe):
    join(team, "guest", is_restricted=True)
    await team.say(f"<@{BOT}> <!channel>", "ben")
    await team.say(f"<@{BOT}> @channel", "ben")
    await team.slash("whisper <!channel>", "ben")
    await team.slash("whisper @here", "ana")
    await team.slash(f"whisper <!subteam^{DESIGNERS}|@design>", "ben")
    await team.slash(f"whisper <!subteam^{DESIGNERS}|@design>", "guest")
    assert [event.mentions[0].allowed for event in probe.events] == [True, False, False, True, True, False]
