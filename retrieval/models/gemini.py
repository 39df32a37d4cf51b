"""Embeddings from Google's API."""

from collections.abc import Sequence

import httpx
import numpy as np
from google import genai
from google.genai import errors, types

from config.errors import InputError, UnavailableError
from config.settings import Settings
from retrieval.models.protocols import Floats, unit_rows

_TEXTS_PER_REQUEST = 100
# Google's smallest recommended size. The full 3,072 would take four times the memory.
_DIMENSIONS = 768
_TIMEOUT_MS = 30_000
_ATTEMPTS = 4
# Counting exactly would take a request. Indonesian comes to about three characters a token.
_CHARACTERS_PER_TOKEN = 3


class GeminiEmbedder:
    # Far below what it reads, but a longer chunk would be too much for the reranker.
    max_tokens = 256
    is_local = False

    def __init__(self, settings: Settings) -> None:
        if settings.google_api_key is None:
            raise InputError(f"KERANI_EMBEDDER={settings.embedder} needs GOOGLE_API_KEY")
        self.name = settings.embedder
        self._model = settings.embedder.partition(":")[2]
        # The model's URL may be that of an OpenAI-compatible server instead.
        is_googles = not (settings.model or "").startswith("openai:")
        self._client = genai.Client(
            api_key=settings.google_api_key.get_secret_value(),
            vertexai=False,
            http_options=types.HttpOptions(
                base_url=settings.model_url if is_googles else None,
                api_version="v1beta",
                timeout=_TIMEOUT_MS,
                retry_options=types.HttpRetryOptions(attempts=_ATTEMPTS),
            ),
        )

    def embed(self, texts: Sequence[str]) -> Floats:
        return self._embed(texts, "RETRIEVAL_DOCUMENT")

    def embed_queries(self, queries: Sequence[str]) -> Floats:
        return self._embed(queries, "RETRIEVAL_QUERY")

    def embed_words(self, words: Sequence[str]) -> Floats:
        return self._embed(words, "SEMANTIC_SIMILARITY")

    def count_tokens(self, text: str) -> int:
        return -(-len(text) // _CHARACTERS_PER_TOKEN)

    def _embed(self, texts: Sequence[str], task: str) -> Floats:
        rows = [
            row
            for start in range(0, len(texts), _TEXTS_PER_REQUEST)
            for row in self._request(texts[start : start + _TEXTS_PER_REQUEST], task)
        ]
        return unit_rows(np.array(rows, dtype=np.float32).reshape(len(texts), _DIMENSIONS))

    def _request(self, texts: Sequence[str], task: str) -> list[list[float]]:
        try:
            response = self._client.models.embed_content(
                model=self._model,
                # One content each: some models would fold a list of strings into one vector.
                contents=[types.Content(parts=[types.Part(text=text)]) for text in texts],
                config=types.EmbedContentConfig(task_type=task, output_dimensionality=_DIMENSIONS),
            )
        except errors.APIError as error:
            raise UnavailableError(f"{self.name} answered {error.code} {error.status}") from error
        except httpx.HTTPError as error:
            raise UnavailableError(f"cannot reach {self.name}: {type(error).__name__}") from error
        rows = [embedding.values or [] for embedding in response.embeddings or []]
        if [len(row) for row in rows] != [_DIMENSIONS] * len(texts):
            raise UnavailableError(f"{self.name} did not return one vector for each text")
        return rows
