"""Column types that behave the same on SQLite, MySQL and PostgreSQL."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import BigInteger, DateTime, Dialect, Integer, String, Text, TypeDecorator
from sqlalchemy.dialects import mysql
from sqlalchemy.types import TypeEngine

KEY_LENGTH = 255

# MySQL's default collation ignores case and accents, and a database may default to three bytes
# a character. Naming this one on each column settles both.
_EXACT = "utf8mb4_bin"


def now() -> datetime:
    return datetime.now(UTC)


class Key(TypeDecorator[str]):
    """An id or a name: short, indexable and case-sensitive."""

    impl = String
    cache_ok = True

    def load_dialect_impl(self, dialect: Dialect) -> TypeEngine[Any]:
        return String(KEY_LENGTH, collation=_EXACT if dialect.name == "mysql" else None)


class LongText(TypeDecorator[str]):
    """Text of any length. MySQL's TEXT ends at 64 KiB."""

    impl = Text
    cache_ok = True

    def load_dialect_impl(self, dialect: Dialect) -> TypeEngine[Any]:
        return mysql.LONGTEXT(collation=_EXACT) if dialect.name == "mysql" else Text()


class Serial(TypeDecorator[int]):
    """A 64-bit counted key. SQLite counts only a column declared as INTEGER."""

    impl = BigInteger
    cache_ok = True

    def load_dialect_impl(self, dialect: Dialect) -> TypeEngine[Any]:
        return Integer() if dialect.name == "sqlite" else BigInteger()


class Moment(TypeDecorator[datetime]):
    """An aware time, kept in UTC to the microsecond."""

    impl = DateTime
    cache_ok = True

    def load_dialect_impl(self, dialect: Dialect) -> TypeEngine[Any]:
        return dialect.type_descriptor(
            mysql.DATETIME(fsp=6) if dialect.name == "mysql" else DateTime()
        )

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)
