"""Questions on real regulations and papers: is the right passage among the top three?"""

import tomllib
from pathlib import Path
from typing import Any

from benchmarks.retrieval.bench import Bench, header, row
from retrieval.results import Hit
from retrieval.structure.provisions import covers


def report(bench: Bench) -> None:
    library, scope = bench.library("documents")
    header("Question", "Rank")
    for case in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["case"]:
        hits = library.search(case["question"], scope, top_k=10)
        ranks = (rank for rank, hit in enumerate(hits, start=1) if meets(hit, case))
        row(case["question"], next(ranks, "not in the top 10"))


def meets(hit: Hit, case: dict[str, Any]) -> bool:
    return (
        hit.source.name == case["document"]
        and hit.page == case.get("page", hit.page)
        and ("locator" not in case or covers(case["locator"], hit.locator))
        and case.get("text", "").casefold() in " ".join(hit.text.casefold().split())
    )
