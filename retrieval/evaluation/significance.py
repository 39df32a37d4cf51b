"""How far a mean over some questions can be trusted. Seeded, so a run can be repeated."""

from collections.abc import Sequence

import numpy as np
from pydantic import BaseModel

_RESAMPLES = 10_000
# Resampling goes in rounds, so that memory does not grow with both counts at once.
_ROUND = 500


class Estimate(BaseModel):
    """A mean over `n` questions, with its 95% bootstrap interval."""

    mean: float
    low: float
    high: float
    n: int


def estimate(values: Sequence[float]) -> Estimate | None:
    if not values:
        return None
    sample, random = np.asarray(values, dtype=float), np.random.default_rng(0)
    means = [
        random.choice(sample, (_ROUND, len(sample))).mean(axis=1)
        for _ in range(_RESAMPLES // _ROUND)
    ]
    low, high = np.quantile(means, [0.025, 0.975])
    return Estimate(mean=float(sample.mean()), low=low, high=high, n=len(sample))


def paired_p_value(differences: Sequence[float]) -> float:
    """Two-sided randomisation test: how often flipping signs gives a mean as far from zero."""
    sample, random = np.asarray(differences, dtype=float), np.random.default_rng(0)
    observed = abs(sample.sum()) - 1e-9
    as_far = sum(
        int((abs(random.choice([-1.0, 1.0], (_ROUND, len(sample))) @ sample) >= observed).sum())
        for _ in range(_RESAMPLES // _ROUND)
    )
    return (as_far + 1) / (_RESAMPLES + 1)


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusts for making several comparisons, one of which might stand out by luck."""
    adjusted, floor = list(p_values), 0.0
    for place, index in enumerate(np.argsort(p_values)):
        floor = adjusted[index] = max(floor, min(1.0, p_values[index] * (len(p_values) - place)))
    return adjusted
