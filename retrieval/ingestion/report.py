"""What an ingestion did, and how far it has come."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Failure:
    file: str
    # One line that names the file and the cause.
    reason: str


@dataclass
class IngestReport:
    """The counts are of documents, of which a JSONL file holds many."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    chunks: int = 0
    failures: list[Failure] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Those added, updated or unchanged.
    document_ids: list[int] = field(default_factory=list)


class Progress:
    """Listens to an ingestion. This one ignores it."""

    def files_found(self, count: int) -> None:
        """Told once, before the first file."""

    def file_begun(self, name: str) -> None:
        """Reading comes first, which for a scan takes a while."""

    def file_advanced(self, share: float) -> None:
        """A further share of the file, out of 1, has been embedded."""
