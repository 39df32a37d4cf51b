"""Chunks, their vocabulary and, on SQLite, their keyword index."""

import sqlalchemy as sa
from alembic import op

from storage.chunks.tables import Embedding
from storage.columns import Serial

revision = "0001"
down_revision = None


def upgrade() -> None:
    if op.get_bind().dialect.name == "postgresql":
        op.execute("CREATE EXTENSION IF NOT EXISTS vector")
    else:
        op.execute(
            "CREATE VIRTUAL TABLE chunk_keywords "
            "USING fts5(words, content='', columnsize=0, tokenize='ascii')"
        )
        op.execute("CREATE VIRTUAL TABLE chunk_postings USING fts5vocab(chunk_keywords, instance)")
    op.create_table(
        "document_chunks",
        sa.Column("id", Serial, primary_key=True, autoincrement=False),
        sa.Column("document_id", sa.BigInteger, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("collection", sa.Text, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("passage_start", sa.Integer, nullable=False),
        sa.Column("section", sa.Integer, nullable=False),
        sa.Column("page", sa.Integer),
        sa.Column("locator", sa.Text),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("word_count", sa.Integer, nullable=False),
        sa.Column("embedder", sa.Text, nullable=False),
        sa.Column("dimensions", sa.Integer, nullable=False),
        sa.Column("embedding", Embedding),
        sa.Column("heading", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("words", sa.Text, nullable=False),
    )
    op.create_index("ix_document_chunks_document", "document_chunks", ["document_id", "version"])
    op.create_table(
        "chunk_vocabulary",
        sa.Column("word", sa.Text, primary_key=True),
        sa.Column("language", sa.Text, primary_key=True),
        sa.Column("uses", sa.BigInteger, nullable=False),
        sa.Column("added", sa.BigInteger, nullable=False, index=True),
        sa.Column("embedder", sa.Text, nullable=False),
        sa.Column("embedding", sa.LargeBinary),
    )
    op.create_table(
        "chunk_state",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("last_id", sa.BigInteger, nullable=False),
        sa.Column("deletions", sa.BigInteger, nullable=False),
    )
    op.execute("INSERT INTO chunk_state (id, last_id, deletions) VALUES (1, 0, 0)")
