"""Which documents a text names."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from retrieval.results import Source
from retrieval.structure.identity import CODE, code_key
from retrieval.structure.numbers import find_numbers, may_be_same
from retrieval.structure.titles import KIND_WORDS, YEAR, naming_words, title_words

_WORDS_OF_A_WHOLE_TITLE = 4
_KIND_AND_YEAR = re.compile(rf"\b(\w+) (?:tahun )?({YEAR.pattern})|({YEAR.pattern}) (\w+)")


class Names:
    """An index of the numbers, codes, file names and titles of some documents."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self._by_number: dict[str, list[Source]] = defaultdict(list)
        self._by_file_name: dict[str, list[Source]] = defaultdict(list)
        self._by_phrase: dict[tuple[str, ...], list[Source]] = defaultdict(list)
        for source in sources:
            if source.facts.key:
                self._by_number[_serial(source.facts.key)].append(source)
            self._by_file_name[_last_word(source.name)].append(source)
            for phrase in set(_phrases(source)):
                self._by_phrase[phrase].append(source)

    def find(self, text: str, visible: frozenset[str]) -> list[Source]:
        """Those in the `visible` collections that `text` names, the surest first."""
        found: dict[int, Source] = {}
        for group in itertools.chain(
            self._numbered(text, visible), self._filed(text), self._titled(text, visible)
        ):
            found |= {source.id: source for source in group if source.collection in visible}
        return list(found.values())

    def _numbered(self, text: str, visible: frozenset[str]) -> Iterator[list[Source]]:
        keys = [number.key for number in find_numbers(text)]
        for key in keys + [code_key(code) for code in CODE.findall(text.upper())]:
            alike = [
                source
                for source in self._by_number.get(_serial(key), [])
                if source.collection in visible and may_be_same(key, source.facts.key or "")
            ]
            yield [source for source in alike if source.facts.key == key] or alike

    def _filed(self, text: str) -> Iterator[list[Source]]:
        for word in text.split():
            named = self._by_file_name.get(_last_word(word), [])
            yield [source for source in named if source.name.casefold() in text.casefold()]

    def _titled(self, text: str, visible: frozenset[str]) -> Iterator[list[Source]]:
        words = title_words(text)
        years = set(YEAR.findall(text))
        pairs = list(itertools.pairwise(words))
        openings = [tuple(words[i : i + _WORDS_OF_A_WHOLE_TITLE]) for i in range(len(words))]
        for phrase in dict.fromkeys([*pairs, *openings, *self._dated_kinds(text, pairs)]):
            named = [s for s in self._by_phrase.get(phrase, []) if s.collection in visible]
            if len(phrase) == _WORDS_OF_A_WHOLE_TITLE:
                named = [source for source in named if {*titles_of(source)[0]} <= {*words}]
            named = [source for source in named if years & years_of(source)] or named
            # "The annual leave policy" is not the "Sick Leave Policy".
            fullest = max((_shared(source, words) for source in named), default=0)
            yield [source for source in named if _shared(source, words) == fullest]

    def _dated_kinds(self, text: str, pairs: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
        """As in "SOP 2022" or "the 2024 policy", unless the text says more exactly which."""
        exact = {word for pair in pairs if pair in self._by_phrase for word in pair}
        for kind, year, year_first, kind_last in _KIND_AND_YEAR.findall(text.casefold()):
            if (kind or kind_last) not in exact:
                yield kind or kind_last, year or year_first


def _serial(key: str) -> str:
    """What every spelling of a number shares, whatever it says of the issuer."""
    return key.split(":", 2)[-1]


def _last_word(name: str) -> str:
    return re.split(r"[\s/(\"'“]", name.casefold().rstrip("?!.,;:)\"'”"))[-1]


def titles_of(source: Source) -> list[list[str]]:
    """The words of its title, then those of its file's name."""
    return [naming_words(source.facts.title or ""), naming_words(PurePath(source.name).stem)]


def years_of(source: Source) -> set[str]:
    named = YEAR.findall(f"{source.facts.title} {source.facts.number} {source.name}")
    return {*named, *([str(source.facts.year)] if source.facts.year else [])}


def _phrases(source: Source) -> Iterator[tuple[str, ...]]:
    for words in titles_of(source):
        kinds = KIND_WORDS.intersection(words)
        yield from (pair for pair in itertools.pairwise(words) if kinds.intersection(pair))
        yield from itertools.product(kinds, years_of(source))
    title = title_words(source.facts.title or "")
    if len(title) >= _WORDS_OF_A_WHOLE_TITLE:
        yield tuple(title[:_WORDS_OF_A_WHOLE_TITLE])


def _shared(source: Source, words: list[str]) -> int:
    return max(len(set(title).intersection(words)) for title in titles_of(source))
