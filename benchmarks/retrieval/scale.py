"""Ten times the chunks: the real ones, copied with noise on their vectors and new rare words."""

import itertools
import os
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np
from sqlalchemy import select

from benchmarks.retrieval.bench import Bench, Stopwatch, header, row
from config.settings import Settings
from retrieval.documents import Chunk, DocumentFacts
from retrieval.index import Entry, Index, open_chunk_store
from retrieval.models.protocols import unit_rows
from retrieval.results import Scope, Source
from retrieval.search.searcher import Searcher
from storage.chunks.postgres import PostgresChunks, ensure_vector_index
from storage.chunks.store import ROW_COLUMNS, ChunkStore, VectorQuery
from storage.chunks.tables import ChunkRow, Floats, chunks, pack, vocabulary
from storage.chunks.vocabulary import Word
from storage.engines import server_url

_SMALL, _COPIES = 10_000, 10
_QUERIES_A_SET = 25
# A copy's cosine with its original is about 0.7, so that it is near but no duplicate.
_NOISE = 0.05
# The shares of the documents in the two narrow collections.
_NARROW = {"one-percent": range(1), "five-percent": range(1, 6)}
_EVERYTHING = Scope(frozenset({"rest", *_NARROW}))


class _Corpus:
    def __init__(self, bench: Bench) -> None:
        self.embedder = bench.models.embedder_name
        self._rows: list[ChunkRow] = []
        self._meanings: dict[Word, bytes] = {}
        for number, name in enumerate(("squad-en", "idkmrc")):
            bench.library(name)
            with open_chunk_store(Settings(home=bench.work / name)).engine.connect() as connection:
                self._rows += [
                    replace(ChunkRow(*found), document_id=found.document_id + number * 10_000)
                    for found in connection.execute(select(*ROW_COLUMNS).order_by(chunks.c.id))
                ]
                words = connection.execute(select(vocabulary).where(vocabulary.c.embedder != ""))
                self._meanings |= {(w.word, w.language): w.embedding for w in words}
        del self._rows[_SMALL:]
        uses = Counter(word for each in self._rows for word in each.words.split())
        self._rare = [word for word in self._meanings if uses[word[0]] == 1]

    def copy(self, number: int) -> tuple[list[ChunkRow], dict[Word, bytes]]:
        """Copy 0 is the real thing. Vocabulary grows about as the root of a corpus's size."""
        random = np.random.default_rng(number)
        renamed = self._rare[number % 2 :: 2] if number else []
        suffix = "abcdefghij"[number] * 2
        new = {word: word + suffix for word, _ in renamed}
        meanings = {(new[w], language): self._meanings[w, language] for w, language in renamed}
        rows = []
        for each in self._rows:
            vector = _unit(each.embedding)
            vector += random.normal(0, _NOISE if number else 0, len(vector)).astype(np.float32)
            # A quarter of the words of four chunks, or every hit would tie with nine copies.
            lenders = enumerate(random.integers(len(self._rows), size=4))
            mixed = [word for k, n in lenders for word in self._rows[n].words.split()[k::4]]
            document = each.document_id + number * 100_000
            rows.append(
                replace(
                    each,
                    document_id=document,
                    collection=_collection(document + number),
                    embedding=pack(vector),
                    words=" ".join(new.get(w, w) for w in mixed) if number else each.words,
                )
            )
        return rows, meanings if number else self._meanings


class _EveryDocument:
    """A catalogue in which whatever was written is current."""

    def current(self, document_ids: Collection[int]) -> dict[int, tuple[Source, int]]:
        return {n: (Source(n, str(n), str(n), "rest", DocumentFacts()), 1) for n in document_ids}

    def named_in(self, text: str, scope: Scope) -> list[Source]:
        return []

    def successors(self, source: Source, scope: Scope) -> list[tuple]:
        return []


class _BulkLoaded(PostgresChunks):
    def _added(self, connection: object, rows: object) -> None:
        """The graph is built once at the end, which is several times quicker than inserting."""


def embedded(bench: Bench) -> None:
    corpus = _Corpus(bench)
    with TemporaryDirectory() as scratch:
        small, large = (open_chunk_store(Settings(home=Path(scratch) / n)) for n in "sl")
        _fill(small, corpus, 1)
        writes = _fill(large, corpus, _COPIES)
        header("ms", "10,000 chunks", "100,000 chunks", "Ratio")
        _compare_searches(bench, small, large)
        _row("Storing the second and the tenth 10,000", writes[1], writes[-1])
        _row("Adding one document, then a query", *_add_one(bench, [small, large]))


