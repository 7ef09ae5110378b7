"""A training job's predictions become its scored rows and its metrics."""

import logging
from collections.abc import Sequence
from typing import Any

from fewshot.data.word_task import ORDINARY
from fewshot.documents import Prediction
from fewshot.experiments.plan import TrainingPlan
from fewshot.metrics.intervals import f1_interval
from fewshot.metrics.rows import Row, scored_rows
from fewshot.metrics.scores import binary_scores, mean_scores, scores

log = logging.getLogger(__name__)


def score_job(plan: TrainingPlan, predictions: Sequence[list[Prediction]]) -> tuple[list[Row], dict[str, Any]]:
    """`predictions` has a list for each scored episode. Folds are pooled; sampled episodes are averaged."""
    test_sets = [episode.test for episode in plan.episodes.scored]
    documents = [document for test in test_sets for document in test]
    rows = scored_rows(documents, [prediction for part in predictions for prediction in part])
    if not rows:
        log.warning("There are too few rows, or patients, to estimate a score; add some, or give data.test.")
        return rows, {"f1": None}
    if plan.protocol.episodes:
        by_episode = [scores(scored_rows(test, part)) for test, part in zip(test_sets, predictions, strict=True)]
        return rows, mean_scores(by_episode)
    metrics = scores(rows) | {"f1_interval": f1_interval(rows, cross_validated=plan.is_cross_validated)}
    if plan.protocol.unit == "word":
        metrics["binary"] = binary_scores(rows, ORDINARY)
    return rows, metrics
