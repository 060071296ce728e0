"""The one place where plugin code is called. pluggy registers hooks but cannot await them, so this does."""

import asyncio
import inspect
import logging
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from types import AsyncGeneratorType
from typing import Any, Protocol, TypeVar

from ..chat.people import NOBODY
from ..chat.text import shorten, storable
from ..clock import Clock
from ..errors import SetupError, StorageError, UserError
from ..language.translation import tr
from ..time_limit import OverdueError, within
from .answers import Expected, NonsenseError, all_checked, listed, most_of
from .declarations import Declaration
from .health import Failure
from .plugin import Plugin
from .registry import Registry

log = logging.getLogger(__name__)

HOOK_SECONDS = 5.0
CHARACTERS_A_LIMIT = 10_000
"""A hook gets its time again for each so many, or one person's long texts could get a plugin set aside for all."""
RESPOND_SECONDS = 15.0
"""Not counting the wait for `ctx.model`, which has its own limits."""
CALL_SECONDS = 30.0
SLOW_SECONDS = 600.0
FAILURES_BEFORE_SET_ASIDE = 3
SET_ASIDE_FOR = timedelta(minutes=10)
LONGEST_CAUSE = 300

D = TypeVar("D", bound=Declaration)


class PluginError(Exception):
    """A plugin raised, hung or returned nonsense. It has been logged and counted."""


@dataclass(frozen=True, slots=True)
class Circumstances:
    """What the dispatcher must know of the turn for which it calls a plugin."""

    person_key: str
    message_id: str
    disabled_plugins: frozenset[str]
    characters: int
    is_sensitive: bool
    """No word of the turn may be kept, even in an error's message."""


class HookContext(Protocol):
    """The side of `Context` that the dispatcher uses."""

    def for_plugin(self, plugin: Plugin) -> object: ...

    def _circumstances(self) -> Circumstances: ...

    def _awaits_model(self) -> bool: ...


@dataclass(frozen=True, slots=True)
class Callee:
    """A plugin's function, as it is to be called."""

    plugin: Plugin
    function: Callable[..., Any]
    name: str
    is_async: bool
    wanted: tuple[str, ...] = ()
    sets_aside: bool = True
    """Its plugin is set aside if it keeps failing."""

    @classmethod
    def of(cls, plugin: Plugin, function: Callable[..., Any], name: str, wanted: tuple[str, ...] = ()) -> "Callee":
        is_async = inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)
        return cls(plugin, function, name, is_async, wanted)


