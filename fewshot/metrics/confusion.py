"""The counts behind the confusion and calibration plots."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from fewshot.metrics.rows import Row, claims, confidences

_BINS, _FEWEST = 10, 5


def confusion(rows: Sequence[Row]) -> Counter[tuple[str | None, str | None]]:
    """Counts by gold and predicted class. None stands opposite a label or span that was missed or made up."""
    counts: Counter[tuple[str | None, str | None]] = Counter()
    for row in rows:
        gold, predicted = claims(row["gold"]), claims(row)
        counts.update((label, label) for _, label in gold & predicted)
        for place in {place for place, _ in gold ^ predicted}:
            missed, extra = (
                [label for at, label in side if at == place] for side in (gold - predicted, predicted - gold)
            )
            if "labels" in row:  # one label of a set does not stand in for another
                counts.update([(label, None) for label in missed] + [(None, label) for label in extra])
            else:
                counts.update(zip_longest(missed, extra))
    return counts


def reliability(rows: Sequence[Row]) -> np.ndarray:
    """[bins, 2]: the mean confidence and the share of right answers, in each bin with enough answers to tell."""
    stated = np.array(confidences(rows), dtype=float).reshape(-1, 2)
    bins = np.minimum(stated[:, 0] * _BINS, _BINS - 1).astype(int)
    return np.array([own.mean(0) for n in range(_BINS) if len(own := stated[bins == n]) >= _FEWEST]).reshape(-1, 2)
