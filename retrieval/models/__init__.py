"""The embedder and the reranker, each loaded when first needed."""

from retrieval.models.loading import Models as Models
