"""With no model: does a short reply hold the answer, and is "not found" said when there is none?

Each question is asked twice, the second time with its passages taken out of the search.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from agents.reply import Reply
from benchmarks.answers.bench import HERE, Bench, arguments, corpus_of, holds, read_queries
from retrieval.results import Scope
from retrieval.sentences import split_sentences

SETS = ("idkmrc", "squad-en", "squad-id2en")
HANDBOOK = "handbook"


@dataclass(frozen=True)
class Trial:
    question: str
    scope: Scope
    # Empty where "not found" is right.
    answers: list[str]
    held_out: bool


def trials(bench: Bench, data: Path, name: str, limit: int | None = None) -> Iterator[Trial]:
    if name == HANDBOOK:
        yield from _handbook_trials(bench)
        return
    scope = bench.load_set(data / corpus_of(name))
    ids = {source.source_id: source.id for source in bench.library.sources(scope)}
    for query in [query for query in read_queries(data / name) if query.answers][:limit]:
        others = frozenset(ids.values()) - {ids[gold] for gold in query.gold}
        yield Trial(query.text, scope, query.answers, query.held_out)
        yield Trial(query.text, replace(scope, documents=others), [], query.held_out)


def _handbook_trials(bench: Bench) -> Iterator[Trial]:
    handbook = tomllib.loads((HERE / "handbook.toml").read_text("utf-8"))
    scope = bench.load_texts(HANDBOOK, handbook["documents"])
    for question, answer in handbook["answerable"]:
        yield Trial(question, scope, [answer], held_out=False)
    for question in handbook["unanswerable"]:
        yield Trial(question, scope, [], held_out=False)


def sentences_in(reply: Reply) -> int:
    return sum(len(split_sentences(re.sub(r"\n", " ", c.quote))) for c in reply.citations)


def is_right(trial: Trial, reply: Reply) -> bool:
    if not trial.answers:
        return reply.outcome == "not_found"
    quotes = " ".join(citation.quote for citation in reply.citations)
    return sentences_in(reply) <= 3 and holds(quotes, trial.answers)


def report(label: str, results: list[tuple[Trial, Reply]]) -> None:
    def rate(answerable: bool) -> str:
        marks = [is_right(t, reply) for t, reply in results if bool(t.answers) == answerable]
        return f"{sum(marks)}/{len(marks)} ({sum(marks) / len(marks):.1%})"

    answered = [reply for trial, reply in results if trial.answers and reply.citations]
    length = sum(map(sentences_in, answered)) / len(answered)
    print(
        f"{label}: gold answer {rate(True)}, not found {rate(False)}, {length:.1f} sentences, "
        f"{sum(bool(reply.conflicts) for reply in answered)} conflicts",
        flush=True,
    )


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--sets", nargs="+", default=[*SETS, HANDBOOK])
    parser.add_argument("--limit", type=int, help="only the first questions of each set")
    given = parser.parse_args()
    for name in given.sets:
        bench = Bench(given.home / corpus_of(name))
        asked = trials(bench, given.data, name, given.limit)
        results = [(trial, bench.ask(trial.question, trial.scope)) for trial in asked]
        report(name, results)
        if held_out := [(trial, reply) for trial, reply in results if trial.held_out]:
            report(f"{name}, held-out half", held_out)


if __name__ == "__main__":
    main()
