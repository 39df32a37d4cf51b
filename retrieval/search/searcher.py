"""One search, from the query to the hits."""

from collections.abc import Collection
from typing import Protocol

import numpy as np

from config.language import detect_language
from config.model import TextModel
from retrieval.analysis import words
from retrieval.index import Index
from retrieval.models import Models
from retrieval.passages import Passage
from retrieval.results import Hit, Rerank, Scope, Source, Strategy
from retrieval.search.bm25 import Match, bm25
from retrieval.search.lexicon import Lexicon
from retrieval.search.view import View
from storage.chunks.store import VectorQuery


class Catalogue(Protocol):
    def current(self, document_ids: Collection[int], /) -> dict[int, tuple[Source, int]]:
        """Each document that is live, with the version of its chunks that may be seen."""

    def named_in(self, text: str, scope: Scope, /) -> list[Source]: ...


class Searcher:
    def __init__(self, index: Index, models: Models, catalogue: Catalogue) -> None:
        self._store = index.store
        self._models = models
        self._catalogue = catalogue
        self._lexicon = Lexicon(index.store)

    def search(
        self,
        query: str,
        scope: Scope,
        *,
        strategy: Strategy = "hybrid",
        rerank: Rerank = "cross-encoder",
        top_k: int = 5,
        model: TextModel | None = None,
    ) -> list[Hit]:
        outline = self._store.outline()
        view = View.of(outline, scope)
        if not view.size:
            return []
        self._lexicon.catch_up(outline.revision.last_id)
        matches = [
            [Match((word, *self._lexicon.forms(word, language)), 1) for language in ("id", "en")]
            for word in set(words(query, detect_language(query)))
        ]
        spellings = {s for word in matches for match in word for s in match.spellings}
        scores = bm25(view, matches, self._store.occurrences(spellings))
        scores /= max(scores.max(), 1e-6)
        embedder = self._models.embedder
        vector = embedder.embed_queries([query])[0]
        ids, cosines = self._store.nearest(
            VectorQuery(embedder.name, vector, view.chunk_ids, scope.collections),
            100,
            outline.ids[:0],
        )
        near = np.zeros_like(scores)
        np.maximum.at(near, view.passages_of(ids), cosines - cosines.min() + 1e-3)
        scores += near / near.max()
        best = [p for p in np.argsort(-scores)[: max(top_k, 8)] if scores[p] > 0]
        live = self._catalogue.current({int(outline.passages["document"][p]) for p in best})
        passages = []
        for number in best:
            rows = self._store.by_ids(outline.ids_of(number).tolist())
            first = rows[min(rows)]
            if first.document_id in live and live[first.document_id][1] == first.version:
                passages.append(Passage(min(rows), live[first.document_id][0], [*rows.values()]))
        texts = [f"{p.chunks[0].heading} {p.text()}" for p in passages]
        chances = 1 / (1 + np.exp(-self._models.reranker.score(query, texts)))
        return [passages[n].hit(float(chances[n])) for n in np.argsort(-chances)[:top_k]]
