"""The passages that one search may see."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from config.language import Language
from retrieval.results import Scope
from retrieval.structure.provisions import covers
from storage.chunks.outline import Mask, Outline
from storage.chunks.tables import Ids


@dataclass(frozen=True)
class View:
    """Word statistics come from these passages alone, so hidden ones cannot sway a ranking."""

    outline: Outline
    collections: frozenset[str]
    visible: Mask

    @classmethod
    def of(cls, outline: Outline, scope: Scope) -> "View":
        view = cls(
            outline, scope.collections, outline.passages_where("collection", scope.collections)
        )
        return view if scope.documents is None else view.only(view.of_documents(scope.documents))

    @cached_property
    def size(self) -> int:
        return int(np.count_nonzero(self.visible))

    @cached_property
    def chunk_ids(self) -> Ids:
        return self.outline.ids[self.visible[self.outline.passage_of]]

    def only(self, passages: Mask) -> "View":
        return replace(self, visible=self.visible & passages)

    def of_documents(self, document_ids: Collection[int]) -> Mask:
        return self.visible & np.isin(self.outline.passages["document"], list(document_ids))

    def in_language(self, language: Language) -> Mask:
        return self.visible & self.outline.passages_where("language", {language})

    def under(self, provisions: Collection[str]) -> Mask:
        """The passages that lie within one of the provisions, in whichever document."""
        return self.visible & self.outline.passages_located(
            lambda locator: any(covers(provision, locator) for provision in provisions)
        )

    def passages_of(self, chunk_ids: Ids) -> Ids:
        """The passage of each chunk that is in the outline."""
        return self.outline.passage_of[self.outline.rows_of(chunk_ids)]
