"""Converted models on ONNX Runtime."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime

from retrieval.models import layout
from retrieval.models.layout import Card
from retrieval.models.protocols import HEADING_TOKENS, Floats, unit_rows

Tokenize = Callable[[str], list[int]]

# No token is longer than this, so text beyond it times the limit would be cut anyway.
_CHARACTERS_PER_TOKEN = 20
_QUERY_TOKENS = 96


class Runtime:
    """What the models share: tokenizers, and one thread for each core.

    Each sequence runs alone on one thread. That beats a padded batch on all of them, gives the
    same numbers whatever its neighbours, and keeps many callers from overloading the machine.
    """

    def __init__(self) -> None:
        self.threads = ThreadPoolExecutor(_cores(), thread_name_prefix="model")
        self._tokenizers: dict[str, Tokenize] = {}

    def tokenizer(self, folder: Path, card: Card) -> Tokenize:
        if card.tokenizer_digest not in self._tokenizers:
            self._tokenizers[card.tokenizer_digest] = _load_tokenizer(folder / card.tokenizer_file)
        return self._tokenizers[card.tokenizer_digest]


class _Encoder:
    def __init__(self, folder: Path, runtime: Runtime) -> None:
        self._card = Card.model_validate_json((folder / layout.CARD).read_bytes())
        self._threads = runtime.threads
        self._tokenize = runtime.tokenizer(folder, self._card)
        self._table = np.load(folder / layout.WORD_TABLE, mmap_mode="r")
        self._scales = np.load(folder / layout.WORD_SCALES, mmap_mode="r")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The graph is fused already, and a memory plan for each length would only take space.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(
            str(folder / layout.GRAPH), options, providers=["CPUExecutionProvider"]
        )

    def _tokens(self, text: str, limit: int) -> list[int]:
        text = text[: limit * _CHARACTERS_PER_TOKEN]
        return self._all_tokens(text)[:limit]

    def _all_tokens(self, text: str) -> list[int]:
        # A lone surrogate, as JSON and file names can hold, is not valid UTF-8.
        text = text.encode(errors="replace").decode()
        return self._tokenize(text.lower() if self._card.lower_case else text)

    def _word_vectors(self, tokens: list[int]) -> Floats:
        return np.asarray(self._table[tokens] * self._scales[tokens, None], dtype=np.float32)

    def _run(self, first: list[int], second: list[int]) -> Floats:
        tokens = first + second
        inputs = {
            "words": self._word_vectors(tokens)[None],
            "positions": np.arange(len(tokens), dtype=np.int64),
            "types": np.array([0] * len(first) + [self._card.second_type] * len(second), np.int64),
        }
        return np.asarray(self._session.run(None, inputs)[0][0], dtype=np.float32)


class OnnxEmbedder(_Encoder):
    def __init__(self, name: str, folder: Path, runtime: Runtime) -> None:
        super().__init__(folder, runtime)
        card = self._card
        special = len(card.opening) + len(card.closing)
        self._limit = min(card.trained_tokens + HEADING_TOKENS, card.positions) - special
        self.name = name
        self.max_tokens = self._limit - HEADING_TOKENS - self.count_tokens(card.passage_prompt)

    def embed(self, texts: Sequence[str]) -> Floats:
        return self._embed([self._card.passage_prompt + text for text in texts])

    def embed_queries(self, queries: Sequence[str]) -> Floats:
        return self._embed([self._card.query_prompt + query for query in queries])

    def count_tokens(self, text: str) -> int:
        return len(self._all_tokens(text))

    def _embed(self, texts: list[str]) -> Floats:
        rows = np.array(list(self._threads.map(self._embed_one, texts)), dtype=np.float32)
        return unit_rows(rows.reshape(len(texts), self._table.shape[1]))

    def _embed_one(self, text: str) -> Floats:
        card = self._card
        return self._run(card.opening + self._tokens(text, self._limit) + card.closing, [])


class OnnxReranker(_Encoder):
    def score(self, query: str, texts: Sequence[str]) -> Floats:
        card = self._card
        asked = self._tokens(query, min(_QUERY_TOKENS, card.trained_tokens // 2))
        first = card.opening + asked + card.between
        room = card.trained_tokens - len(first) - len(card.closing)

        def logit(text: str) -> float:
            return float(self._run(first, self._tokens(text, room) + card.closing)[0])

        return np.array(list(self._threads.map(logit, texts)), dtype=np.float32)


def _load_tokenizer(path: Path) -> Tokenize:
    if path.name == layout.SENTENCEPIECE:
        from sentencepiece import SentencePieceProcessor

        pieces = SentencePieceProcessor(model_proto=path.read_bytes(), num_threads=1)
        return lambda text: pieces.encode(text)
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(path))
    # "[SEP]" in a document is text.
    tokenizer.encode_special_tokens = True
    return lambda text: tokenizer.encode(text, add_special_tokens=False).ids


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
