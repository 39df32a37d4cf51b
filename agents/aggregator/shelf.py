"""The documents that one turn may read."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import PurePath

from agents.checking.meaning import Meaning
from agents.research.findings import SEARCH_MEMORY
from agents.turn import Turn
from retrieval.catalogue import Successor
from retrieval.library import Library
from retrieval.results import Hit, Rerank, Source, Strategy
from retrieval.structure.numbers import find_numbers, may_be_same
from storage.collections import UPLOAD_PREFIX

_LONGEST_LABEL = 100


class Shelf:
    """Every read keeps to the sender's rights, and is recorded on the turn."""

    def __init__(self, library: Library, turn: Turn) -> None:
        self.meaning = Meaning(library.models)
        self.today = turn.today
        self._library = library
        self._turn = turn
        self._scope = replace(turn.scope, collections=turn.scope.collections - {SEARCH_MEMORY})
        self._successors: dict[int, list[Successor]] = {}

    def search(
        self,
        query: str,
        documents: Iterable[int] = (),
        *,
        strategy: Strategy = "hybrid",
        rerank: Rerank = "cross-encoder",
        top_k: int = 10,
    ) -> list[Hit]:
        scope = replace(self._scope, documents=frozenset(documents) or self._scope.documents)
        with self._turn.trace.step("search_documents"):
            hits = self._library.search(query, scope, strategy=strategy, rerank=rerank, top_k=top_k)
        return self.record(hits)

    def passages(
        self, source: Source, locator: str | None = None, section: int | None = None
    ) -> list[Hit]:
        return self._library.passages(source.id, locator=locator, section=section)

    def record(self, hits: list[Hit]) -> list[Hit]:
        """Memory keeps a turn from those who may not read the collections it drew on."""
        self._turn.passages.update({hit.id: hit for hit in hits})
        return hits

    @cached_property
    def sources(self) -> list[Source]:
        return self._library.sources(self._scope)

    def source(self, document_id: int) -> Source | None:
        """None once the document has been removed."""
        return self._library.source(document_id)

    def latest_upload(self) -> Source | None:
        uploads = {name for name in self._scope.collections if name.startswith(UPLOAD_PREFIX)}
        sent = self._library.sources(replace(self._scope, collections=frozenset(uploads)))
        return max(sent, key=lambda source: source.id, default=None)

    def named_in(self, text: str) -> list[Source]:
        return self._library.named_in(text, self._scope)

    def successors(self, source: Source) -> list[Successor]:
        if source.id not in self._successors:
            self._successors[source.id] = self._library.successors(source, self._scope)
        return self._successors[source.id]


def label(source: Source) -> str:
    """The document as people cite it."""
    facts = source.facts
    title = facts.title if facts.title and len(facts.title) <= _LONGEST_LABEL else None
    # A regulation goes by its number, but nobody calls an SOP by its filing code.
    is_regulation = not (facts.key or "").startswith("code:")
    return (is_regulation and facts.number) or title or facts.number or source.name


def singles_out(text: str, source: Source) -> bool:
    """Whether `text`, which names `source`, means that very edition and not just its subject."""
    facts = source.facts
    by_number = any(may_be_same(number.key, facts.key or "") for number in find_numbers(text))
    by_year = facts.year is not None and str(facts.year) in text
    by_file = bool(PurePath(source.name).suffix) and source.name.lower() in text.lower()
    return by_number or by_year or by_file


def without_names(text: str, sources: Iterable[Source]) -> str:
    """`text` with the numbers, file names and titles of `sources` taken out."""
    for number in reversed(find_numbers(text)):
        text = f"{text[: number.start]}\0{text[number.end :]}"
    for source in sources:
        for name in filter(None, (source.name, source.facts.title, PurePath(source.name).stem)):
            words = r"[\W_]+".join(re.findall(r"[^\W_]+", name))
            year = rf"(?:(?: tahun)? \(?{source.facts.year}\)?)?"
            text = re.sub(rf"\b{words}\b{year}", "\0", text, flags=re.IGNORECASE)
    leads_in = (
        r"(?i)(?:\b(?:according to|under|in|of|menurut|berdasarkan|dalam|di|pada) )?(?:the )?"
    )
    return " ".join(re.sub(rf"{leads_in}\0,?", " ", text).split()).replace(" ?", "?")
