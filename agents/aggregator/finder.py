"""Searches for one question, and judges whether what came back answers it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from agents.aggregator import cues
from agents.aggregator.confidence import SURE, WORTH_READING, Signs, chance, read_signs, sigmoid
from agents.aggregator.extraction import Candidate, log_odds, rank_statements
from agents.aggregator.plan import Question
from agents.aggregator.shelf import Shelf
from agents.aggregator.subjects import specifics
from agents.checking.vocabulary import concepts, share, translated, word_set
from config.language import detect_language
from retrieval.results import Hit

_MOST_PASSAGES_READ = 3
# Log-odds.
_PASSAGE_MARGIN = 3.0
_ALREADY_SAID_PENALTY = 4.0
_OWN_WORDS_WEIGHT = 8.0
# A document under discussion wins unless another is this much likelier.
_RECENT_ADVANTAGE = 0.15


@dataclass(frozen=True)
class Found:
    query: str
    hits: list[Hit]
    # For each passage that was read, its statements. Both levels have the best first.
    readings: list[list[Candidate]] = field(default_factory=list)
    signs: Signs | None = None
    chance: float = 0.0

    @property
    def best(self) -> Candidate:
        return self.readings[0][0]


def find(question: Question, shelf: Shelf, chosen: Sequence[Hit]) -> Found:
    """The first way of reading `question` that finds an answer, or else the nearest."""
    attempts = []
    for found in _attempts(question, shelf, chosen):
        if found.chance >= SURE:
            return found
        attempts.append(found)
    return max(attempts, key=lambda found: found.chance)


def _attempts(question: Question, shelf: Shelf, chosen: Sequence[Hit]) -> Iterator[Found]:
    if chosen and not question.needs_subject:
        yield judge(question.text, rescored(question.text, chosen, shelf), shelf)
    if question.needs_subject:
        yield _follow_up(question, shelf)
        if not specifics(question.text, detect_language(question.text)):
            return
    alone = _preferring_recent(question, question.text, shelf)
    yield alone
    if question.subject and not question.needs_subject:
        yield _follow_up(question, shelf)
    language = detect_language(question.text)
    if any(hit.source.facts.language != language for hit in alone.hits):
        # Keyword search finds little across languages until it is given the other one's words.
        keywords = translated(question.text, language)
        hits = shelf.search(keywords, question.documents, rerank="none", top_k=5)
        yield judge(question.text, rescored(question.text, hits, shelf), shelf)


def _preferring_recent(question: Question, query: str, shelf: Shelf) -> Found:
    if question.documents or not question.recent:
        return _search(question, query, question.documents, shelf)
    within = _search(question, query, question.recent, shelf)
    if within.chance >= WORTH_READING and cues.WITHIN_DOCUMENT.search(question.text):
        return replace(within, chance=max(within.chance, SURE))
    anywhere = _search(question, query, [], shelf)
    keeps = within.chance >= max(SURE, anywhere.chance - _RECENT_ADVANTAGE)
    return within if keeps else max(within, anywhere, key=lambda found: found.chance)


def _search(question: Question, query: str, documents: list[int], shelf: Shelf) -> Found:
    dated = f"{query.rstrip('? ')} ({question.year})?" if question.year else query
    hits = shelf.search(dated, documents)
    # In an undated text the year is part of the fact. For a rule, it only picks the edition.
    if question.year and hits and hits[0].source.facts.year:
        return judge(query, rescored(query, hits, shelf), shelf)
    return judge(dated, hits, shelf)


def _follow_up(question: Question, shelf: Shelf) -> Found:
    """The subject says where to look; the answer must speak to what the follow-up adds."""
    own = question.text
    found = _preferring_recent(question, f"{own} {question.subject}", shelf)
    language = detect_language(own, detect_language(question.subject))
    added = concepts(own, language) - concepts(question.subject, language)
    if not added:
        return found

    def speaks_to(candidate: Candidate) -> float:
        statement = candidate.statement
        return share(added, concepts(statement.in_context, statement.language))

    def reranked(candidate: Candidate) -> Candidate:
        repeats = candidate.statement.text in question.already_said
        gain = _OWN_WORDS_WEIGHT * speaks_to(candidate) - _ALREADY_SAID_PENALTY * repeats
        return replace(candidate, rank=candidate.rank + gain)

    read = {reading[0].statement.passage.id for reading in found.readings}
    unread = [h for h in found.hits if h.id not in read and added & concepts(h.text, language)]
    readings = found.readings + _read(found.query, unread[:_MOST_PASSAGES_READ], shelf)
    found = _judged(found.query, found.hits, [list(map(reranked, r)) for r in readings], shelf)
    if not found.readings:
        return found
    alone = rescored(own, [found.best.statement.passage], shelf)
    own_chance = judge(own, alone, shelf).chance
    only_aspects = added <= word_set(cues.ASPECTS, language)
    if speaks_to(found.best) or only_aspects:
        return replace(found, chance=max(found.chance, own_chance * (not only_aspects)))
    return replace(found, chance=min(found.chance, own_chance))


def rescored(query: str, hits: Sequence[Hit], shelf: Shelf) -> list[Hit]:
    """`hits`, which another query found, scored and ordered for `query`."""
    logits = shelf.meaning.relevance(query, [hit.text for hit in hits])
    scored = [replace(hit, score=sigmoid(x)) for hit, x in zip(hits, logits, strict=True)]
    return sorted(scored, key=lambda hit: -hit.score)


def judge(query: str, hits: list[Hit], shelf: Shelf) -> Found:
    close = [hit for hit in hits if log_odds(hit) >= log_odds(hits[0]) - _PASSAGE_MARGIN]
    readings = _read(query, close[:_MOST_PASSAGES_READ], shelf)
    return _judged(query, hits, readings or _read(query, hits[:_MOST_PASSAGES_READ], shelf), shelf)


def _read(query: str, hits: list[Hit], shelf: Shelf) -> list[list[Candidate]]:
    return [reading for hit in hits if (reading := rank_statements(query, hit, shelf))]


def _judged(query: str, hits: list[Hit], readings: list[list[Candidate]], shelf: Shelf) -> Found:
    if not readings:
        return Found(query, hits)
    ordered = [sorted(reading, key=lambda candidate: -candidate.rank) for reading in readings]
    ordered.sort(key=lambda reading: -reading[0].rank)
    signs = read_signs(query, ordered[0][0], hits, shelf.meaning)
    return Found(query, hits, ordered, signs, chance(signs))
