"""Is the best sentence an answer, or merely the nearest thing?

The reranker's score alone cannot tell, so a logistic regression weighs it with what the question
asks for and the passage lacks. `python -m benchmarks.answers.fit` gives the weights.
"""

import math
from typing import NamedTuple

from agents.aggregator import cues, lineage
from agents.aggregator.extraction import Candidate, lacks_amount, log_odds
from agents.aggregator.shelf import Shelf
from agents.aggregator.subjects import narrowed_apart, narrowings, specifics
from agents.checking.quantities import find_quantities
from agents.checking.vocabulary import concept_list, concepts, names, share, word_set
from config.language import detect_language
from retrieval.analysis import words
from retrieval.results import Hit
from retrieval.structure.provisions import covers

# From here on it is given as the answer. A model, which can say "not found" itself, is also
# shown passages from the lower chance on.
SURE = 0.35
WORTH_READING = 0.28

# Names are compared by their first letters, which outlast endings and most misspellings.
_NAME_LETTERS = 5
_WIDEST_LEAD = 6.0
_DOUBT_ACROSS_LANGUAGES = 2.0
_SHORT_PASSAGE = 30


class Signs(NamedTuple):
    # The reranker's log-odds for the best sentence, and the embedder's cosine.
    logit: float
    likeness: float
    # How far the passage stands above the next, by the reranker and by the question's words.
    lead: float
    lead_in_words: float
    # Shares of the question's words, the first weighted towards those that few passages have.
    rare_words: float
    specific_words: float
    # A long passage has more words by chance.
    log_length: float
    # The rest are 0 or 1.
    name_missing: float
    other_kind: float
    other_rule: float
    kind_missing: float
    one_word: float
    amount_missing: float
    constant: float = 1.0


WEIGHTS = Signs(
    logit=0.21,
    likeness=1.21,
    lead=0.16,
    lead_in_words=2.11,
    rare_words=1.0,
    specific_words=0.46,
    log_length=-0.74,
    name_missing=-0.8,
    other_kind=-0.47,
    other_rule=-0.91,
    kind_missing=-0.35,
    one_word=-0.79,
    amount_missing=-0.24,
    constant=1.01,
)


def chance(signs: Signs, *, across_languages: bool) -> float:
    fitted = sum(weight * sign for weight, sign in zip(WEIGHTS, signs, strict=True))
    # Two languages share few words, so there a reranker that is sure needs no second witness.
    if across_languages and not signs.other_rule:
        fitted = max(fitted, signs.logit - _DOUBT_ACROSS_LANGUAGES)
    return sigmoid(fitted)


def sigmoid(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))


def read_signs(query: str, readings: list[list[Candidate]], hits: list[Hit], shelf: Shelf) -> Signs:
    statement = readings[0][0].statement
    passage, language = statement.passage, detect_language(query, statement.language)
    text = ". ".join([_headed(passage), *(hit.text for hit in hits if _same_pasal(hit, passage))])
    wanted, said = concepts(query, language), concepts(text, statement.language)
    if any(quantity.unit != "reference" for quantity in find_quantities(statement.in_context)):
        wanted = wanted - word_set(cues.MEASURES, language) or wanted
    rivals = _rivals(passage, hits, shelf)
    theirs = [concepts(_headed(hit), hit.source.facts.language) for hit in rivals]
    next_best = max(map(log_odds, rivals), default=-_WIDEST_LEAD)
    apart = narrowed_apart(query, language, statement.in_context, statement.language)
    return Signs(
        logit=max(candidate.logit for reading in readings for candidate in reading),
        likeness=shelf.meaning.likeness(query, [statement.in_context])[0],
        lead=min(max(log_odds(passage) - next_best, 0.0), _WIDEST_LEAD),
        lead_in_words=share(wanted, said) - max((share(wanted, t) for t in theirs), default=0.5),
        rare_words=_rare_share(wanted, said, theirs),
        specific_words=share(specifics(query, language) & wanted or wanted, said),
        log_length=math.log(len(concept_list(text, statement.language)) + 5),
        name_missing=bool(_initials(" ".join(n[0] for n in names(query))) - _initials(text)),
        other_kind=bool(apart - said),
        other_rule=bool(apart - said) and len(said) <= _SHORT_PASSAGE,
        kind_missing=any(
            kinds - said for noun, kinds in narrowings(query, language).items() if noun in said
        ),
        one_word=len(wanted & said) < min(2, len(wanted)),
        amount_missing=lacks_amount(query, statement.in_context),
    )


def _headed(hit: Hit) -> str:
    facts = hit.source.facts
    return ". ".join(filter(None, [facts.number, facts.title, hit.locator, hit.text]))


def _rivals(passage: Hit, hits: list[Hit], shelf: Shelf) -> list[Hit]:
    """Another version of the same rule takes nothing from it."""
    kin = {source.id for source in lineage.relatives(passage.source, passage.locator, shelf)}
    return [
        hit
        for hit in hits
        if hit.id != passage.id and hit.source.id not in kin and not _same_pasal(hit, passage)
    ]


def _same_pasal(one: Hit, other: Hit) -> bool:
    """An ayat leans on the others of its Pasal, and seldom repeats their subject."""
    pasal, is_ayat, _ = (one.locator or "").partition(" ayat")
    return bool(is_ayat) and one.source.id == other.source.id and covers(pasal, other.locator)


def _rare_share(wanted: set[str], said: set[str], others: list[set[str]]) -> float:
    passages = [said, *others]
    rarity = {
        term: math.log((len(passages) + 1) / (sum(term in terms for terms in passages) + 0.5))
        for term in wanted
    }
    return sum(rarity[term] for term in wanted & said) / (sum(rarity.values()) or 1)


def _initials(text: str) -> set[str]:
    return {word[:_NAME_LETTERS] for word in words(text, "en")}
