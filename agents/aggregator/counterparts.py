"""Finds what other documents say on the point that one document has answered."""

import re
from dataclasses import dataclass

from agents.aggregator import lineage
from agents.aggregator.disagreement import keeps_within, likeness, relate
from agents.aggregator.evidence import Evidence
from agents.aggregator.extraction import evidence_at, plain_evidence
from agents.aggregator.finder import Found
from agents.aggregator.shelf import Shelf
from agents.aggregator.subjects import specifics
from agents.checking.statements import Statement, statements
from agents.checking.vocabulary import concepts, share
from config.language import detect_language
from retrieval.results import Hit, Source
from retrieval.structure.provisions import find_provisions

_PASSAGES_A_DOCUMENT = 4
_MOST_COMPARED = 5
_MOST_STRANGERS = 3
# A document with no tie to the first is read only if it has this share of the answer's words.
_WORTH_COMPARING = 0.4
_LIKENESS_PER_LOGIT = 0.03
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
    return Version(other, relation != "agree" or bool(declared and asked - kept))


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
    rivals = [plain_evidence(s) for s in _nearest(other, hits) if s.in_context != best.gist]
    own, *others = likeness(other, [best, *rivals], shelf.meaning)
    return max(others, default=0.0) > own + 0.1


def counterpart(query: str, best: Evidence, hits: list[Hit], shelf: Shelf) -> Evidence | None:
    """The statement in `hits` that is most nearly about the same thing as `best`."""
    near = _nearest(best, hits)
    if not near:
        return None
    alike = likeness(best, [plain_evidence(statement) for statement in near], shelf.meaning)
    logits = shelf.meaning.relevance(query, [statement.in_context for statement in near])
    at = max(range(len(near)), key=lambda at: alike[at] + _LIKENESS_PER_LOGIT * logits[at])
    return evidence_at(near[at], shelf, score=logits[at])


def _nearest(evidence: Evidence, hits: list[Hit]) -> list[Statement]:
    wanted = concepts(evidence.gist, evidence.language)

    def overlap(statement: Statement) -> float:
        said = concepts(statement.in_context, statement.language)
        return share(wanted, said) + share(said, wanted)

    offered = [statement for hit in hits for statement in statements(hit)]
    return sorted(offered, key=overlap, reverse=True)[:_MOST_COMPARED]
