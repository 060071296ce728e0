import stat
from pathlib import Path

import pytest

from heedful import Finding, Onboarding
from heedful.plugins.sources import Source
from tests.core.plugins import plugin


class Pigeon(Onboarding):
    name = "pigeon"
    secrets = {"PIGEON_TOKEN": "on its leg"}  # noqa: RUF012

    def instructions(self, commands):
        return "Catch a pigeon."

    async def check(self, secrets):
        return [Finding("the token", None if secrets["PIGEON_TOKEN"] == "coo" else "Look again.")]

    async def next_steps(self, secrets):
        return "Open the window."


@pytest.fixture(autouse=True)
def _only_pigeons(monkeypatch):
    sources = [Source("pigeon", lambda: plugin(onboarding=lambda: [Pigeon()]))]
    monkeypatch.setattr("heedful.lifecycle.installed", lambda: sources)


def test_init_stores_a_token_once_it_works_for_its_owner_alone(shell):
    Path(".env").write_text("KEPT=1\n")
    ran = shell("init", typed="Pigeon\nwrong\ny\n coo \n\n")
    assert [step in ran.out for step in ("Catch a pigeon.", "Look again.", "Open the window.")] == [True] * 3
    assert Path(".env").read_text() == "KEPT=1\nPIGEON_TOKEN=coo\n"
    assert stat.S_IMODE(Path(".env").stat().st_mode) == 0o600
    assert shell("doctor").status == 0


def test_init_stores_nothing_that_failed(shell):
    assert shell("init", "pigeon", typed="wrong\nn\n").status == 2
    assert not Path(".env").exists()


def test_init_asks_again_for_a_key_that_the_model_refuses(shell, monkeypatch):
    async def check_model(config):
        return [Finding("the key", None if config.secrets["ANTHROPIC_API_KEY"] == "right" else "Check it.")]

    monkeypatch.setattr("heedful.cli.walkthrough.check_model", check_model)
    assert "not stored" in shell("init", "pigeon", typed="coo\nwrong\nright\n").out
    assert Path(".env").read_text() == "PIGEON_TOKEN=coo\nANTHROPIC_API_KEY=right\n"


def test_doctor_gives_the_fix_for_each_failure(shell):
    Path(".env").write_text("PIGEON_TOKEN=wrong\n")
    Path(".env").chmod(0o644)
    Path("config.toml").write_text('[memory]\nencoder = ""\n[plugins.pidgeon]\n')
    ran = shell("doctor")
    assert ran.status == 1
    assert [fix in ran.out for fix in ("Look again.", "chmod 600", "Did you mean `pigeon`?")] == [True] * 3


def test_doctor_notes_that_safety_is_disabled(shell, monkeypatch):
    monkeypatch.setattr("heedful.lifecycle.installed", lambda: [Source("safety", plugin)])
    Path("config.toml").write_text('[memory]\nencoder = ""\n[plugins]\ndisabled = ["safety"]\n')
    ran = shell("doctor")
    assert (ran.status, "`safety` is disabled" in ran.out, "plugins: 0 loaded" in ran.out) == (0, True, True)


def test_run_without_tokens_says_what_to_do(shell):
    assert "heedful init" in shell("run").err
