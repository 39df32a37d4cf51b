"""The index's words, by stem and by meaning, so that a query's word finds its relatives."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import get_args

import numpy as np

from config.language import Language
from retrieval.analysis import stems
from retrieval.models.protocols import Embedder
from storage.chunks.store import ChunkStore
from storage.chunks.vectors import Vectors

_TRANSLATIONS = 8


@dataclass(frozen=True)
class _Meanings:
    last_id: int = 0
    words: tuple[str, ...] = ()
    vectors: Vectors = field(default_factory=Vectors)


class Lexicon:
    """Follows the store as far as the last chunk id it is given."""

    def __init__(self, store: ChunkStore) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._last_id = 0
        self._forms: dict[Language, dict[str, tuple[str, ...]]] = defaultdict(dict)
        self._meanings: dict[Language, _Meanings] = defaultdict(_Meanings)

    def catch_up(self, last_id: int) -> None:
        with self._lock:
            if last_id <= self._last_id:
                return
            new = self._store.words_between(self._last_id, last_id)
            for language in get_args(Language):
                words = [word for word, its_language in new if its_language == language]
                forms = self._forms[language]
                for word, stem in zip(words, stems(words, language), strict=True):
                    if word not in (known := forms.get(stem, ())):
                        forms[stem] = (*known, word)
            self._last_id = last_id

    def forms(self, word: str, language: Language) -> tuple[str, ...]:
        """The words of `language` that have this word's stem."""
        return self._forms[language].get(stems([word], language)[0], ())

    def translations(
        self, words: Sequence[str], into: Language, embedder: Embedder
    ) -> list[dict[str, float]]:
        """For each word, the nearest in meaning among those of the language, with cosines."""
        meanings = self._meanings_of(into, embedder.name)
        if not meanings.words or not words:
            return [{} for _ in words]
        cosines = meanings.vectors.cosines(embedder.embed_words(words))
        count = min(_TRANSLATIONS, len(meanings.words))
        return [
            {meanings.words[n]: float(row[n]) for n in np.argpartition(-row, count - 1)[:count]}
            for row in cosines
        ]

    def _meanings_of(self, language: Language, embedder: str) -> _Meanings:
        with self._lock:
            known = self._meanings[language]
            if known.last_id < self._last_id:
                new = self._store.word_vectors_between(
                    known.last_id, self._last_id, language, embedder
                )
                vectors = known.vectors.extended(list(new.values()))
                known = _Meanings(self._last_id, (*known.words, *new), vectors)
                self._meanings[language] = known
            return known
