import io
import os
import sys
from dataclasses import dataclass

import pytest

from heedful.cli.main import main

pytest_plugins = ["heedful.testing.fixtures"]


@pytest.fixture(autouse=True)
def _apart_from_the_developers_own_setup(monkeypatch, tmp_path):
    """No test may find a real token, configuration file or data folder."""
    for name in list(os.environ):
        if name.startswith(("ANTHROPIC_", "SLACK_", "HEEDFUL_")) or name == "DISCORD_TOKEN":
            monkeypatch.delenv(name)
    monkeypatch.setenv("HEEDFUL_DATA", str(tmp_path / "data"))


@dataclass
class Ran:
    status: int
    out: str
    err: str


@pytest.fixture
def shell(monkeypatch, tmp_path, capsys):
    """Runs `heedful ARGUMENTS` in this process, in an empty folder, with no encoder."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config.toml").write_text('[memory]\nencoder = ""\n')

    def run(*arguments, typed=""):
        keyboard = io.BytesIO(typed.encode())
        keyboard.name = "<stdin>"
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(keyboard))
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return Ran(ended.value.code, *capsys.readouterr())

    return run
