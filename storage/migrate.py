"""Brings a database to this release's schema, on start."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from sqlalchemy import Connection, Engine, MetaData, inspect, text

from config.errors import InputError
from storage.engines import explained, for_writing, unhurried

# The records and the chunks may live in two databases, so each has its own line of revisions.
Schema = Literal["records", "chunks"]

MIGRATIONS = Path(__file__).parent / "migrations"


def revisions(schema: Schema) -> list[str]:
    """Oldest first. A migration's file name begins with its revision."""
    return sorted(path.name.split("_")[0] for path in (MIGRATIONS / schema).glob("[0-9]*.py"))


def upgrade(engine: Engine, schema: Schema, tables: MetaData | None = None) -> None:
    """`tables` are those of the schema, where the database may hold others' too."""
    with explained(engine):
        with engine.connect() as connection:
            current = _current(connection, schema)
        if current == revisions(schema)[-1]:
            return
        if current is not None and current not in revisions(schema):
            raise InputError(
                f"the {schema} database has format {current}, from a newer release of kerani; "
                f"this one reads up to {revisions(schema)[-1]}, so upgrade kerani"
            )
        with for_writing(engine).connect() as connection, _alone(unhurried(connection)):
            if tables and _current(connection, schema) is None:
                _make_room(connection, schema, tables)
            _run_alembic(connection, schema)
            connection.commit()


def _current(connection: Connection, schema: Schema) -> str | None:
    if not inspect(connection).has_table(f"{schema}_version"):
        return None
    revision: str | None = connection.scalar(text(f"SELECT version_num FROM {schema}_version"))
    return revision


def _make_room(connection: Connection, schema: Schema, tables: MetaData) -> None:
    existing = set(inspect(connection).get_table_names())
    # MySQL cannot undo a CREATE, so a first start that was killed leaves empty tables of ours.
    if f"{schema}_version" in existing:
        ours = [table for name, table in tables.tables.items() if name in existing]
        if not any(connection.execute(table.select().limit(1)).first() for table in ours):
            tables.drop_all(connection)
            return
    if taken := sorted(existing & tables.tables.keys()):
        raise InputError(
            f"the database has tables that kerani did not make ({', '.join(taken)}); give it an "
            "empty one, and bring conversations over with `kerani context import URL`"
        )


@contextmanager
def _alone(connection: Connection) -> Iterator[None]:
    """Make processes that start together take turns. On SQLite the write lock does that."""
    dialect = connection.dialect.name
    if dialect == "postgresql":
        connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('kerani.migrate'))"))
    elif dialect == "mysql":
        connection.execute(text("SELECT GET_LOCK('kerani.migrate', -1)"))
    try:
        yield
    finally:
        if dialect == "mysql":
            connection.execute(text("SELECT RELEASE_LOCK('kerani.migrate')"))


def _run_alembic(connection: Connection, schema: Schema) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection, "version_table": f"{schema}_version"})
    config.set_main_option("path_separator", "newline")
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    config.set_main_option("version_locations", str(MIGRATIONS / schema).replace("%", "%%"))
    command.upgrade(config, "head")
