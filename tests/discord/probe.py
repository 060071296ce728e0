"""A plugin that shows a test which events reached the agent."""

from tests.core.plugins import plugin


def recorder(**hooks):
    """The list that fills with events, and the `plugins` to start with."""
    events = []

    async def observe(ctx):
        events.append(ctx.event)

    return events, {"probe": plugin(observe=observe, **hooks)}


def declaring(*commands, actions=()):
    return {"probe": plugin(commands=lambda: commands, actions=lambda: actions)}
