"""Checks one sentence against the passages it cites.

First find the few sentences that the claim rests on, then look for what it changed in them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from agents.checking import faults
from agents.checking.meaning import Meaning
from agents.checking.number_words import UNITS
from agents.checking.quantities import find_quantities
from agents.checking.statements import Statement, statements
from agents.checking.support import find_support
from agents.checking.vocabulary import CLAUSE_END, concepts, share, word_set
from config.language import Language, detect_language
from retrieval.results import Hit

_MOST_CLAUSES = 8
_MEASURES = f"{' '.join(UNITS)} maximum minimum maksimal minimal waktu jumlah after before"
# A claim is borne out by its words alone, or by fewer words and its sense.
_SHARE_ALONE = 0.7
_WORDS_AND_SENSE = 0.8
_ALLOWANCE_FOR_TRANSLATION = 0.2
_ADDED_CLAUSE = re.compile(r"[,;]\s|\s(?:and|but|because|dan|serta|tetapi|namun|karena)\s")
_ATTRIBUTION = re.compile(
    r"^(?:according to|under|based on|as stated in|menurut|berdasarkan|sesuai)\b[^,]{1,120},\s",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Verdict:
    # Why the claim fails, in words that a model can act on. None when it holds.
    fault: str | None
    support: list[Statement] = field(default_factory=list)


def check_claim(claim: str, passages: Sequence[Hit], meaning: Meaning) -> Verdict:
    offered = [statement for passage in passages for statement in statements(passage)]
    if not offered:
        return Verdict("it cites no passage")
    language = detect_language(claim, offered[0].language)
    labels = " . ".join(_labels(passages))
    gist = _ATTRIBUTION.sub("", claim)
    support = find_support(gist, language, offered, meaning)
    grounds = faults.Grounds(support, offered, labels)
    fault = (
        faults.misquotation(claim, grounds)
        or faults.wrong_quantity(claim, language, grounds)
        or faults.wrong_name(claim, grounds)
        or faults.wrong_polarity(gist, language, grounds)
        or _unsaid(gist, language, grounds, meaning)
    )
    return Verdict(fault) if fault else Verdict(None, support)


def _labels(passages: Sequence[Hit]) -> Iterator[str]:
    """What a claim may say about where it comes from."""
    for passage in passages:
        facts = passage.source.facts
        page = passage.page and f"page {passage.page}"
        date = facts.date and f"{facts.date.day} {facts.date:%B}"
        parts = (passage.source.name, facts.number, facts.title, facts.year, date, passage.locator)
        yield from (str(part) for part in (*parts, page) if part)


def _unsaid(
    claim: str, language: Language, grounds: faults.Grounds, meaning: Meaning
) -> str | None:
    known = grounds.concepts() | concepts(grounds.labels, language)
    wanted = concepts(claim, language)
    # Its quantities have passed by now, and each is as good as a word in common.
    amounts = sum(not quantity.incidental for quantity in find_quantities(claim))
    measures = word_set(_MEASURES, language)
    wanted -= measures if amounts else set()
    if not wanted:
        return None if amounts else "it says nothing that the passage says"
    translated = grounds.language != language
    shared = len(wanted & known)
    covered = (shared + amounts * bool(shared)) / (len(wanted) + amounts)
    if covered < _SHARE_ALONE:
        texts = [grounds.text, *filter(None, CLAUSE_END.split(grounds.text))][:_MOST_CLAUSES]
        sense = max(meaning.likeness(claim, texts))
        # The more words it shares, the less is asked of its sense.
        if sense + covered / 2 < _WORDS_AND_SENSE - _ALLOWANCE_FOR_TRANSLATION * translated:
            return "the passage does not say this"
    for clause in [] if translated else _ADDED_CLAUSE.split(claim):
        added = concepts(clause, language) - measures
        if len(added) >= 2 and share(added, known) < 1 / 3:
            return f"the passage does not say “{clause.strip()}”"
    return None
