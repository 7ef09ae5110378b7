"""Precision, recall, F1, accuracy and calibration error, by torchmetrics."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torchmetrics.functional import classification as metrics

from fewshot.metrics.rows import Row, claims, confidences, indicators, task_of

_MEASURES = {"precision": metrics.binary_precision, "recall": metrics.binary_recall, "f1": metrics.binary_f1_score}


def scores(rows: Sequence[Row]) -> dict[str, Any]:
    """The headline figures are macro averages over the gold classes; for spans and multi-label, micro averages."""
    task, result = task_of(rows), _label_scores(rows)
    if stated := confidences(rows):
        chances, right = (torch.tensor(column) for column in zip(*stated, strict=True))
        result["ece"] = float(metrics.binary_calibration_error(chances.float(), right.long(), n_bins=10))
    result["abstained"] = float(np.mean([row["abstained"] for row in rows]))
    if task != "spans" and (sizes := Counter(label for row in rows for _, label in sorted(claims(row["gold"])))):
        label = sizes.most_common(1)[0][0]
        guess = {"label": label} if task == "classes" else {"labels": [label]}
        result["majority"] = _label_scores([guess | {"gold": row["gold"]} for row in rows])
        del result["majority"]["per_class"]
    return result


def binary_scores(rows: Sequence[Row], negative: str) -> dict[str, float]:
    """The scores when every class but `negative` counts as one."""
    predicted, gold = torch.tensor([[row["label"] != negative, row["gold"]["label"] != negative] for row in rows]).T
    return _measured(predicted, gold)


def mean_scores(each: Sequence[Any]) -> Any:
    """The mean of each figure over the episodes that have it."""
    if not isinstance(each[0], dict):
        return float(np.mean(each))
    keys = dict.fromkeys(key for one in each for key in one)
    return {key: mean_scores([one[key] for one in each if key in one]) for key in keys}


def _measured(predicted: torch.Tensor, gold: torch.Tensor) -> dict[str, float]:
    return {
        name: float(measure(predicted, gold, validate_args=False)) if gold.numel() else 0.0
        for name, measure in _MEASURES.items()
    }


def _label_scores(rows: Sequence[Row]) -> dict[str, Any]:
    table = indicators(rows)
    gold, predicted, sizes = torch.tensor(table.gold), torch.tensor(table.predicted), table.gold.sum(0)
    per_class = {
        label: _measured(predicted[:, n], gold[:, n]) | {"support": int(sizes[n])}
        for n, label in enumerate(table.labels)
    }

    def average(weights: np.ndarray) -> dict[str, float]:
        totals = {name: float(weights @ [own[name] for own in per_class.values()]) for name in _MEASURES}
        return {name: total / max(int(weights.sum()), 1) for name, total in totals.items()}

    result = {"macro": average(sizes > 0), "weighted": average(sizes), "micro": _measured(predicted, gold)}
    accuracy = {} if task_of(rows) == "spans" else {"accuracy": float((table.gold == table.predicted).all(1).mean())}
    return result["macro" if task_of(rows) == "classes" else "micro"] | accuracy | result | {"per_class": per_class}
