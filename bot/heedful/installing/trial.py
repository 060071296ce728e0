"""Loads a newly installed package's plugins in a process of their own, where a crash or a hang harms nothing."""

import json
import logging
import os
import subprocess
import sys
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from ..config import Config
from ..errors import SetupError
from ..plugins.sources import spelled

TRIAL_SECONDS = 120


def try_loading(config: Config, names: Collection[str], scratch: Path) -> list[str]:
    """Raises `SetupError` if they cannot load. Returns what the operator has yet to settle, such as a setting."""
    report = scratch / "trial.json"
    command = [sys.executable, "-P", "-m", __name__, str(report), str(config.file), *names]
    try:
        ran = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=TRIAL_SECONDS)
    except subprocess.TimeoutExpired:
        raise SetupError(f"Loading it took more than {TRIAL_SECONDS} s.") from None
    if not report.exists():
        last_words = ran.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise SetupError(f"Loading it ended the process, with status {ran.returncode}. {last_words}".strip())
    failures, notes = json.loads(report.read_text())
    if failures:
        raise SetupError("\n".join(failures))
    return list(notes)


def lenient(config: Config, enabling: Collection[str] = ()) -> Config:
    """A configuration under which a missing or broken plugin is reported, even if it is essential."""
    table = config.settings.plugins
    disabled = frozenset(name for name in table.disabled if not spelled(name, enabling))
    table = table.model_copy(update={"disabled": disabled, "essential": frozenset()})
    return replace(config, settings=config.settings.model_copy(update={"plugins": table}))


def _load(report: Path, config_file: Path, names: Collection[str]) -> None:
    from ..lifecycle import load_plugins

    logging.disable()
    catalog = load_plugins(lenient(Config.load(config_file) if config_file.exists() else Config(), names))
    failures = []
    for plugin in (catalog.plugins[name] for name in names):
        awaits_settings = plugin.hooks and plugin.settings is None  # They are often written after installing.
        if not (plugin.loaded or awaits_settings):
            failures.append(f"The plugin `{plugin.name}` does not load: {plugin.last_error}")
    notes = [problem for problem in catalog.problems if any(f"`{name}`" in problem for name in names)]
    report.write_text(json.dumps([failures, notes]))


if __name__ == "__main__":
    _load(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
    os._exit(0)  # A thread that the plugin started must not keep this process alive.
