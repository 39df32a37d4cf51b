"""What a query asks for by name: a document, a Pasal, or what became of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from config.language import detect_language
from retrieval.analysis import words
from retrieval.documents import Reference
from retrieval.results import Scope, Source
from retrieval.search.view import View
from retrieval.structure.numbers import find_numbers
from retrieval.structure.provisions import find_provisions
from storage.chunks.tables import Floats

# In the units of a first-stage score, where 1 multiplies a passage's odds by e.
_NAMED_DOCUMENT = 5
_NAMED_PASSAGE = 10
_MOST_NAMES = 8
# What is left of "Apa isi Permenhan 30/2019?" without the name.
_ONLY_ASKING = frozenset(
    """
    atur diatur dimaksud isi isinya jelaskan maksud membahas mengatur mengenai ringkasan
    contain cover describe explain regulate say summarise summarize summary tell
    """.split()  # noqa: SIM905
)


class Catalogue(Protocol):
    def current(self, document_ids: Collection[int], /) -> dict[int, tuple[Source, int]]:
        """Each document that is live, with the version of its chunks that may be seen."""

    def named_in(self, text: str, scope: Scope, /) -> list[Source]: ...

    def successors(
        self, source: Source, scope: Scope, /
    ) -> Sequence[tuple[Source, str, Reference]]:
        """The documents that amend or revoke it, and where they say so."""


@dataclass(frozen=True)
class Naming:
    # The query without the numbers of the documents it names, which every page of them repeats.
    subject: str
    # For every passage of the outline.
    bonus: Floats


def read_names(query: str, scope: Scope, view: View, catalogue: Catalogue) -> Naming:
    bonus = np.zeros(len(view.visible), np.float32)
    named = catalogue.named_in(query, scope)[:_MOST_NAMES]
    within = view.of_documents([source.id for source in named]) if named else view.visible
    if provisions := find_provisions(query)[:_MOST_NAMES]:
        bonus[within & view.under(provisions)] += _NAMED_PASSAGE
    if not named:
        return Naming(query, bonus)
    bonus[within] += _NAMED_DOCUMENT
    for source in named:
        for successor, _, reference in catalogue.successors(source, scope):
            if reference.locator:
                saying_so = view.of_documents([successor.id]) & view.under([reference.locator])
                bonus[saying_so] = np.maximum(bonus[saying_so], _NAMED_DOCUMENT)
    subject = _without_numbers(query)
    if set(words(subject, detect_language(query))) <= _ONLY_ASKING:
        for source in named:
            bonus[np.flatnonzero(view.of_documents([source.id]))[:1]] += _NAMED_PASSAGE
        subject = query
    return Naming(subject, bonus)


def _without_numbers(query: str) -> str:
    for number in reversed(find_numbers(query)):
        query = query[: number.start] + query[number.end :]
    return query
