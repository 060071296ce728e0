"""`heedful backup`, `export` and `import`."""

from pathlib import Path
from typing import Annotated

import typer

from .options import ConfigOption

DataOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Use the SQLite data in this folder, not the configured database.")
]


def backup(
    file: Annotated[Path, typer.Argument(dir_okay=False)], data: DataOption = None, config: ConfigOption = None
) -> None:
    """Copy all data to a SQLite file. The bot can keep running."""
    from ..config import Config
    from .transfer import write_backup

    write_backup(Config.load(config), data, file)
    typer.echo(f"Backed up to {file}.")


def export(
    file: Annotated[Path, typer.Argument(dir_okay=False)], data: DataOption = None, config: ConfigOption = None
) -> None:
    """Write all data as JSON Lines. The bot can keep running."""
    from ..config import Config
    from .transfer import write_export

    typer.echo(f"Exported {write_export(Config.load(config), data, file):,} records to {file}.")


def import_(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    replace: Annotated[bool, typer.Option("--replace", help="Discard the data that is there.")] = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Load an export or a backup. Stop the bot first."""
    from ..config import Config
    from .transfer import read_archive

    typer.echo(f"Imported {read_archive(Config.load(config), data, file, replace=replace):,} records.")
