"""Bootstrap intervals for the headline F1. Whole patients are resampled, since their rows are not independent."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from fewshot.metrics.rows import Row, indicators, task_of

LEVEL = 0.95
_Z = NormalDist().inv_cdf((1 + LEVEL) / 2)
_DRAWS = 2000


def resampled_f1(rows: Sequence[Row], seed: int = 0) -> np.ndarray:
    """[draws]. Two lists of rows from one test set get the same draws, so their difference is paired."""
    table = indicators(rows)
    _, units = np.unique([row["unit"] for row in rows], return_inverse=True)
    counts = np.zeros((units.max() + 1, 3, len(table.labels)), dtype=np.float32)
    np.add.at(counts, units[table.rows], np.stack([table.gold & table.predicted, table.gold, table.predicted], axis=1))
    generator = np.random.default_rng(seed)
    # The Bayesian bootstrap weights every unit, so a rare class never vanishes from a draw.
    weights = (generator.standard_exponential((_DRAWS // 20, len(counts)), dtype=np.float32) for _ in range(20))
    right, gold, predicted = np.concatenate([np.tensordot(part, counts, 1) for part in weights]).transpose(1, 0, 2)
    if task_of(rows) == "classes":
        return (2 * right / (gold + predicted))[:, gold[0] > 0].mean(1)
    return 2 * right.sum(1) / np.maximum((gold + predicted).sum(1), 1e-9)


def bounds(draws: np.ndarray, z: float = _Z) -> list[float]:
    return np.quantile(draws, [NormalDist().cdf(-z), NormalDist().cdf(z)]).tolist()


def f1_interval(rows: Sequence[Row], *, cross_validated: bool = False) -> list[float]:
    """The bootstrap's bounds, widened to Wilson's where few units, or no errors, would leave them too narrow.

    Cross-validated rows are also the training rows, so their luck counts twice: the variance is doubled.
    """
    draws, count = resampled_f1(rows), len({row["unit"] for row in rows})
    centre, z = float(np.clip(draws.mean(), 0, 1)), _Z * (2**0.5 if cross_validated else 1)
    low, high = bounds(draws, z)
    middle, reach = centre + z**2 / (2 * count), z * np.sqrt(centre * (1 - centre) / count + (z / (2 * count)) ** 2)
    wilson = np.array([middle - reach, middle + reach]) / (1 + z**2 / count)
    return np.clip([min(low, wilson[0]), max(high, wilson[1])], 0, 1).tolist()
