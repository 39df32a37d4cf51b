"""A list of phrases to look for among tokens."""

import itertools
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from gipa.interview.tokens import Token, word_key

_CHOICE = re.compile(r"(\([^)]*\)|\[[^\]]*\])")


class Lexicon:
    """Commas part the phrases. `(a|b)` is a choice and `[a|b]` an optional one.

    Marks have names: <comma> <stop> <line> <dash> <open> <close> <s> <symbol>. <email> and <quote>
    stand for any address or quotation, and <gap> for a word that a reader has already taken.
    """

    def __init__(self, phrases: str) -> None:
        self._phrases = phrases

    def __or__(self, other: "Lexicon") -> "Lexicon":
        return Lexicon(f"{self._phrases},{other._phrases}")

    def match(self, tokens: Sequence[Token], at: int) -> int:
        """The length of the longest phrase that begins at `at`, or 0."""
        node, longest = self._tree, 0
        for index in range(at, len(tokens)):
            if tokens[index].key not in node:
                break
            node = node[tokens[index].key]
            if _END in node:
                longest = index - at + 1
        return longest

    @cached_property
    def _tree(self) -> "_Tree":
        tree: _Tree = {}
        keys: dict[str, str] = {}
        for phrase in self._spelled_out():
            node = tree
            for word in phrase:
                if word not in keys:
                    keys[word] = word_key(word) if word[0].isalnum() else word
                node = node.setdefault(keys[word], {})
            node[_END] = {}
        return tree

    def _spelled_out(self) -> Iterator[list[str]]:
        for phrase in self._phrases.split(","):
            for parts in itertools.product(*map(_options, _CHOICE.split(phrase))):
                if words := " ".join(parts).split():
                    yield words


_Tree = dict[str, "_Tree"]
_END = "<end>"


def _options(part: str) -> list[str]:
    if part.startswith("("):
        return part[1:-1].split("|")
    if part.startswith("["):
        return ["", *part[1:-1].split("|")]
    return [part]
