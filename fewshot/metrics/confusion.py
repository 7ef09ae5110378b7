"""The counts behind the confusion and calibration plots."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from fewshot.documents import Offsets
from fewshot.metrics.rows import Annotation, Row, annotations, confidences

_BINS, _FEWEST_IN_A_BIN = 10, 5


def confusion(rows: Sequence[Row]) -> Counter[tuple[str | None, str | None]]:
    """Counts by gold and predicted class. None stands opposite a label or span that was missed or made up."""
    counts: Counter[tuple[str | None, str | None]] = Counter()
    for row in rows:
        gold, predicted = annotations(row["gold"]), annotations(row)
        counts.update((label, label) for _, label in gold & predicted)
        missed, spurious = _labels_by_offsets(gold - predicted), _labels_by_offsets(predicted - gold)
        for offsets in missed.keys() | spurious.keys():
            if "labels" in row:  # one label of a set does not stand in for another
                counts.update((label, None) for label in missed[offsets])
                counts.update((None, label) for label in spurious[offsets])
            else:
                counts.update(zip_longest(missed[offsets], spurious[offsets]))
    return counts


def reliability(rows: Sequence[Row]) -> np.ndarray:
    """[bins, 2]: the mean confidence and the share of right answers, in each bin with enough answers to tell."""
    answers = np.array(confidences(rows), dtype=float).reshape(-1, 2)
    bin_of_answer = np.minimum(answers[:, 0] * _BINS, _BINS - 1).astype(int)
    bins = [answers[bin_of_answer == number] for number in range(_BINS)]
    means = [members.mean(axis=0) for members in bins if len(members) >= _FEWEST_IN_A_BIN]
    return np.array(means).reshape(-1, 2)


def _labels_by_offsets(errors: set[Annotation]) -> defaultdict[Offsets | None, list[str]]:
    labels = defaultdict(list)
    for offsets, label in errors:
        labels[offsets].append(label)
    return labels
