"""Whether one method beats another."""

import math
import statistics
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from fewshot.metrics.intervals import LEVEL

_NORMAL = statistics.NormalDist()


class Pair(NamedTuple):
    """Two methods that learnt from one support and were scored on the same rows."""

    lead: float  # of the first method's F1
    draws: np.ndarray  # the difference of their `resampled_f1`
    test_set: Hashable
    units: int


class Difference(NamedTuple):
    lead: float
    low: float
    high: float
    p: float


def paired_bootstrap(pairs: Sequence[Pair]) -> Difference:
    """The mean lead over supports, with an interval and a two-sided p from the bootstrap's standard error.

    The draws' own tails would not do: no unit ever weighs nothing, so one row won and none lost would look certain.
    """
    by_test_set: dict[Hashable, list[np.ndarray]] = {}
    for pair in pairs:
        by_test_set.setdefault(pair.test_set, []).append(pair.draws)
    # Test sets that change with the seed still overlap, so their errors are added as if they moved together.
    error = sum(float(np.sum(draws, axis=0).std()) for draws in by_test_set.values()) / len(pairs)
    lead, reach = statistics.fmean(pair.lead for pair in pairs), _NORMAL.inv_cdf((1 + LEVEL) / 2) * error
    p = 2 * _NORMAL.cdf(-abs(lead) / max(error, 1e-6))
    by_chance = 2.0 ** (1 - max(pair.units for pair in pairs))  # that one method wins on every unit
    return Difference(lead, lead - reach, lead + reach, max(p, by_chance))


def paired_t_test(first: Iterable[float], second: Iterable[float]) -> float:
    """The Siamese paper's two-sided p over [P, R, F]. With two degrees of freedom, t's tail has a closed form."""
    precision, recall, f1 = differences = [one - other for one, other in zip(first, second, strict=True)]
    mean = (precision + recall + f1) / 3
    return 1 - abs(mean) / math.sqrt(mean**2 + 2 * statistics.variance(differences) / 3) if mean else 1.0