class Dispatcher:
    """Calls plugins within time limits, checks their answers, and sets aside those that keep failing."""

    def __init__(
        self, registry: Registry, clock: Clock, on_failure: Callable[[Failure, str, str | None], None]
    ) -> None:
        """`on_failure` also gets the person's key and the message's id, since the failure's cause may quote it."""
        self._clock = clock
        self._on_failure = on_failure
        self.use(registry)

    def use(self, registry: Registry) -> None:
        self.registry = registry
        self._hooks = {
            hook.removeprefix("heedful_"): [Callee.of(one.plugin, one.function, hook, one.arguments) for one in found]
            for hook, found in registry.hooks.items()
        }

    def available(self, declared: Mapping[str, D], disabled: frozenset[str]) -> dict[str, D]:
        """Those whose plugin is neither set aside nor switched off."""
        plugins = self.registry.plugins
        return {name: item for name, item in declared.items() if self.is_active(plugins[item.plugin], disabled)}

    def is_active(self, plugin: Plugin, disabled: frozenset[str] = frozenset()) -> bool:
        if plugin.switchable and plugin.name in disabled:
            return False
        return plugin.set_aside_until is None or not plugin.is_set_aside(self._clock.now())

    async def answers(
        self,
        hook: str,
        expect: Expected,
        ctx: HookContext | None = None,
        disabled: frozenset[str] = frozenset(),
        **arguments: object,
    ) -> AsyncIterator[tuple[Plugin, list[Any]]]:
        """Each plugin's answer in turn, skipping those that fail or have nothing to say.

        Outside a turn, `disabled` names the plugins that the workspace has switched off.
        """
        seconds, is_excused = HOOK_SECONDS, None
        if ctx:
            turn = ctx._circumstances()
            disabled, seconds = turn.disabled_plugins, HOOK_SECONDS * (1 + turn.characters // CHARACTERS_A_LIMIT)
            if hook == "respond":
                seconds, is_excused = RESPOND_SECONDS, ctx._awaits_model
        for callee in self._hooks[hook]:
            if not self.is_active(callee.plugin, disabled):
                continue
            try:
                answer = await self._call(callee, _offer(callee, ctx, arguments), expect, seconds, ctx, is_excused)
            except (PluginError, UserError):
                continue
            if answer and (said := [item for item in answer if item != ""]):
                yield callee.plugin, said

    async def collect(self, hook: str, expect: Expected, ctx: HookContext | None = None, **arguments: Any) -> list[Any]:
        return [item async for _, answer in self.answers(hook, expect, ctx, **arguments) for item in answer]

    async def ask_all(
        self, hook: str, expect: Expected, ctx: HookContext, **arguments: object
    ) -> tuple[dict[str, list[Any]], list[str]]:
        """Answers by plugin, and the plugins that failed. Even those set aside or switched off are asked."""
        answers, failed = {}, []
        for callee in self._hooks[hook]:
            try:  # The failure is not kept as this person's, who may be about to be erased.
                answers[callee.plugin.name] = await self._call(
                    callee, _offer(callee, ctx, arguments), expect, CALL_SECONDS
                )
            except (PluginError, UserError):
                failed.append(callee.plugin.name)
        return answers, failed

    async def mask(self, text: str) -> str:
        """Raises `PluginError` if an essential plugin's mask fails, since that text must go nowhere."""
        for callee in self._hooks["mask"] if text else ():
            plugin = callee.plugin
            if not self.is_active(plugin):
                continue
            seconds = CALL_SECONDS if plugin.essential else HOOK_SECONDS
            try:
                masked = await self._call(callee, _offer(callee, None, {"text": text}), str, seconds)
            except (PluginError, UserError) as error:
                if plugin.essential:
                    raise PluginError(str(error)) from error
            else:
                text = masked[0] if masked else text
        return text

    async def call(
        self,
        plugin: Plugin,
        function: Callable[..., Any],
        arguments: Mapping[str, object],
        expect: Expected,
        seconds: float,
        ctx: HookContext | None = None,
        *,
        sets_aside: bool = True,
    ) -> list[Any]:
        """The function's answer as a list of `expect`, whether it gave one, several or none."""
        name = getattr(getattr(function, "func", function), "__name__", "function")
        callee = replace(Callee.of(plugin, function, name), sets_aside=sets_aside)
        return await self._call(callee, arguments, expect, seconds, ctx)

    async def watch(self, plugin: Plugin, work: Coroutine[Any, Any, object], ctx: HookContext) -> None:
        """Work that a plugin left running. A `SystemExit` that escaped its task would end the event loop."""
        try:
            await work
        except (Exception, SystemExit) as error:
            self.report(plugin, getattr(work, "__name__", "background work"), error, ctx)

    def report(self, plugin: Plugin, function: str, error: BaseException, ctx: HookContext | None = None) -> None:
        """Name the plugin and the cause in the log, and to `heedful plugins list`."""
        is_explained = isinstance(error, OverdueError | NonsenseError | SetupError)
        cause = str(error) if is_explained else f"{type(error).__name__}: {error}"
        log.error(
            "The plugin `%s` failed in %s: %s", plugin.name, function, cause, exc_info=None if is_explained else error
        )
        # The message may quote somebody. It is kept only where there is a person to erase it with.
        plugin.last_error = f"{function}: {cause if ctx or is_explained else type(error).__name__}"
        turn = ctx and ctx._circumstances()
        kept = f"{function}: {cause.partition(':')[0]}" if turn and turn.is_sensitive else plugin.last_error
        failure = Failure(
            plugin.name, storable(shorten(kept, LONGEST_CAUSE)), self._clock.now(), plugin.set_aside_until
        )
        self._on_failure(failure, turn.person_key if turn else NOBODY.key, turn.message_id if turn else None)

    async def _call(
        self,
        callee: Callee,
        arguments: Mapping[str, object],
        expect: Expected,
        seconds: float,
        ctx: HookContext | None = None,
        is_excused: Callable[[], bool] | None = None,
    ) -> list[Any]:
        plugin, started = callee.plugin, time.monotonic()
        try:
            items = await within(seconds, _answer_of(callee, arguments, expect), is_excused)
            items = all_checked(items, expect) if items else items
        except (UserError, StorageError, KeyboardInterrupt, GeneratorExit):  # None is the plugin's fault.
            raise
        except BaseException as error:
            if isinstance(error, asyncio.CancelledError) and _is_being_cancelled():
                raise
            self._blame(callee, error, ctx, started)
            raise PluginError(
                tr("The plugin `{name}` failed. The operator's log has the cause.", name=plugin.name)
            ) from error
        if time.monotonic() - started > seconds and not is_excused:
            overrun = NonsenseError(f"held the event loop, or ignored its limit of {seconds:g} s")
            self._blame(callee, overrun, ctx, started)
        elif plugin.failures:
            plugin.failures.pop(callee.name, None)
        return items

    def _blame(self, callee: Callee, error: BaseException, ctx: HookContext | None, started: float) -> None:
        plugin = callee.plugin
        # Calls that fail side by side count once, or one person's flood could get a plugin set aside for all.
        if callee.sets_aside and started >= plugin.failed_at.get(callee.name, started):
            plugin.failures[callee.name] += 1
            plugin.failed_at[callee.name] = time.monotonic()
        keeps_failing = plugin.failures[callee.name] >= FAILURES_BEFORE_SET_ASIDE and not plugin.essential
        if keeps_failing:
            plugin.set_aside_until = self._clock.now() + SET_ASIDE_FOR
        self.report(plugin, callee.name, error, ctx)
        if keeps_failing:
            minutes = SET_ASIDE_FOR // timedelta(minutes=1)
            log.error("The plugin `%s` keeps failing, and is set aside for %d minutes", plugin.name, minutes)


def _offer(callee: Callee, ctx: HookContext | None, arguments: Mapping[str, object]) -> dict[str, object]:
    offered: dict[str, object] = {}
    for name in callee.wanted:
        if name == "ctx":
            offered[name] = ctx and ctx.for_plugin(callee.plugin)
        else:
            offered[name] = callee.plugin.settings if name == "settings" else arguments[name]
    return offered


async def _answer_of(callee: Callee, arguments: Mapping[str, object], expect: Expected) -> list[Any]:
    if callee.is_async:
        answer = callee.function(**arguments)
    elif isinstance(answer := await callee.plugin.threads.run(_in_thread, callee, arguments, expect), list):
        return answer
    if not isinstance(answer, AsyncGeneratorType):
        return listed(await answer, expect)
    items = []
    async for item in answer:
        items.append(item)
        if len(items) > most_of(expect):
            break
    return items


def _in_thread(callee: Callee, arguments: Mapping[str, object], expect: Expected) -> object:
    answer = callee.function(**arguments)
    return answer if inspect.isawaitable(answer) else listed(answer, expect)  # A generator's body blocks too.


def _is_being_cancelled() -> bool:
    """False if a `CancelledError` is merely that of something which the plugin awaited."""
    task = asyncio.current_task()
    return task is None or task.cancelling() > 0
