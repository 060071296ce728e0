"""Alembic migrations, applied whenever the database is opened."""

from pathlib import Path

from sqlalchemy import Connection

from ...errors import SetupError
from ..database import is_postgres, take_turns


def migrate(connection: Connection, revision: str = "head") -> None:
    # Alembic takes a while to import, and temporary databases never need it.
    from alembic import command, config, util

    if is_postgres(connection):  # So that a worker which had to wait sees what the first one did.
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
    take_turns(connection, "migration")
    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    try:
        command.upgrade(settings, revision)
    except util.CommandError as error:
        raise SetupError(f"This data was written by a newer Heedful, so upgrade this one. ({error})") from error
