"""Finds what other documents say on the point that one document has answered."""

import re
from collections import Counter
from dataclasses import dataclass

from agents.aggregator import cues, lineage
from agents.aggregator.disagreement import keeps_within, likeness, relate
from agents.aggregator.evidence import Evidence
from agents.aggregator.extraction import evidence_at, is_definition, plain_evidence, whole
from agents.aggregator.finder import Found
from agents.aggregator.shelf import Shelf
from agents.aggregator.subjects import narrowed_apart, specifics
from agents.checking.statements import Statement, statements
from agents.checking.vocabulary import concepts, share
from config.language import detect_language
from retrieval.results import Hit, Source
from retrieval.structure.provisions import find_provisions

_PASSAGES_A_DOCUMENT = 8
_MOST_COMPARED = 5
_MOST_STRANGERS = 3
# A document with no tie to the first is read only if it has this share of the answer's words.
_WORTH_COMPARING = 0.4
# Weights beside the likeness of two sentences.
_OVERLAP_WEIGHT = 1.5
_LIKENESS_PER_LOGIT = 0.03
_CLEARLY_NEARER = 0.1
_ONE_CASE = re.compile(r"\(\d+\) Dalam hal\b")
_DELETED = re.compile(r"(?i)\W*(?:\w{1,3}\W+)?(?:dihapus|dicabut|deleted|repealed)\W*")


@dataclass(frozen=True)
class Version:
    evidence: Evidence
    # Whether it says something other than the first answer.
    differs: bool


def other_versions(best: Evidence, found: Found, shelf: Shelf) -> list[Version]:
    kin = lineage.relatives(best.source, best.passage.locator, shelf)
    versions = [_in_relative(found.query, best, source, shelf) for source in kin]
    seen = {best.source.id, *(source.id for source in kin)}
    strangers: dict[int, list[Hit]] = {}
    for hit in found.hits:
        if hit.source.id not in seen and hit.role == "body" and _worth_comparing(best, hit):
            strangers.setdefault(hit.source.id, []).append(hit)
    for hits in list(strangers.values())[:_MOST_STRANGERS]:
        versions.append(_in_stranger(found.query, best, hits, shelf))
    return [version for version in versions if version]


def _worth_comparing(best: Evidence, hit: Hit) -> bool:
    theirs = concepts(hit.text, detect_language(hit.text, hit.source.facts.language))
    return share(specifics(best.gist, best.language), theirs) >= _WORTH_COMPARING


def _in_stranger(query: str, best: Evidence, hits: list[Hit], shelf: Shelf) -> Version | None:
    other = counterpart(query, best, hits, shelf)
    if not other or relate(query, best, other, shelf.meaning, kin=False) != "disagree":
        return None
    for higher, lower in ((best, other), (other, best)):
        if lineage.outranks(higher.source, lower.source) and keeps_within(lower, higher):
            return None
    return Version(other, differs=True)


def _in_relative(query: str, best: Evidence, source: Source, shelf: Shelf) -> Version | None:
    declared = [c for c in lineage.changes(best.source, shelf) if c.by.id == source.id]
    rewritten = _rewritten(best, source, shelf) if any(not c.revokes for c in declared) else []
    hits = rewritten or shelf.search(
        f"{query} {best.gist}", [source.id], rerank="none", top_k=_PASSAGES_A_DOCUMENT
    )
    other = counterpart(query, best, [hit for hit in hits if hit.role != "preamble"], shelf)
    if other is None:
        return None
    relation = relate(query, best, other, shelf.meaning, kin=True)
    if not rewritten and (relation == "unrelated" or _answers_another(best, other, shelf)):
        return None
    # A successor that no longer mentions what was asked about has dropped it.
    asked = specifics(query, detect_language(query)) & concepts(best.gist, best.language)
    kept = concepts(" ".join(e.quote for e in other.excerpts), other.language)
    differs = relation != "agree" or bool(declared and asked - kept)
    return Version(_with_next_case(other, shelf), differs)


