"""Puts each question to search and to the assistant, and scores what comes back."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from retrieval.evaluation.metrics import holds_answer, ndcg, recall, reciprocal_rank
from retrieval.evaluation.questions import Evidence, Question
from retrieval.evaluation.report import (
    Ablation,
    AnswerScores,
    Latency,
    Outcome,
    SearchScores,
    Setup,
)
from retrieval.evaluation.significance import estimate, holm, paired_p_value
from retrieval.results import Hit


@dataclass(frozen=True)
class Answer:
    text: str
    declined: bool
    citations: list[Evidence]


@dataclass(frozen=True)
class Searched:
    question: Question
    ranking: list[str]
    ms: float

    def score(self, measure: Callable[[list[str], dict[str, int]], float]) -> float:
        return measure(self.ranking, self.question.grades)


@dataclass(frozen=True)
class Answered:
    question: Question
    answer: Answer
    ms: float

    @property
    def hit(self) -> bool | None:
        if not (self.question.answerable and self.question.answers):
            return None
        shown = [self.answer.text, *(citation.text for citation in self.answer.citations)]
        return not self.answer.declined and holds_answer("\n".join(shown), self.question.answers)

    @property
    def citation_precision(self) -> float | None:
        if self.answer.declined or not (self.answer.citations and self.question.grades):
            return None
        return fmean(map(self.question.is_relevant, self.answer.citations))


def searched(question: Question, search: Callable[[str], list[Hit]]) -> Searched:
    began = time.perf_counter()
    hits = search(question.text)
    ms = (time.perf_counter() - began) * 1000
    found = [Evidence(h.source.source_id, h.source.name, h.page, h.locator, h.text) for h in hits]
    return Searched(question, question.ranking(found), ms)


def answered(question: Question, ask: Callable[[str], Answer]) -> Answered:
    began = time.perf_counter()
    answer = ask(question.text)
    return Answered(question, answer, (time.perf_counter() - began) * 1000)


def search_scores(setup: Setup, searches: Sequence[Searched]) -> SearchScores:
    return SearchScores(
        setup=setup,
        ndcg_at_10=estimate([each.score(ndcg) for each in searches]),
        recall_at_10=estimate([each.score(recall) for each in searches]),
        mrr_at_10=estimate([each.score(reciprocal_rank) for each in searches]),
        latency_ms=_latency([each.ms for each in searches]),
    )


def ablations(default: Sequence[Searched], others: dict[Setup, list[Searched]]) -> list[Ablation]:
    differences = [
        [other.score(ndcg) - usual.score(ndcg) for other, usual in zip(runs, default, strict=True)]
        for runs in others.values()
    ]
    p_values = holm([paired_p_value(each) for each in differences])
    return [
        Ablation(**dict(search_scores(setup, runs)), difference=estimate(gaps), p_value=p_value)
        for (setup, runs), gaps, p_value in zip(others.items(), differences, p_values, strict=True)
    ]


def answer_scores(answers: Sequence[Answered]) -> AnswerScores:
    precisions = [each.citation_precision for each in answers]
    return AnswerScores(
        answer_hits=estimate([each.hit for each in answers if each.hit is not None]),
        abstention=estimate([a.answer.declined for a in answers if not a.question.answerable]),
        wrong_abstention=estimate([a.answer.declined for a in answers if a.question.answerable]),
        citation_precision=estimate([value for value in precisions if value is not None]),
        latency_ms=_latency([each.ms for each in answers]),
    )


def outcomes(searches: Sequence[Searched], answers: Sequence[Answered]) -> list[Outcome]:
    reciprocals = {each.question.id: each.score(reciprocal_rank) for each in searches}
    return [
        Outcome(
            id=each.question.id,
            question=each.question.text,
            answerable=each.question.answerable,
            expected=each.question.answers,
            rank=round(1 / share) if (share := reciprocals.get(each.question.id)) else None,
            reply=each.answer.text,
            declined=each.answer.declined,
            answer_hit=each.hit,
            citation_precision=each.citation_precision,
        )
        for each in answers
    ]


def _latency(ms: Sequence[float]) -> Latency | None:
    if not ms:
        return None
    p50, p95 = np.percentile(ms, [50, 95]).round(1)
    return Latency(mean=round(fmean(ms), 1), p50=p50, p95=p95)
