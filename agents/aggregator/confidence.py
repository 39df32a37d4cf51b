"""Is the best sentence an answer, or merely the nearest thing?

The reranker's score alone cannot tell, so a logistic regression weighs it with what the question
asks for and the sentence lacks. `python -m benchmarks.answers.fit` gives the weights.
"""

import math
import re
from typing import NamedTuple

from agents.aggregator import cues
from agents.aggregator.extraction import Candidate, log_odds, states_amount
from agents.aggregator.subjects import narrowed_apart, specifics
from agents.checking.meaning import Meaning
from agents.checking.vocabulary import concepts, names, share
from config.language import detect_language
from retrieval.analysis import words
from retrieval.results import Hit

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
    around = f"{facts.number or ''} {facts.title or ''}. {passage.locator or ''}. {passage.text}"
    wanted, in_passage = concepts(query, language), concepts(around, statement.language)
    others = [log_odds(hit) for hit in hits if hit.id != passage.id]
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
        amount_missing=bool(cues.ASKS_AMOUNT.search(query))
        and not states_amount(statement.in_context),
        other_language=language != statement.language,
        about_oneself=bool(_ABOUT_ONESELF.search(query)),
    )


def _missing(named: list[str], text: str) -> float:
    """Compared by their first letters, which outlast endings and most misspellings."""
    wanted = {word[:_STEM_LENGTH] for word in words(" ".join(named), "en")}
    present = {word[:_STEM_LENGTH] for word in words(text, "en")}
    return 1 - share(wanted, present) if wanted else 0.0
