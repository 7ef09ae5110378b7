"""The best method against each other one, on the same supports and test rows."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from fewshot.metrics.intervals import LEVEL, resampled_f1
from fewshot.metrics.rows import count_groups
from fewshot.metrics.significance import Pair, paired_bootstrap
from fewshot.records import Record, read_predictions
from fewshot.reporting.layout import Table
from fewshot.reporting.remarks import confounders
from fewshot.reporting.series import is_evaluation
from fewshot.reporting.studies import Study
from fewshot.reporting.study_tables import p_value

_HEADER = ["shots", "best", "against", "F1 lead", f"{LEVEL:.0%} interval", "p", "seeds won", "clear lead"]
_NOTE = (
    "The lead is the mean over the seeds that gave both methods the same support and test rows. The interval and p "
    "come from resampling test patients, and hold for these supports; seeds won shows how much the support matters. "
    "p is not corrected for having picked the best of several. A method's lead is called clear only if both methods "
    "had the same encoder, and both or neither had unlabelled text."
)


def comparisons(study: Study) -> Iterator[Table]:
    """The table of paired bootstrap tests, if any two methods can be paired."""

    @cache
    def resampled(folder: Path) -> tuple[np.ndarray, int]:
        rows = read_predictions({"folder": folder})
        return resampled_f1(rows), count_groups(rows)

    def pair(best_job: Record, other_job: Record) -> Pair:
        best_draws, groups = resampled(best_job["folder"])
        other_draws, _ = resampled(other_job["folder"])
        lead = best_job["metrics"]["f1"] - other_job["metrics"]["f1"]
        return Pair(lead, best_draws - other_draws, best_job["digests"]["test"], groups)

    rows = []
    for shots in study.shots:
        (best, best_jobs), *others = study.ranked(shots)
        best_by_episode = _by_episode(best_jobs)
        for other, other_jobs in others:
            other_by_episode = _by_episode(other_jobs)
            episodes = [episode for episode in best_by_episode if episode in other_by_episode]
            pairs = [pair(best_by_episode[episode], other_by_episode[episode]) for episode in episodes]
            if pairs:
                rows.append([str(shots), best, other, *_cells(pairs, confounders([*best_jobs, *other_jobs]))])
    if rows:
        yield Table("bootstrap", "Paired bootstrap", [_HEADER, *rows], _NOTE, text_columns=3)


def _by_episode(jobs: Sequence[Record]) -> dict[Any, Record]:
    """An evaluation's record does not know its support, and so is paired with nothing."""
    trained = [job for job in jobs if not is_evaluation(job)]
    return {(job["seed"], job["digests"]["support"], job["digests"]["test"]): job for job in trained}


def _cells(pairs: Sequence[Pair], differences: Sequence[str]) -> list[str]:
    lead, low, high, p = paired_bootstrap(pairs)
    if differences:
        verdict = f"not like for like: {', '.join(differences)}"
    else:
        verdict = "yes" if lead > 0 and p < 1 - LEVEL else "no"
    return [
        f"{100 * lead:z.1f}",
        f"[{100 * low:z.1f}, {100 * high:z.1f}]",
        p_value(p),
        f"{sum(pair.lead > 0 for pair in pairs)} of {len(pairs)}",
        verdict,
    ]
