"""Is every quote in its source, and does a turn keep to its budget of model calls?

The sources are read afresh here, apart from the index, so that a fault in chunking would show.
"""

import random
import re
import subprocess
import unicodedata
from collections import Counter
from functools import cache
from pathlib import Path

from agents.reply import Citation
from benchmarks.answers.bench import Bench, arguments, corpus_of, read_lines, read_queries
from retrieval.results import Scope
from retrieval.sentences import split_sentences

SETS = ("idkmrc", "squad-en", "squad-id2en", "scifact", "documents")
_MOST_NEW_TOKENS = 60


class SmallModel:
    """A real, weak writer, run in this process."""

    def __init__(self, name: str) -> None:
        from transformers import pipeline

        self._generate = pipeline("text-generation", name, dtype="float32")
        self.calls = 0

    def complete(self, step: str, instructions: str, material: str) -> str:
        self.calls += 1
        chat = [{"role": "system", "content": instructions}, {"role": "user", "content": material}]
        written = self._generate(chat, max_new_tokens=_MOST_NEW_TOKENS, do_sample=False)
        return written[0]["generated_text"][-1]["content"]


def questions(bench: Bench, folder: Path, scope: Scope, limit: int | None) -> list[str]:
    if (folder / "queries.jsonl").exists():
        return [query.text for query in read_queries(folder)][:limit]
    # The documents have no questions, so the openings of their own sentences serve as queries.
    passages = [bench.library.passages(source.id) for source in bench.library.sources(scope)]
    draw = random.Random(0)
    picked = [draw.choice(passages[n % len(passages)]) for n in range(limit or 70)]
    return [" ".join(max(split_sentences(p.text), key=len).split()[:10]) + "?" for p in picked]


def source_text(citation: Citation, folder: Path) -> str | None:
    """None for a scan, which has no text but what OCR made of it."""
    if (folder / "corpus.jsonl").exists():
        return _corpus(folder)[citation.source_id]
    path = folder / citation.document
    if path.suffix != ".pdf":
        return re.sub(r"</?\w+[^>]*>|!\[[^\]]*\]\([^)]*\)", " ", path.read_text("utf-8"))
    page = str(citation.page)
    command = ["pdftotext", "-raw", "-f", page, "-l", page, str(path), "-"]
    return (
        subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip() or None
    )


@cache
def _corpus(folder: Path) -> dict[str, str]:
    return {line["_id"]: line["text"] for line in read_lines(folder / "corpus.jsonl")}


def stands_in(quote: str, text: str, *, laid_out: bool) -> bool:
    """A record must match but for spaces. A page also breaks words and adds marks of layout."""
    ignored = r"[\W_]" if laid_out else r"\s"
    ours, theirs = (re.sub(ignored, "", unicodedata.normalize("NFKC", t)) for t in (quote, text))
    return ours in theirs


def measure(
    bench: Bench, data: Path, name: str, limit: int | None, model: SmallModel | None
) -> None:
    folder = data / corpus_of(name)
    scope = bench.load_set(folder)
    counts = Counter[str]()
    for question in questions(bench, data / name, scope, limit):
        calls_before = model.calls if model else 0
        reply = bench.ask(question, scope, model)
        counts["questions"] += 1
        if model:
            counts[f"turns with {model.calls - calls_before} calls"] += 1
            counts["drafts with a fault"] += "unsupported_claim" in reply.guardrails
            counts["replies in the model's words"] += bool(re.search(r"[^”\]] \[\d+\]", reply.text))
        for citation in reply.citations:
            text = source_text(citation, folder)
            if text is None:
                counts["quotes from a scan, unchecked"] += 1
            elif stands_in(citation.quote, text, laid_out=not (folder / "corpus.jsonl").exists()):
                counts["quotes in their source"] += 1
            else:
                counts["QUOTES NOT IN THEIR SOURCE"] += 1
                print(f"  {citation.document}, page {citation.page}: {citation.quote!r}")
    print(f"{name}: " + ", ".join(f"{count} {what}" for what, count in counts.items()), flush=True)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--sets", nargs="+", default=SETS)
    parser.add_argument("--limit", type=int, help="only the first questions of each set")
    parser.add_argument("--writer", help="such as HuggingFaceTB/SmolLM2-135M-Instruct")
    given = parser.parse_args()
    model = SmallModel(given.writer) if given.writer else None
    for name in given.sets:
        measure(Bench(given.home / corpus_of(name)), given.data, name, given.limit, model)


if __name__ == "__main__":
    main()
