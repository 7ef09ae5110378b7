"""Diagnostic accuracy, each class against the rest: sensitivity, specificity, PPV and NPV, with intervals."""

import math
from collections.abc import Sequence
from decimal import ROUND_FLOOR, Context
from typing import Any

import numpy as np

from fewshot.metrics.intervals import proportion_interval
from fewshot.metrics.rows import Annotation, Row, align, annotations

Figures = dict[str, Any]
_CUTOFF_DIGITS = Context(prec=4, rounding=ROUND_FLOOR)  # down, so that the note which set a cut-off still reaches it


def diagnostic_accuracy(rows: Sequence[Row], *, cross_validated: bool = False) -> dict[str, Figures]:
    """The four measures of each class that is gold or predicted."""
    labels, gold, predicted, item_rows = align(rows)
    groups = _groups(rows)
    figures = {}
    for label_id, label in enumerate(labels):
        has_class = np.isin(np.arange(len(rows)), item_rows[gold == label_id])
        is_given = np.isin(np.arange(len(rows)), item_rows[predicted == label_id])
        figures[label] = _measures(has_class, is_given, groups, cross_validated)
    return figures


def at_sensitivity(rows: Sequence[Row], label: str, probabilities: Sequence[float], wanted: float) -> Figures | None:
    """The highest `cutoff` at which a class is found with the wanted sensitivity, and the four measures there.

    Args:
        probabilities: The class's, for each row; NaN for an empty text, which no cut-off finds.

    Returns:
        None if no row with text has the class.
    """
    scores = np.array(probabilities)
    has_class = np.array([Annotation(None, label) in annotations(row["gold"]) for row in rows])
    descending = np.sort(scores[has_class & ~np.isnan(scores)])[::-1]
    if not len(descending):
        return None
    needed = math.ceil(round(wanted * has_class.sum(), 9))  # 0.55 * 100 is a little over 55
    lowest_needed = descending[:needed].min(initial=1.0)
    cutoff = float(_CUTOFF_DIGITS.create_decimal(str(lowest_needed)))
    return {"cutoff": cutoff} | _measures(has_class, scores >= cutoff, _groups(rows), cross_validated=False)


def _groups(rows: Sequence[Row]) -> np.ndarray:
    return np.array([row["unit"] for row in rows])


def _measures(has_class: np.ndarray, is_given: np.ndarray, groups: np.ndarray, cross_validated: bool) -> Figures:
    """Each measure is the share of right answers among some of the rows, and None where there are no such rows."""
    is_right = has_class == is_given
    denominators = {"sensitivity": has_class, "specificity": ~has_class, "ppv": is_given, "npv": ~is_given}
    figures: Figures = dict.fromkeys(denominators)
    for measure, among in denominators.items():
        right, total = int(is_right[among].sum()), int(among.sum())
        if total:
            interval = proportion_interval(right / total, groups[among], cross_validated=cross_validated)
            figures[measure] = {"value": right / total, "interval": interval, "right": right, "of": total}
    return figures
