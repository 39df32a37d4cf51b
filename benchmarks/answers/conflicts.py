"""Pairs of documents: is a conflict reported, with the right one as current, and only then?"""

import argparse
import hashlib
import tomllib
from pathlib import Path

from agents.reply import Reply
from benchmarks.answers.bench import HERE, Bench, holds
from retrieval.results import Scope


def read_pairs(path: Path) -> list[dict]:
    return tomllib.loads(path.read_text("utf-8"))["pair"]


def load_pair(bench: Bench, pair: dict) -> Scope:
    """The file names give no hint of a date, and the newer document goes in first."""
    name = hashlib.sha256((pair["first"] + pair["second"]).encode()).hexdigest()
    return bench.load_texts(name[:16], {"b.md": pair["second"], "a.md": pair["first"]})


def is_right(pair: dict, reply: Reply) -> bool:
    """For a pair that disagrees."""
    if len(reply.conflicts) != 1:
        return False
    undecided = "cannot tell" in reply.text or "tidak dapat memastikan" in reply.text
    if pair["verdict"] == "undecided":
        return undecided
    return not undecided and reply.conflicts[0].newer == 1 and leads_with_current(pair, reply)


def leads_with_current(pair: dict, reply: Reply) -> bool:
    return bool(reply.citations) and holds(reply.citations[0].quote, [pair["current"]])


def measure(bench: Bench, path: Path) -> None:
    reported, alarms, led = [], [], []
    for pair in read_pairs(path):
        reply = bench.ask(pair["question"], load_pair(bench, pair))
        if pair["verdict"] == "none":
            alarms.append(bool(reply.conflicts))
            led += [leads_with_current(pair, reply)] if "current" in pair else []
            wrong = alarms[-1] or ("current" in pair and not led[-1])
        else:
            reported.append(is_right(pair, reply))
            wrong = not reported[-1]
        if wrong:
            print(f"  wrong ({pair['verdict']}): {pair['question']} -> {reply.text!r}")
    print(
        f"{path.stem}: {sum(reported)}/{len(reported)} conflicts reported rightly, "
        f"{sum(alarms)}/{len(alarms)} false alarms, "
        f"{sum(led)}/{len(led)} without a conflict led by the right rule"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, required=True)
    bench = Bench(parser.parse_args().home / "pairs")
    for path in sorted(HERE.glob("pairs-*.toml")):
        measure(bench, path)


if __name__ == "__main__":
    main()
