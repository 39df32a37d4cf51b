"""The ways a claim can differ from its source. Each returns the fault in words, or None."""

import re
from dataclasses import dataclass
from functools import cached_property

from agents.checking import binding, polarity
from agents.checking.quantities import Quantity, find_quantities
from agents.checking.statements import Statement
from agents.checking.vocabulary import CLAUSE_END, concepts, denied_terms, in_glossary, names
from config.language import Language
from retrieval.analysis import words

_QUOTED = re.compile(r"“([^“”]{1,2000})”|\"([^\"]{1,2000})\"")
_LINK = re.compile(r"(?:https?://|www\.)[^\s”\"]*[\w/]|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_WORD = re.compile(r"[^\W_]+")
_PRONOUN = re.compile(r"(?i)\b(?:he|she|they|it|this|these|ia|dia|beliau|mereka|ini|tersebut)\b")
_CITING_WORD_LIST = """
    pasal ayat article section page halaman nomor no tahun rp idr sop
"""
_CITING_WORDS = frozenset(_CITING_WORD_LIST.split())


@dataclass(frozen=True)
class Grounds:
    # The sentences that the claim rests on, best first, out of all that were cited.
    support: list[Statement]
    offered: list[Statement]
    # The names, dates and locators of the cited documents.
    labels: str

    @property
    def language(self) -> Language:
        return self.support[0].language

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
            holds = not binding.belongs_elsewhere(
                quantity, claim, language, grounds.text, grounds.language
            )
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


def wrong_name(claim: str, grounds: Grounds) -> str | None:
    near, labelled = set(_folded(grounds.text)), set(_folded(grounds.labels))
    ours = set(_folded(claim))
    displaced = [name for name in _names(grounds.text) if not ours & set(_folded(name))]
    # A name may come from another sentence, unless this one has a name of its own in its place.
    first = grounds.support[0]
    borrows = not (displaced or first.lead) or bool(_PRONOUN.search(first.text))
    known = near | labelled | (set(_folded(grounds.whole)) if borrows else set())
    for name in [*_names(claim), *_opening_name(claim, grounds)]:
        is_known = set(_folded(name)) <= known
        if not _translates(name, grounds) and (
            not is_known or binding.takes_place(name, claim, grounds.text)
        ):
            return f"the passage does not name “{name}” here"
    return None


def _names(text: str) -> list[str]:
    in_quantity = {at for each in find_quantities(text) for at in range(each.start, each.end)}
    return [
        match[0]
        for match in names(text)
        if match.start() not in in_quantity and match[0].lower() not in _CITING_WORDS
        if _folded(match[0])
    ]


def _opening_name(claim: str, grounds: Grounds) -> list[str]:
    """A name that opens the sentence looks like any first word, unless it took a name's place."""
    first, second, *_ = [*_WORD.findall(claim), "", ""]
    if not _folded(first) or not concepts(first, "en") or first.lower() in grounds.whole:
        return []
    if _translates(first, grounds):
        return []
    forename = second.istitle() and re.search(rf"[^.:] [A-Z]\w+ {second}\b", grounds.text)
    return [first] if forename or binding.takes_place(first, claim, grounds.text) else []


def _translates(name: str, grounds: Grounds) -> bool:
    """As "Treasurer" does "Bendahara"."""
    said = concepts(grounds.text, grounds.language)
    return name not in grounds.text and bool(in_glossary(name) & said)


def wrong_polarity(claim: str, language: Language, grounds: Grounds) -> str | None:
    if _adds_denial(claim, language, grounds):
        return "the passage does not deny this"
    if _denials_taken_up(claim, language, grounds) > len(polarity.denials(claim)):
        return "the passage denies or forbids this"
    if word := polarity.opposed_word(claim, grounds.text):
        return f"the passage says the opposite of “{word}”"
    return _changed_duty(claim, grounds.text)


def _adds_denial(claim: str, language: Language, grounds: Grounds) -> bool:
    denied = denied_terms(claim, language)
    if len(denied) > len(polarity.denials(grounds.text)):
        return True
    denying = [clause for clause in CLAUSE_END.split(grounds.text) if polarity.denials(clause)]
    within = concepts(" . ".join(denying), grounds.language)
    affirmed = concepts(grounds.text, grounds.language)
    repeats_it = within <= concepts(claim, language)
    return not repeats_it and any(terms & affirmed and not terms & within for terms in denied)


def _denials_taken_up(claim: str, language: Language, grounds: Grounds) -> int:
    """How many things the source denies in the clauses that the claim speaks of."""
    wanted, stated = concepts(claim, language), find_quantities(claim)

    def fit(clause: str) -> int:
        shared = sum(_among(quantity, stated) for quantity in find_quantities(clause))
        return len(wanted & concepts(clause, grounds.language)) + shared

    clauses = CLAUSE_END.split(grounds.text)
    best = max(map(fit, clauses))
    count = 0
    for clause in clauses:
        denied = denied_terms(clause, grounds.language)
        if fit(clause) == best and denied:
            count += max(1, sum(bool(terms & wanted) for terms in denied))
        else:
            in_full = concepts(clause, grounds.language) <= wanted
            count += sum(terms <= wanted and (in_full or len(terms) > 1) for terms in denied)
    return count


def _changed_duty(claim: str, source: str) -> str | None:
    stances = {polarity.stance(claim), polarity.stance(source)}
    if stances == {"forbids", "exempts"}:
        return "“must not” and “need not” are not the same"
    if polarity.stance(claim) == "requires" and polarity.stance(source) == "allows":
        return "the passage allows this, and does not require it"
    return None


def _folded(text: str) -> list[str]:
    return words(" ".join(words(text, "en")), "id")


def _plain(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.casefold()))} "
