"""Checks one sentence against the passages it cites.

First find the few sentences that the claim rests on, then look for what it changed in them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from agents.checking import faults
from agents.checking.meaning import Meaning
from agents.checking.quantities import find_quantities
from agents.checking.statements import Statement, statements
from agents.checking.vocabulary import concepts, name_runs, share
from config.language import Language, detect_language
from retrieval.results import Hit

_MOST_SENTENCES = 3
_MOST_ITEMS = 12
# A claim is borne out by its words alone, or by fewer words and its sense.
_SHARE_ALONE = 0.7
_SHARE_WITH_SENSE = 0.34
_SAME_SENSE = 0.6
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
    support = _support(gist, language, offered, meaning)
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


def _support(
    claim: str, language: Language, offered: list[Statement], meaning: Meaning
) -> list[Statement]:
    """Numbers and names only break ties: a wrong one must not pick the sentence that has it."""
    named = concepts(" ".join(name_runs(claim)), language)
    wanted = concepts(claim, language) - named
    said = [concepts(statement.text, statement.language) for statement in offered]
    stated = find_quantities(claim)
    ties = [
        sum(any(ours.equals(theirs) for theirs in find_quantities(s.text)) for ours in stated)
        + share(named, terms)
        for s, terms in zip(offered, said, strict=True)
    ]
    places = range(len(offered))
    if all(statement.language == language for statement in offered):
        first = max(
            places, key=lambda at: (len(wanted & said[at]) + ties[at] * 0.9, -len(said[at]))
        )
    else:
        sense = meaning.likeness(claim, [statement.in_context for statement in offered])
        first = max(places, key=lambda at: sense[at] + share(wanted, said[at]) / 2 + ties[at] / 10)
    chosen, wanted = [first], wanted - said[first]
    in_list = offered[first].block != offered[first].span
    while len(chosen) < (_MOST_ITEMS if in_list else _MOST_SENTENCES):
        best = max(places, key=lambda at: (len(wanted & said[at]), ties[at], -abs(at - first)))
        if len(wanted & said[best]) < (1 if ties[best] or in_list else 2):
            break
        chosen.append(best)
        wanted -= said[best]
    # The items of a list may be nothing but names.
    items = [at for at in places if offered[at].block == offered[first].block and at not in chosen]
    chosen += [at for at in items if (named - said[first]) & said[at]]
    return [offered[at] for at in chosen]


def _unsaid(
    claim: str, language: Language, grounds: faults.Grounds, meaning: Meaning
) -> str | None:
    known = grounds.concepts() | concepts(grounds.labels, language)
    wanted = concepts(claim, language)
    if not wanted:
        return None if find_quantities(claim) else "it says nothing that the passage says"
    translated = grounds.support[0].language != language
    covered = share(wanted, known)
    if covered < _SHARE_ALONE:
        texts = [grounds.text, *(statement.in_context for statement in grounds.support)]
        close = max(meaning.likeness(claim, texts)) >= _SAME_SENSE
        if not close or (covered < _SHARE_WITH_SENSE and not translated):
            return "the passage does not say this"
    for clause in [] if translated else _ADDED_CLAUSE.split(claim):
        added = concepts(clause, language)
        if len(added) >= 2 and share(added, known) < 1 / 3:
            return f"the passage does not say “{clause.strip()}”"
    return None
