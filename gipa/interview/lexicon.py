"""A list of phrases to look for among tokens."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property

from gipa.interview.tokens import Token, word_key

_CHOICE = re.compile(r"(\([^)]*\)|\[[^\]]*\])")
_END = "<end>"

_Tree = dict[str, "_Tree"]


class Lexicon:
    """Commas part the phrases. `(a|b)` is a choice and `[a|b]` an optional one.

    Marks have names: <comma> <stop> <line> <dash> <open> <close> <s> <symbol>. <email> and <quote>
    stand for any address or quotation, and <gap> for a word that a reader has already taken.
    """

    def __init__(self, phrases: str) -> None:
        self._phrases = phrases

    @classmethod
    def any_of(cls, lexicons: Iterable["Lexicon"]) -> "Lexicon":
        return cls(",".join(lexicon._phrases for lexicon in lexicons))

    def __or__(self, other: "Lexicon") -> "Lexicon":
        return Lexicon.any_of((self, other))

    def match(self, tokens: Sequence[Token], at: int) -> int:
        """The length of the longest phrase that begins at `at`, or 0."""
        node, longest = self._tree, 0
        if at >= len(tokens) or tokens[at].key not in node:
            return 0
        for index in range(at, len(tokens)):
            if tokens[index].key not in node:
                break
            node = node[tokens[index].key]
            if _END in node:
                longest = index - at + 1
        return longest

    @cached_property
    def _tree(self) -> _Tree:
        return _grow(self._phrases)


@cache
def _grow(phrases: str) -> _Tree:
    """Cached, so that joining two lexicons in the middle of a turn costs next to nothing."""
    tree: _Tree = {}
    for phrase in _spelled_out(phrases):
        node = tree
        for word in phrase:
            node = node.setdefault(_key(word), {})
        node[_END] = {}
    return tree


@cache
def _key(word: str) -> str:
    return word_key(word) if word[0].isalnum() or word[0] == "$" else word


def _spelled_out(phrases: str) -> Iterator[list[str]]:
    for phrase in phrases.split(","):
        for parts in itertools.product(*map(_options, _CHOICE.split(phrase))):
            if words := " ".join(parts).split():
                yield words


def _options(part: str) -> list[str]:
    if part.startswith("("):
        return part[1:-1].split("|")
    if part.startswith("["):
        return ["", *part[1:-1].split("|")]
    return [part]
