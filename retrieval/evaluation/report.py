"""What an evaluation found. Its JSON form is what `kerani eval --json` prints."""

from pydantic import BaseModel

from retrieval.chunking import Method
from retrieval.evaluation.significance import Estimate
from retrieval.results import Rerank, Strategy


class Setup(BaseModel, frozen=True):
    strategy: Strategy = "hybrid"
    rerank: Rerank = "cross-encoder"
    chunker: Method


class Latency(BaseModel):
    mean: float
    p50: float
    p95: float


class SearchScores(BaseModel):
    """A measure is None where no question has the labels for it."""

    setup: Setup
    ndcg_at_10: Estimate | None
    recall_at_10: Estimate | None
    mrr_at_10: Estimate | None
    latency_ms: Latency | None


class Ablation(SearchScores):
    # nDCG@10 less that of the default setup, question by question.
    difference: Estimate | None
    # From a paired test, adjusted for the number of ablations.
    p_value: float


class AnswerScores(BaseModel):
    answer_hits: Estimate | None
    # The share of unanswerable questions that were declined, and of answerable ones.
    abstention: Estimate | None
    wrong_abstention: Estimate | None
    citation_precision: Estimate | None
    latency_ms: Latency | None


class Outcome(BaseModel):
    """How one question fared with the default setup."""

    id: str
    question: str
    answerable: bool
    expected: list[str]
    # Where the first relevant passage came, if among the first 10.
    rank: int | None
    reply: str
    declined: bool
    answer_hit: bool | None
    citation_precision: float | None


class Report(BaseModel):
    name: str
    documents: int
    search: SearchScores
    answers: AnswerScores
    ablations: list[Ablation]
    questions: list[Outcome]
    warnings: list[str]
