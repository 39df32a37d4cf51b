"""What the command line, the web UI and MCP share in a search: its scope, and a hit as JSON."""

from collections.abc import Collection

from config.errors import InputError
from retrieval.results import Hit, Scope
from storage.collections import DEFAULT_COLLECTION, UPLOAD_PREFIX
from storage.database import Database


def owner_scope(database: Database, only: str | None = None) -> Scope:
    """Every collection but the files that people sent into their own conversations."""
    with database.reading() as tx:
        names = [name for name in tx.collections.all() if not name.startswith(UPLOAD_PREFIX)]
    return scope_within(names, only)


def scope_within(readable: Collection[str], only: str | None) -> Scope:
    # The default collection exists only once it has a document.
    if only not in (None, DEFAULT_COLLECTION, *readable):
        known = ", ".join(sorted(readable)) or "none"
        raise InputError(f"there is no collection {only!r}; the collections are: {known}")
    return Scope(frozenset(name for name in readable if only in (None, name)))


def hit_as_json(hit: Hit) -> dict[str, object]:
    return {
        "source_id": hit.source.source_id,
        "document": hit.source.name,
        "page": hit.page,
        "locator": hit.locator,
        "score": round(hit.score, 6),
        "text": hit.text,
    }
