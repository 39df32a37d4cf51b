"""What the main agent, or the rule-based router, can do with the documents."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from agents.aggregator import queries
from agents.aggregator.shelf import Shelf
from agents.aggregator.steps import Steps, Work
from agents.aggregator.versions import is_current
from agents.aggregator.writing import heading
from agents.checking.claims import check_claim
from agents.guards.injection import defuse
from agents.reply import Reply
from agents.research.findings import Researcher
from agents.turn import Turn
from retrieval.library import Library
from retrieval.results import Hit, Strategy
from storage.work_state import WorkState

if TYPE_CHECKING:
    from agents.aggregator.graph import Aggregator

_MARK = re.compile(r" ?\[([^\]\s]{1,80})\]")


class DocumentTools:
    """A method that returns a `Reply` ends the turn; the others return text for a model."""

    def __init__(
        self, library: Library, researcher: Researcher | None, work_state: WorkState
    ) -> None:
        self._library = library
        self._researcher = researcher
        self._work_state = work_state

    def ask(self, turn: Turn, question: str) -> Reply:
        return self._run(turn, {"message": question})

    def synthesize_answer(self, turn: Turn, question: str, sources: list[str]) -> Reply:
        """As `ask`, from passages already found. Their other versions are still looked for."""
        return self._run(turn, {"message": question, "sources": _passages(turn, sources)})

    def check_free_text(self, turn: Turn, text: str) -> Reply:
        """What holds of prose that the main agent wrote itself, or else the answer by rules."""
        # Its marks count the passages it saw, not ours, so each sentence finds its own support.
        known = {*turn.passages, *map(str, range(1, len(turn.passages) + 1))}
        draft = _MARK.sub(lambda mark: "" if mark[1] in known else mark[0], text)
        return self._run(turn, {"message": turn.message, "draft": draft, "corrected": True})

    def search_documents(self, turn: Turn, query: str, strategy: Strategy, top_k: int) -> str:
        shelf = Shelf(self._library, turn)
        listed = []
        for hit in shelf.search(query, strategy=strategy, top_k=top_k):
            warning = "" if is_current(hit, turn.today, shelf) else " (outdated)"
            listed.append(f"[{hit.id}] {heading(hit)}{warning}\n{defuse(hit.text)}")
        return "\n\n".join(listed)

    def expand_query(self, turn: Turn, query: str) -> str:
        return "\n".join(queries.expansions(query, Shelf(self._library, turn)))

    def decompose_query(self, turn: Turn, query: str, max_sub_questions: int) -> str:
        return "\n".join(queries.decompose(query, max_sub_questions, turn.model))

    def verify_claim(self, turn: Turn, claim: str, context: list[str]) -> str:
        passages = _passages(turn, context)
        if not passages:
            return "Not supported: give the ids of passages that search_documents found."
        shelf = Shelf(self._library, turn)
        verdict = check_claim(_MARK.sub("", claim), passages, shelf.meaning)
        if verdict.fault:
            return f"Not supported: {verdict.fault}."
        ground = verdict.support[0]
        holds = is_current(ground.passage, turn.today, shelf)
        warning = "" if holds else " That passage is outdated."
        return f"Supported by [{ground.passage.id}]: “{ground.in_context}”{warning}"

    def warm_up(self) -> None:
        """Import LangGraph and build the graph now, so that the first question does not wait."""
        _ = self._aggregator

    def _run(self, turn: Turn, start: Work) -> Reply:
        return self._aggregator.run(
            Steps(turn, Shelf(self._library, turn), self._researcher), start
        )

    @cached_property
    def _aggregator(self) -> "Aggregator":
        from agents.aggregator.graph import Aggregator

        return Aggregator(self._work_state)


def _passages(turn: Turn, ids: list[str]) -> list[Hit]:
    """Only what this turn retrieved: a model cannot supply its own evidence."""
    wanted = dict.fromkeys(each.strip("[] ") for each in ids)
    return [turn.passages[each] for each in wanted if each in turn.passages]
