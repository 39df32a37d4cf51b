"""Other ways to put a query: synonyms, spelled-out abbreviations, and its parts."""

import re
from contextlib import suppress

from agents.aggregator import cues, prompts
from agents.aggregator.planning import split_questions
from agents.aggregator.shelf import Shelf
from agents.checking.vocabulary import synonyms
from config.errors import ModelError
from config.language import detect_language
from config.model import TextModel

_ABBREVIATION = re.compile(r"\b[A-Z]{2,8}\b")
_MOST_ABBREVIATIONS = 3
_LONG_FORM = r"((?:[A-Z][\w-]* (?:(?:dan|and|of|di) )?){1,7}[A-Z][\w-]*)"
_LIST_MARK = re.compile(r"^\s*(?:[-*•]|\d{1,2}[.)])\s*")


def expansions(query: str, shelf: Shelf) -> list[str]:
    """`query`, then a line for each word that has other names."""
    others = synonyms(query, detect_language(query))
    for short in _ABBREVIATION.findall(query)[:_MOST_ABBREVIATIONS]:
        if spelled := _spelled_out(short, shelf):
            others[short] = [spelled]
    return [query, *(f"{word}: {', '.join(names)}" for word, names in others.items())]


def _spelled_out(short: str, shelf: Shelf) -> str | None:
    """As the documents define it: "Laporan Pertanggungjawaban (LPJ)"."""
    defines = re.compile(rf"{_LONG_FORM},? (?:\(|yang selanjutnya di(?:singkat|sebut) ){short}\b")
    hits = shelf.search(f"{short} disingkat", strategy="keyword", rerank="none", top_k=20)
    return next((match[1] for hit in hits if (match := defines.search(hit.text))), None)


def decompose(query: str, most: int, model: TextModel | None) -> list[str]:
    """By rules where they can split it, and otherwise by the model."""
    questions = split_questions(query)
    if opening := cues.COMPARES.match(query):
        questions = cues.VERSUS.split(query[opening.end() :].strip(" ?."))
    if len(questions) == 1 and model:
        with suppress(ModelError):
            lines = model.complete("split_question", prompts.decompose(most), query).splitlines()
            questions = [_LIST_MARK.sub("", line) for line in lines if line.strip()] or questions
    return questions[:most]
