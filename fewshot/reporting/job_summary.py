"""The few lines that a single job prints."""

from fewshot.records import Record
from fewshot.reporting.sweep_summary import as_text, mean_and_sd


def summary(record: Record) -> str:
    metrics = record["metrics"]
    lines = ["{model} with {plm} on {data}, shots={shots}, seed={seed}".format(**record)]
    if unlabelled := record["counts"].get("unlabelled"):
        lines[0] += f", and {unlabelled} unlabelled texts"
    if metrics["f1"] is not None:
        rows = metrics["per_class"] | {f"{name} average": metrics[name] for name in ("macro", "weighted", "micro")}
        rows |= {
            title: metrics[key]
            for key, title in (("binary", "any entity"), ("majority", "majority class"))
            if key in metrics
        }
        cells = [
            [name, *(mean_and_sd([row[key]]) for key in ("precision", "recall", "f1"))] for name, row in rows.items()
        ]
        lines += [as_text([["", "precision", "recall", "F1"], *cells]), f"F1 {100 * metrics['f1']:.1f}"]
        if interval := metrics.get("f1_interval"):
            lines[-1] += f" (95% interval {100 * interval[0]:.1f} to {100 * interval[1]:.1f})"
        if "estimates" in record:
            lines.append(record["estimates"])
    if found := metrics.get("redaction"):
        lines.append(
            f"After redaction {found['survived']} of {found['identifiers']} identifiers survive, wholly or in part, "
            f"and {100 * found['overreach']:.1f}% of other letters and digits are hidden."
        )
    return "\n".join([*lines, f"Saved in {record['folder']}"])