def _rewritten(best: Evidence, amendment: Source, shelf: Shelf) -> list[Hit]:
    """The amendment's new text of the provision that `best` is in."""
    provision = next(iter(find_provisions(best.passage.locator or "")), None)
    if provision is None:
        return []
    exact = shelf.passages(amendment, locator=provision)
    if any(_DELETED.fullmatch(hit.text) for hit in exact):
        return shelf.record(exact)
    # An amendment may renumber the ayat of a Pasal.
    return shelf.record(shelf.passages(amendment, locator=provision.partition(" ayat")[0]))


def _answers_another(best: Evidence, other: Evidence, shelf: Shelf) -> bool:
    """Whether `other` is the twin of another sentence in the document of `best`."""
    hits = shelf.search(other.gist, [best.source.id], rerank="none", top_k=2)
    # The items of one list make one rule.
    rivals = [
        plain_evidence(statement)
        for statement, _ in _nearest(other, hits)
        if statement.text != best.focus.quote
        if not (statement.lead and statement.passage.id == best.passage.id)
    ]
    own, *others = likeness(other, [best, *rivals], shelf.meaning)
    return max(others, default=0.0) > own + _CLEARLY_NEARER


def _with_next_case(evidence: Evidence, shelf: Shelf) -> Evidence:
    """An ayat that begins "Dalam hal" may be half of a rule, whose other case follows it."""
    last = evidence.excerpts[-1].passage
    if not _ONE_CASE.match(evidence.excerpts[0].quote):
        return evidence
    following = whole(shelf.passages(last.source, section=last.section + 1))
    if not following or not _ONE_CASE.match(following[0].quote):
        return evidence
    return evidence.model_copy(update={"excerpts": evidence.excerpts + following})


def counterpart(query: str, best: Evidence, hits: list[Hit], shelf: Shelf) -> Evidence | None:
    """The statement in `hits` that is most nearly about the same thing as `best`."""
    near = _nearest(best, hits)
    if not near:
        return None
    alike = likeness(best, [plain_evidence(statement) for statement, _ in near], shelf.meaning)
    logits = shelf.meaning.relevance(query, [statement.in_context for statement, _ in near])
    fits = [
        _OVERLAP_WEIGHT * overlap + sense + _LIKENESS_PER_LOGIT * logit - _strays(query, best, each)
        for (each, overlap), sense, logit in zip(near, alike, logits, strict=True)
    ]
    at = fits.index(max(fits))
    return evidence_at(near[at][0], shelf, score=logits[at])


def _strays(query: str, best: Evidence, statement: Statement) -> bool:
    """Whether it has "yearly report" where the question and `best` have "monthly report"."""
    apart = narrowed_apart(query, detect_language(query), statement.in_context, statement.language)
    return bool(apart & specifics(best.focus.quote, best.language))


def _nearest(evidence: Evidence, hits: list[Hit]) -> list[tuple[Statement, float]]:
    """By the words they share with `evidence`, of which the rarer count for more."""
    defines = is_definition(evidence.passage)
    offered = [s for hit in hits if defines or not is_definition(hit) for s in statements(hit)]
    if not _is_formality(evidence.gist):
        offered = [statement for statement in offered if not _is_formality(statement.in_context)]
    said = [concepts(statement.in_context, statement.language) for statement in offered]
    spread = Counter(term for terms in said for term in terms)
    wanted = concepts(evidence.gist, evidence.language)
    shown = concepts(" ".join(excerpt.quote for excerpt in evidence.excerpts), evidence.language)

    def weighted_share(part: set[str], among: set[str]) -> float:
        weights = {term: 1 / (spread[term] or 1) for term in part}
        return sum(weights[term] for term in part & among) / (sum(weights.values()) or 1)

    overlaps = [weighted_share(wanted, terms) + weighted_share(terms, shown) / 2 for terms in said]
    return sorted(zip(offered, overlaps, strict=True), key=lambda pair: -pair[1])[:_MOST_COMPARED]


def _is_formality(text: str) -> bool:
    """It says when a document begins or what it replaces, and is no version of any rule."""
    return bool(cues.DATES_DOCUMENT.search(text) or cues.REPLACES_DOCUMENT.search(text))
