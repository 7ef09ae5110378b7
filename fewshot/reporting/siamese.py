"""Table 1 of the Siamese paper (Oniani et al. 2022), and its t-tests."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from fewshot.metrics.significance import paired_t_test
from fewshot.reporting.layout import Table
from fewshot.reporting.published import published
from fewshot.reporting.studies import MEASURES, Study, mean_of
from fewshot.reporting.study_tables import HEADINGS, measures, p_value
from fewshot.reporting.sweep_summary import mean_and_sd

Scores = Mapping[str, Mapping[str, Sequence[float]]]  # [P, R, F] by model, then by its encoder or variant
_BASELINE, _SIAMESE = ("finetune",), ("pt_snn", "soe_snn")
_PROTOCOLS = {"mimic_phenotypes": {"split": "rest"}, "i2b2_2006": {"unit": "word"}}
_T_TEST = (
    "The best fine-tuned row against the best Siamese row, by the mean of weighted precision, recall and F1. "
    "These three are not independent samples: the test is here because the paper has it. Trust the paired bootstrap."
)


def tables(study: Study) -> Iterator[Table]:
    if study.task != "classes" or not study.methods:
        return
    own = _PROTOCOLS.get(study.data)
    same = own and own.items() <= study.protocol.items() and "max_test" not in study.protocol
    paper = published("siamese")[study.data] if same else {}
    yield _table_1(study, paper)
    if study.protocol.keys() & {"split", "unit"}:
        yield from _t_tests(study, paper)


def best_against_best(scores: Scores) -> tuple[str, str, float] | None:
    """The best fine-tuned row, the best Siamese row, and the p between them. A tie goes to the earlier row."""
    sides = [[row for model in side for row in scores.get(model, {}).items()] for side in (_BASELINE, _SIAMESE)]
    if not all(sides):
        return None
    baseline, siamese = (max(side, key=lambda row: round(sum(row[1]), 9)) for side in sides)
    return baseline[0], siamese[0], paired_t_test(baseline[1], siamese[1])


def _table_1(study: Study, paper: Mapping[Any, Scores]) -> Table:
    binary = study.protocol.get("unit") == "word"
    header = ["approach", "encoder", "shots", *HEADINGS]
    header += [f"binary {name}" for name in HEADINGS if binary] + [f"paper {name}" for name in HEADINGS if paper]
    rows = []
    for shots in study.shots:
        for method, jobs in study.at(shots).items():
            model, plm = jobs[0]["model"], jobs[0]["plm"]
            theirs = paper.get(shots, {}).get(model, {}).get(plm, [])
            approach = " · ".join(part for part in method.split(" · ") if part != plm)
            row = [approach, plm, str(shots), *measures(jobs, "weighted"), *measures(jobs, "binary") * binary]
            rows.append(row + [f"{100 * figure:.0f}" for figure in theirs])
        jobs = [job for own in study.at(shots).values() for job in own]
        majority = [mean_and_sd([mean_of(jobs, "majority", "weighted", measure)]) for measure in MEASURES]
        rows.append(["majority class", "", str(shots), *majority])
    note = "In the shape of Table 1 of Oniani et al. (2022); classes are weighted by their size."
    note += " The binary score counts every entity type as one." * binary
    note += " The paper's figures are for the same corpus and protocol." * bool(paper)
    padded = [row + ["-"] * (len(header) - len(row)) for row in rows]
    return Table("siamese-table-1", "Weighted precision, recall and F1", [header, *padded], note, words=2)


def _t_tests(study: Study, paper: Mapping[Any, Scores]) -> Iterator[Table]:
    rows = []
    for shots in study.shots:
        scores: dict[str, dict[str, list[float]]] = {}
        for method, jobs in study.at(shots).items():
            scores.setdefault(jobs[0]["model"], {})[method] = [mean_of(jobs, "weighted", key) for key in MEASURES]
        if ours := best_against_best(scores):
            theirs = best_against_best(paper.get(shots, {}))
            beside = [p_value(theirs[2]) if theirs else "-"] if paper else []
            rows.append([str(shots), *ours[:2], p_value(ours[2]), *beside])
    if rows:
        header = ["shots", "fine-tuned", "Siamese", "p", *["paper p"] * bool(paper)]
        yield Table("siamese-t-tests", "The paper's paired t-test", [header, *rows], _T_TEST, words=3)
