"""The lines that `evaluate` prints about redaction."""

from typing import Any

from fewshot.metrics.intervals import LEVEL
from fewshot.reporting.sweep_summary import as_text


def leak_lines(scores: dict[str, Any]) -> list[str]:
    """Recall by type, where the record has it, and then the totals."""
    rows = [["redaction", "identifiers", "survive", "recall", f"{LEVEL:.0%} interval"]]
    for label, figures in scores.get("per_type", {}).items():
        low, high = figures["interval"]
        counts = [str(figures["identifiers"]), str(figures["survived"])]
        rows.append([label, *counts, f"{100 * figures['covered']:.1f}", f"{100 * low:.1f} to {100 * high:.1f}"])
    totals = (
        f"After redaction {scores['survived']} of {scores['identifiers']} identifiers survive, wholly or in "
        f"part, and {100 * scores['overreach']:.1f}% of other letters and digits are hidden."
    )
    return [as_text(rows), totals] if len(rows) > 1 else [totals]
