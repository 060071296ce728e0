"""Loads plugins, and collects what they declare. One that cannot load is named and left out."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

import pluggy

from .. import hookspecs
from ..chat.adapter import Adapter
from ..chat.onboarding import Onboarding
from ..config import Config, Settings
from ..errors import SetupError, did_you_mean
from ..store.documents import CORE
from .declarations import Action, Command, Declaration, Job, Tool
from .plugin import Plugin, Source

log = logging.getLogger(__name__)
D = TypeVar("D", bound=Declaration)

SAFETY = "safety"
SAFETY_HOOKS = {"heedful_mask", "heedful_screen"}
HOOKS = tuple(name for name in vars(hookspecs) if name.startswith("heedful_"))


class Catalog:
    def __init__(self, config: Config, sources: Iterable[Source]) -> None:
        self._config = config
        self._manager = pluggy.PluginManager("heedful")
        self._manager.add_hookspecs(hookspecs)
        self.plugins: dict[str, Plugin] = {}
        self.commands: dict[str, Command] = {}
        self.tools: dict[str, Tool] = {}
        self.actions: dict[str, Action] = {}
        self.jobs: dict[str, Job] = {}
        self.problems: list[str] = []

        # Heedful's own plugins go first, so that a clash of names never takes a built-in command away.
        sources = sorted(sources, key=lambda source: (not source.built_in, source.name))
        for source in sources:
            if source.name not in config.settings.plugins.disabled or source.name == CORE:
                self._add(source)
        names = {source.name for source in sources}
        for name in sorted({*config.plugin_tables, *config.settings.plugins.disabled} - names):
            self._report(f"{config.file}: no plugin is called `{name}`.{did_you_mean(name, {*names, 'disabled'})}")

    def implementations(self, hook: str) -> list[tuple[Plugin, pluggy.HookImpl]]:
        """In calling order: `tryfirst`, then as loaded, then `trylast`."""
        found = getattr(self._manager.hook, hook).get_hookimpls()
        order = list(self.plugins)
        found.sort(key=lambda impl: (impl.trylast - impl.tryfirst, order.index(impl.plugin_name)))
        return [(self.plugins[impl.plugin_name], impl) for impl in found]

    def adapters(self) -> list[Adapter]:
        """The adapters that have their tokens."""
        return self._gather("heedful_adapters")

    def onboardings(self) -> list[Onboarding]:
        return self._gather("heedful_onboarding")

    def _gather(self, hook: str) -> list[Any]:
        found: list[Any] = []
        for plugin, _ in self.implementations(hook):
            try:
                found += self._declared(plugin, hook) or ()
            except Exception as error:
                self._blame(plugin, error)
        return found

    def _add(self, source: Source) -> None:
        if source.name in self.plugins:
            self._report(f"Two plugins are called `{source.name}`. The second is left out.")
            return
        plugin = self.plugins[source.name] = Plugin(source.name, source.version)
        try:
            self._load(plugin, source.load())
        except (Exception, SystemExit) as error:
            if source.name == SAFETY:
                raise SetupError(f"Heedful does not start without its safety plugin: {error}") from error
            if self._manager.has_plugin(source.name):
                self._manager.unregister(name=source.name)
            self._blame(plugin, error)

    def _load(self, plugin: Plugin, module: object) -> None:
        marked = {name for name in dir(module) if self._manager.parse_hookimpl_opts(module, name) is not None}
        for name in sorted({*marked, *(name for name in dir(module) if name.startswith("heedful_"))}):
            if name in marked and name not in HOOKS:
                raise SetupError(f"there is no hook called `{name}`.{did_you_mean(name, HOOKS)}")
            if name in HOOKS and name not in marked:
                raise SetupError(f"`{name}` needs the `@hookimpl` decorator.")
        self._manager.register(module, plugin.name)
        plugin.hooks = tuple(sorted(marked))
        plugin.essential = plugin.name == CORE or bool(marked & SAFETY_HOOKS)
        plugin.settings = self._config.for_plugin(plugin.name, self._declared(plugin, "heedful_settings") or Settings)

        commands = self._declarations(plugin, "heedful_commands", Command)
        tools = self._declarations(plugin, "heedful_tools", Tool)
        actions = self._declarations(plugin, "heedful_actions", Action)
        jobs = self._declarations(plugin, "heedful_jobs", Job)
        self._enter(self.commands, commands)
        self._enter(self.tools, tools)
        self._enter(self.actions, actions)
        self.jobs |= {f"{plugin.name}.{job.name}": job for job in jobs}
        plugin.loaded = True

    def _declared(self, plugin: Plugin, hook: str) -> Any:
        offered = {"settings": plugin.settings, "secrets": self._config.secrets}
        for impl in getattr(self._manager.hook, hook).get_hookimpls():
            if impl.plugin_name == plugin.name:
                return impl.function(*(offered[name] for name in impl.argnames))
        return None

    def _declarations(self, plugin: Plugin, hook: str, kind: type[D]) -> list[D]:
        given = self._declared(plugin, hook) or ()
        declared = [replace(item if isinstance(item, kind) else kind(item), plugin=plugin.name) for item in given]
        for declaration in declared:
            for parameter in declaration.parameters:
                if kind in (Command, Action) and parameter.type not in (str, int, float, bool):
                    raise SetupError(
                        f"`{declaration.name}`: people can't type a {parameter.type} for `{parameter.name}`."
                    )
        return declared

    def _enter(self, register: dict[str, D], declared: list[D]) -> None:
        for declaration in declared:
            first = register.setdefault(declaration.name, declaration)
            if first is not declaration:
                kind = type(declaration).__name__.lower()
                self._report(
                    f"The plugins `{first.plugin}` and `{declaration.plugin}` both have a {kind} called "
                    f"`{declaration.name}`. The first one keeps it."
                )

    def _blame(self, plugin: Plugin, error: BaseException) -> None:
        plugin.last_error = str(error) if isinstance(error, SetupError) else f"{type(error).__name__}: {error}"
        self._report(f"The plugin `{plugin.name}` is left out: {plugin.last_error}")

    def _report(self, problem: str) -> None:
        log.warning("%s", problem)
        self.problems.append(problem)
