"""What the main agent, or the rule-based router, can do with the documents."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agents.reply import Citation, Reply
from agents.turn import Turn
from config.language import Phrase

if TYPE_CHECKING:
    from retrieval.library import Library
    from storage.work_state import WorkState

    from agents.research.findings import Researcher

_FOUND = Phrase(en="According to {name}: “{quote}” [1]", id="Menurut {name}: “{quote}” [1]")
_NOT_FOUND = Phrase(
    en="I could not find that in the documents.", id="Saya tidak menemukannya dalam dokumen."
)


class DocumentTools:
    def __init__(
        self, library: Library, researcher: Researcher | None, work_state: WorkState
    ) -> None:
        self._library = library
        self._researcher = researcher
        self._work_state = work_state

    def ask(self, turn: Turn, question: str) -> Reply:
        with turn.trace.step("search_documents"):
            hits = self._library.search(question, turn.scope)
        turn.passages.update({hit.id: hit for hit in hits})
        if not hits or hits[0].score < 0.2:
            return Reply(
                text=_NOT_FOUND(turn.language), outcome="not_found", language=turn.language
            )
        hit = hits[0]
        citation = Citation(
            n=1,
            document=hit.source.name,
            source_id=hit.source.source_id,
            page=hit.page,
            locator=hit.locator,
            quote=hit.text,
            document_id=hit.source.id,
        )
        name = hit.source.facts.number or hit.source.name
        text = _FOUND(turn.language, name=name, quote=hit.text)
        return Reply(text=text, outcome="answered", language=turn.language, citations=[citation])
