"""The real tools over a real library and its models. Only the language model's server is local."""

import hashlib

import pytest

from agents.document_tools import DocumentTools
from agents.models import open_model
from config.settings import Settings
from retrieval.library import open_library
from storage.database import open_database
from storage.memory import Memory
from storage.work_state import LocalWorkState
from tests.agents.turns import make_exchange, make_turn
from tests.servers.gemini import GeminiServer


@pytest.fixture(scope="package")
def stores(tmp_path_factory):
    settings = Settings(home=tmp_path_factory.mktemp("answers"))
    database = open_database(settings)
    library = open_library(settings, database)
    yield database, library
    library.close()
    database.close()


class Conversation:
    """Someone who may read `documents`, and nothing else."""

    def __init__(self, library, documents, model, researcher):
        self.library = library
        self.documents = dict(documents)
        self.collections = [hashlib.sha256(repr(documents).encode()).hexdigest()[:16]]
        for name, text in documents.items():
            assert not library.add(name, text.encode(), self.collections[0]).failures
        self.tools = DocumentTools(library, researcher, LocalWorkState())
        self.memory = Memory()
        self._model = model

    def upload(self, name, text):
        self.collections.append(f"upload:{self.collections[0]}")
        self.documents[name] = text
        self.library.add(name, text.encode(), self.collections[-1])

    def begin(self, message):
        self.turn = make_turn(message, self.collections, memory=self.memory)
        self.turn.model = self._model and self._model.for_trace(self.turn.trace)
        return self.turn

    def ask(self, message):
        reply = self.tools.ask(self.begin(message), message)
        self.memory.history.append(make_exchange(message, reply.text))
        self._check_citations(reply)
        return reply

    def steps(self):
        return [step.step for step in self.turn.trace.steps]

    def _check_citations(self, reply):
        for number, citation in enumerate(reply.citations, start=1):
            assert citation.n == number
            assert f"[{number}]" in reply.text
            if not citation.url:
                source = self.documents[citation.document]
                assert " ".join(citation.quote.split()) in " ".join(source.split())
        assert f"[{len(reply.citations) + 1}]" not in reply.text


@pytest.fixture
def gemini():
    with GeminiServer() as server:
        yield server
        assert not server.violations


@pytest.fixture
def converse(stores, monkeypatch):
    monkeypatch.setattr("agents.models.chat._RETRY_PAUSE_SECONDS", 0)
    database, library = stores

    def converse(documents, server=None, researcher=None):
        model = server and open_model(Settings(**server.settings), database)
        return Conversation(library, documents, model, researcher)

    return converse


@pytest.fixture(scope="package")
def obedient_model(stores):
    with GeminiServer() as server:
        yield open_model(Settings(**server.settings), stores[0])


@pytest.fixture(params=["no model", "a model"])
def either_way(request, stores):
    """As `converse`, for what must hold with no model and with one."""
    model = request.getfixturevalue("obedient_model") if request.param == "a model" else None
    return lambda documents, researcher=None: Conversation(stores[1], documents, model, researcher)
