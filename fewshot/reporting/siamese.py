"""Table 1 of the Siamese paper (Oniani et al. 2022), and its t-tests."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from fewshot.metrics.significance import paired_t_test
from fewshot.reporting.layout import Table
from fewshot.reporting.published import published
from fewshot.reporting.studies import MEASURES, Study, mean_of
from fewshot.reporting.study_tables import HEADINGS, measure_cells, p_value
from fewshot.reporting.sweep_summary import mean_and_sd

Scores = Mapping[str, Mapping[str, Sequence[float]]]  # [P, R, F] by model, then by its encoder or variant
_BASELINE, _SIAMESE = ("finetune",), ("pt_snn", "soe_snn")
_PAPER_PROTOCOLS = {"mimic_phenotypes": {"split": "rest"}, "i2b2_2006": {"unit": "word"}}
_T_TEST = (
    "The best fine-tuned row against the best Siamese row, by the mean of weighted precision, recall and F1. "
    "These three are not independent samples: the test is here because the paper has it. Trust the paired bootstrap."
)


def tables(study: Study) -> Iterator[Table]:
    """Table 1 for any classes, and the t-tests under either of the paper's protocols."""
    if study.task != "classes" or not study.methods:
        return
    paper = published("siamese")[study.data] if _is_the_papers_experiment(study) else {}
    yield _table_1(study, paper)
    if study.protocol.keys() & {"split", "unit"}:
        yield from _t_tests(study, paper)


def best_against_best(scores: Scores) -> tuple[str, str, float] | None:
    """The best fine-tuned row, the best Siamese row, and the p between them. A tie goes to the earlier row."""
    best_rows = []
    for models in (_BASELINE, _SIAMESE):
        rows = [row for model in models for row in scores.get(model, {}).items()]
        if not rows:
            return None
        best_rows.append(max(rows, key=lambda row: round(sum(row[1]), 9)))
    (baseline, baseline_scores), (siamese, siamese_scores) = best_rows
    return baseline, siamese, paired_t_test(baseline_scores, siamese_scores)


def _is_the_papers_experiment(study: Study) -> bool:
    if study.data not in _PAPER_PROTOCOLS or "max_test" in study.protocol:
        return False
    return _PAPER_PROTOCOLS[study.data].items() <= study.protocol.items()


def _table_1(study: Study, paper: Mapping[Any, Scores]) -> Table:
    is_word_task = study.protocol.get("unit") == "word"
    header = ["approach", "encoder", "shots", *HEADINGS]
    note = "In the shape of Table 1 of Oniani et al. (2022); classes are weighted by their size."
    if is_word_task:
        header += [f"binary {heading}" for heading in HEADINGS]
        note += " The binary score counts every entity type as one."
    if paper:
        header += [f"paper {heading}" for heading in HEADINGS]
        note += " The paper's figures are for the same corpus and protocol."

    rows = []
    for shots in study.shots:
        for method, jobs in study.at(shots).items():
            model, plm = jobs[0]["model"], jobs[0]["plm"]
            approach = " · ".join(part for part in method.split(" · ") if part != plm)
            row = [approach, plm, str(shots), *measure_cells(jobs, "weighted")]
            if is_word_task:
                row += measure_cells(jobs, "binary")
            paper_figures = paper.get(shots, {}).get(model, {}).get(plm, [])
            rows.append(row + [f"{100 * figure:.0f}" for figure in paper_figures])
        all_jobs = [job for jobs in study.at(shots).values() for job in jobs]
        majority = [mean_and_sd([mean_of(all_jobs, "majority", "weighted", measure)]) for measure in MEASURES]
        rows.append(["majority class", "", str(shots), *majority])
    padded = [row + ["-"] * (len(header) - len(row)) for row in rows]
    return Table("siamese-table-1", "Weighted precision, recall and F1", [header, *padded], note, text_columns=2)


def _t_tests(study: Study, paper: Mapping[Any, Scores]) -> Iterator[Table]:
    header = ["shots", "fine-tuned", "Siamese", "p"]
    if paper:
        header.append("paper p")
    rows = []
    for shots in study.shots:
        scores: dict[str, dict[str, list[float]]] = {}
        for method, jobs in study.at(shots).items():
            means = [mean_of(jobs, "weighted", measure) for measure in MEASURES]
            scores.setdefault(jobs[0]["model"], {})[method] = means
        test = best_against_best(scores)
        if test is None:
            continue
        baseline, siamese, p = test
        row = [str(shots), baseline, siamese, p_value(p)]
        if paper:
            paper_test = best_against_best(paper.get(shots, {}))
            row.append(p_value(paper_test[2]) if paper_test else "-")
        rows.append(row)
    if rows:
        yield Table("siamese-t-tests", "The paper's paired t-test", [header, *rows], _T_TEST, text_columns=3)
