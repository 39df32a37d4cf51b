"""Recognises a public body by its name or abbreviation, and knows whose law it is under."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from config.text import read_text
from gipa.agency_file import Agency, Government, read_agencies
from gipa.interview.vocabulary import bodies
from gipa.interview.words import Words

_DATA = Path(__file__).parent / "data"
_OWNERS_FILE = "agencies.csv"
_SHORTEST_MENDED = 5

# The words of a name that tell it from others, in any order.
_Signature = frozenset[str]
_GOVERNMENT_WORDS: dict[str, Government] = {
    "nsw": "nsw",
    "victoria": "vic",
    "commonwealth": "federal",
    "australian": "federal",
    "australia": "federal",
}


@dataclass(frozen=True)
class Body:
    """What a name turned out to be. Whatever is not certain is None."""

    name: str | None = None
    government: Government | None = None
    email: str | None = None


@dataclass
class _Index:
    exact: dict[_Signature, list[Agency]] = field(default_factory=lambda: defaultdict(list))
    # Without the government's name, so that "Police" finds three forces.
    loose: dict[_Signature, list[Agency]] = field(default_factory=lambda: defaultdict(list))
    words: set[str] = field(default_factory=set)

    def add(self, agency: Agency, names: Iterable[str]) -> None:
        for signature in {_signature(Words.of(name)) for name in names}:
            self.words |= signature
            self.exact[signature].append(agency)
            self.loose[signature.difference(_GOVERNMENT_WORDS)].append(agency)


class Directory:
    """The built-in agencies and councils, under those of `agencies.csv` in the data folder."""

    def __init__(self, home: Path) -> None:
        self._path = home / _OWNERS_FILE
        self._loaded: tuple[int | None, _Index] | None = None

    def identify(self, words: Words, government: Government | None = None) -> Body | None:
        """The body that all of `words` name. `government` settles a name that several share."""
        index = self._index()
        signature = frozenset(_mended(word, index.words) for word in _signature(words))
        named = {_GOVERNMENT_WORDS[word] for word in signature if word in _GOVERNMENT_WORDS}
        exact = index.exact.get(signature, [])
        if exact and (len({agency.government for agency in exact}) == 1):
            return _body(exact[-1])
        bare = signature.difference(_GOVERNMENT_WORDS)
        candidates = index.loose.get(bare) if bare else None
        if not candidates:
            return None
        government = named.pop() if len(named) == 1 else government
        matching = [agency for agency in candidates if agency.government == government]
        return _body(matching[-1]) if matching else Body(government=government)

    def _index(self) -> _Index:
        """Built again when the owner's file changes, so that an edit needs no restart."""
        changed = self._path.stat().st_mtime_ns if self._path.is_file() else None
        if self._loaded is None or self._loaded[0] != changed:
            self._loaded = (changed, _build(read_agencies(self._path) if changed else []))
        return self._loaded[1]


def _build(owners: list[Agency]) -> _Index:
    index = _Index()
    for government, places in tomllib.loads(read_text(_DATA / "councils.toml")).items():
        for place in places.split(","):
            spellings = {" ".join(place.split()), " ".join(place.replace("-", " ").split())}
            council = Agency("", "nsw" if government == "nsw" else "vic")
            index.add(council, (f"{spelling} council" for spelling in spellings))
    built_in = {agency.name.casefold(): agency for agency in read_agencies(_DATA / "agencies.csv")}
    for agency in built_in.values():
        index.add(agency, (agency.name, *agency.aliases))
    for agency in owners:
        replaced = built_in.get(agency.name.casefold(), agency)
        names = (agency.name, *agency.aliases, *replaced.aliases)
        for name in names:
            index.exact.pop(_signature(Words.of(name)), None)
        index.add(agency, names)
    return index


def _body(agency: Agency) -> Body:
    # A council is known by its place alone, so its name stays as the person gave it.
    return Body(agency.name or None, agency.government, agency.email)


def _signature(words: Words) -> _Signature:
    keys = " ".join(words.keys).replace("new south wales", "nsw").split()
    signature = {bodies.SAME_IN_NAMES.get(key, key) for key in keys} - bodies.IGNORED_IN_NAMES
    if signature & bodies.COUNCIL_WORDS:
        signature = (signature - bodies.COUNCIL_WORDS - bodies.COUNCIL_KINDS) | {"council"}
    return frozenset(signature)


def _mended(word: str, known: set[str]) -> str:
    """A long word with one slip in it, as the directory spells it."""
    if word in known or len(word) < _SHORTEST_MENDED:
        return word
    near = process.extract(word, known, scorer=OSA.distance, score_cutoff=1)
    return near[0][0] if len(near) == 1 else word
