import json
import stat
from pathlib import Path

import pytest

SAID = {"at": "2027-03-01T09:00:00Z", "user": "ana", "text": "remind me in 2 hours to water the 고무나무"}


@pytest.fixture
def exported(shell):
    shell("replay", "--data", "old", "-", typed=json.dumps(SAID))
    assert shell("export", "--data", "old", "all.jsonl").status == 0
    return Path("all.jsonl")


@pytest.mark.parametrize("kind", ["backup", "export"])
def test_everything_round_trips(shell, exported, kind):
    shell(kind, "--data", "old", "archive")
    assert stat.S_IMODE(Path("archive").stat().st_mode) == 0o600
    assert shell("import", "--data", "new", "archive").status == 0
    shell("export", "--data", "new", "again.jsonl")
    assert Path("again.jsonl").read_bytes() == exported.read_bytes()
    assert "water the 고무나무" in shell("replay", "--data", "new", "-", typed='{"at": "2027-03-01T11:00:00Z"}').out


def test_import_does_not_overwrite_unless_told_to(shell, exported):
    assert "--replace" in shell("import", "--data", "old", exported).err
    assert shell("import", "--data", "old", "--replace", exported).status == 0


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda lines: lines[:-1], "incomplete"),
        (lambda lines: lines[1:], "not a file that"),
        (lambda lines: [*lines[:2], "{oops", *lines[2:]], "line 3"),
        (lambda lines: [*lines[:2], *lines[1:]], "UNIQUE"),
        (lambda lines: [lines[0], '{"table": "nope", "row": {}}'], "'nope' is unknown"),
    ],
)
def test_a_damaged_export_changes_nothing(shell, exported, damage, cause):
    Path("bad.jsonl").write_text("\n".join(damage(exported.read_text("utf-8").splitlines())), "utf-8")
    ran = shell("import", "--data", "old", "--replace", "bad.jsonl")
    assert (ran.status, cause in ran.err) == (2, True)
    shell("export", "--data", "old", "again.jsonl")
    assert Path("again.jsonl").read_bytes() == exported.read_bytes()


def test_the_live_database_cannot_be_overwritten(shell, exported):
    assert "the database itself" in shell("backup", "--data", "old", "old/heedful.db").err
