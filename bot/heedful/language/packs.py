"""The language packs that this process knows, and the language of the work at hand."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from types import MappingProxyType
from typing import Any, TypeVar, cast
from weakref import WeakSet

SOURCE_LANGUAGE = "en"
"""The language in which strings are written in the code."""
PRELOADED = "heedful.languages"
"""The entry-point group of the packs that work before any plugin is loaded, as in a script or a unit test."""
RECENT_TEXTS = 64
"""Several readers go through each message and its sentences, so what they share is kept for this many texts."""

_current: ContextVar[str] = ContextVar("language", default=SOURCE_LANGUAGE)
_supplied: dict[str, "Language"] = {}
_locale_folders: dict[Path, None] = {}
_caches: WeakSet[Any] = WeakSet()

F = TypeVar("F", bound=Callable[..., object])


@dataclass(frozen=True, kw_only=True)
class Language:
    """A language pack, as a plugin's `heedful_languages` hook supplies it."""

    code: str
    """As Babel knows it, such as "ko" or "pt_BR"."""
    detect: Callable[[str], float]
    """How much of a text is in this language. Count about 1 for each word that can hardly be another language's."""
    package: str
    """Holds the pack's `locale/CODE/` folder, and its modules for `language_part`."""


def cached_for_packs(size: int | None = None) -> Callable[[F], F]:
    """Like `lru_cache`, for what depends on the language packs. It is emptied when a pack or a folder is added."""

    def decorate(function: F) -> F:
        cached = lru_cache(size)(function)
        _caches.add(cached)
        return cast(F, cached)

    return decorate


def register_language(language: Language) -> None:
    """Packs hold no state, so all the agents of a process share them. Each agent speaks only those of its plugins."""
    if _supplied.get(language.code) != language:
        _supplied[language.code] = language
        _clear_caches()


def register_locale_folder(folder: Path) -> None:
    """Add a plugin's own catalogues and word lists, which are in `folder/CODE/`."""
    if folder not in _locale_folders:
        _locale_folders[folder] = None
        _clear_caches()


@cached_for_packs()
def languages() -> Mapping[str, Language]:
    """Every known pack, by its code."""
    return MappingProxyType(_preloaded() | _supplied)


@cached_for_packs()
def locale_folders(code: str) -> tuple[Path, ...]:
    """Where a language's catalogues and word lists are: first in its pack, then in other plugins."""
    pack = languages().get(code)
    own = [Path(path) / "locale" for path in import_module(pack.package).__path__] if pack else []
    return tuple(folder / code for folder in dict.fromkeys([*own, *_locale_folders]) if (folder / code).is_dir())


def current_language() -> str:
    """The code of the language that the agent is speaking: during a turn, that of its person."""
    return _current.get()


@contextmanager
def use_language(code: str | None) -> Iterator[None]:
    """Speak this language within the block, as for words that are meant for another reader. With none, English."""
    token = _current.set(code or SOURCE_LANGUAGE)
    try:
        yield
    finally:
        _current.reset(token)


def language_part(name: str, language: str | None = None) -> Any:
    """The module of this name in a pack, by default the current language's. None if the pack has no such module."""
    pack = languages().get(language or current_language())
    return pack and _module(f"{pack.package}.{name}")


@cached_for_packs()
def language_parts(name: str) -> Mapping[str, Any]:
    """The module of this name in every pack that has one, by language code."""
    return MappingProxyType({code: part for code in languages() if (part := language_part(name, code))})


def _clear_caches() -> None:
    for cached in list(_caches):
        cached.cache_clear()


@cache
def _preloaded() -> dict[str, Language]:
    return {(pack := entry.load()).code: pack for entry in entry_points(group=PRELOADED)}


@cache
def _module(name: str) -> Any:
    return import_module(name) if find_spec(name) else None
