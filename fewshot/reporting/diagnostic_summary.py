"""The printed tables of sensitivity, specificity, PPV and NPV."""

import json
import re
import shlex
from typing import Any

from fewshot.metrics.intervals import LEVEL
from fewshot.records import Record
from fewshot.reporting.sweep_summary import as_text

_TITLES = {"sensitivity": "sensitivity", "specificity": "specificity", "ppv": "PPV", "npv": "NPV"}
_OPTIMISTIC = (
    "These figures are optimistic, since the same rows chose the cut-offs. "
    "Before you report any, evaluate with the cut-offs on other patients' notes."
)


def diagnostic_lines(record: Record) -> list[str]:
    """Each class against the rest and, if a sensitivity was asked for, the cut-offs that reach it."""
    per_class = record["metrics"].get("per_class", {})
    measured = {name: figures for name, figures in per_class.items() if "sensitivity" in figures}
    if not measured:
        return []
    rows = [[name, *_cells(figures)] for name, figures in measured.items()]
    lines = ["", as_text([[f"with {LEVEL:.0%} intervals", *_TITLES.values()], *rows])]
    if "wanted_sensitivity" in record:
        lines += ["", *_cutoff_lines(record)]
    return lines


def _cutoff_lines(record: Record) -> list[str]:
    per_class = record["metrics"]["per_class"]
    points = {name: figures["at_sensitivity"] for name, figures in per_class.items() if "at_sensitivity" in figures}
    if not points:
        return ["No cut-off can be chosen, since the test set has no example of a class that the model looks for."]
    header = [f"for sensitivity {100 * record['wanted_sensitivity']:g}%", "cut-off", *_TITLES.values()]
    rows = [[name, f"{point['cutoff']:g}", *_cells(point)] for name, point in points.items()]
    cutoffs = [f"{_as_typed(name)}:{point['cutoff']:g}" for name, point in points.items()]
    advice = "To apply them, give predict or evaluate"
    if record["task"] == "classes" and len(cutoffs) > 1:
        advice = "A note has one class, so each row holds only with that class's cut-off alone, as in"
        cutoffs = cutoffs[:1]
    key = shlex.quote(f"model.cutoff={{{','.join(cutoffs)}}}")
    return [as_text([header, *rows]), f"{advice} {key}", _OPTIMISTIC]


def _cells(figures: dict[str, Any]) -> list[str]:
    return [_with_interval(figures[measure]) for measure in _TITLES]


def _with_interval(figure: dict[str, Any] | None) -> str:
    if figure is None:
        return "-"
    low, high = figure["interval"]
    return f"{100 * figure['value']:.1f} ({100 * low:.1f} to {100 * high:.1f})"


def _as_typed(name: str) -> str:
    return name if re.fullmatch(r"\w[\w ]*", name) else json.dumps(name, ensure_ascii=False)
