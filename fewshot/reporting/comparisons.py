"""The best method against each other one, on the same supports and test rows."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from fewshot.metrics.intervals import LEVEL, resampled_f1
from fewshot.metrics.significance import Pair, paired_bootstrap
from fewshot.records import Record, read_predictions
from fewshot.reporting.layout import Table
from fewshot.reporting.studies import Study
from fewshot.reporting.study_tables import p_value

_HEADER = ["shots", "best", "against", "F1 lead", f"{LEVEL:.0%} interval", "p", "seeds won", "clear lead"]
_NOTE = (
    "The lead is the mean over the seeds that gave both methods the same support and test rows. The interval and p "
    "come from resampling test patients, and hold for these supports; seeds won shows how much the support matters. "
    "p is not corrected for having picked the best of several."
)


def comparisons(study: Study) -> Iterator[Table]:
    @cache
    def resampled(folder: Path) -> tuple[np.ndarray, int]:
        rows = read_predictions({"folder": folder})
        return resampled_f1(rows), len({row["unit"] for row in rows})

    def pair(ours: Record, theirs: Record) -> Pair:
        (draws, units), (other_draws, _) = resampled(ours["folder"]), resampled(theirs["folder"])
        lead = ours["metrics"]["f1"] - theirs["metrics"]["f1"]
        return Pair(lead, draws - other_draws, ours["digests"]["test"], units)

    rows = []
    for shots in study.shots:
        (best, best_jobs), *others = [(method, _by_episode(jobs)) for method, jobs in study.ranked(shots)]
        for other, jobs in others:
            if pairs := [pair(job, jobs[episode]) for episode, job in best_jobs.items() if episode in jobs]:
                rows.append([str(shots), best, other, *_cells(pairs)])
    if rows:
        yield Table("bootstrap", "Paired bootstrap", [_HEADER, *rows], _NOTE, words=3)


def _by_episode(jobs: Sequence[Record]) -> dict[Any, Record]:
    """An evaluation's record does not know its support, and so is paired with nothing."""
    known = [job for job in jobs if "support" in job["digests"]]
    return {(job["seed"], job["digests"]["support"], job["digests"]["test"]): job for job in known}


def _cells(pairs: Sequence[Pair]) -> list[str]:
    lead, low, high, p = paired_bootstrap(pairs)
    return [
        f"{100 * lead:z.1f}",
        f"[{100 * low:z.1f}, {100 * high:z.1f}]",
        p_value(p),
        f"{sum(pair.lead > 0 for pair in pairs)} of {len(pairs)}",
        "yes" if lead > 0 and p < 1 - LEVEL else "no",
    ]
