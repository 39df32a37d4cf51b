"""`kerani search`."""

import textwrap
import time
from pathlib import Path
from typing import get_args

import click

from bot.app import App
from bot.cli.output import print_json, print_text
from bot.searching import hit_as_json, owner_scope
from config.trace import Trace
from retrieval.queries import Query, read_queries
from retrieval.results import Hit, Rerank, Strategy
from retrieval.search.searcher import MOST_HITS

_SHOWN_CHARACTERS = 400


@click.command()
@click.argument("query", required=False)
@click.option(
    "--queries",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help='A file with one {"_id", "text"} object a line.',
)
@click.option("--collection", metavar="NAME", help="Search only this one.  [default: all]")
@click.option(
    "--strategy", type=click.Choice(get_args(Strategy)), default="hybrid", show_default=True
)
@click.option(
    "--rerank", type=click.Choice(get_args(Rerank)), default="cross-encoder", show_default=True
)
@click.option("--top-k", type=click.IntRange(1, MOST_HITS), default=5, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON result for each query.")
@click.pass_obj
def command(
    app: App,
    query: str | None,
    queries: Path | None,
    collection: str | None,
    strategy: Strategy,
    rerank: Rerank,
    top_k: int,
    as_json: bool,
) -> None:
    """Show the passages that match a query."""
    if bool(query and query.strip()) == bool(queries):
        raise click.UsageError("give either a QUERY or --queries FILE")
    asked = read_queries(queries) if queries else [Query("q1", query or "")]
    scope = owner_scope(app.database, collection)
    if not scope.collections:
        print_text("There are no documents yet; add some with `kerani ingest PATH`.", aside=True)
    library = app.library
    chat_model = app.model if rerank in ("llm", "ensemble") else None
    for each in asked:
        model = chat_model.for_trace(Trace()) if chat_model else None
        began = time.perf_counter()
        hits = library.search(
            each.text, scope, strategy=strategy, rerank=rerank, top_k=top_k, model=model
        )
        ms = round((time.perf_counter() - began) * 1000)
        if as_json:
            print_json({"_id": each.id, "ms": ms, "hits": [hit_as_json(hit) for hit in hits]})
        else:
            _show(f"{each.id}: {each.text}" if queries else None, hits)


def _show(title: str | None, hits: list[Hit]) -> None:
    if title:
        print_text(f"# {title}\n")
    if not hits:
        print_text("No passage matches.", aside=True)
    for number, hit in enumerate(hits, start=1):
        place = filter(
            None, [hit.source.name, f"page {hit.page}" if hit.page else None, hit.locator]
        )
        text = textwrap.shorten(hit.text, _SHOWN_CHARACTERS, placeholder=" …")
        print_text(f"{number}. {', '.join(place)}  ({hit.score:.2f})")
        print_text(textwrap.indent(textwrap.fill(text, 96), "   ") + "\n")
