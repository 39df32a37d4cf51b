"""The library's documents: by id, by name, and by what supersedes them."""

import threading
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from retrieval.documents import DocumentFacts, Reference
from retrieval.naming import Names
from retrieval.results import Scope, Source
from retrieval.structure.identity import key_of
from retrieval.succession import points_at
from storage.database import Database
from storage.documents import Document

Successor = tuple[Source, Literal["amends", "revokes"], Reference]


def as_source(document: Document) -> Source:
    return Source(
        id=document.id,
        name=document.name,
        source_id=document.source_id or f"doc-{document.id}",
        collection=document.collection,
        facts=DocumentFacts.model_validate(document.facts | document.corrections),
        is_record=document.source_id is not None,
    )


@dataclass(frozen=True)
class _Files:
    """The documents that are whole files, at one revision. Only they have names to go by."""

    revision: int
    sources: dict[int, Source]
    names: Names


class Catalogue:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._files = _Files(0, {}, Names([]))
        self._catching_up = threading.Lock()

    def current(self, document_ids: Collection[int]) -> dict[int, tuple[Source, int]]:
        """Each of these documents that is live, with the version of its chunks."""
        with self._database.reading() as tx:
            documents = tx.documents.get_many(document_ids)
        return {document.id: (as_source(document), document.version) for document in documents}

    def sources(self, scope: Scope) -> list[Source]:
        with self._database.reading() as tx:
            documents = tx.documents.within(scope.collections)
        return [source for source in map(as_source, documents) if _within(scope, source)]

    def named_in(self, text: str, scope: Scope) -> list[Source]:
        named = self._latest().names.find(text, scope.collections)
        return [source for source in named if _within(scope, source)]

    def successors(self, source: Source, scope: Scope) -> list[Successor]:
        """What amends or revokes `source`, oldest first."""
        found: list[Successor] = []
        library = [other for other in self._latest().sources.values() if _within(scope, other)]
        for other in library:
            found += [(other, "amends", reference) for reference in other.facts.amends]
            found += [(other, "revokes", reference) for reference in other.facts.revokes]
        found = [each for each in found if points_at(each[2], each[0], source, library)]
        return sorted(found, key=lambda each: (each[0].facts.year or 0, str(each[0].facts.date)))

    def correct(self, document: Document, facts: DocumentFacts) -> None:
        read = DocumentFacts.model_validate(document.facts)
        key = read.key if facts.number == read.number else key_of(facts.number or "")
        year = facts.date.year if facts.date else facts.year
        wanted = facts.model_copy(update={"key": key, "year": year}).model_dump(mode="json")
        as_read = read.model_dump(mode="json")
        corrections = {name: value for name, value in wanted.items() if value != as_read[name]}
        change = {"version": document.version, "corrections": corrections}
        with self._database.transaction() as tx:
            tx.documents.switch({document.id: change})

    def _latest(self) -> _Files:
        with self._catching_up, self._database.reading() as tx:
            known = self._files
            if (revision := tx.documents.revision()) != known.revision:
                changed = tx.documents.files_changed_since(known.revision)
                gone = {document.id for document in changed}
                sources = {n: source for n, source in known.sources.items() if n not in gone}
                sources |= {d.id: as_source(d) for d in changed if d.version}
                names = Names(sources.values()) if changed else known.names
                self._files = _Files(revision, sources, names)
            return self._files


def _within(scope: Scope, source: Source) -> bool:
    return source.collection in scope.collections and (
        scope.documents is None or source.id in scope.documents
    )
