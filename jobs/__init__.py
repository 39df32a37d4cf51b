"""Scheduled work: ingest, compact, remind and prune."""

__all__: list[str] = []
