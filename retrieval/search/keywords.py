"""Keyword search: each word of the query by its stem, its spelling and its translations."""

from collections.abc import Sequence
from typing import get_args

from config.language import Language, detect_language
from retrieval.analysis import is_translatable, words
from retrieval.models import Models
from retrieval.search.bm25 import KeywordScores, Match, bm25
from retrieval.search.lexicon import Lexicon
from retrieval.search.view import View
from storage.chunks.store import ChunkStore

_MOST_WORDS = 64
# A guess weighs nothing at these likenesses, and as much as the word itself at 1.
_LEAST_LIKENESS = 0.7
_LEAST_COSINE = 0.5
_SHORTEST_MISSPELLING = 4


class KeywordSearch:
    def __init__(self, store: ChunkStore, models: Models) -> None:
        self._store = store
        self._models = models
        self._lexicons = [Lexicon(store, language) for language in get_args(Language)]

    def score(self, query: str, view: View, *, translate: bool) -> KeywordScores:
        """Only `translate` needs the embedder."""
        lexicons = [each for each in self._lexicons if view.in_language(each.language).any()]
        for lexicon in lexicons:
            lexicon.catch_up(view.outline.revision.last_id)
        asked = list(dict.fromkeys(words(query, detect_language(query))))[:_MOST_WORDS]
        matches = {word: _same_or_similar(word, lexicons) for word in asked}
        for lexicon in lexicons if translate else []:
            foreign = _foreign_words(query, asked, lexicon)
            for word, found in zip(foreign, self._translate(foreign, lexicon, view), strict=True):
                matches[word] += found
        spellings = {s for word in matches.values() for match in word for s in match.spellings}
        return bm25(view, matches, self._store.occurrences(spellings))

    def _translate(self, foreign: list[str], into: Lexicon, view: View) -> list[list[Match]]:
        if not foreign:
            return []
        meanings = self._models.calibration.meanings(foreign)
        passages = view.in_language(into.language)
        return [
            [
                Match(forms, weight, passages)
                for forms, weight in _by_stem(nearest, _LEAST_COSINE, into).items()
            ]
            for nearest in into.nearest(meanings, self._models.embedder_name)
        ]


def _same_or_similar(word: str, lexicons: Sequence[Lexicon]) -> list[Match]:
    forms = {form for lexicon in lexicons for form in lexicon.forms(word)}
    matches = [Match(tuple(forms | {word}), 1)]
    if len(word) >= _SHORTEST_MISSPELLING and word.isalpha():
        for lexicon in lexicons:
            if not lexicon.forms(word):
                alike = lexicon.lookalikes(word, _LEAST_LIKENESS)
                matches += [Match(*m) for m in _by_stem(alike, _LEAST_LIKENESS, lexicon).items()]
    return matches


def _foreign_words(query: str, asked: list[str], lexicon: Lexicon) -> list[str]:
    """All of a query that is plainly in the other language; otherwise those it does not know."""
    foreign = detect_language(query, default=lexicon.language) != lexicon.language
    return [w for w in asked if is_translatable(w) and (foreign or not lexicon.forms(w))]


def _by_stem(
    guesses: dict[str, float], least: float, lexicon: Lexicon
) -> dict[tuple[str, ...], float]:
    """Each guess with its other forms, weighted from 0 at `least` to 1."""
    return {
        lexicon.forms(word) or (word,): (likeness - least) / (1 - least)
        for word, likeness in sorted(guesses.items(), key=lambda guess: guess[1])
        if likeness > least
    }
