"""What the answer benchmarks share: a library, a way to ask it, and the labelled sets."""

import argparse
import json
import re
import sqlite3
import threading
import uuid
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

import numpy as np

from agents.document_tools import DocumentTools
from agents.reply import Reply
from agents.turn import Turn
from config.language import detect_language
from config.model import TextModel
from config.settings import Settings
from retrieval.library import open_library
from retrieval.models import Models
from retrieval.models.protocols import Floats, Reranker
from retrieval.results import Scope
from storage.database import open_database
from storage.work_state import LocalWorkState

HERE = Path(__file__).parent
# Fixed, so that which dated fixture is current does not change with the calendar.
TODAY = date(2026, 6, 30)


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of labelled sets")
    parser.add_argument(
        "--home", type=Path, required=True, help="where indexes and scores are kept"
    )
    return parser


@dataclass(frozen=True)
class Query:
    text: str
    answers: list[str]
    # The `_id`s of the passages that hold the answer.
    gold: set[str]
    # Every other query is held out from tuning.
    held_out: bool


def corpus_of(name: str) -> str:
    """The translated questions are asked of the English corpus."""
    return name.replace("id2en", "en")


def read_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def read_queries(folder: Path) -> list[Query]:
    gold = defaultdict(set)
    for row in (folder / "qrels" / "test.tsv").read_text("utf-8").splitlines()[1:]:
        query_id, passage_id, _ = row.split("\t")
        gold[query_id].add(passage_id)
    return [
        Query(q["text"], q.get("metadata", {}).get("answers", []), gold[q["_id"]], bool(place % 2))
        for place, q in enumerate(read_lines(folder / "queries.jsonl"))
    ]


def holds(text: str, answers: Sequence[str]) -> bool:
    """Whole words, whatever their case and punctuation."""
    return any(_words(answer) in _words(text) for answer in answers)


def _words(text: str) -> str:
    return " " + " ".join(re.findall(r"\w+", text.casefold())) + " "


class Bench:
    def __init__(self, home: Path) -> None:
        home.mkdir(parents=True, exist_ok=True)
        settings = Settings(home=home)
        self.library = open_library(settings, open_database(settings), _Remembering(settings))
        self.tools = DocumentTools(self.library, None, LocalWorkState())

    def load_set(self, folder: Path) -> Scope:
        scope = Scope(frozenset({folder.name}))
        if not self.library.sources(scope):
            corpus = folder / "corpus.jsonl"
            self.library.ingest([corpus if corpus.exists() else folder], folder.name)
        return scope

    def load_texts(self, collection: str, texts: Mapping[str, str]) -> Scope:
        for name, text in texts.items():
            self.library.add(name, text.encode(), collection)
        return Scope(frozenset({collection}))

    def turn(self, question: str, scope: Scope, model: TextModel | None = None) -> Turn:
        language = detect_language(question)
        turn_id = uuid.uuid4().hex
        return Turn(turn_id, "cli:bench", "owner", question, language, TODAY, scope, model=model)

    def ask(self, question: str, scope: Scope, model: TextModel | None = None) -> Reply:
        return self.tools.ask(self.turn(question, scope, model), question)


class _Remembering(Models):
    """Keeps the reranker's scores on disk, so that a second run costs little."""

    @cached_property
    def reranker(self) -> Reranker:
        return _RememberedScores(super().reranker, self._settings)


class _RememberedScores:
    def __init__(self, reranker: Reranker, settings: Settings) -> None:
        self._reranker, self._model = reranker, settings.reranker
        self._lock = threading.Lock()
        self._scores = sqlite3.connect(settings.home / "scores.sqlite", 60, check_same_thread=False)
        self._scores.execute("PRAGMA synchronous = OFF")
        self._scores.execute(
            "CREATE TABLE IF NOT EXISTS scores (pair TEXT PRIMARY KEY, logit REAL)"
        )

    def score(self, query: str, texts: Sequence[str]) -> Floats:
        return np.array([self._one(query, text) for text in texts], dtype=np.float32)

    def _one(self, query: str, text: str) -> float:
        pair = f"{self._model}\n{query}\n{text}"
        with self._lock:
            known = self._scores.execute(
                "SELECT logit FROM scores WHERE pair = ?", [pair]
            ).fetchone()
        if known:
            return known[0]
        logit = float(self._reranker.score(query, [text])[0])
        with self._lock, self._scores:
            self._scores.execute("INSERT OR REPLACE INTO scores VALUES (?, ?)", [pair, logit])
        return logit
