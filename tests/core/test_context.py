from types import SimpleNamespace

from heedful import Config, ConfigPath, Percept, Settings, command, hookimpl, tool


def plugin(*commands, tools=()):
    return SimpleNamespace(
        heedful_commands=hookimpl(lambda: commands),
        heedful_tools=hookimpl(lambda: tools),
        heedful_perceive=hookimpl(lambda ctx: Percept(emotion=ctx.event.text.upper())),
    )


async def test_a_command_can_have_any_text_perceived(open_core):
    @command
    async def feel(ctx):
        return (await ctx.perceive("joy")).emotion

    chat = await open_core({"mine": plugin(feel)})
    assert (await chat.say("/feel")).text == "JOY"


async def test_a_plugin_can_use_a_tool_unless_it_needs_approval(open_core):
    ran = []

    @tool
    async def count(to: int):
        ran.append(to)

    @tool(confirm=True)
    async def launch(to: int):
        ran.append("launched")

    @command
    async def use(ctx, name: str):
        await ctx.use_tool(name, to=3)

    chat = await open_core({"mine": plugin(use, tools=[count, launch])})
    await chat.say("/use count")
    assert "not available" in (await chat.say("/use launch")).text
    assert ran == [3]


def test_a_plugins_path_is_relative_to_the_configuration_file(tmp_path):
    class Mine(Settings):
        folder: ConfigPath

    (tmp_path / "config.toml").write_text('[plugins.mine]\nfolder = "notes"\n')
    assert Config.load(tmp_path / "config.toml").for_plugin("mine", Mine).folder == tmp_path / "notes"


async def test_changing_a_goal_that_was_read_changes_nothing_for_its_next_reader(open_core):
    @command
    async def scribble(ctx):
        [goal] = await ctx.goals.find()
        seen = dict(goal.details)
        goal.details["scribbled"] = True
        return f"Saw {seen}"

    chat = await open_core({"mine": plugin(scribble)})
    await chat.say("remind 10 tea")
    assert [(await chat.say("/scribble")).text for _ in range(2)] == ["Saw {}", "Saw {}"]
