"""The two neural judgements that answering needs, and what stands in when a model is missing."""

from collections.abc import Sequence

from agents.checking.vocabulary import concepts, share
from config.errors import UnavailableError
from config.language import detect_language
from retrieval.models import Models

# Word overlap on the reranker's scale: two thirds of a question's words count as even odds.
_LOGITS_PER_SHARE = 12.0
_EVEN_SHARE = 2 / 3


class Meaning:
    def __init__(self, models: Models) -> None:
        self._models = models

    def relevance(self, question: str, texts: Sequence[str]) -> list[float]:
        """Log-odds that each text answers `question`."""
        if not texts:
            return []
        try:
            return [float(logit) for logit in self._models.reranker.score(question, list(texts))]
        except UnavailableError:
            return [_LOGITS_PER_SHARE * (part - _EVEN_SHARE) for part in _shares(question, texts)]

    def likeness(self, text: str, others: Sequence[str]) -> list[float]:
        """The cosine between `text` and each of `others`, in either language."""
        if not others:
            return []
        try:
            vectors = self._models.embedder.embed([text, *others])
        except UnavailableError:
            return _shares(text, others)
        return [float(cosine) for cosine in vectors[1:] @ vectors[0]]


def _shares(text: str, others: Sequence[str]) -> list[float]:
    wanted = concepts(text, detect_language(text))
    return [share(wanted, concepts(other, detect_language(other))) for other in others]
