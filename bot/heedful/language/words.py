"""Named word lists: what people type, kept in each language's TOML files instead of in the code.

The list `area.name` is the key `name` of `locale/CODE/area.toml`.
"""

import re
import tomllib
from functools import cache
from pathlib import Path

from .packs import cached_for_packs, languages, locale_folders

_NOTHING = "(?!)"


@cached_for_packs()
def word_list(name: str, language: str | None = None) -> tuple[str, ...]:
    """The entries of a list in one language or, since people mix them, by default in all."""
    area, _, key = name.partition(".")
    folders = (folder for code in ([language] if language else languages()) for folder in locale_folders(code))
    return tuple(entry for folder in folders for entry in _lists(folder / f"{area}.toml").get(key, ()))


@cached_for_packs()
def word_pattern(name: str, language: str | None = None, *, within: str = "{}") -> re.Pattern[str]:
    """A pattern for any entry of a list of regular expressions, ignoring case. Each entry sets its own boundaries.

    `within` is a pattern to put them into, in the place of `{}`.
    """
    either = "|".join(word_list(name, language)) or _NOTHING
    return re.compile(within.replace("{}", f"(?:{either})"), re.IGNORECASE)


@cache
def _lists(file: Path) -> dict[str, list[str]]:
    return tomllib.loads(file.read_text("utf-8")) if file.exists() else {}
