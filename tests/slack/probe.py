"""A plugin that notes what the agent hears, and says what a test tells it to."""

from typing import Annotated, Literal

from heedful import Action, Command, Option, hookimpl


class Probe:
    def __init__(self):
        self.events = []
        self.answer = "Heard."
        self.before = []
        """Sent ahead of the answer."""
        self.forms = []

    @property
    def last(self):
        return self.events[-1]

    @hookimpl(tryfirst=True)
    async def heedful_respond(self, ctx):
        return await self._speak(ctx)

    @hookimpl
    async def heedful_observe(self, ctx):
        self.events.append(ctx.event)

    @hookimpl
    def heedful_commands(self):
        async def speak(ctx, words: str = ""):
            return await self._speak(ctx)

        return [
            Command(speak, name="tell", private=False, message_label="Tell me about this"),
            Command(speak, name="whisper"),
        ]

    @hookimpl
    def heedful_actions(self):
        async def speak(ctx):
            return await self._speak(ctx)

        async def ask(
            ctx,
            record,
            note: Annotated[str, Option("Anything", long=True)],
            size: Literal["small", "large"] = "small",
            count: int = 1,
            urgent: bool = False,
        ):
            self.forms.append((record, note, size, count, urgent))
            return await self._speak(ctx)

        return [Action(speak, name="tell", private=False), Action(speak, name="whisper"), Action(ask)]

    async def _speak(self, ctx):
        for reply in self.before:
            await ctx.send(reply)
        return self.answer
