"""Edits `plugins.disabled` in `config.toml`, keeping the operator's comments and layout."""

import tomlkit

from ..config import Config
from ..errors import SetupError, did_you_mean
from ..plugins.sources import in_folder, installed, short_name, spelled


def set_enabled(config: Config, typed: str, *, enabled: bool) -> list[str]:
    """Returns the plugins that the name stands for: one, or all those of a package."""
    sources, table = [*installed(), *in_folder(config.plugin_folder)], config.settings.plugins
    names = [source.name for source in sources if spelled(typed, [source.name])]
    names = names or [source.name for source in sources if not source.built_in and spelled(typed, [source.package])]
    if not names and enabled and spelled(typed, table.disabled):
        names = [short_name(typed)]  # It has been uninstalled since.
    if not names:
        hint = did_you_mean(short_name(typed), (source.name for source in sources))
        raise SetupError(f"No plugin is called `{typed}`.{hint}")
    if not enabled and any(spelled(name, table.essential) for name in names):
        raise SetupError(f"{config.file} lists that plugin under `essential`. Take it off that list first.")
    others = {name for name in table.disabled if not spelled(name, names)}
    disabled = others if enabled else others | set(names)
    if disabled != table.disabled:
        _write(config, sorted(disabled))
    return names


def _write(config: Config, disabled: list[str]) -> None:
    file = config.file
    try:
        document = tomlkit.parse(file.read_text("utf-8-sig") if file.exists() else "")
        document.setdefault("plugins", tomlkit.table())["disabled"] = disabled
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.write_text(tomlkit.dumps(document), "utf-8")
    except OSError as error:
        raise SetupError(f"Cannot write {file}: {error.strerror}") from error
