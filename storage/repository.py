"""What every table's repository shares."""

from functools import cache
from typing import Any

from sqlalchemy import Executable, insert
from sqlmodel import Session, SQLModel


class StaleError(Exception):
    """Someone else changed the row, or took the lease, since it was read. Begin again."""


class Repository:
    def __init__(self, session: Session) -> None:
        self._session = session

    def _write(self, statement: Executable, values: dict[str, Any] | None = None) -> int:
        """Run an INSERT, UPDATE or DELETE, and return how many rows it matched."""
        self._session.flush()
        return self._session.connection().execute(statement, values).rowcount

    def _insert_new(self, table: type[SQLModel], **values: Any) -> bool:
        """Insert a row unless its key is taken, and return whether it was inserted."""
        return self._write(_insert_or_ignore(table), values) == 1


@cache
def _insert_or_ignore(table: type[SQLModel]) -> Executable:
    on_sqlite = insert(table).prefix_with("OR IGNORE", dialect="sqlite")
    return on_sqlite.prefix_with("IGNORE", dialect="mysql")
