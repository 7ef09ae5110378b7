"""Predictions become scored rows, and the part of a record that holds the scores."""

import logging
import math
from collections.abc import Iterable, Sequence
from typing import Any

from fewshot.data.word_task import ORDINARY
from fewshot.documents import Document, Prediction, classes_of, negative_class
from fewshot.experiments.plan import TrainingPlan
from fewshot.metrics.diagnostic import at_sensitivity, diagnostic_accuracy
from fewshot.metrics.intervals import f1_interval
from fewshot.metrics.rows import Row, scored_rows, task_of
from fewshot.metrics.scores import binary_scores, mean_scores, scores
from fewshot.records import Record

log = logging.getLogger(__name__)


def score_test_set(
    test: Sequence[Document],
    predictions: Sequence[Prediction],
    classes: Sequence[Any],
    *,
    cross_validated: bool = False,
) -> tuple[list[Row], Record]:
    """The scored rows, and the record's `metrics` and `class_gaps`, for a model that knows `classes`."""
    rows = scored_rows(test, predictions)
    metrics: Record = scores(rows) | {"f1_interval": f1_interval(rows, cross_validated=cross_validated)}
    if task_of(rows) != "spans":  # which have no true negatives to count
        for label, figures in diagnostic_accuracy(rows, cross_validated=cross_validated).items():
            metrics["per_class"][label] |= figures
    if test[0].focus is not None:  # the word task
        metrics["binary"] = binary_scores(rows, ORDINARY)
    gaps = _class_gaps(test, classes)
    if cross_validated and "untested" in gaps:
        # An average over the other classes would pass for the whole task's score.
        per_class, metrics = metrics["per_class"], {"f1": None}
        if len(classes_of(test)) > 1:  # a class alone has nothing to be mistaken for
            metrics["per_class"] = per_class
        gaps["never_held_out"] = gaps.pop("untested")
    return rows, {"metrics": metrics, "class_gaps": gaps}


def choose_cutoffs(
    rows: Sequence[Row], predictions: Sequence[Prediction], classes: Sequence[Any], sensitivity: float
) -> dict[str, Record]:
    """For each class that is looked for and that the rows have, the cut-off that reaches `sensitivity`."""
    negative = negative_class(classes, task_of(rows))
    points = {}
    for column, label in enumerate(classes):
        probabilities = [one.probabilities[column] if one.probabilities else math.nan for one in predictions]
        point = at_sensitivity(rows, str(label), probabilities, sensitivity)
        if point and label != negative:
            points[str(label)] = point
    return points


def score_job(plan: TrainingPlan, predictions: Sequence[list[Prediction]]) -> tuple[list[Row], Record]:
    """`predictions` has a list for each scored episode. Folds are pooled; sampled episodes are averaged."""
    test_sets = [episode.test for episode in plan.episodes.scored]
    pooled_test = [document for test in test_sets for document in test]
    pooled_predictions = [prediction for part in predictions for prediction in part]
    classes = plan.episodes.final.classes
    if not pooled_test:
        if plan.is_cross_validated:
            log.warning("There are too few rows, or patients, to estimate a score; add some, or give data.test.")
        else:
            log.warning("With no labelled notes there is no score; to get one, give data.test.")
        return [], {"metrics": {"f1": None}, "class_gaps": {}}
    if not plan.protocol.episodes:
        return score_test_set(pooled_test, pooled_predictions, classes, cross_validated=plan.is_cross_validated)
    by_episode = [scores(scored_rows(test, part)) for test, part in zip(test_sets, predictions, strict=True)]
    rows = scored_rows(pooled_test, pooled_predictions)
    return rows, {"metrics": mean_scores(by_episode), "class_gaps": _class_gaps(pooled_test, classes)}


def _class_gaps(test: Sequence[Document], classes: Sequence[Any]) -> dict[str, list[str]]:
    """The classes that only the model has, and those that only the test set has."""
    tested = classes_of(test)
    gaps = {"untested": _missing(classes, tested), "unknown": _missing(tested, classes)}
    return {gap: names for gap, names in gaps.items() if names}


def _missing(labels: Iterable[Any], among: Iterable[Any]) -> list[str]:
    present = set(map(str, among))
    return [str(label) for label in labels if str(label) not in present]
