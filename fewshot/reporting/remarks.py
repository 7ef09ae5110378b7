"""What a reader must know before trusting a figure, in the same words for a job, a sweep's table and the report."""

import statistics
from collections.abc import Sequence

from fewshot.records import Record
from fewshot.reporting.series import Series, series_of, unlabelled_texts

_MOST_NAMES = 10
_CLASS_GAPS = {
    "never_held_out": (
        "There is no overall F1, since it would leave out {names}. Cross-validation can test a class only if it has "
        "examples from two or more patients, or unlike texts; label more, or remove its rows."
    ),
    "unknown": (
        "The test set has labels that the model never learnt, and each such answer counts as missed: {names}. "
        "Check their spelling, or train on examples of them."
    ),
    "untested": "The test set has no example of {names}, so the scores do not say how well that is found.",
}
_OVERLAPS = {"same_text": "the same text", "near_copy": "a near-copy", "same_patient": "the same patient"}
_UNCHECKED = (
    "This model holds no fingerprints of its training rows, so overlap with the test set cannot be checked, "
    "and any would inflate the scores. To have that checked, add data.train=FILE, or train it again."
)
_WHAT_TO_TRY = "Check that the labels follow from the text, label more examples, or try another model or plm."


def job_remarks(record: Record) -> list[str]:
    """The remarks on one job's scores."""
    remarks = _overlap_remarks(record) + _class_gap_remarks(record)
    if _is_no_better_than_majority([record]):
        metrics, majority = record["metrics"], record["metrics"]["majority"]
        if metrics["accuracy"] <= majority["accuracy"]:
            figures = f"accuracy {100 * metrics['accuracy']:.1f} against {100 * majority['accuracy']:.1f}"
            figures += ", with an F1 that guessing could reach"
        else:
            figures = f"F1 {100 * metrics['f1']:.1f} against {100 * majority['f1']:.1f}"
        remarks.append(f"This is no better than always answering the majority class: {figures}. {_WHAT_TO_TRY}")
    return remarks


def sweep_remarks(records: Sequence[Record]) -> list[str]:
    """The remarks on a table of these jobs, each once."""
    remarks = _like_for_like_remarks(records)
    for record in records:
        remarks += [f"{record['folder'].name}: {remark}" for remark in _overlap_remarks(record)]
        remarks += [f"{record['data']}: {remark}" for remark in _class_gap_remarks(record)]

    at_baseline = []
    for series, by_shots in series_of(records).items():
        shots = [str(shots) for shots, jobs in by_shots.items() if _is_no_better_than_majority(jobs)]
        if shots:
            at_baseline.append(f"{_name(series)}, shots={','.join(shots)}")
        for setting in series.variant.split():
            if setting.startswith("training="):
                folders = sorted(job["folder"].name for jobs in by_shots.values() for job in jobs)
                remarks.append(f"{setting} is the model that was evaluated in {_listed(folders)}.")
    if at_baseline:
        remarks.append(f"No better than always answering the majority class: {'; '.join(at_baseline)}. {_WHAT_TO_TRY}")
    return list(dict.fromkeys(remarks))


def confounders(jobs: Sequence[Record]) -> list[str]:
    """What differs between these jobs besides their method, and so may be the real cause of a lead."""
    if len({job["model"] for job in jobs}) == 1:  # the encoder or the setting is then the very thing being compared
        return []
    values: dict[str, set[object]] = {
        "encoder": {(job["plm"], job["revision"]) for job in jobs},
        "unlabelled text": {unlabelled_texts(job) > 0 for job in jobs},
    }
    return [name for name, seen in values.items() if len(seen) > 1]


def _overlap_remarks(record: Record) -> list[str]:
    """On the rows that an evaluation left out."""
    overlap = record.get("overlap", {})
    if overlap is None:
        return [_UNCHECKED]
    causes = [f"{count} with {_OVERLAPS[cause]}" for cause, count in overlap.items() if count]
    if not causes:
        return []
    return [f"Left out {sum(overlap.values())} test rows that the model was trained on: {', '.join(causes)}."]


def _class_gap_remarks(record: Record) -> list[str]:
    remarks = []
    for gap, classes in record.get("class_gaps", {}).items():
        quoted = [f'"{name}"' for name in classes]
        remarks.append(_CLASS_GAPS[gap].format(names=_listed(quoted)))
    return remarks


def _like_for_like_remarks(records: Sequence[Record]) -> list[str]:
    remarks = []
    for data in sorted({record["data"] for record in records}):
        differences = confounders([record for record in records if record["data"] == data])
        if not differences:
            continue
        remedies = {"encoder": "plm=", "unlabelled text": "data.unlabelled=0"}
        remarks.append(
            f"Not like for like: the rows on {data} differ in their {' and '.join(differences)} as well as in their "
            f"method. To compare methods alone, set {' and '.join(remedies[name] for name in differences)}."
        )
    return remarks


def _is_no_better_than_majority(jobs: Sequence[Record]) -> bool:
    """On the mean over the jobs.

    Macro-F1 alone would flatter a coin, which gets 1/classes and so beats any constant answer. Accuracy alone would
    condemn a model that gives up a little of it to find a rare class.
    """
    scored = [job["metrics"] for job in jobs if "majority" in job["metrics"]]
    if not scored:
        return False

    def mean_lead(measure: str) -> float:
        return statistics.fmean(metrics[measure] - metrics["majority"][measure] for metrics in scored)

    if mean_lead("f1") <= 1e-6:
        return True
    if jobs[0]["task"] != "classes" or mean_lead("accuracy") > 0:
        return False
    gold_classes = sum(figures["support"] > 0 for figures in scored[0]["per_class"].values())
    lowest_f1 = statistics.fmean(metrics.get("f1_interval", [metrics["f1"]])[0] for metrics in scored)
    return lowest_f1 <= 1 / gold_classes


def _name(series: Series) -> str:
    name = f"{series.model} with {series.plm} on {series.data}"
    return f"{name} ({series.variant})" if series.variant else name


def _listed(names: Sequence[str]) -> str:
    shown = ", ".join(names[:_MOST_NAMES])
    return shown if len(names) <= _MOST_NAMES else f"{shown} and {len(names) - _MOST_NAMES} more"
