"""Retrieval beside a stock pipeline: python -m benchmarks.retrieval DATA [--work DIR] [PART...]

DATA holds the four BEIR sets and `documents`. It needs the `benchmarks` extra. The `pgvector`
part makes scratch databases on the server of KERANI_TEST_POSTGRES_URL.
"""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.retrieval import cases, quality, scale, speed
from benchmarks.retrieval.bench import Bench

PARTS = {
    "quality": quality.report,
    "queries": speed.queries,
    "start": speed.start,
    "ingestion": speed.ingestion,
    "scale": scale.embedded,
    "pgvector": scale.pgvector,
    "cases": cases.report,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; default: all")
    parser.add_argument(
        "--work",
        type=Path,
        help="keeps the indexes and the stock rankings, for a later run to reuse",
    )
    parser.add_argument(
        "--stock-queries",
        type=int,
        metavar="N",
        help="score the stock pipeline on only the first N queries of each set",
    )
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    with TemporaryDirectory() as scratch:
        bench = Bench(arguments.data, arguments.work or Path(scratch), arguments.stock_queries)
        for part in arguments.parts or PARTS:
            print(f"\n## {part}\n", flush=True)
            PARTS[part](bench)
            print(f"\nLoad average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.", flush=True)


main()
