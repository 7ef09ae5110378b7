"""Training from names alone, and the figures that a clinician publishes."""

import json
import shlex

import pytest

LABELS = "labels=[lung disease,cancer]"


@pytest.fixture
def record(tmp_path):
    return lambda folder: json.loads((tmp_path / folder / "result.json").read_text())


@pytest.fixture
def screened(tmp_path):
    rows = [
        "Severe emphysema.,Lung disease",
        "Metastatic cancer.,cancer",
        "A sprained ankle.,none",
        "Asthma.,lung disease",
    ]
    (tmp_path / "screened.csv").write_text("\n".join(["text,label", *rows]))
    return "screened.csv"


def test_a_model_from_names_answers_as_predict_does(here, plm, screened, record, tmp_path):
    printed = here("train", "shots=0", LABELS, plm, "hydra.run.dir=run")
    assert "there is no score" in printed.stderr
    assert record("run")["counts"] == {"support": 0, "test": 0, "classes": 2, "unlabelled": 0}
    here("predict", "checkpoint=run", f"input={screened}", "output=saved.csv")
    here("predict", LABELS, plm, f"input={screened}", "output=named.csv")
    assert (tmp_path / "saved.csv").read_bytes() == (tmp_path / "named.csv").read_bytes()


@pytest.mark.parametrize(
    ("labels", "supports"),
    [(LABELS, {}), ("labels=[lung disease,cancer,None]", {"None": 1})],
)
def test_it_is_scored_on_a_test_file_and_reads_unlabelled_notes(here, plm, files, screened, record, labels, supports):
    unlabelled = ["data.unlabelled=train.csv", "model.reading=both"]
    here("train", labels, plm, f"data.test={screened}", *unlabelled, "hydra.run.dir=run")
    per_class = record("run")["metrics"]["per_class"]
    assert {name: one["support"] for name, one in per_class.items()} == {"lung disease": 2, "cancer": 1} | supports
    assert record("run")["counts"]["unlabelled"] == 21
    assert record("run")["shots"] == 0


def test_a_sweep_over_labels_with_no_scores_makes_its_report(here, plm, results):
    here("train", "-m", "labels=[gout,cancer],[asthma,none]", plm, "hydra.sweep.dir=sweep")
    assert sorted(record["task"] for record in results("sweep").values()) == ["classes", "multilabel"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["shots=0"], "shots=0 needs the classes"),
        ([LABELS, "shots=4"], "no examples to draw shots from"),
        ([LABELS, "data=sample"], "the data has its own labels"),
        ([LABELS, "data.train=screened.csv"], "the data has its own labels"),
        ([LABELS, "model=logreg"], "only probe works"),
        ([LABELS, "data.unlabelled=100"], "a number counts training rows"),
        ([LABELS, "data.text=body"], "the job reads no file"),
        ([LABELS, "protocol.unit=word"], "the job has no training rows"),
    ],
)
def test_mistakes(here, plm, arguments, message):
    assert message in here("train", plm, *arguments, fails=True).stderr


def test_the_printed_cutoffs_give_the_printed_figures(here, plm, files, record, tmp_path):
    with (tmp_path / "test.csv").open() as file:
        names = sorted({line.rsplit(",", 1)[1].strip() for line in list(file)[1:]})
    here("train", f"labels=[{','.join(names)}]", plm, "hydra.run.dir=run")
    evaluate = ["evaluate", "checkpoint=run", "data.test=train.csv"]
    printed = here(*evaluate, "sensitivity=0.8", "hydra.run.dir=chosen").stdout
    assert "optimistic" in printed
    (key,) = shlex.split(printed.partition("give predict or evaluate ")[2].splitlines()[0])
    here(*evaluate, key, "hydra.run.dir=applied")
    for name in names:
        point = record("chosen")["metrics"]["per_class"][name]["at_sensitivity"]
        applied = record("applied")["metrics"]["per_class"][name]
        assert applied["sensitivity"]["value"] >= 0.8
        assert {key: applied[key] for key in point.keys() - {"cutoff"}} | {"cutoff": point["cutoff"]} == point


def test_training_prints_each_measure_that_it_records(here, plm, files, record):
    printed = here("train", "model=logreg", plm, *files.classes, "hydra.run.dir=run").stdout
    for figures in record("run")["metrics"]["per_class"].values():
        low, high = figures["specificity"]["interval"]
        assert f"{100 * figures['specificity']['value']:.1f} ({100 * low:.1f} to {100 * high:.1f})" in printed
    assert record("run")["format"] == 1
