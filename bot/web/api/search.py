"""A search, as `kerani search` runs it. The playground calls it once for each stage."""

import time
from typing import Annotated, Any

from fastapi import APIRouter, Query

from bot.searching import hit_as_json, owner_scope
from bot.web.dependencies import Kerani
from config.trace import Trace
from retrieval.results import Rerank, Strategy
from retrieval.search.searcher import MOST_HITS

router = APIRouter(prefix="/api", tags=["documents"])


@router.get("/search")
def search(
    app: Kerani,
    query: Annotated[str, Query(min_length=1)],
    collection: str | None = None,
    strategy: Strategy = "hybrid",
    rerank: Rerank = "cross-encoder",
    top_k: Annotated[int, Query(ge=1, le=MOST_HITS)] = 5,
) -> dict[str, Any]:
    """Ranked passages, as `{"ms", "hits"}`."""
    scope, began = owner_scope(app.database, collection), time.perf_counter()
    model = app.model.for_trace(Trace()) if app.model else None
    hits = app.library.search(
        query, scope, strategy=strategy, rerank=rerank, top_k=top_k, model=model
    )
    ms = round((time.perf_counter() - began) * 1000)
    return {"ms": ms, "hits": [hit_as_json(hit) for hit in hits]}
