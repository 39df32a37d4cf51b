"""Is the best sentence an answer, or merely the nearest thing?

The reranker's score alone cannot tell, so a logistic regression weighs it with what the question
asks for and the sentence lacks. `python -m benchmarks.answers.fit` gives the weights.
"""

import math
import re
from typing import NamedTuple

from agents.aggregator.extraction import Candidate, lacks_amount, log_odds
from agents.aggregator.subjects import narrowed_apart, specifics
from agents.checking.meaning import Meaning
from agents.checking.vocabulary import concepts, names, share
from config.language import detect_language
from retrieval.analysis import words
from retrieval.results import Hit
from retrieval.structure.provisions import covers

# From here on it is given as the answer. A model, which can say "not found" itself, is also
# shown passages from the lower chance on.
SURE = 0.5
WORTH_READING = 0.3

_STEM_LENGTH = 5
_ABOUT_ONESELF = re.compile(r"\b(?:I|[Mm]y|[Ww]e|[Oo]ur|[Ss]aya|[Aa]ku|[Kk]ami|[Bb]oleh(?:kah)?)\b")


class Signs(NamedTuple):
    passage_logit: float
    sentence_logit: float
    # How far the passage stands above the next one.
    lead: float
    likeness: float
    # Shares of the question's words.
    in_sentence: float
    in_passage: float
    specifics_in_passage: float
    names_missing: float
    # The rest are 0 or 1.
    has_names: float
    other_kind: float
    amount_missing: float
    other_language: float
    about_oneself: float
    constant: float = 1.0


WEIGHTS = Signs(0.3, 0.2, 0.2, 1.0, 1.0, 2.0, 1.0, -3.0, -1.0, -1.0, -1.0, 1.0, 1.0, -3.0)


def chance(signs: Signs) -> float:
    return sigmoid(sum(weight * sign for weight, sign in zip(WEIGHTS, signs, strict=True)))


def sigmoid(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))


def read_signs(query: str, best: Candidate, hits: list[Hit], meaning: Meaning) -> Signs:
    statement, passage = best.statement, best.statement.passage
    language = detect_language(query, statement.language)
    facts = passage.source.facts
    texts = [passage.text, *(hit.text for hit in hits if _same_pasal(hit, passage))]
    around = ". ".join(filter(None, [facts.number, facts.title, passage.locator, *texts]))
    wanted, in_passage = concepts(query, language), concepts(around, statement.language)
    others = [
        log_odds(hit) for hit in hits if hit.id != passage.id and not _same_pasal(hit, passage)
    ]
    named = [name[0] for name in names(query)]
    apart = narrowed_apart(query, language, statement.in_context, statement.language)
    return Signs(
        passage_logit=log_odds(passage),
        sentence_logit=best.logit,
        lead=min(max(log_odds(passage) - max(others, default=-6.0), 0.0), 6.0),
        likeness=meaning.likeness(query, [statement.in_context])[0],
        in_sentence=share(wanted, concepts(statement.in_context, statement.language)),
        in_passage=share(wanted, in_passage),
        specifics_in_passage=share(specifics(query, language) or wanted, in_passage),
        names_missing=_missing(named, around),
        has_names=bool(named),
        other_kind=bool(apart - in_passage),
        amount_missing=lacks_amount(query, statement.in_context),
        other_language=language != statement.language,
        about_oneself=bool(_ABOUT_ONESELF.search(query)),
    )


def _same_pasal(one: Hit, other: Hit) -> bool:
    """An ayat leans on the others of its Pasal, and seldom repeats their subject."""
    pasal, is_ayat, _ = (one.locator or "").partition(" ayat")
    return bool(is_ayat) and one.source.id == other.source.id and covers(pasal, other.locator)


def _missing(named: list[str], text: str) -> float:
    """Compared by their first letters, which outlast endings and most misspellings."""
    wanted = {word[:_STEM_LENGTH] for word in words(" ".join(named), "en")}
    present = {word[:_STEM_LENGTH] for word in words(text, "en")}
    return 1 - share(wanted, present) if wanted else 0.0
