"""What a release ships besides its code."""

import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from heedful import Config

ROOT = Path(__file__).parents[1]


def test_deployments_pin_every_dependency_within_its_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = [
        *project["dependencies"],
        *(line for extra in project["optional-dependencies"].values() for line in extra),
    ]
    pins = map(Requirement, (ROOT / "deploy/constraints.txt").read_text().splitlines())
    pinned = {canonicalize_name(pin.name): next(iter(pin.specifier)).version for pin in pins}
    assert [
        str(r) for r in map(Requirement, wanted) if pinned.get(canonicalize_name(r.name), "0") not in r.specifier
    ] == []


def test_every_shipped_weight_file_is_credited():
    weights = [str(file.relative_to(ROOT / "plugins")) for file in (ROOT / "plugins").rglob("*.npz")]
    assert weights
    assert [name for name in weights if name not in (ROOT / "NOTICE").read_text()] == []


def test_a_shell_finds_the_services_data_and_secrets(tmp_path, monkeypatch):
    (machine := tmp_path / "etc").mkdir()
    (machine / "config.toml").write_text('[storage]\nfolder = "/var/lib/heedful"\n')
    (machine / ".env").write_text("DISCORD_TOKEN=shared\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("HEEDFUL_DATA")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home"))
    config = Config.load()
    assert (config.data_folder, config.secrets["DISCORD_TOKEN"]) == (Path("/var/lib/heedful"), "shared")


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, such as Debian 12's, matches `(?:ab)++` wrongly. `(?>(?:ab)+)` means the same."""
    possessive_group = re.compile(r"(?<!\\)\)([*+?]|\{+[\d,]+\}+)\+")
    folders = [ROOT / name for name in ("bot", "adapters", "plugins")]
    files = [file for folder in folders for kind in ("*.py", "*.toml") for file in folder.rglob(kind)]
    assert files
    assert [file.name for file in files if possessive_group.search(file.read_text())] == []
