"""Alembic's revisions, numbered 0001, 0002 and so on. The bot runs them when it starts."""

from pathlib import Path

from sqlalchemy import Connection, func, inspect, select, text

from bot.settings import SetupError

FOLDER = Path(__file__).parent
_MIGRATION_LOCK = 0x6D61666961_01


def revisions() -> list[str]:
    return sorted(path.name.partition("_")[0] for path in FOLDER.glob("versions/[0-9]*.py"))


def revision_of(connection: Connection) -> str | None:
    """Raises SetupError for a schema that this release does not know."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision and revision not in revisions():
        raise SetupError(
            "The database was written by a newer mafia-bot. Upgrade, or restore an older backup."
        )
    return revision


def migrate(connection: Connection) -> bool:
    """Brings the schema up to date, and says whether that was an upgrade of an older one."""
    if connection.dialect.name == "postgresql":
        # Workers that start together take turns.
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    if (found := revision_of(connection)) == revisions()[-1]:
        return False

    # Slow to import, and needed only after an upgrade.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
    return found is not None
