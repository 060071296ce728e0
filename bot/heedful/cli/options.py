"""Options that shell commands share."""

from pathlib import Path
from typing import Annotated

import typer

ConfigOption = Annotated[
    Path | None,
    typer.Option(
        "--config",
        envvar="HEEDFUL_CONFIG",
        metavar="FILE",
        help="Default: config.toml here, else in your configuration folder.",
    ),
]
