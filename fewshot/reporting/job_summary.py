"""The few lines that a single job prints."""

from typing import Any

from fewshot.metrics.intervals import LEVEL
from fewshot.records import Record
from fewshot.reporting.diagnostic_summary import diagnostic_lines
from fewshot.reporting.leak_summary import leak_lines
from fewshot.reporting.remarks import job_remarks
from fewshot.reporting.series import unlabelled_texts
from fewshot.reporting.sweep_summary import as_text, mean_and_sd

_SUMMARY_ROWS = {
    "macro": "macro average",
    "weighted": "weighted average",
    "micro": "micro average",
    "binary": "any entity",
    "majority": "majority class",
}


def summary(record: Record) -> str:
    """What ran, its scores by class, its headline figure, and what to know before trusting that."""
    metrics = record["metrics"]
    title = "{model} with {plm} on {data}, shots={shots}, seed={seed}".format(**record)
    if record["evaluation"] == "none" and record["shots"] == 0:
        title = "{model} with {plm}, from the labels' names".format(**record)
    if unlabelled_texts(record):
        title += f", and {unlabelled_texts(record)} unlabelled texts"
    lines = [title]
    if "per_class" in metrics:
        lines.append(_score_table(metrics))
        if metrics["f1"] is not None:
            lines.append(_headline(metrics))
        lines += diagnostic_lines(record)
        if "estimates" in record:
            lines.append(record["estimates"])
    if "redaction" in metrics:
        lines += leak_lines(metrics["redaction"])
    return "\n".join([*lines, *job_remarks(record), f"Saved in {record['folder']}"])


def _score_table(metrics: dict[str, Any]) -> str:
    named_scores = list(metrics["per_class"].items())
    named_scores += [(title, metrics[key]) for key, title in _SUMMARY_ROWS.items() if key in metrics]
    rows = [["", "precision", "recall", "F1"]]
    for name, figures in named_scores:
        rows.append([name, *(mean_and_sd([figures[measure]]) for measure in ("precision", "recall", "f1"))])
    return as_text(rows)


def _headline(metrics: dict[str, Any]) -> str:
    headline = f"F1 {100 * metrics['f1']:.1f}"
    if "f1_interval" not in metrics:
        return headline
    low, high = metrics["f1_interval"]
    return f"{headline} ({LEVEL:.0%} interval {100 * low:.1f} to {100 * high:.1f})"
