"""A score is shown only if it is true: what `evaluate` leaves out, and what a headline covers."""

import csv
import json

import pytest

from fewshot import Classifier, Tagger

LUNG = [
    "Wheezing all night, and she needed the nebuliser twice.",
    "He is on home oxygen for severe emphysema now.",
    "The scan shows honeycombing at both lung bases again.",
    "Breathless on stairs, with a daily productive cough.",
]
HEART = [
    "Ankles are swollen and he sleeps on four pillows.",
    "The echo shows a dilated and weak left ventricle.",
    "Crushing chest pain, and the troponin has risen.",
    "Her pulse is irregular, so warfarin was started.",
]
TRAIN = [(text, "lung" if text in LUNG else "heart", f"MRN-{7000 + n}") for n, text in enumerate(LUNG + HEART)]
NEW = [("Asthma since childhood.", "lung", "MRN-1"), ("Two stents last spring.", "heart", "MRN-2")]
SEEN = [
    (LUNG[0].upper(), "lung", "MRN-3"),
    (f"Day 4. {HEART[0]}", "heart", "MRN-4"),
    (f"{HEART[1]} Seen by the registrar.", "heart", "MRN-5"),
    ("A different day's note.", "lung", "MRN-7002"),
]


@pytest.fixture
def write(tmp_path):
    def write_rows(name, rows):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["text", "label", "patient_id"], *rows])
        return name

    return write_rows


@pytest.fixture
def train(here, write, plm):
    def run(folder, *arguments, rows=TRAIN):
        data = ["data=files", f"data.train={write('rows.csv', rows)}"]
        return here("train", "model=logreg", plm, *data, f"hydra.run.dir={folder}", *arguments)

    return run


@pytest.fixture
def evaluate(here, write):
    def run(model, rows, folder="check", fails=False):
        test = rows if isinstance(rows, str) else write("test_rows.csv", rows)
        return here("evaluate", f"checkpoint={model}", f"data.test={test}", f"hydra.run.dir={folder}", fails=fails)

    return run


@pytest.fixture
def f1_cells(here, tmp_path):
    """The methods' cells in the report of a folder."""

    def read(folder):
        here("report", folder)
        with (tmp_path / folder / "report/summary.csv").open(encoding="utf-8-sig") as file:
            return [row[-1] for row in csv.reader(file) if row[1] == "logreg"]

    return read


def write_notes(path, documents):
    lines = [json.dumps({"text": d.text, "spans": [list(span[:3]) for span in d.spans]}) for d in documents]
    path.write_text("\n".join(lines) + "\n")
    return path.name


def test_evaluate_leaves_out_and_counts_what_the_model_was_trained_on(train, evaluate, results):
    train("run")
    printed = evaluate("run", SEEN + NEW).stdout
    evaluate("run", NEW, "clean")
    record = results("check")["check"]
    assert record["overlap"] == {"same_text": 1, "near_copy": 2, "same_patient": 1}
    assert record["metrics"] == results("clean")["clean"]["metrics"]
    assert "Left out 4 test rows that the model was trained on" in printed


def test_with_nothing_left_there_is_no_score(train, evaluate, tmp_path):
    train("run")
    assert "trained on all 8 test rows" in evaluate("run", TRAIN, fails=True).stderr
    assert not (tmp_path / "check").exists()


def test_a_model_from_the_library_knows_its_rows(evaluate, results, tiny_bert, tmp_path):
    texts, labels, _ = zip(*TRAIN, strict=True)
    Classifier("logreg", plm=str(tiny_bert)).fit(texts, labels).save(tmp_path / "model")
    evaluate("model", TRAIN + NEW)
    assert results("check")["check"]["counts"]["test"] == 2


def test_the_fingerprints_hold_no_text_and_no_patient(train, tmp_path):
    train("run")
    saved = (tmp_path / "run/model/model.json").read_text().casefold()
    assert [word for word in ("nebuliser", "mrn", b"mrn-7000".hex(), b"nebuliser".hex()) if word in saved] == []


@pytest.fixture
def without_fingerprints(train, tmp_path):
    train("run")
    description = json.loads((tmp_path / "run/model/model.json").read_text())
    del description["metadata"]["training_rows"]
    (tmp_path / "run/model/model.json").write_text(json.dumps(description))
    return "run"


