"""BM25 over whole passages, where each word of the query may be met in several ways."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from retrieval.search.view import View
from storage.chunks.outline import Mask
from storage.chunks.tables import Floats, Ids

_K1 = 1.2
_B = 0.75


@dataclass(frozen=True)
class Match:
    """Spellings that count as one term, and how surely they mean what the query's word means."""

    spellings: tuple[str, ...]
    weight: float
    # Where it counts. None is everywhere.
    passages: Mask | None = None


def bm25(view: View, words: Sequence[Sequence[Match]], occurrences: Mapping[str, Ids]) -> Floats:
    """A score for every passage of the outline. Of each word, the best match counts."""
    lengths = view.outline.passages["word_count"]
    saturation = _K1 * (1 - _B + _B * lengths / max(lengths[view.visible].mean(), 1))
    total = np.zeros(len(lengths), np.float32)
    for matches in words:
        best = np.zeros_like(total)
        for match in matches:
            found = view.passages_of(np.concatenate([occurrences[s] for s in match.spellings]))
            passages, counts = np.unique(found[view.visible[found]], return_counts=True)
            rarity = math.log(1 + (view.size - len(passages) + 0.5) / (len(passages) + 0.5))
            scores = match.weight * rarity * counts * (_K1 + 1) / (counts + saturation[passages])
            if match.passages is not None:
                scores *= match.passages[passages]
            best[passages] = np.maximum(best[passages], scores)
        total += best
    return total
