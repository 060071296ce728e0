"""`heedful plugins`."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .options import ConfigOption

if TYPE_CHECKING:
    from ..config import Config
    from ..installing.changes import Installed

app = typer.Typer(help="Write, install and manage plugins.", no_args_is_help=True, rich_markup_mode=None)

Name = Annotated[str, typer.Argument(help="With or without `heedful-` in front.")]
RESTART = "A running bot picks this up when it is restarted."


@app.command()
def new(name: Name) -> None:
    """Write ./heedful-NAME: a package with a command, a tool, a trigger and their tests."""
    from ..config import Config
    from ..installing.scaffold import write_plugin
    from ..lifecycle import load_plugins
    from ..plugins.sources import installed

    folder = write_plugin(name, Path(), load_plugins(Config(), [source for source in installed() if source.built_in]))
    print(f"Wrote ./{folder}.\n  Install it:  heedful plugins install ./{folder}")
    print(f"  Test it:     cd {folder} && uv run pytest")


@app.command()
def install(
    source: Annotated[str, typer.Argument(help="A package's name, a git URL, a folder or a wheel.")],
    config: ConfigOption = None,
) -> None:
    """Install or update a plugin. It runs with all of the bot's rights, so install only what you trust."""
    from ..installing import changes

    _announce(changes.install(_load(config), source))
    print(RESTART)


@app.command()
def uninstall(name: Name, config: ConfigOption = None) -> None:
    """Remove a plugin. Its data is kept."""
    from ..installing import changes

    print(f"Uninstalled {changes.uninstall(_load(config), name)}. {RESTART}")


@app.command()
def sync(config: ConfigOption = None) -> None:
    """Put back the plugins that an upgrade or `uv sync` has removed."""
    from ..installing import changes

    for installed in changes.sync(_load(config)):
        _announce(installed)
    print("Every wanted plugin is installed.")


@app.command(name="list")
def list_(config: ConfigOption = None) -> None:
    """Show each plugin's version, state, hooks and last error."""
    from ..installing.listing import describe_plugins

    logging.getLogger("heedful").setLevel(logging.CRITICAL)  # The list says the same.
    print("\n".join(describe_plugins(_load(config))))


@app.command()
def enable(name: Name, config: ConfigOption = None) -> None:
    """Load a plugin again after `disable`."""
    _switch(name, config, enabled=True)


@app.command()
def disable(name: Name, config: ConfigOption = None) -> None:
    """Leave a plugin out, in every workspace."""
    _switch(name, config, enabled=False)


def _switch(name: str, file: Path | None, *, enabled: bool) -> None:
    from ..installing.switching import set_enabled

    config = _load(file)
    names = ", ".join(set_enabled(config, name, enabled=enabled))
    print(f"{'Enabled' if enabled else 'Disabled'} {names} in {config.file}. {RESTART}")


def _load(file: Path | None) -> "Config":
    from ..config import Config

    return Config.load(file)


def _announce(installed: "Installed") -> None:
    print("\n".join([f"Installed {installed.package} {installed.version}.", *installed.notes]))
