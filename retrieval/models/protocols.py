"""What search needs of a model, whichever runtime is behind it."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

# An embedder reads this far past `max_tokens`, so that a heading pushes no text out of a chunk.
HEADING_TOKENS = 32


class Embedder(Protocol):
    name: str
    # The longest text it was trained on, as `count_tokens` counts.
    max_tokens: int
    # Whether it runs here, so that embedding a whole vocabulary costs no fees.
    is_local: bool

    def embed(self, texts: Sequence[str]) -> Floats:
        """One unit row for each passage."""

    def embed_queries(self, queries: Sequence[str]) -> Floats:
        """One unit row for each query. Some models read queries differently from passages."""

    def embed_words(self, words: Sequence[str]) -> Floats:
        """One unit row for each single word."""

    def count_tokens(self, text: str) -> int: ...


class Reranker(Protocol):
    def score(self, query: str, texts: Sequence[str]) -> Floats:
        """For each text, the logit that it answers `query`."""


def unit_rows(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), np.float32)
