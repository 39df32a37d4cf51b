"""A query to ranked passages: keywords and vectors, fused, then reranked."""
