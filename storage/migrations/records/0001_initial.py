"""The first schema."""

import sqlalchemy as sa
from alembic import op

from storage.columns import Key, LongText, Moment, Serial

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "allowed_chats",
        sa.Column("name", Key(), nullable=False),
        sa.Column("created_at", Moment(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "applications",
        sa.Column("id", Serial(), nullable=False),
        sa.Column("uid", Key(), nullable=False),
        sa.Column("owner", Key(), nullable=False),
        sa.Column("data", sa.JSON(), nullable=False),
        sa.Column("reply_to", sa.JSON(), nullable=False),
        sa.Column("remind_on", sa.Date(), nullable=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("updated_at", Moment(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("uid"),
    )
    op.create_index("ix_applications_owner", "applications", ["owner"], unique=False)
    op.create_index("ix_applications_remind_on", "applications", ["remind_on"], unique=False)
    op.create_table(
        "collections",
        sa.Column("name", Key(), nullable=False),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "contexts",
        sa.Column("session_id", Key(), nullable=False),
        sa.Column("data", sa.JSON(), nullable=False),
        sa.Column("exchanges", sa.Integer(), nullable=False),
        sa.Column("summary_collections", sa.JSON(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("updated_at", Moment(), nullable=False),
        sa.PrimaryKeyConstraint("session_id"),
    )
    op.create_index("ix_contexts_exchanges", "contexts", ["exchanges"], unique=False)
    op.create_table(
        "documents",
        sa.Column("id", Serial(), nullable=False),
        sa.Column("file_key", Key(), nullable=True),
        sa.Column("key", Key(), nullable=True),
        sa.Column("collection", Key(), nullable=False),
        sa.Column("origin", LongText(), nullable=False),
        sa.Column("source_id", LongText(), nullable=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("reserved", sa.Integer(), nullable=False),
        sa.Column("revision", Serial(), nullable=False),
        sa.Column("name", LongText(), nullable=False),
        sa.Column("facts", sa.JSON(), nullable=False),
        sa.Column("corrections", sa.JSON(), nullable=False),
        sa.Column("original", Key(), nullable=True),
        sa.Column("digest", Key(), nullable=True),
        sa.Column("recipe", Key(), nullable=True),
        sa.Column("updated_at", Moment(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("key"),
    )
    op.create_index("ix_documents_collection", "documents", ["collection"], unique=False)
    op.create_index("ix_documents_file_key", "documents", ["file_key"], unique=False)
    op.create_index("ix_documents_original", "documents", ["original"], unique=False)
    op.create_index("ix_documents_recipe", "documents", ["recipe"], unique=False)
    op.create_index("ix_documents_revision", "documents", ["revision"], unique=False)
    op.create_table(
        "escalations",
        sa.Column("id", Serial(), nullable=False),
        sa.Column("session_id", Key(), nullable=False),
        sa.Column("sender", Key(), nullable=False),
        sa.Column("message", LongText(), nullable=False),
        sa.Column("handled", sa.Boolean(), nullable=False),
        sa.Column("created_at", Moment(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_escalations_sender", "escalations", ["sender"], unique=False)
    op.create_table(
        "inbox",
        sa.Column("id", Serial(), nullable=False),
        sa.Column("uid", Key(), nullable=False),
        sa.Column("channel", Key(), nullable=False),
        sa.Column("lane", Key(), nullable=False),
        sa.Column("person", Key(), nullable=False),
        sa.Column("payload", LongText(), nullable=False),
        sa.Column("state", Key(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("progress", sa.Integer(), nullable=False),
        sa.Column("error", LongText(), nullable=True),
        sa.Column("created_at", Moment(), nullable=False),
        sa.Column("not_before", Moment(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("uid"),
    )
    op.create_index("ix_inbox_lane", "inbox", ["state", "lane", "id"], unique=False)
    op.create_index("ix_inbox_person", "inbox", ["person"], unique=False)
    op.create_table(
        "job_runs",
        sa.Column("job", Key(), nullable=False),
        sa.Column("slot", Moment(), nullable=False),
        sa.Column("status", Key(), nullable=False),
        sa.Column("result", LongText(), nullable=False),
        sa.Column("started_at", Moment(), nullable=False),
        sa.Column("finished_at", Moment(), nullable=True),
        sa.PrimaryKeyConstraint("job", "slot"),
    )
    op.create_table(
        "leases",
        sa.Column("name", Key(), nullable=False),
        sa.Column("token", sa.Integer(), nullable=False),
        sa.Column("holder", Key(), nullable=False),
        sa.Column("expires_at", Moment(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_index("ix_leases_holder", "leases", ["holder"], unique=False)
    op.create_table(
        "library_revision",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("revision", Serial(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "members",
        sa.Column("name", Key(), nullable=False),
        sa.Column("created_at", Moment(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "notes",
        sa.Column("name", Key(), nullable=False),
        sa.Column("value", LongText(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "originals",
        sa.Column("digest", Key(), nullable=False),
        sa.Column("part", sa.Integer(), nullable=False),
        sa.Column("data", sa.LargeBinary(length=1048576), nullable=False),
        sa.PrimaryKeyConstraint("digest", "part"),
    )
    op.create_table(
        "outbox",
        sa.Column("id", Serial(), nullable=False),
        sa.Column("uid", Key(), nullable=False),
        sa.Column("channel", Key(), nullable=False),
        sa.Column("lane", Key(), nullable=False),
        sa.Column("person", Key(), nullable=False),
        sa.Column("payload", LongText(), nullable=False),
        sa.Column("state", Key(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("progress", sa.Integer(), nullable=False),
        sa.Column("error", LongText(), nullable=True),
        sa.Column("created_at", Moment(), nullable=False),
        sa.Column("not_before", Moment(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("uid"),
    )
    op.create_index("ix_outbox_lane", "outbox", ["state", "lane", "id"], unique=False)
    op.create_index("ix_outbox_person", "outbox", ["person"], unique=False)
    op.create_table(
        "pairing_codes",
        sa.Column("digest", Key(), nullable=False),
        sa.Column("expires_at", Moment(), nullable=False),
        sa.PrimaryKeyConstraint("digest"),
    )
    op.create_table(
        "search_history",
        sa.Column("id", Serial(), nullable=False),
        sa.Column("query_key", Key(), nullable=False),
        sa.Column("query", LongText(), nullable=False),
        sa.Column("url", Key(), nullable=False),
        sa.Column("title", LongText(), nullable=False),
        sa.Column("published", sa.Date(), nullable=True),
        sa.Column("text", LongText(), nullable=False),
        sa.Column("found_at", Moment(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_search_history_found_at", "search_history", ["found_at"], unique=False)
    op.create_index("ix_search_history_query_key", "search_history", ["query_key"], unique=False)
    op.create_index("ix_search_history_url", "search_history", ["url"], unique=False)
    op.create_table(
        "seen_files",
        sa.Column("key", Key(), nullable=False),
        sa.Column("collection", Key(), nullable=False),
        sa.Column("path", LongText(), nullable=False),
        sa.Column("stamp", Key(), nullable=False),
        sa.Column("folders", LongText(), nullable=False),
        sa.Column("problem", LongText(), nullable=True),
        sa.PrimaryKeyConstraint("key"),
    )
    op.create_index("ix_seen_files_collection", "seen_files", ["collection"], unique=False)
    op.create_table(
        "token_usage",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("input_tokens", sa.BigInteger(), nullable=False),
        sa.Column("output_tokens", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("day"),
    )
    op.create_table(
        "turns",
        sa.Column("id", Serial(), nullable=False),
        sa.Column("uid", Key(), nullable=False),
        sa.Column("session_id", Key(), nullable=False),
        sa.Column("sender", Key(), nullable=False),
        sa.Column("query", LongText(), nullable=False),
        sa.Column("response", LongText(), nullable=False),
        sa.Column("outcome", Key(), nullable=False),
        sa.Column("reply", sa.JSON(), nullable=False),
        sa.Column("collections", sa.JSON(), nullable=False),
        sa.Column("standing", Key(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=True),
        sa.Column("created_at", Moment(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("uid"),
    )
    op.create_index("ix_turns_created_at", "turns", ["created_at"], unique=False)
    op.create_index("ix_turns_outcome", "turns", ["outcome", "id"], unique=False)
    op.create_index("ix_turns_sender", "turns", ["sender"], unique=False)
    op.create_index("ix_turns_session", "turns", ["session_id", "standing", "id"], unique=False)
