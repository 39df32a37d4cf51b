"""Files to structure to chunks to an index; search, reranking and their evaluation."""

__all__: list[str] = []
