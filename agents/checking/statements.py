"""A passage cut into the sentences and list items that may be quoted from it.

Every quote is a slice of its passage, so it stands there word for word. Sentences that give
orders to an assistant, or hold a link that could carry data away, are never offered.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from agents.guards.injection import harmless_stretches
from config.language import Language, detect_language
from retrieval.results import Hit
from retrieval.sentences import sentence_spans

_ITEM = re.compile(r"\s*(?:[-*•–]\s|\(?(?:[a-zA-Z]|\d{1,2}|[ivx]{1,4})[.)]\s)")
_CARRYING_LINK = re.compile(r"(?:https?://|www\.)[^\s?{<]{1,300}[?{<]\S|!\[")
_HAS_WORD = re.compile(r"[^\W\d_]{2}|\d{2}")

Span = tuple[int, int]


@dataclass(frozen=True)
class Statement:
    passage: Hit
    language: Language
    span: Span
    # For a list and its items: the words that introduce it, and all of it.
    lead: Span | None
    block: Span

    @property
    def text(self) -> str:
        return self.passage.text[slice(*self.span)]

    @property
    def in_context(self) -> str:
        """A list item means little without the words that introduce the list."""
        if self.lead is None:
            return self.text
        return f"{self.passage.text[slice(*self.lead)]} {self.text}"


def statements(passage: Hit) -> list[Statement]:
    language = detect_language(passage.text, passage.source.facts.language)
    found: list[Statement] = []
    for run in _quotable_runs(passage.text):
        for block in _blocks(passage.text, run):
            whole = (block[0][0], block[-1][1])
            found += [
                Statement(passage, language, span, block[0] if place else None, whole)
                for place, span in enumerate(block)
            ]
    return found


def joined(text: str, spans: Iterable[Span]) -> list[Span]:
    """`spans` in order, with those that overlap or have only space between them made one."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and not text[merged[-1][1] : start].strip():
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _quotable_runs(text: str) -> Iterator[list[Span]]:
    offset = 0
    for stretch in harmless_stretches(text):
        offset = text.index(stretch, offset)
        run: list[Span] = []
        for start, end in sentence_spans(stretch):
            if _CARRYING_LINK.search(stretch[start:end]):
                yield run
                run = []
            elif _HAS_WORD.search(stretch[start:end]):
                run.append((offset + start, offset + end))
        yield run
        offset += len(stretch)


def _blocks(text: str, run: list[Span]) -> list[list[Span]]:
    """Each sentence alone, but a list together with the sentence that introduces it."""
    blocks: list[list[Span]] = []
    for start, end in run:
        line = text.rfind("\n", 0, start) + 1
        in_item = _ITEM.match(text, line) is not None
        if blocks and in_item and line > blocks[-1][0][0] and _introduces(text, blocks[-1][0]):
            blocks[-1].append((start, end))
        else:
            blocks.append([(start, end)])
    return blocks


def _introduces(text: str, span: Span) -> bool:
    return text[span[1] - 1] == ":"
