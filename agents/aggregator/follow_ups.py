"""Finds what a follow-up is about, from the history or from the summary alone."""

import re
from dataclasses import dataclass

from agents.aggregator import cues
from agents.checking.vocabulary import concepts, word_set
from agents.courtesy import courtesy
from config.language import detect_language
from retrieval.sentences import split_sentences
from storage.memory import Memory

_SUMMARY_NOTE = re.compile(r"^Q: (?P<query>.+?) A: (?P<response>.*)$", re.MULTILINE)
_REPORTS = re.compile(
    r"^(?:the )?(?:user|pengguna)(?: \w+)? (?:asked|bertanya|menanyakan)(?: about| tentang)? ",
    re.IGNORECASE,
)
_LOOK_BACK = 4
_SHORT_QUESTION = 3


@dataclass(frozen=True)
class Topic:
    """What was last talked about."""

    # The question that opened it, then its latest follow-up.
    query: str = ""
    response: str = ""
    # False for a model's summary, whose words may come from a document.
    typed_by_user: bool = True


def last_topic(memory: Memory) -> Topic:
    exchanges = [
        (note["query"], note["response"]) for note in _SUMMARY_NOTE.finditer(memory.summary)
    ]
    exchanges += [(exchange.query, exchange.response) for exchange in memory.history]
    recent = [(query, said) for query, said in exchanges if not courtesy(query)][-_LOOK_BACK:]
    if not recent:
        return _from_prose(memory.summary)
    latest, response = recent[-1]
    opening = next((query for query, _ in reversed(recent) if not points_back(query)), recent[0][0])
    adds_nothing = cues.BARE_WHY.search(latest) or cues.STILL_IN_FORCE.search(latest)
    queries = [opening] if latest == opening or adds_nothing else [latest, opening]
    return Topic(" ".join(core(query) for query in queries), response)


def _from_prose(summary: str) -> Topic:
    sentences = split_sentences(summary)
    asked = [sentence for sentence in sentences if _REPORTS.match(sentence)] or sentences
    query = _REPORTS.sub("", asked[-1]) if asked else ""
    return Topic(query, " ".join(sentences[-2:]), typed_by_user=False)


def points_back(text: str) -> bool:
    """Whether `text` cannot be understood without what came before."""
    language = detect_language(text)
    subject = concepts(cues.CONTINUES.sub("", text), language)
    return bool(
        cues.POINTS_BACK.search(text)
        or cues.BARE_WHY.search(text)
        or (cues.ELLIPSIS.search(text) and not cues.OPENS_QUESTION.search(_last_clause(text)))
        or (cues.POSSESSIVE.search(text) and len(subject) <= _SHORT_QUESTION)
        or subject <= word_set(cues.ASPECTS, language)
    )


def may_point_back(text: str) -> bool:
    return bool(
        cues.CONTINUES.search(text) or cues.SUPPOSES.search(text) or cues.ELLIPSIS.search(text)
    )


def _last_clause(text: str) -> str:
    return text.rpartition(", ")[2] if ", " in cues.CONTINUES.sub("", text) else ""


def core(text: str) -> str:
    """A message without its greetings, connectives and masked numbers."""
    clauses = text.split(", ")
    asked = [c for c in clauses if not cues.MASKED.search(c) or cues.QUESTION.search(c)]
    plain = " ".join(cues.MASKED.sub(" ", ", ".join(asked or clauses)).split())
    return cues.PLEASANTRY.sub("", plain) or plain
