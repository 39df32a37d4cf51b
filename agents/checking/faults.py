"""The ways a claim can differ from its source. Each returns the fault in words, or None."""

import re
from dataclasses import dataclass
from functools import cached_property

from agents.checking import polarity
from agents.checking.quantities import Quantity, find_quantities
from agents.checking.statements import Statement
from agents.checking.vocabulary import CLAUSE_END, concepts, denied_terms, names
from config.language import Language
from retrieval.analysis import words

_QUOTED = re.compile(r"“([^“”]{1,2000})”|\"([^\"]{1,2000})\"")
_LINK = re.compile(r"(?:https?://|www\.)[^\s”\"]*[\w/]|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_WORD = re.compile(r"[^\W_]+")
_CITING_WORDS = frozenset(
    [
        "pasal",
        "ayat",
        "article",
        "section",
        "page",
        "halaman",
        "nomor",
        "no",
        "tahun",
        "rp",
        "idr",
        "sop",
    ]
)


@dataclass(frozen=True)
class Grounds:
    # The sentences that the claim rests on, best first, out of all that were cited.
    support: list[Statement]
    offered: list[Statement]
    # The names, dates and locators of the cited documents.
    labels: str

    @cached_property
    def text(self) -> str:
        return " ".join(statement.in_context for statement in self.support)

    @cached_property
    def whole(self) -> str:
        return " ".join(statement.text for statement in self.offered)

    def concepts(self) -> set[str]:
        return {term for each in self.offered for term in concepts(each.text, each.language)}


def misquotation(claim: str, grounds: Grounds) -> str | None:
    source = _plain(f"{grounds.whole} {grounds.labels}")
    for match in _QUOTED.finditer(claim):
        if _plain(match[1] or match[2]) not in source:
            return f"the passage does not have the words {match[0]}"
    if set(_LINK.findall(claim)) - set(_LINK.findall(grounds.whole)):
        return "the passage does not have that link or address"
    return None


def wrong_quantity(claim: str, language: Language, grounds: Grounds) -> str | None:
    near = find_quantities(grounds.text)
    stated = find_quantities(claim)
    replaced = [theirs for theirs in near if not _among(theirs, stated) and not theirs.incidental]
    for quantity in stated:
        if quantity.incidental:
            continue
        if _among(quantity, near):
            holds = not _belongs_elsewhere(quantity, claim, language, grounds)
        else:
            holds = _found_nearby(quantity, claim, replaced, grounds)
        if not holds:
            return f"the passage does not say “{quantity.written}” of this"
    return None


def _among(quantity: Quantity, others: list[Quantity]) -> bool:
    # The "(2)" that opens an ayat does not bear out "2 copies".
    return any(
        quantity.equals(other) and (other.unit != "reference" or quantity.unit != "")
        for other in others
    )


def _found_nearby(
    quantity: Quantity, claim: str, replaced: list[Quantity], grounds: Grounds
) -> bool:
    """Outside the supporting sentences, a quantity counts only if it displaces none of theirs."""
    displaces = any(other.kind == quantity.kind for other in replaced)
    if quantity.unit == "reference" or not displaces:
        wider = find_quantities(f"{grounds.whole} . {grounds.labels}")
        return any(quantity.equals(other) for other in wider) and (
            quantity.unit != "" or _among(quantity, wider) or _in_label(quantity, claim, grounds)
        )
    return _in_label(quantity, claim, grounds)


def _in_label(quantity: Quantity, claim: str, grounds: Grounds) -> bool:
    """As in "SOP Cuti 2025": the number and the word before it are in the document's name."""
    before = _WORD.findall(claim[: quantity.start])[-1:]
    return _plain(" ".join([*before, quantity.written])) in _plain(grounds.labels)


def _belongs_elsewhere(
    quantity: Quantity, claim: str, language: Language, grounds: Grounds
) -> bool:
    """ "Sick leave is 5 days", from "sick leave is 10 days and study leave is 5 days"."""
    subject = concepts(_clause_at(claim, quantity.start), language)
    fit = {True: 0, False: 0}
    for other in find_quantities(grounds.text):
        if other.kind == quantity.kind and not other.incidental:
            clause = concepts(_clause_at(grounds.text, other.start), grounds.support[0].language)
            same = quantity.equals(other)
            if same or not _among(other, find_quantities(claim)) or len(subject & clause) > 1:
                fit[same] = max(fit[same], len(subject & clause))
    is_measure = quantity.unit != "reference"
    return (is_measure and fit[False] > fit[True] > 0) or _takes_slot(
        quantity.written, claim, grounds
    )


def wrong_name(claim: str, grounds: Grounds) -> str | None:
    known = set(_folded(f"{grounds.whole} {grounds.labels}"))
    known_concepts = grounds.concepts()
    in_quantity = {at for each in find_quantities(claim) for at in range(each.start, each.end)}
    for match in names(claim):
        name = match[0]
        if match.start() in in_quantity or name.lower() in _CITING_WORDS:
            continue
        translations = concepts(name, "en") | concepts(name, "id")
        is_known = set(_folded(name)) <= known or translations & known_concepts
        if not is_known or _takes_slot(name, claim, grounds):
            return f"the passage does not name “{name}” here"
    return _replaced_opening(claim, known, grounds)


def _replaced_opening(claim: str, known: set[str], grounds: Grounds) -> str | None:
    """A name that opens the sentence looks like any first word, unless it took a name's place."""
    first = _WORD.findall(claim)[:1]
    if not first or not _folded(first[0]) or not first[0][0].isupper():
        return None
    synonym = (concepts(first[0], "en") | concepts(first[0], "id")) & concepts(
        grounds.text, grounds.support[0].language
    )
    is_word = first[0].lower() in _WORD.findall(grounds.whole) or not concepts(first[0], "en")
    if synonym or is_word or not _takes_slot(first[0], claim, grounds):
        return None
    return f"the passage does not name “{first[0]}” here"


def _takes_slot(written: str, claim: str, grounds: Grounds) -> bool:
    """Whether the source has another name or number between the same neighbouring words."""
    ours, theirs = _WORD.findall(claim), _WORD.findall(grounds.text)
    word = _WORD.findall(written)[:1]
    if not word or word[0] not in ours:
        return False
    at = ours.index(word[0])
    fits = [
        (_shared_neighbours(ours, at, theirs, place), other) for place, other in enumerate(theirs)
    ]
    own = max((fit for fit, other in fits if other.lower() == word[0].lower()), default=0)
    is_alike = str.isdigit if word[0][0].isdigit() else _is_name
    return any(
        fit >= max(2, own + 2) and is_alike(other) and (fit > 3 or other not in ours)
        for fit, other in fits
    )


def _is_name(word: str) -> bool:
    return word[0].isupper() and bool(_folded(word))


def _shared_neighbours(ours: list[str], at: int, theirs: list[str], place: int) -> int:
    count = 0
    for step in (-1, 1):
        for distance in range(step, 4 * step, step):
            here, there = at + distance, place + distance
            inside = 0 <= here < len(ours) and 0 <= there < len(theirs)
            if not inside or ours[here].lower() != theirs[there].lower():
                break
            count += 1
    return count


def wrong_polarity(claim: str, language: Language, grounds: Grounds) -> str | None:
    theirs = grounds.support[0].language
    wanted, said = concepts(claim, language), concepts(grounds.text, theirs)
    ours_denied = denied_terms(claim, language)
    theirs_denied = denied_terms(grounds.text, theirs)
    if len(ours_denied) > len(theirs_denied) or any(
        denied & said and not any(denied & other for other in theirs_denied)
        for denied in ours_denied
    ):
        return "the passage does not deny this"
    translated = theirs != language
    if len(theirs_denied) > len(ours_denied):
        repeated = sum(
            translated or len(denied & wanted) * 2 >= len(denied) for denied in theirs_denied
        )
        if repeated > len(ours_denied):
            return "the passage denies or forbids this"
    if word := polarity.opposed_word(claim, grounds.text):
        return f"the passage says the opposite of “{word}”"
    return _changed_duty(claim, grounds.text)


def _changed_duty(claim: str, source: str) -> str | None:
    stances = {polarity.stance(claim), polarity.stance(source)}
    if stances == {"forbids", "exempts"}:
        return "“must not” and “need not” are not the same"
    if polarity.stance(claim) == "requires" and polarity.stance(source) == "allows":
        return "the passage allows this, and does not require it"
    return None


def _clause_at(text: str, position: int) -> str:
    return CLAUSE_END.split(text[:position])[-1] + CLAUSE_END.split(text[position:])[0]


def _folded(text: str) -> list[str]:
    return words(" ".join(words(text, "en")), "id")


def _plain(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.casefold()))} "