def test_a_model_without_fingerprints_says_that_overlap_is_unchecked(without_fingerprints, evaluate, results):
    assert "cannot be checked" in evaluate(without_fingerprints, TRAIN).stdout
    assert results("check")["check"]["overlap"] is None


def test_evaluate_leaves_out_the_training_rows_that_it_is_given(without_fingerprints, here, write, results):
    data = ["data.train=rows.csv", f"data.test={write('test_rows.csv', SEEN + NEW)}"]
    here("evaluate", f"checkpoint={without_fingerprints}", *data, "hydra.run.dir=check")
    assert results("check")["check"]["overlap"] == {"same_text": 1, "near_copy": 2, "same_patient": 1}


def test_the_notes_that_a_support_was_cut_from_are_left_out(here, evaluate, results, plm, notes, tmp_path):
    data = ["data=files", f"data.train={write_notes(tmp_path / 'one.jsonl', notes.train[:1])}"]
    here("train", "model=nnshot", plm, *data, "shots=1", "hydra.run.dir=run")
    evaluate("run", write_notes(tmp_path / "three.jsonl", notes.train[:3]))
    assert results("check")["check"]["counts"]["test"] == 2


def test_excerpts_of_a_taggers_notes_are_left_out(evaluate, results, tiny_bert, tmp_path):
    note = "\n".join(["Referred by Ada Quill today.", *LUNG, *HEART])
    Tagger("nnshot", plm=str(tiny_bert)).fit([note], [[(12, 21, "NAME")]]).save(tmp_path / "model")
    texts = ["Referred by Ada Quill today.", "Referred by Bob Stone today."]
    lines = [json.dumps({"text": text, "spans": [[12, 21, "NAME"]]}) for text in texts]
    (tmp_path / "lines.jsonl").write_text("\n".join(lines) + "\n")
    evaluate("model", "lines.jsonl")
    assert results("check")["check"]["metrics"]["redaction"]["identifiers"] == 1


def test_a_class_that_was_never_held_out_is_named_in_place_of_a_headline(train, here, results, tmp_path):
    printed = train("run", rows=[*TRAIN, ("A hot, red big toe.", "gout", "MRN-9")]).stdout
    here("report", "run")
    assert results("run")["run"]["metrics"]["f1"] is None
    assert [line for line in printed.splitlines() if line.startswith("F1") or "average" in line] == []
    assert 'leave out "gout"' in printed
    assert 'leave out "gout"' in (tmp_path / "run/report/report.md").read_text()


def test_labels_that_only_one_side_has_are_named(train, evaluate, write):
    rows = [NEW[0], ("A hot, red big toe.", "gout", "MRN-9")]
    for printed in (train("run", f"data.test={write('other.csv', rows)}").stdout, evaluate("run", rows).stdout):
        assert 'counts as missed: "gout"' in printed
        assert 'no example of "heart"' in printed


def test_evaluations_of_two_models_are_two_rows(train, evaluate, f1_cells):
    for name, rows in (("first", TRAIN[1:]), ("second", TRAIN[:-1])):
        train(name, rows=rows)
        evaluate(name, NEW, f"checks/{name}")
    assert ["±" in cell for cell in f1_cells("checks")] == [False, False]


def test_evaluations_of_one_set_up_are_averaged_over_seeds(train, evaluate, f1_cells):
    for seed in (0, 1):
        train(f"seed{seed}", "shots=2", f"seed={seed}")
        evaluate(f"seed{seed}", NEW, f"checks/{seed}")
    assert ["±" in cell for cell in f1_cells("checks")] == [True]


def test_one_model_evaluated_twice_is_not_two_seeds(train, evaluate, f1_cells):
    train("run")
    for name in ("first", "again"):
        evaluate("run", NEW, f"checks/{name}")
    assert ["±" in cell for cell in f1_cells("checks")] == [False]


def test_a_class_that_was_tested_alone_has_no_score(train, results):
    train("run", rows=TRAIN[:5])
    assert results("run")["run"]["metrics"] == {"f1": None}
