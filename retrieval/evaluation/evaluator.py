"""Runs a labelled set. Its documents get an index of their own, apart from the library."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import TypeVar, get_args

from config.errors import InputError
from config.model import TextModel
from config.settings import Settings
from retrieval.chunking import Method
from retrieval.evaluation import measuring
from retrieval.evaluation.labelled_set import LabelledSet
from retrieval.evaluation.measuring import Answer, Searched
from retrieval.evaluation.metrics import DEPTH
from retrieval.evaluation.questions import Question, is_named
from retrieval.evaluation.report import Report, Setup
from retrieval.ingestion.report import Progress
from retrieval.library import Library, open_library
from retrieval.results import Rerank, Scope, Source, Strategy
from storage.collections import DEFAULT_COLLECTION
from storage.database import open_database
from storage.documents import hash_key

# Told what is being done, and the share of it that is done.
OnProgress = Callable[[str, float], None]
# The assistant lives above this package, so the caller says how to ask it about a library.
Ask = Callable[[Library, Scope, str], Answer]

_SERVERS = ("database_url", "vector_url")

T = TypeVar("T")


class Evaluator:
    def __init__(
        self,
        settings: Settings,
        library: Library,
        scope: Scope,
        ask: Ask,
        model: TextModel | None,
        on_progress: OnProgress,
    ) -> None:
        """`library` and `scope` serve a set that brings no documents."""
        self._settings = settings
        self._library = library
        self._scope = scope
        self._ask = ask
        self._model = model
        self._on_progress = on_progress

    def evaluate(self, labelled: LabelledSet, *, ablate: bool) -> Report:
        self._library.models.fetch()
        default = Setup(chunker=self._settings.chunker)
        judged = [question for question in labelled.questions if question.grades]
        others: dict[Setup, list[Searched]] = {}
        with self._indexed(labelled, default.chunker) as (library, scope, warnings):
            sources = library.sources(scope)
            warnings += _check_labels(labelled, sources)
            searches = self._search(library, scope, default, judged)
            ask = partial(measuring.answered, ask=partial(self._ask, library, scope))
            answers = self._each("Answering", labelled.questions, ask)
            for setup in self._other_searches(default, warnings) if ablate else ():
                others[setup] = self._search(library, scope, setup, judged)
        for setup in _other_chunkers(default, labelled, warnings) if ablate else ():
            with self._indexed(labelled, setup.chunker) as (library, scope, _):
                others[setup] = self._search(library, scope, setup, judged)
        return Report(
            name=labelled.path.name,
            documents=len(sources),
            search=measuring.search_scores(default, searches),
            answers=measuring.answer_scores(answers),
            ablations=measuring.ablations(searches, others),
            questions=measuring.outcomes(searches, answers),
            warnings=warnings,
        )

    @contextmanager
    def _indexed(
        self, labelled: LabelledSet, chunker: Method
    ) -> Iterator[tuple[Library, Scope, list[str]]]:
        """The index stays in the data folder, so the next run embeds only what has changed."""
        if not labelled.corpus:
            yield self._library, self._scope, []
            return
        folder = f"{hash_key(str(labelled.path))[:16]}-{chunker}"
        apart = {"home": self._settings.home / "evaluation" / folder, "chunker": chunker}
        settings = self._settings.model_copy(update=apart | dict.fromkeys(_SERVERS))
        with (
            closing(open_database(settings)) as database,
            closing(open_library(settings, database, self._library.models)) as library,
        ):
            progress = _Indexing(f"Indexing ({chunker})", self._on_progress)
            report = library.ingest(labelled.corpus, progress=progress)
            if report.failures and not report.document_ids:
                raise InputError(report.failures[0].reason)
            scope = Scope(frozenset([DEFAULT_COLLECTION]))
            for gone in {source.id for source in library.sources(scope)} - {*report.document_ids}:
                library.remove(gone)
            yield library, scope, [failure.reason for failure in report.failures] + report.warnings

    def _other_searches(self, default: Setup, warnings: list[str]) -> list[Setup]:
        reranks: Sequence[Rerank] = get_args(Rerank)
        if self._model is None:
            reranks = ("cross-encoder", "none")
            warnings.append("the llm and ensemble rerankers were left out: no model is set")
        changes = [{"strategy": strategy} for strategy in get_args(Strategy)]
        changes += [{"rerank": rerank} for rerank in reranks]
        setups = [default.model_copy(update=change) for change in changes]
        return [setup for setup in setups if setup != default]

    def _search(
        self, library: Library, scope: Scope, setup: Setup, questions: list[Question]
    ) -> list[Searched]:
        search = partial(
            library.search,
            scope=scope,
            strategy=setup.strategy,
            rerank=setup.rerank,
            top_k=DEPTH,
            model=self._model,
        )
        # The first search loads the index, which is no part of any question's latency.
        search("warm up", rerank="none")
        stage = f"Searching ({setup.strategy}, {setup.rerank}, {setup.chunker})"
        return self._each(stage, questions, partial(measuring.searched, search=search))

    def _each(self, stage: str, questions: list[Question], do: Callable[[Question], T]) -> list[T]:
        results = []
        for done, question in enumerate(questions):
            self._on_progress(stage, done / len(questions))
            results.append(do(question))
        return results


class _Indexing(Progress):
    def __init__(self, stage: str, on_progress: OnProgress) -> None:
        self._report = partial(on_progress, stage)
        self._files = self._begun = 0
        self._done = 0.0

    def files_found(self, count: int) -> None:
        self._files += count

    def file_begun(self, name: str) -> None:
        self._done, self._begun = self._begun, self._begun + 1
        self._report(self._done / self._files)

    def file_advanced(self, share: float) -> None:
        self._done += share
        self._report(min(1, self._done / self._files))


def _other_chunkers(default: Setup, labelled: LabelledSet, warnings: list[str]) -> list[Setup]:
    if not labelled.corpus:
        warnings.append("chunkers were not compared: put the documents beside the spreadsheet")
        return []
    return [Setup(chunker=chunker) for chunker in get_args(Method) if chunker != default.chunker]


def _check_labels(labelled: LabelledSet, sources: list[Source]) -> list[str]:
    """A label that points at no document would lower the scores without a word."""
    if not sources:
        raise InputError(f"there are no documents to ask {labelled.path.name} about; ingest some")
    ids = {source.source_id for source in sources}
    missing = {label for q in labelled.questions if q.qrels for label in q.grades} - ids
    for label in {question.document for question in labelled.questions} - {""}:
        if not any(is_named(source.name, label) for source in sources):
            missing.add(label)
    if not missing:
        return []
    return [f"{len(missing)} labelled document(s) are not in the index, such as {min(missing)}"]
