import pytest

from fewshot.records import read_record, read_sweep
from fewshot.reporting.job_summary import summary
from fewshot.reporting.report import write_report
from fewshot.reporting.sweep_summary import sweep_summary

pytestmark = pytest.mark.usefixtures("no_plots")
UNLABELLED = {"counts": {"test": 60, "unlabelled": 500}}
BASELINE = "better than always answering the majority class"


def printed(sweep):
    return sweep_summary(*read_sweep(sweep))


def page(sweep):
    return write_report(sweep).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("model", "fields", "verdict"),
    [
        ("probe", {}, "yes"),
        ("probe", {"plm": "granite"}, "not like for like: encoder"),
        ("probe", UNLABELLED, "not like for like: unlabelled text"),
        ("probe", {"plm": "granite", **UNLABELLED}, "not like for like: encoder, unlabelled text"),
        ("pt_snn", {"plm": "granite"}, "yes"),  # one method: the encoder is what is compared
    ],
)
def test_a_lead_is_clear_only_like_for_like(tmp_path, add_job, table, model, fields, verdict):
    add_job(tmp_path, model, 58, **fields)
    add_job(tmp_path, "pt_snn", 35)
    write_report(tmp_path)
    assert [row["clear lead"] for row in table(tmp_path, "*bootstrap")] == [verdict]


@pytest.mark.parametrize("view", [printed, page])
def test_a_table_says_what_differs_besides_the_method(tmp_path, add_job, view):
    add_job(tmp_path, "probe", plm="granite", **UNLABELLED)
    add_job(tmp_path, "pt_snn")
    assert "differ in their encoder and unlabelled text" in view(tmp_path)


def test_the_summary_shows_who_had_unlabelled_text(tmp_path, add_job, table):
    add_job(tmp_path, "probe", **UNLABELLED)
    add_job(tmp_path, "pt_snn")
    write_report(tmp_path)
    assert [row["unlabelled"] for row in table(tmp_path, "summary")] == ["500 texts", "", ""]


def test_a_fair_table_of_good_scores_has_no_remark(tmp_path, add_job):
    add_job(tmp_path, "probe")
    add_job(tmp_path, "pt_snn")
    assert printed(tmp_path).splitlines()[-1].split()[1:3] == ["majority", "class"]


@pytest.mark.parametrize(
    ("classes", "right", "is_said"),
    [("ab", 10, True), ("ab", 30, True), ("ab", 50, False), ("aaaaaaaaab", 54, False)],
    ids=["worse", "a coin", "good", "finds a rare class at the majority's accuracy"],
)
def test_a_score_at_the_baseline_is_said_in_words(tmp_path, add_job, classes, right, is_said):
    job = add_job(tmp_path, "probe", right, classes=classes)
    views = summary(read_record(job)), printed(tmp_path), page(tmp_path)
    assert [BASELINE in view for view in views] == [is_said] * 3


def test_evaluations_with_no_fingerprint_of_their_model_are_not_averaged(tmp_path, add_job, table):
    for right in (30, 45):
        result = add_job(tmp_path, "probe", right, task="multilabel") / "result.json"
        result.write_text(result.read_text().replace('"support": "4 0"', '"other": ""'))
    write_report(tmp_path)
    assert sorted(row["F1, shots=4"] for row in table(tmp_path, "summary")[:2]) == ["50.0", "75.0"]
