"""The plugin packages that the operator wants. The list is kept with the data, since upgrades rebuild environments."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from ..errors import SetupError
from .sources import installed, spelled

WANTED_FILE = "plugins.json"

_WANTED = TypeAdapter(dict[str, str])


def read_wanted(data_folder: Path) -> dict[str, str]:
    """Where to install each package from, by its name."""
    file = data_folder / WANTED_FILE
    try:
        return _WANTED.validate_json(file.read_bytes()) if file.exists() else {}
    except OSError as error:
        raise SetupError(f"Cannot read {file}: {error.strerror}") from error
    except ValidationError as error:
        raise SetupError(f"{file} must map package names to sources: {error.errors()[0]['msg']}") from error


def write_wanted(data_folder: Path, wanted: Mapping[str, str]) -> None:
    draft = data_folder / f"{WANTED_FILE}.new"
    draft.touch(mode=0o600)  # A URL may hold a token.
    draft.write_bytes(_WANTED.dump_json(dict(sorted(wanted.items())), indent=2) + b"\n")
    draft.replace(data_folder / WANTED_FILE)


def missing(data_folder: Path) -> list[str]:
    present = [source.package for source in installed()]
    return [package for package in read_wanted(data_folder) if not spelled(package, present)]


def problems_with_wanted(data_folder: Path) -> list[str]:
    try:
        absent = missing(data_folder)
    except SetupError as error:
        return [str(error)]
    return [f"The plugin `{name}` is wanted but not installed. `heedful plugins sync` puts it back." for name in absent]
