"""Fits the weights in `agents.aggregator.confidence` on the questions that are not held out."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from agents.aggregator.confidence import Signs
from agents.aggregator.finder import judge
from agents.aggregator.shelf import Shelf
from benchmarks.answers.bench import HERE, Bench, arguments, holds
from benchmarks.answers.conflicts import load_pair, read_pairs
from benchmarks.answers.extraction import HANDBOOK, Trial, trials

_PAIRS = "pairs"
# The two small sets are the more like an organisation's documents.
_WEIGHT_OF_SET = {"idkmrc": 1, "squad-en": 1, HANDBOOK: 2, _PAIRS: 2}
_RIDGE = 1.0
_NEWTON_STEPS = 25


def logistic_regression(signs: np.ndarray, answerable: np.ndarray) -> np.ndarray:
    weights = np.zeros(signs.shape[1])
    ridge = _RIDGE * np.diag([1.0] * (len(weights) - 1) + [0.0])
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-signs @ weights))
        slope = signs.T @ (chances - answerable) + ridge @ weights
        curvature = (signs.T * chances * (1 - chances)) @ signs + ridge
        weights -= np.linalg.solve(curvature, slope)
    return weights


def tuning_trials(bench: Bench, data: Path, name: str) -> Iterator[Trial]:
    if name != _PAIRS:
        yield from (trial for trial in trials(bench, data, name) if not trial.held_out)
        return
    for pair in read_pairs(HERE / "pairs-tuning.toml"):
        scope = load_pair(bench, pair)
        yield Trial(pair["question"], scope, [pair["first"], pair["second"]], held_out=False)
        yield Trial(pair["unanswerable"], scope, [], held_out=False)


def examples(bench: Bench, data: Path, name: str) -> Iterator[tuple[float, ...]]:
    """The signs of each trial, then whether it has an answer. A failed search teaches nothing."""
    for trial in tuning_trials(bench, data, name):
        shelf = Shelf(bench.library, bench.turn(trial.question, trial.scope))
        found = judge(trial.question, shelf.search(trial.question), shelf)
        read = " ".join(reading[0].statement.passage.text for reading in found.readings)
        if found.signs and (name == _PAIRS or not trial.answers or holds(read, trial.answers)):
            yield (*found.signs, bool(trial.answers))


def main() -> None:
    given = arguments(__doc__).parse_args()
    rows = [
        row
        for name, weight in _WEIGHT_OF_SET.items()
        for row in list(examples(Bench(given.home / name), given.data, name)) * weight
    ]
    table = np.array(rows, dtype=float)
    print(Signs(*logistic_regression(table[:, :-1], table[:, -1]).round(2).tolist()))


if __name__ == "__main__":
    main()
