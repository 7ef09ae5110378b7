import shutil

import pytest

from fewshot.errors import FewshotError
from fewshot.metrics.confusion import confusion, reliability
from fewshot.reporting.report import write_report
from fewshot.reporting.studies import with_short_names
from fewshot.storage import write_json

pytestmark = pytest.mark.usefixtures("no_plots")


def column(rows, heading):
    return [row[heading] for row in rows]


def markdown(sweep):
    return write_report(sweep).with_suffix(".md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["missing", "."])
def test_a_folder_without_jobs_is_refused(tmp_path, name):
    with pytest.raises(FewshotError, match="folder of a sweep"):
        write_report(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_means_majority_failures_and_caveats(tmp_path, add_job, table):
    for seed, right in enumerate((30, 36, 42)):
        about = {"counts": {"test": 60, "unlabelled": 500}, "estimates": "These are estimates."}
        add_job(tmp_path / "deeper", "probe", right, task="multilabel", seed=seed, **about)
    write_json(
        tmp_path / "bad/failure.json", {"data": "sample", "model": "finetune", "plm": "", "error": "Oh.\nSECRET"}
    )
    text = markdown(tmp_path)
    assert column(table(tmp_path, "summary"), "F1, shots=4") == ["60.0 ± 10.0", "33.3", ""]
    assert column(table(tmp_path, "2-f1"), "variant") == ["", "", "FAILED: bad"]
    assert "only by probe (500 texts). These are estimates." in text
    assert "Oh." in text
    assert "SECRET" not in text


def test_only_jobs_with_one_support_and_test_set_are_paired(tmp_path, add_job, table):
    add_job(tmp_path, "best", 57, task="multilabel")
    add_job(tmp_path, "best", 51, task="multilabel", seed=1)
    add_job(tmp_path, "near", 53, task="multilabel", seed=1)
    add_job(tmp_path, "weak", 27, task="multilabel")
    add_job(tmp_path, "other support", 9, task="multilabel", digests={"support": "other"})
    add_job(tmp_path, "other rows", 60, task="multilabel", digests={"corpus": "other", "test": "other"})
    add_job(tmp_path, "other protocol", 60, task="multilabel", protocol={"max_test": 60})
    write_report(tmp_path)
    rows = [
        [row[key] for key in ("against", "F1 lead", "seeds won", "clear lead")] for row in table(tmp_path, "*bootstrap")
    ]
    assert rows == [["near", "-3.3", "0 of 1", "no"], ["weak", "50.0", "1 of 1", "yes"]]


@pytest.mark.parametrize(
    ("data", "protocol", "figures"),
    [
        ("mimic_phenotypes", {"split": "rest"}, (["14", "37", ""], "0.0377")),
        ("i2b2_2006", {"unit": "word"}, (["60", "49", ""], "0.1291")),
        ("mimic_phenotypes", {"split": "rest", "max_test": 60}, None),
        ("sample", {"split": "rest"}, None),
    ],
)
def test_siamese_figures_stand_only_beside_the_same_experiment(tmp_path, add_job, table, data, protocol, figures):
    add_job(tmp_path, "finetune", 30, data=data, protocol=protocol)
    add_job(tmp_path, "pt_snn", 45, data=data, protocol=protocol)
    write_report(tmp_path)
    rows, (test,) = table(tmp_path, "*table-1"), table(tmp_path, "*t-tests")
    assert column(rows, "recall") == ["50.0", "75.0", "33.3"]  # weighted recall is accuracy
    assert ("binary F1" in rows[0]) == ("unit" in protocol)
    assert ((column(rows, "paper F1"), test["paper p"]) if "paper F1" in rows[0] else None) == figures


def test_a_fixed_test_set_is_not_the_siamese_papers(tmp_path, add_job):
    add_job(tmp_path, "pt_snn", data="mimic_phenotypes")
    add_job(tmp_path, "finetune", data="mimic_phenotypes")
    assert "paper" not in markdown(tmp_path)


def test_structshot_tables(tmp_path, add_job, table):
    def add(right, data, plm="/all/model/encoder", **fields):
        fields = {"source": {"corpus": "ontonotes"}, "classes": ("person", "group")} | fields
        add_job(tmp_path, "structshot", right, task="spans", shots=5, data=data, plm=plm, **fields)

    for group, right in zip("ABC", (12, 24, 54), strict=True):
        add(right, "ontonotes", f"/{group}/model/encoder", protocol={"new_types": group})
    add(30, "wnut17")
    add(30, "wnut17", "/lstm/model/encoder", source={"corpus": "conll2003", "glove": False})
    add(15, "wnut17", protocol={"episodes": 100})
    add(6, "bc5cdr")
    assert "The paper's source corpus is OntoNotes" in markdown(tmp_path)
    assert [list(row.values())[2:] for row in table(tmp_path, "*test-set-5-shot")] == [
        ["lstm (source: conll2003, no GloVe)", "", "", "", "", "50.0", ""],
        ["source: OntoNotes", "26.1 ± 6.0", "46.1 ± 6.5", "38.0 ± 1.8", "36.7", "15.1 ± 4.9", ""],
        [
            ", ".join(f"{name} (source: ontonotes)" for name in ("all", *"ABC")),
            "20.0",
            "40.0",
            "90.0",
            "50.0",
            "50.0",
            "10.0",
        ],
        ["source: OntoNotes", "47.4 ± 3.2", "57.1 ± 8.6", "54.2 ± 2.5", "52.9", "27.2 ± 6.7", ""],
    ]
    assert column(table(tmp_path, "*episodes-5-shot"), "wnut17, episodes=100") == ["25.0", "27.9 ± 3.2"]
    assert {row["class"]: row["paper F1"] for row in table(tmp_path, "*table-4")} == {"person": "57.8", "group": "5.0"}


def test_an_ablation_has_its_own_row(tmp_path, add_job, table):
    for data, scheme in (("one", "io"), ("two", "bio")):
        add_job(tmp_path, "nnshot", task="spans", data=data, choices={"model.scheme": scheme})
    write_report(tmp_path)
    assert column(table(tmp_path, "*4-shot"), "system") == ["nnshot · model.scheme=bio", "nnshot · model.scheme=io"]


def test_source_stages_stand_apart(tmp_path, add_job, table):
    add_job(tmp_path, "source_bert", 54, task="spans", shots="all", digests={"source": "dev"})
    add_job(tmp_path, "nnshot", task="spans")
    write_report(tmp_path)
    assert column(table(tmp_path, "1-f1"), "model") == ["nnshot"]
    assert column(table(tmp_path, "*source-stages"), "F1") == ["90.0"]


def test_a_new_report_drops_stale_tables_and_keeps_other_files(tmp_path, add_job):
    add_job(tmp_path, "probe")
    removed_job = add_job(tmp_path, "probe", data="other")
    stale = write_report(tmp_path).parent / "tables/2-f1.csv"
    assert stale.exists()
    shutil.rmtree(removed_job)
    write_json(unsent := tmp_path / "report/wandb/run", [])
    write_report(tmp_path)
    assert unsent.exists()
    assert not stale.exists()


def test_folders_get_short_distinct_names():
    plms = ["/s/bert/model/encoder", "/s/a/lstm/model/encoder", "/s/b/lstm/model/encoder", "/m/mine", "bert", "x/y"]
    names = column(with_short_names([{"plm": plm} for plm in plms]), "plm")
    assert names == ["s/bert", "a/lstm", "b/lstm", "mine", "bert", "x/y"]


def test_confusion_of_each_task():
    def spans(*found):
        return {"spans": [{"start": start, "end": 9, "label": label} for start, label in found]}

    assert confusion([{"label": "b", "gold": {"label": "a"}}]) == {("a", "b"): 1}
    sets = {"labels": ["a", "c"], "gold": {"labels": ["a", "b"]}}
    assert confusion([sets]) == {("a", "a"): 1, ("b", None): 1, (None, "c"): 1}
    tagged = spans((0, "b"), (2, "c")) | {"gold": spans((0, "a"), (1, "c"))}
    assert confusion([tagged]) == {("a", "b"): 1, ("c", None): 1, (None, "c"): 1}


def test_reliability_leaves_out_thin_bins():
    stated = [(1.0, "a")] * 6 + [(1.0, "b")] * 2 + [(0.3, "a")]
    rows = [{"label": label, "confidence": confidence, "gold": {"label": "a"}} for confidence, label in stated]
    assert reliability(rows).tolist() == [[1.0, 0.75]]


def test_a_source_stage_is_known_by_its_record_and_not_by_its_name(tmp_path, add_job, table):
    add_job(tmp_path, "contrastive", task="spans", shots="all", digests={"source": "dev"})
    add_job(tmp_path, "source_free", task="spans")
    write_report(tmp_path)
    assert column(table(tmp_path, "*-source-stages"), "method") == ["contrastive"]
    assert column(table(tmp_path, "1-f1"), "model") == ["source_free"]


def test_the_majority_row_counts_every_seed(tmp_path, add_job, table):
    for seed, classes in enumerate(["ab", "ab", "abcde"]):  # as when each seed has its own test rows
        add_job(tmp_path, "probe", task="multilabel", classes=classes, seed=seed)
    write_report(tmp_path)
    assert column(table(tmp_path, "summary"), "F1, shots=4")[-1] == "40.0 ± 17.3"
