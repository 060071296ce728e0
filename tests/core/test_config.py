from datetime import time
from pathlib import Path

import pytest

from heedful import Config, SetupError


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def written(text, encoding="utf-8"):
        Path("config.toml").write_bytes(text.encode(encoding))
        return Config.load()

    return written


def test_the_shipped_file_shows_the_defaults():
    assert (
        Config.load(Path(__file__).parents[2] / "config.toml").settings.model_dump() == Config().settings.model_dump()
    )


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("[budget]\npersn = 1", ["budget.persn", "Did you mean `person`?"]),
        ("[budgets]\nperson = 1", ["budgets", "Did you mean `budget`?"]),
        ('timezone = "UTC"', ["Did you mean `people.timezone`?"]),
        ("[budget]\nzzz = 1", ["Valid keys: person, background, total"]),
        ('[budget]\nperson = "lots"', ["budget.person", "integer", "'lots'"]),
        ("[budget]\nperson = true", ["budget.person", "integer"]),
        ("[people]\nquiet_from = 99", ["people.quiet_from", "22:00"]),
        ('[people]\ntimezone = "Europe/Berlim"', ["people.timezone", "Did you mean `Europe/Berlin`?"]),
        ("[people\n", ["line 1"]),
        ("[model]\nname = “claude”", ["line 2", "curly quotes"]),
        ('[plugins]\ndisabled = "town"', ["plugins.disabled", "a list in [brackets]"]),
        ("[discord]\nchannels = []", ["[plugins.discord]"]),
        ('[model]\napi_key = "sk-1"', ["model.api_key", "Secrets go in .env"]),
        ('[model]\nbase_url = "localhost:8080"', ["model.base_url", "http://"]),
        ('[model]\nname = ""', ["model.name", "at least 1 character"]),
        ("[people]\nnudges_per_day = 0", ["people.nudges_per_day", "1"]),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_nearest_valid_one(load, text, parts):
    with pytest.raises(SetupError) as caught:
        load(text)
    assert [part for part in ["config.toml", *parts] if part not in str(caught.value)] == []


@pytest.mark.parametrize("written", ['"21:00"', '"9pm"', '"9:00 PM"', "21:00:00", "21"])
def test_a_file_as_people_save_it(load, written):
    people = load(
        f'[people]\r\ntimezone = " america/new york"\r\nquiet_from = {written}\r\n', "utf-8-sig"
    ).settings.people
    assert (people.timezone, people.quiet_from) == ("America/New_York", time(21))


@pytest.mark.parametrize("written", ["300_000", '"300000"', "3e5"])
def test_a_number_as_people_write_it(load, written):
    assert load(f"[budget]\ntotal = {written}").settings.budget.total == 300_000


def test_secrets_come_from_dotenv_unless_the_environment_has_them(load, monkeypatch):
    Path(".env").write_text('\ufeffDISCORD_TOKEN="from-file"\r\nexport SLACK_BOT_TOKEN=from-file\r\n')
    monkeypatch.setenv("SLACK_BOT_TOKEN", "from-environment")
    config = load("")
    assert (config.secrets["DISCORD_TOKEN"], config.secrets["SLACK_BOT_TOKEN"]) == ("from-file", "from-environment")
    assert "from-file" not in repr(config)


def test_a_named_file_must_exist():
    with pytest.raises(SetupError, match="no such file"):
        Config.load(Path("nowhere.toml"))
