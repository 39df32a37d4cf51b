"""The chunk database's tables, and the rows that go in and out."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import (
    BigInteger,
    Column,
    Dialect,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)
from sqlalchemy.types import TypeEngine

from storage.columns import Serial

Ids = NDArray[np.int64]
Floats = NDArray[np.float32]


def among(ids: Ids, rising: Ids) -> NDArray[np.bool_]:
    """Which of `ids` are in `rising`, at a cost that hardly grows with it."""
    if not len(rising):
        return np.zeros(len(ids), np.bool_)
    return np.asarray(rising[np.searchsorted(rising, ids).clip(max=len(rising) - 1)] == ids)


def pack(vector: Floats) -> bytes:
    """A vector's direction in one byte a dimension, which moves a cosine by about 0.001."""
    return bytes(np.rint(vector * (127 / max(np.abs(vector).max(), 1e-12))).astype(np.int8))


class Embedding(TypeDecorator[bytes]):
    """A packed vector. PostgreSQL keeps it as a `halfvec`, so that pgvector can search it."""

    impl = LargeBinary
    cache_ok = True

    def load_dialect_impl(self, dialect: Dialect) -> TypeEngine[Any]:
        if dialect.name != "postgresql":
            return LargeBinary()
        from pgvector.sqlalchemy import HALFVEC

        return HALFVEC()

    def process_bind_param(self, value: bytes | None, dialect: Dialect) -> Any:
        if value is None or dialect.name != "postgresql":
            return value
        return np.frombuffer(value, np.int8).tolist()

    def process_result_value(self, value: Any, dialect: Dialect) -> bytes | None:
        if value is None or dialect.name != "postgresql":
            return value  # type: ignore[no-any-return]
        return bytes(np.array(value, np.int8))


@dataclass(frozen=True)
class ChunkRow:
    document_id: int
    version: int
    collection: str
    # Its place in the document, and that of the first chunk of its passage.
    position: int
    passage_start: int
    section: int
    page: int | None
    locator: str | None
    heading: str
    role: str
    language: str
    text: str
    # What the keyword index holds for it, separated by spaces.
    words: str
    # The model that made `embedding`; empty where there is none.
    embedder: str
    embedding: bytes | None


metadata = MetaData()

chunks = Table(
    "document_chunks",
    metadata,
    # Never reused, committed in rising order, and consecutive within a document.
    Column("id", Serial, primary_key=True, autoincrement=False),
    Column("document_id", BigInteger, nullable=False),
    Column("version", BigInteger, nullable=False),
    Column("collection", Text, nullable=False),
    Column("position", Integer, nullable=False),
    Column("passage_start", Integer, nullable=False),
    Column("section", Integer, nullable=False),
    Column("page", Integer),
    Column("locator", Text),
    Column("role", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("word_count", Integer, nullable=False),
    Column("embedder", Text, nullable=False),
    Column("dimensions", Integer, nullable=False),
    Column("embedding", Embedding),
    Column("heading", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("words", Text, nullable=False),
    Index("ix_document_chunks_document", "document_id", "version"),
)

# Every word in use. Its vector lets a query in the other language find it.
vocabulary = Table(
    "chunk_vocabulary",
    metadata,
    Column("word", Text, primary_key=True),
    Column("language", Text, primary_key=True),
    # How many chunks hold it. It goes with the last of them.
    Column("uses", BigInteger, nullable=False),
    # The last chunk id of the write that added it or changed its vector.
    Column("added", BigInteger, nullable=False, index=True),
    Column("embedder", Text, nullable=False),
    Column("embedding", LargeBinary),
)

# One row. Writers take turns by updating it, and readers see from it whether to catch up.
state = Table(
    "chunk_state",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("last_id", BigInteger, nullable=False),
    Column("deletions", BigInteger, nullable=False),
)
