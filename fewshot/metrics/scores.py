"""Precision, recall and F1 by scikit-learn, and the calibration error by torchmetrics."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from sklearn.metrics import precision_recall_fscore_support
from torchmetrics.functional.classification import binary_calibration_error

from fewshot.metrics.rows import NO_LABEL, Row, align, annotations, confidences, is_exact_match, task_of

_MEASURES = ("precision", "recall", "f1")


def scores(rows: Sequence[Row]) -> dict[str, Any]:
    """The headline figures are macro averages over the gold classes; for spans and multi-label, micro averages."""
    metrics = _averages(rows) | {"per_class": _per_class(rows)}
    stated = confidences(rows)
    if stated:
        confidence, is_right = torch.tensor(stated).T.contiguous()
        metrics["ece"] = float(binary_calibration_error(confidence.float(), is_right.long(), n_bins=10))
    metrics["abstained"] = _abstained_share(rows)
    baseline = _majority_baseline(rows)
    if baseline:
        metrics["majority"] = _averages(baseline)
    return metrics


def binary_scores(rows: Sequence[Row], negative: str) -> dict[str, float]:
    """The scores when every class but `negative` counts as one."""
    gold = np.array([row["gold"]["label"] != negative for row in rows], dtype=int)
    predicted = np.array([row["label"] != negative for row in rows], dtype=int)
    return _average(gold, predicted, [1], "micro")


def mean_scores(episodes: Sequence[Any]) -> Any:
    """The mean of each figure, however deeply nested, over the episodes that have it."""
    if not isinstance(episodes[0], dict):
        return float(np.mean(episodes))
    keys = dict.fromkeys(key for episode in episodes for key in episode)
    return {key: mean_scores([episode[key] for episode in episodes if key in episode]) for key in keys}


def _abstained_share(rows: Sequence[Row]) -> float:
    """The share of the answers that are flagged. A tagger's answers are its spans."""
    answers = [span for row in rows for span in row["spans"]] if task_of(rows) == "spans" else rows
    flags = [answer.get("abstained", False) for answer in answers]
    return float(np.mean(flags)) if flags else 0.0


def _averages(rows: Sequence[Row]) -> dict[str, Any]:
    """The headline figures, the accuracy and the three averages."""
    task = task_of(rows)
    labels, gold, predicted, _ = align(rows)
    gold_labels = np.unique(gold[gold != NO_LABEL]).tolist()
    averages = {
        "macro": _average(gold, predicted, gold_labels, "macro"),
        "weighted": _average(gold, predicted, gold_labels, "weighted"),
        "micro": _average(gold, predicted, list(range(len(labels))), "micro"),
    }
    headline = dict(averages["macro" if task == "classes" else "micro"])
    if task != "spans":
        headline["accuracy"] = float(np.mean([is_exact_match(row) for row in rows]))
    return headline | averages


def _average(gold: np.ndarray, predicted: np.ndarray, label_ids: list[int], average: str) -> dict[str, float]:
    if not label_ids:
        return dict.fromkeys(_MEASURES, 0.0)
    *figures, _ = precision_recall_fscore_support(gold, predicted, labels=label_ids, average=average, zero_division=0)
    return dict(zip(_MEASURES, map(float, figures), strict=True))


def _per_class(rows: Sequence[Row]) -> dict[str, dict[str, float]]:
    labels, gold, predicted, _ = align(rows)
    if not labels:
        return {}
    columns = precision_recall_fscore_support(gold, predicted, labels=range(len(labels)), zero_division=0)
    return {
        label: {"precision": float(precision), "recall": float(recall), "f1": float(f1), "support": int(support)}
        for label, precision, recall, f1, support in zip(labels, *columns, strict=True)
    }


def _majority_baseline(rows: Sequence[Row]) -> list[Row]:
    """The rows of a classifier that always answers the most common gold class. Spans have none."""
    task = task_of(rows)
    class_sizes = Counter(label for row in rows for _, label in sorted(annotations(row["gold"])))
    if task == "spans" or not class_sizes:
        return []
    majority_class, _ = class_sizes.most_common(1)[0]
    prediction: Row = {"label": majority_class} if task == "classes" else {"labels": [majority_class]}
    return [prediction | {"gold": row["gold"]} for row in rows]