def pgvector(bench: Bench) -> None:
    from tests.conftest import scratch_database

    if not (server := os.environ.get("KERANI_TEST_POSTGRES_URL")):
        print("Not run: KERANI_TEST_POSTGRES_URL is not set.")
        return
    corpus = _Corpus(bench)
    with ExitStack() as stack:
        stores = []
        for copies in (1, _COPIES):
            url = stack.enter_context(scratch_database(server, "postgresql"))
            stores.append(store := _BulkLoaded(server_url(url, "the URL", "postgresql")))
            stack.callback(store.close)
            _fill(store, corpus, copies)
            with store.engine.begin() as connection:
                connection.exec_driver_sql("SET LOCAL maintenance_work_mem = '512MB'")
                ensure_vector_index(connection, 384)
                connection.exec_driver_sql("ANALYZE")
        header("ms", "10,000 chunks", "100,000 chunks", "Ratio")
        _compare_searches(bench, *stores)
        _recall(bench, corpus, stores)


def _recall(bench: Bench, corpus: _Corpus, stores: list[ChunkStore]) -> None:
    rows = [each for number in range(_COPIES) for each in corpus.copy(number)[0]]
    matrix = np.array([_unit(each.embedding) for each in rows])
    vectors = bench.models.embedder.embed_queries(list(_queries(bench)))
    print()
    header("Readable", "Share of the exact top 30", "ms at 10,000", "ms at 100,000", "Ratio")
    for label, names in {"all": _EVERYTHING.collections, **{n: {n} for n in _NARROW}}.items():
        readable = np.flatnonzero([each.collection in names for each in rows])
        watches, shares = [Stopwatch(), Stopwatch()], []
        for vector, cosines in zip(vectors, vectors @ matrix[readable].T, strict=True):
            for store, watch in zip(stores, watches, strict=True):
                ids = store.outline().ids
                query = VectorQuery(
                    corpus.embedder, vector, ids[readable[readable < len(ids)]], names
                )
                watch.time(store.nearest, query, 30, ids[:0])
            found, _ = store.nearest(query, 30, ids[:0])
            shares.append(np.isin(ids[readable[np.argsort(-cosines)[:30]]], found).mean())
        small, large = (f"{1000 * watch.wall / watch.laps:.1f}" for watch in watches)
        row(label, fmean(shares), small, large, f"{watches[1].wall / watches[0].wall:.2f}")


def _fill(store: ChunkStore, corpus: _Corpus, copies: int) -> list[Stopwatch]:
    watches = [Stopwatch() for _ in range(copies)]
    for number, watch in enumerate(watches):
        watch.time(store.write, *corpus.copy(number))
    return watches


def _compare_searches(bench: Bench, *stores: ChunkStore) -> None:
    searchers = [_searcher(bench, store) for store in stores]
    for query, searcher in itertools.product(list(_queries(bench))[:6], searchers):
        searcher.search(query, _EVERYTHING)
    for label, rerank in (("A query", "cross-encoder"), ("Without the reranker", "none")):
        watches = [Stopwatch() for _ in stores]
        for query in _queries(bench):
            for searcher, watch in zip(searchers, watches, strict=True):
                watch.time(searcher.search, query, _EVERYTHING, rerank=rerank)
        _row(label, *watches)


def _add_one(bench: Bench, stores: list[ChunkStore]) -> list[Stopwatch]:
    def add_and_find(store: ChunkStore, searcher: Searcher, number: int) -> None:
        text = f"Formulir {number} diserahkan kepada bendahara."
        chunk = Chunk(text, 0, None, None, "", "body", "id")
        Index(store, bench.models).write([Entry(number, 1, "rest", [chunk])])
        if searcher.search(text, _EVERYTHING)[0].text != text:
            raise SystemExit("a new document was not found")

    watches = [Stopwatch() for _ in stores]
    for store, watch in zip(stores, watches, strict=True):
        searcher = _searcher(bench, store)
        add_and_find(store, searcher, 9_000_000)
        for number in range(9_000_001, 9_000_011):
            watch.time(add_and_find, store, searcher, number)
    return watches


def _searcher(bench: Bench, store: ChunkStore) -> Searcher:
    return Searcher(Index(store, bench.models), bench.models, _EveryDocument())


def _queries(bench: Bench) -> Iterator[str]:
    sets = [bench.questions(n)[:_QUERIES_A_SET] for n in ("idkmrc", "squad-en", "squad-id2en")]
    return (question.text for each in zip(*sets, strict=True) for question in each)


def _collection(document: int) -> str:
    return next((name for name, share in _NARROW.items() if document % 100 in share), "rest")


def _unit(packed: bytes | None) -> Floats:
    return unit_rows(np.frombuffer(packed or b"", np.int8).astype(np.float32))


def _row(label: str, small: Stopwatch, large: Stopwatch) -> None:
    row(label, small.each(), large.each(), large.over(small))
