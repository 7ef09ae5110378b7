"""Predictions become scored rows, and the part of a record that holds the scores."""

import logging
from collections.abc import Iterable, Sequence
from typing import Any

from fewshot.data.word_task import ORDINARY
from fewshot.documents import Document, Prediction, classes_of
from fewshot.experiments.plan import TrainingPlan
from fewshot.metrics.intervals import f1_interval
from fewshot.metrics.rows import Row, scored_rows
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
    metrics = scores(rows) | {"f1_interval": f1_interval(rows, cross_validated=cross_validated)}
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


def score_job(plan: TrainingPlan, predictions: Sequence[list[Prediction]]) -> tuple[list[Row], Record]:
    """`predictions` has a list for each scored episode. Folds are pooled; sampled episodes are averaged."""
    test_sets = [episode.test for episode in plan.episodes.scored]
    pooled_test = [document for test in test_sets for document in test]
    pooled_predictions = [prediction for part in predictions for prediction in part]
    classes = plan.episodes.final.classes
    if not pooled_test:
        log.warning("There are too few rows, or patients, to estimate a score; add some, or give data.test.")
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
