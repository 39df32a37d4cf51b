"""A number or a name can be in the source and still be attached to the wrong thing."""

import re
from collections.abc import Iterator

from agents.checking.number_words import UNITS
from agents.checking.quantities import Quantity, find_quantities
from agents.checking.vocabulary import concept_list
from config.language import Language

_WORD = re.compile(r"[^\W_]+")
_BREAK = re.compile(r"[,;.]\s|\s(?:and|or|but|while|whereas|dan|atau|tetapi|sedangkan)\s")
# A break between a word and a quantity parts them as much as this many words.
_WORDS_PER_BREAK = 12
_ENDS_OF_RANGE = {
    "from": 0,
    "dari": 0,
    "sejak": 0,
    "to": 1,
    "until": 1,
    "menjadi": 1,
    "sampai": 1,
    "hingga": 1,
}
_CHANGED = re.compile(r"(?i)\b(?:menjadi|(?:rais|increas|reduc|lower|chang)ed|rose|fell)\b")
_FORMERLY = re.compile(
    r"(?i)\b(?:from|was|were|previous\w*|former\w*|dari|semula|sebelumnya|lama)\b"
)
_BETWEEN = re.compile(r"(?i)\b(?:between|antara) (?:\$|rp)?\d")
_NEIGHBOURS = 3
_NEAR = 4


def belongs_elsewhere(
    quantity: Quantity, claim: str, language: Language, source: str, source_language: Language
) -> bool:
    """As with "sick leave is 5 days", from "sick leave is 10 days and study leave is 5 days".

    Each word beside the quantity in the claim votes for the one it stands beside in the source,
    and the nearer it stands, the more its vote weighs.
    """
    theirs = _of_kind(quantity, source)
    if quantity.unit == "reference" or all(quantity.equals(other) for other in theirs):
        return False
    end = _end_of_range(quantity, claim)
    ends = {_end_of_range(other, source) for other in theirs if quantity.equals(other)}
    if end is not None and ends == {1 - end}:
        return True
    # Of "raised from 9 to 12", only 12 is the amount now.
    if _CHANGED.search(source) and ends in ({0}, {1}):
        return ends == {0} and not _FORMERLY.search(claim)
    if ends == {1} and (end == 1 or 0 in {_end_of_range(other, source) for other in theirs}):
        return False
    if _BETWEEN.search(source):
        return False
    ours = _attachments(claim, language, _of_kind(quantity, claim))
    beside = {term for term, nearest, _ in ours if nearest == quantity}
    votes: dict[tuple[str, bool], float] = {}
    for term, nearest, distance in _attachments(source, source_language, theirs):
        if term in beside:
            key = (term, quantity.equals(nearest))
            votes[key] = max(votes.get(key, 0.0), 1 / (_NEAR + distance))
    backing = sum(weight for (_, backs), weight in votes.items() if backs)
    return sum(votes.values()) - backing > backing


def _of_kind(quantity: Quantity, text: str) -> list[Quantity]:
    found = find_quantities(text)
    return [each for each in found if each.kind == quantity.kind and not each.incidental]


def _end_of_range(quantity: Quantity, text: str) -> int | None:
    before = [word.lower() for word in re.findall(r"[^\W\d_]+", text[: quantity.start])[-2:]]
    last = before[:1] if before[-1:] in (["rp"], ["pukul"], ["dengan"]) else before[-1:]
    return _ENDS_OF_RANGE.get("".join(last))


def _attachments(
    text: str, language: Language, quantities: list[Quantity]
) -> Iterator[tuple[str, Quantity, int]]:
    for word in _WORD.finditer(text):
        if word[0].lower() not in UNITS:
            for term in concept_list(word[0], language):
                nearest = min(quantities, key=lambda each: _distance(text, word.span(), each))
                yield term, nearest, _distance(text, word.span(), nearest)


def _distance(text: str, word: tuple[int, int], quantity: Quantity) -> int:
    between = text[min(word[1], quantity.end) : max(word[0], quantity.start)]
    return between.count(" ") + _WORDS_PER_BREAK * len(_BREAK.findall(between))


def takes_place(name: str, claim: str, source: str) -> bool:
    """Whether the source has another name between the same neighbouring words."""
    ours, theirs = _WORD.findall(claim), _WORD.findall(source)
    if name not in ours:
        return False
    at = ours.index(name)
    fits = [
        (_shared_neighbours(ours, at, theirs, place), word) for place, word in enumerate(theirs)
    ]
    own = max((fit for fit, word in fits if word.lower() == name.lower()), default=0)
    return any(
        fit >= own + 2 and word[0].isupper() and (fit > _NEIGHBOURS or word not in ours)
        for fit, word in fits
        if concept_list(word, "en") and concept_list(word, "id")
    )


def _shared_neighbours(ours: list[str], at: int, theirs: list[str], place: int) -> int:
    count = 0
    for step in (-1, 1):
        for distance in range(1, _NEIGHBOURS + 1):
            here, there = at + step * distance, place + step * distance
            inside = 0 <= here < len(ours) and 0 <= there < len(theirs)
            if not inside or ours[here].lower() != theirs[there].lower():
                break
            count += 1
    return count
