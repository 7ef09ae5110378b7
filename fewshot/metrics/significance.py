"""Whether one method beats another."""

import statistics
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from fewshot.metrics.intervals import Z


class Pair(NamedTuple):
    """Two methods that learnt from one support and were scored on the same rows."""

    lead: float  # of the first method's F1
    draws: np.ndarray  # the difference of their `resampled_f1`
    test_set: Hashable
    groups: int  # leakage groups in the test set


class Difference(NamedTuple):
    """A lead in F1, with its interval and its two-sided p."""

    lead: float
    low: float
    high: float
    p: float


def paired_bootstrap(pairs: Sequence[Pair]) -> Difference:
    """The mean lead over supports, with an interval and a two-sided p from the bootstrap's standard error.

    The draws' own tails would not do: no group ever weighs nothing, so one row won and none lost would look certain.
    """
    by_test_set: dict[Hashable, list[np.ndarray]] = {}
    for pair in pairs:
        by_test_set.setdefault(pair.test_set, []).append(pair.draws)
    # Test sets that change with the seed still overlap, so their errors are added as if they moved together.
    errors = [float(np.sum(draws, axis=0).std()) for draws in by_test_set.values()]
    standard_error = sum(errors) / len(pairs)

    lead = statistics.fmean(pair.lead for pair in pairs)
    margin = Z * standard_error
    p = 2 * statistics.NormalDist().cdf(-abs(lead) / max(standard_error, 1e-6))
    sign_test_floor = 2.0 ** (1 - max(pair.groups for pair in pairs))  # the chance that one method wins every group
    return Difference(lead, lead - margin, lead + margin, max(p, sign_test_floor))


def paired_t_test(first: Sequence[float], second: Sequence[float]) -> float:
    """The Siamese paper's two-sided p over [P, R, F]."""
    from scipy.stats import ttest_rel  # slow to import, and few reports need it

    differences = np.subtract(first, second)
    if np.allclose(differences, differences[0], rtol=1e-9, atol=1e-12):  # with no variance, t is undefined
        return 1.0 if np.isclose(differences[0], 0) else 0.0
    return float(ttest_rel(first, second).pvalue)
