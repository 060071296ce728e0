"""How the steps of a turn call on plugins."""

from collections.abc import AsyncIterator, Callable, Mapping
from typing import Any

from ..api.context import Context
from ..api.runtime import Runtime
from ..api.turn import Turn
from ..plugins.answers import Expected
from ..plugins.declarations import Declaration
from ..plugins.dispatcher import D
from ..plugins.plugin import Plugin
from ..plugins.registry import Registry
from ..store.documents import CORE


class Hooks:
    """Calls plugins, each with its own `Context` for the turn."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._dispatcher = runtime.dispatcher

    @property
    def registry(self) -> Registry:
        return self._dispatcher.registry

    def context(self, turn: Turn, plugin: str = CORE) -> Context:
        return Context(self._runtime, self.registry.plugins[plugin], turn)

    def available(self, declared: Mapping[str, D], turn: Turn) -> dict[str, D]:
        """Those whose plugin works in the turn's workspace."""
        return self._dispatcher.available(declared, turn.disabled_plugins)

    def answers(self, hook: str, expect: Expected, turn: Turn) -> AsyncIterator[tuple[Plugin, list[Any]]]:
        """Each plugin's answer to a hook. The next plugin is called only when its answer is asked for."""
        return self._dispatcher.answers(hook, expect, self.context(turn))

    async def collect(self, hook: str, expect: Expected, turn: Turn) -> list[Any]:
        return await self._dispatcher.collect(hook, expect, self.context(turn))

    async def fold(self, hook: str, expect: Expected, turn: Turn, step: Callable[[Turn, list[Any]], Turn]) -> Turn:
        """Hand each plugin the turn that `step` has made of the answers before its own, and return the last."""
        ctx = self.context(turn)
        async for _, answer in self._dispatcher.answers(hook, expect, ctx):
            ctx._turn = step(ctx.turn, answer)
        return ctx.turn

    async def invoke(
        self, declared: Declaration, turn: Turn, arguments: Mapping[str, Any], expect: Expected, record: str = ""
    ) -> list[Any]:
        """Call a command, tool, action or job. Raises `UserError` or `PluginError`."""
        return await self.context(turn)._invoke(declared, arguments, expect, record)
