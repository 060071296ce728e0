"""The one place where plugin code is called. pluggy registers hooks but cannot await them, so this does."""

import asyncio
import inspect
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from datetime import timedelta
from functools import partial
from types import UnionType
from typing import TYPE_CHECKING, Any

from ..clock import Clock
from ..errors import UserError
from ..store.database import StorageError
from .catalog import HOOKS, Catalog
from .plugin import Plugin

if TYPE_CHECKING:
    from ..context import Context

log = logging.getLogger(__name__)

HOOK_SECONDS = 5.0
CALL_SECONDS = 30.0
SLOW_SECONDS = 600.0
FAILURES_BEFORE_SET_ASIDE = 3
SET_ASIDE_FOR = timedelta(minutes=10)

Expected = type | UnionType


class PluginError(Exception):
    """A plugin raised, hung or returned nonsense. It has been logged and counted."""


class Dispatcher:
    def __init__(self, catalog: Catalog, clock: Clock) -> None:
        self._clock = clock
        self._hooks = {
            hook.removeprefix("heedful_"): [
                (plugin, impl.function, (*impl.argnames, *impl.kwargnames))
                for plugin, impl in catalog.implementations(hook)
            ]
            for hook in HOOKS
        }

    def is_active(self, plugin: Plugin, disabled: frozenset[str] = frozenset()) -> bool:
        if plugin.essential:
            return True
        resting = plugin.set_aside_until is not None and self._clock.now() < plugin.set_aside_until
        return not resting and plugin.name not in disabled

    async def answers(
        self,
        hook: str,
        expect: Expected,
        ctx: "Context | None" = None,
        seconds: float = HOOK_SECONDS,
        **arguments: object,
    ) -> AsyncIterator[tuple[Plugin, list[Any]]]:
        """Each plugin's answer in turn, skipping those that fail or have nothing to say."""
        disabled = ctx.turn.disabled_plugins if ctx else frozenset()
        for plugin, function, wanted in self._hooks[hook]:
            if not self.is_active(plugin, disabled):
                continue
            offered = {**arguments, "ctx": ctx and ctx.for_plugin(plugin), "settings": plugin.settings}
            try:
                answer = await self.call(plugin, function, {name: offered[name] for name in wanted}, expect, seconds)
            except (PluginError, UserError):
                continue
            if answer:
                yield plugin, answer

    async def collect(
        self, hook: str, expect: Expected, ctx: "Context | None" = None, **arguments: object
    ) -> list[Any]:
        return [
            item async for _, answer in self.answers(hook, expect, ctx, HOOK_SECONDS, **arguments) for item in answer
        ]

    async def ask_all(self, hook: str, expect: Expected, ctx: "Context") -> tuple[dict[str, list[Any]], list[str]]:
        """Answers by plugin, and the plugins that failed. Even those set aside or switched off are asked."""
        answers, failed = {}, []
        for plugin, function, wanted in self._hooks[hook]:
            try:
                answers[plugin.name] = await self.call(
                    plugin, function, dict.fromkeys(wanted, ctx.for_plugin(plugin)), expect, HOOK_SECONDS
                )
            except (PluginError, UserError):
                failed.append(plugin.name)
        return answers, failed

    async def mask(self, text: str) -> str:
        """Raises `PluginError` if any mask fails, since text that could not be masked must go nowhere."""
        for plugin, function, wanted in self._hooks["mask"] if text else ():
            offered = {"text": text, "settings": plugin.settings}
            masked = await self.call(plugin, function, {name: offered[name] for name in wanted}, str, CALL_SECONDS)
            text = masked[0] if masked else text
        return text

    async def call(
        self,
        plugin: Plugin,
        function: Callable[..., Any],
        arguments: Mapping[str, object],
        expect: Expected,
        seconds: float,
    ) -> list[Any]:
        """The function's answer as a list of `expect`, whether it gave one, several or none."""
        name = getattr(function, "__name__", "function")
        try:
            async with asyncio.timeout(seconds) as limit:
                if inspect.iscoroutinefunction(function):
                    answer = await function(**arguments)
                else:
                    answer = await asyncio.get_running_loop().run_in_executor(
                        plugin.threads, partial(function, **arguments)
                    )
                items = [item async for item in answer] if inspect.isasyncgen(answer) else _listed(answer, expect)
            for item in items:
                if not isinstance(item, expect):
                    raise TypeError(f"returned a {type(item).__name__}, not {getattr(expect, '__name__', expect)}")
        except (UserError, StorageError):  # Neither is the plugin's fault.
            raise
        except (Exception, SystemExit) as error:
            cause = f"took more than {seconds:g} s" if limit.expired() else f"{type(error).__name__}: {error}"
            self.blame(plugin, name, cause, None if limit.expired() else error)
            raise PluginError(f"The plugin `{plugin.name}` failed. The operator's log has the cause.") from error
        plugin.failures.pop(name, None)
        return items

    def blame(self, plugin: Plugin, function: str, cause: str, error: BaseException | None = None) -> None:
        plugin.last_error = f"{function}: {cause}"
        plugin.failures[function] += 1
        log.error("The plugin `%s` failed in %s", plugin.name, plugin.last_error, exc_info=error)
        if plugin.failures[function] >= FAILURES_BEFORE_SET_ASIDE and not plugin.essential:
            plugin.set_aside_until = self._clock.now() + SET_ASIDE_FOR
            log.error("The plugin `%s` keeps failing, and is set aside until %s", plugin.name, plugin.set_aside_until)


def _listed(answer: object, expect: Expected) -> list[Any]:
    if answer is None:
        return []
    is_many = isinstance(answer, Iterable) and not isinstance(answer, expect | str | Mapping)
    return list(answer) if is_many and isinstance(answer, Iterable) else [answer]
