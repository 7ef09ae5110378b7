"""Intervals for the headline F1 and for proportions. The rows of one leakage group are not taken as independent."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from fewshot.metrics.f1 import f1_from_counts
from fewshot.metrics.rows import NO_LABEL, Row, align, count_groups, task_of

LEVEL = 0.95
Z = NormalDist().inv_cdf((1 + LEVEL) / 2)
_BLOCKS, _DRAWS_IN_A_BLOCK = 20, 100


def resampled_f1(rows: Sequence[Row], seed: int = 0) -> np.ndarray:
    """[draws]. Two lists of rows from one test set get the same draws, so their difference is paired.

    This is the Bayesian bootstrap: it weights every group, so a rare class never vanishes from a draw.
    """
    from scipy.sparse import csr_array  # imported late, to keep a command's refusals quick

    labels, gold, predicted, item_rows = align(rows)
    _, group_of_row = np.unique([row["unit"] for row in rows], return_inverse=True)
    groups, group_count = group_of_row[item_rows], count_groups(rows)

    def count(label_ids: np.ndarray) -> csr_array:
        """[labels, groups]: how often each label occurs in each group."""
        present = label_ids != NO_LABEL
        places = (label_ids[present], groups[present])
        return csr_array((np.ones(present.sum()), places), shape=(len(labels), group_count))

    true_positives = count(np.where(gold == predicted, gold, NO_LABEL))
    gold_and_predicted = count(gold) + count(predicted)
    if task_of(rows) == "classes":  # macro: a row of counts for each gold class
        gold_labels = np.unique(gold[gold != NO_LABEL])
        true_positives, gold_and_predicted = true_positives[gold_labels], gold_and_predicted[gold_labels]
    else:  # micro: one row for all labels
        true_positives, gold_and_predicted = true_positives.sum(axis=0)[None], gold_and_predicted.sum(axis=0)[None]

    generator = np.random.default_rng(seed)
    draws = []
    for _ in range(_BLOCKS):
        weights = generator.standard_exponential((_DRAWS_IN_A_BLOCK, group_count), dtype=np.float32).T
        # scikit-learn would score one weighting at a time, which is a thousand times as slow.
        f1 = f1_from_counts(true_positives @ weights, gold_and_predicted @ weights)
        draws.append(f1.mean(axis=0))
    return np.concatenate(draws)


def f1_interval(rows: Sequence[Row], *, cross_validated: bool = False) -> list[float]:
    """The bootstrap's bounds, widened to Wilson's where few groups, or no errors, would leave them too narrow.

    Cross-validated rows are also the training rows, so their luck counts twice: the variance is doubled.
    """
    z = Z * 2**0.5 if cross_validated else Z
    draws = resampled_f1(rows)
    low, high = np.quantile(draws, [NormalDist().cdf(-z), NormalDist().cdf(z)])
    mean_f1 = float(np.clip(draws.mean(), 0, 1))
    wilson_low, wilson_high = _wilson_interval(mean_f1, count_groups(rows), z)
    return np.clip([min(low, wilson_low), max(high, wilson_high)], 0, 1).tolist()


def proportion_interval(proportion: float, groups: np.ndarray, *, cross_validated: bool = False) -> list[float]:
    """The Clopper-Pearson interval at the effective sample size, as Korn and Graubard do for clustered samples.

    That size is Kish's, as if a group's rows were all right or all wrong together: few groups could not show that they
    are less alike. With one row in each group, the interval is the usual one.

    Args:
        groups: [rows]: the leakage group of each row in the denominator.
        cross_validated: Doubles the variance, as in `f1_interval`.
    """
    from scipy.special import betaincinv  # the beta distribution's quantiles; imported late, as above

    _, sizes = np.unique(groups, return_counts=True)
    samples = sizes.sum() ** 2 / (sizes**2).sum()
    if cross_validated:
        samples /= 2
    right, wrong = samples * proportion, samples * (1 - proportion)
    tail = (1 - LEVEL) / 2
    low = betaincinv(right, wrong + 1, tail) if right else 0
    high = betaincinv(right + 1, wrong, 1 - tail) if wrong else 1
    return [float(low), float(high)]


def _wilson_interval(proportion: float, samples: int, z: float) -> tuple[float, float]:
    centre = proportion + z**2 / (2 * samples)
    margin = z * np.sqrt(proportion * (1 - proportion) / samples + (z / (2 * samples)) ** 2)
    scale = 1 + z**2 / samples
    return (centre - margin) / scale, (centre + margin) / scale
