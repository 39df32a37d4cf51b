"""Searches for one question, and judges whether what came back answers it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from agents.aggregator import cues
from agents.aggregator.confidence import SURE, Signs, chance, read_signs, sigmoid
from agents.aggregator.extraction import Candidate, coverage, log_odds, rank_statements
from agents.aggregator.plan import Question
from agents.aggregator.shelf import Shelf
from agents.aggregator.subjects import specifics
from agents.checking.statements import statements
from agents.checking.vocabulary import concepts, share, synonyms, word_set
from config.language import detect_language
from retrieval.results import Hit

_MOST_PASSAGES_READ = 3
_MOST_SKIMMED = 6
# The share of a question's words that one sentence must have for its passage to be read.
_PROMISING = 0.6
_WORTH_REWORDING = 0.1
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
    if not concepts(f"{question.text} {question.subject}", detect_language(question.text)):
        return Found(question.text, [])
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
    if alone.chance >= _WORTH_REWORDING:
        yield _with_synonyms(question, alone, shelf)


def _with_synonyms(question: Question, first: Found, shelf: Shelf) -> Found:
    """The documents may have their own word for it, or be in the other language."""
    others = synonyms(first.query, detect_language(first.query))
    if not others:
        return first
    keywords = " ".join([first.query, *(word for words in others.values() for word in words)])
    within = _within(question)
    hits = shelf.search(keywords, within, strategy="keyword", rerank="none", top_k=_MOST_SKIMMED)
    read = {reading[0].statement.passage.id for reading in first.readings}
    new = [hit for hit in hits if hit.id not in read][:_MOST_PASSAGES_READ]
    return judge(first.query, rescored(first.query, new, shelf), shelf, first.hits)


def _within(question: Question) -> list[int]:
    """The only documents to search: those named, or the last one for "Apa saja yang diatur?"."""
    stays = cues.WITHIN_DOCUMENT.search(question.text)
    return question.documents or (question.recent if stays else [])


def _preferring_recent(question: Question, query: str, shelf: Shelf) -> Found:
    within = _within(question)
    if within and cues.WITHIN_DOCUMENT.search(query):
        found = _search(question, cues.WITHIN_DOCUMENT.sub("?", query), within, shelf)
        # Asked what a document has on a matter, the best that it has is the answer more often.
        return replace(found, chance=found.chance**0.5)
    if within or not question.recent:
        return _search(question, query, within, shelf)
    recent = _search(question, query, question.recent, shelf)
    anywhere = _search(question, query, [], shelf)
    keeps = recent.chance >= max(SURE, anywhere.chance - _RECENT_ADVANTAGE)
    return recent if keeps else max(recent, anywhere, key=lambda found: found.chance)


def _search(question: Question, query: str, documents: list[int], shelf: Shelf) -> Found:
    if question.year is None:
        return judge(query, shelf.search(query, documents), shelf)
    dated = f"{query.rstrip('? ')} ({question.year})?"
    hits = shelf.search(dated, documents)
    of_that_year = [hit for hit in hits if str(question.year) in hit.text]
    for choice in filter(None, (of_that_year, hits)):
        found = judge(dated, choice, shelf, [hit for hit in hits if hit not in choice])
        if found.chance >= SURE and is_fact_of_year(question, found):
            return found
    rules = [hit for hit in hits if hit.source.facts.year]
    return judge(query, rescored(query, rules, shelf), shelf)


def is_fact_of_year(question: Question, found: Found) -> bool:
    """Whether the year asked about is part of the fact, and does not pick the edition of a rule."""
    passage = found.best.statement.passage
    facts = passage.source.facts
    if not facts.year or facts.kind == "paper":
        return True
    return not facts.kind and str(question.year) in found.best.statement.in_context


def _follow_up(question: Question, shelf: Shelf) -> Found:
    """The subject says where to look; the answer must speak to what the follow-up adds."""
    own = question.text
    found = _preferring_recent(question, f"{own} {question.subject}", shelf)
    language = detect_language(own, detect_language(question.subject))
    added = concepts(cues.THE_SAID.sub("", own), language) - concepts(question.subject, language)
    if added:
        readings = found.readings + _further_readings(question, added, found, shelf)
        apt = [[each for each in one if _share_of(added, each)] for one in readings]
        readings = list(filter(None, apt)) or readings
        favoured = [[_favoured(each, added, question) for each in one] for one in readings]
        found = _judged(found.query, found.hits, favoured, shelf)
    if not (added and found.readings):
        return found
    statement = found.best.statement
    subject = specifics(question.subject, detect_language(question.subject))
    on_subject = subject & concepts(statement.passage.text, statement.language)
    if _share_of(added, found.best) >= 0.5 and on_subject:
        return replace(found, chance=max(found.chance, SURE))
    if _share_of(added, found.best) or added <= word_set(cues.ASPECTS, language):
        return found
    alone = judge(own, rescored(own, [statement.passage], shelf), shelf)
    return replace(found, chance=min(found.chance, alone.chance))


def _further_readings(
    question: Question, added: set[str], found: Found, shelf: Shelf
) -> list[list[Candidate]]:
    """Passages with the follow-up's own words, which the old subject's may have crowded out."""
    read = {reading[0].statement.passage.id for reading in found.readings}
    leading = [hit.source.id for hit in found.hits[:_MOST_PASSAGES_READ]]
    discussed = question.documents or question.recent or leading
    nearby = shelf.search(question.text, discussed, rerank="none", top_k=_MOST_SKIMMED)
    unread = {
        hit.id: hit
        for hit in found.hits + nearby
        if hit.id not in read and added & concepts(hit.text, hit.source.facts.language)
    }
    likely = rescored(found.query, list(unread.values()), shelf)
    return _read(found.query, likely[:_MOST_PASSAGES_READ], shelf)


def _favoured(candidate: Candidate, added: set[str], question: Question) -> Candidate:
    repeats = candidate.statement.text in question.already_said
    gain = _OWN_WORDS_WEIGHT * _share_of(added, candidate) ** 0.5 - _ALREADY_SAID_PENALTY * repeats
    return replace(candidate, rank=candidate.rank + gain)


def _share_of(terms: set[str], candidate: Candidate) -> float:
    return share(terms, concepts(candidate.statement.in_context, candidate.statement.language))


def rescored(query: str, hits: Sequence[Hit], shelf: Shelf) -> list[Hit]:
    """`hits`, which another query found, scored and ordered for `query`."""
    logits = shelf.meaning.relevance(query, [_headed(hit) for hit in hits])
    scored = [replace(hit, score=sigmoid(x)) for hit, x in zip(hits, logits, strict=True)]
    return sorted(scored, key=lambda hit: -hit.score)


def _headed(hit: Hit) -> str:
    heading = " > ".join(filter(None, (hit.source.facts.title, hit.locator)))
    return f"{heading}: {hit.text}" if heading else hit.text


def judge(query: str, hits: list[Hit], shelf: Shelf, beside: Sequence[Hit] = ()) -> Found:
    """Reads the likeliest of `hits`. What was found `beside` them competes but is not read."""
    quotable = [hit for hit in hits if not _yields_to_body(hit, hits) and statements(hit)]
    close = [hit for hit in quotable if log_odds(hit) >= log_odds(quotable[0]) - _PASSAGE_MARGIN]
    readings = _read(query, close[:_MOST_PASSAGES_READ], shelf)
    # The search stops reranking once it has a winner, which may only look like the answer.
    bar = max((reading[0].coverage for reading in readings), default=1.0)
    others = [hit for hit in quotable[:_MOST_SKIMMED] if hit not in close[:_MOST_PASSAGES_READ]]
    promising = [hit for hit in others if coverage(query, hit) >= max(bar, _PROMISING)]
    readings += _read(query, rescored(query, promising[:_MOST_PASSAGES_READ], shelf), shelf)
    return _judged(query, [*hits, *beside], readings, shelf)


def _yields_to_body(hit: Hit, hits: list[Hit]) -> bool:
    """A preamble or an elucidation often recites the old rule; the articles have the new one."""
    return hit.role != "body" and any(
        other.role == "body" and log_odds(other) >= log_odds(hit) - _PASSAGE_MARGIN
        for other in hits
        if other.source.id == hit.source.id
    )


def _read(query: str, hits: list[Hit], shelf: Shelf) -> list[list[Candidate]]:
    return [reading for hit in hits if (reading := rank_statements(query, hit, shelf))]


def _judged(query: str, hits: list[Hit], readings: list[list[Candidate]], shelf: Shelf) -> Found:
    if not readings:
        return Found(query, hits)
    ordered = [sorted(reading, key=lambda candidate: -candidate.rank) for reading in readings]
    ordered.sort(key=lambda reading: -reading[0].rank)
    signs = read_signs(query, ordered, hits, shelf)
    language = ordered[0][0].statement.language
    across = detect_language(query, language) != language
    return Found(query, hits, ordered, signs, chance(signs, across_languages=across))
