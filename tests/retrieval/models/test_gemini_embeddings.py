"""Gemini embeddings, through Google's client and a local server."""

import json
import zlib

import numpy as np
import pytest

from config.errors import InputError, UnavailableError
from config.settings import Settings
from retrieval.library import open_library
from retrieval.models import Models
from retrieval.results import Scope
from tests.servers.http import LocalServer, Response

NAME = "google_genai:gemini-embedding-001"


class EmbeddingServer(LocalServer):
    """Its vectors count words. Like Google's shortened ones, they are not of unit length."""

    def __init__(self):
        super().__init__()
        self.tasks = []

    def answer(self, request):
        if request.headers["x-goog-api-key"] != "example-key":
            return self._refuse("API key not valid.")
        if request.path != "/v1beta/models/gemini-embedding-001:batchEmbedContents":
            return self._refuse("No such method.")
        requests = json.loads(request.body)["requests"]
        if len(requests) > 100:
            return self._refuse("At most 100 requests can be in one batch.")
        self.tasks += [each["taskType"] for each in requests]
        return Response(body={"embeddings": [{"values": self._count(each)} for each in requests]})

    def _count(self, request):
        size = request["outputDimensionality"]
        words = request["content"]["parts"][0]["text"].lower().split()
        return np.bincount([zlib.crc32(w.encode()) % size for w in words], minlength=size).tolist()

    def _refuse(self, message):
        error = {"code": 400, "message": message, "status": "INVALID_ARGUMENT"}
        return Response(400, {"error": error})


@pytest.fixture
def server():
    with EmbeddingServer() as server:
        yield server


def test_a_library_is_indexed_and_searched_without_paying_for_each_word(server, settings, database):
    chosen = Settings(
        home=settings.home, embedder=NAME, google_api_key="example-key", model_url=server.url
    )
    library = open_library(chosen, database)
    library.add("a.txt", b"Visitors park behind the warehouse", "office")
    library.add("b.txt", b"Salaries are paid monthly", "office")
    assert server.tasks == ["RETRIEVAL_DOCUMENT"] * 2
    hits = library.search(
        "salaries", Scope(frozenset({"office"})), strategy="vector", rerank="none"
    )
    library.close()
    assert [hit.source.name for hit in hits] == ["b.txt", "a.txt"]
    assert server.tasks.count("RETRIEVAL_QUERY") == 1


def test_many_texts_go_in_batches_and_come_back_as_unit_rows(server):
    settings = Settings(embedder=NAME, google_api_key="example-key", model_url=server.url)
    vectors = Models(settings).embedder.embed([f"text number {n}" for n in range(130)])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1] * 130)


def test_a_missing_or_wrong_key_is_named(server):
    with pytest.raises(InputError, match="GOOGLE_API_KEY"):
        Models(Settings(embedder=NAME)).fetch()
    settings = Settings(embedder=NAME, google_api_key="wrong", model_url=server.url)
    with pytest.raises(UnavailableError, match="400 INVALID_ARGUMENT"):
        Models(settings).embedder.embed(["text"])
