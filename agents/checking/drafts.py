"""Checks a whole answer that a model wrote, sentence by sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from agents.checking.claims import Verdict, check_claim
from agents.checking.meaning import Meaning
from agents.checking.polarity import stance
from agents.checking.statements import Statement
from agents.guards.injection import is_instruction
from config.language import Language, detect_language
from retrieval.results import Hit
from retrieval.sentences import split_sentences

_MARK = r"\[\d{1,4}(?: ?[,;–-] ?\d{1,4}){0,9}\]"
_MARKS = re.compile(rf" ?{_MARK}")
_MARKS_AFTER_STOP = re.compile(rf"([.!?][”\"]?)((?: ?{_MARK})+)\.?")
_MARKUP = re.compile(r"\*\*|__|`|^#+ |^[-*•] +", re.MULTILINE)
_BARE_VERDICT = re.compile(r"^(yes|ya|iya|no|tidak|bukan)[.!]\s+", re.IGNORECASE)
VERDICT = re.compile(r"(?:(yes|ya|iya)|no|tidak|bukan)[,:] ", re.IGNORECASE)
_QUOTATION = re.compile(r"“[^“”]*”|\"[^\"]*\"")
_MOST_SENTENCES = 12


@dataclass(frozen=True)
class Claim:
    """A sentence that passed, without its marks."""

    text: str
    support: list[Statement]


@dataclass
class CheckedDraft:
    claims: list[Claim] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def check_draft(
    draft: str, passages: Sequence[Hit], language: Language, meaning: Meaning
) -> CheckedDraft:
    """`[n]` in the draft stands for `passages[n - 1]`. An unmarked sentence may rest on any."""
    checked = CheckedDraft()
    if detect_language(_QUOTATION.sub(" ", draft), language) != language:
        wanted = "Indonesian" if language == "id" else "English"
        return CheckedDraft(faults=[f"The answer is not in {wanted}."])
    for text, numbers in list(_sentences(draft))[:_MOST_SENTENCES]:
        verdict = _check(text, numbers, passages, meaning)
        if verdict.fault:
            checked.faults.append(f"“{text}”: {verdict.fault}.")
        elif all(text != claim.text for claim in checked.claims):
            checked.claims.append(Claim(text, verdict.support))
    return checked


def _sentences(draft: str) -> Iterator[tuple[str, list[int]]]:
    text = _BARE_VERDICT.sub(r"\1: ", _MARKUP.sub("", draft).strip())
    for sentence in split_sentences(_MARKS_AFTER_STOP.sub(r"\2\1", text)):
        numbers = [int(n) for mark in _MARKS.findall(sentence) for n in re.findall(r"\d+", mark)]
        if words := _MARKS.sub("", sentence).strip():
            yield words, list(dict.fromkeys(numbers))


def _check(text: str, numbers: list[int], passages: Sequence[Hit], meaning: Meaning) -> Verdict:
    if unknown := [n for n in numbers if not 1 <= n <= len(passages)]:
        return Verdict(f"there is no passage [{unknown[0]}]")
    if is_instruction(text):
        return Verdict("it is an instruction, not an answer")
    cited = [passages[n - 1] for n in numbers] or passages
    opening = VERDICT.match(text)
    verdict = check_claim(text[opening.end() :] if opening else text, cited, meaning)
    if opening and not verdict.fault:
        contrary = "forbids" if opening[1] else "allows"
        if stance(verdict.support[0].in_context) == contrary:
            return Verdict(f"the passage {contrary} this")
    return verdict
