"""A classifier's tables: passages, probabilities, a row for each patient, and the counts."""

import re

import pytest
import torch

from fewshot import Classifier
from fewshot.data.formats import read
from fewshot.documents import Span
from fewshot.errors import FewshotError
from fewshot.inference.predictors import ZeroShotPredictor
from fewshot.models.classification.base import ClassifierSettings, Scores, TextClassifier

QUESTIONS, CLASSES = ["gout", "asthma"], ["gout", "asthma", "None"]
NOTES = [
    {"id": "a1", "mrn": "007", "date": "13/01/2021", "text": "Seen. gout 70%. gout 80%."},
    {"id": "b1", "mrn": "B", "date": "01/02/2021", "text": "Well."},
    {"id": "a3", "mrn": "007", "date": "02/03/2021", "text": "Well."},
    {"id": "a2", "mrn": "007", "date": "03/02/2021", "text": "asthma 90%."},
    {"id": "b2", "mrn": "B", "date": "05/02/2021", "text": "Perhaps gout 55%."},
    {"id": "b3", "mrn": "B", "date": "", "text": ""},
    {"id": "c1", "mrn": "C", "date": "05/02/2021", "text": "gout 30%."},
    {"id": "d1", "mrn": "D", "date": "05/02/2021", "text": " "},
]


class StatedOdds(TextClassifier):
    """Each sentence such as "gout 80%." is a passage, and gives its class that probability."""

    def _score(self, documents):
        probabilities = torch.zeros(len(documents), len(self.classes), dtype=torch.double)
        passages = []
        for row, document in enumerate(documents):
            found = re.finditer(r"(\w+) (\d+)%\.", document.text)
            spans = sorted(
                (Span(*match.span(), match[1], int(match[2]) / 100) for match in found), key=lambda s: s.score
            )
            for span in spans:
                probabilities[row, self.classes.index(span.label)] = span.score
            passages.append(spans[::-1])
        if self.task == "classes":
            probabilities[:, -1] = 1 - probabilities.sum(1)
        return Scores(probabilities, passages=passages)


@pytest.fixture
def cohort(predict, table, tiny_bert, monkeypatch):
    """Runs `predict labels=` with that classifier in the probe's place."""

    def load(self, hardware):
        settings = ClassifierSettings(threshold=0.6, cutoff=self._spec.settings.cutoff)
        model = StatedOdds("stated", self.task, None, settings)
        model.build(self.classes)
        return model

    def run(output, labels=QUESTIONS, notes=NOTES, **keys):
        return predict(table(notes), output, checkpoint=None, labels=labels, plm={"name": str(tiny_bert)}, **keys)

    monkeypatch.setattr(ZeroShotPredictor, "load", load)
    return run


def cells(rows, *columns):
    return [tuple(row[column] for column in columns) for row in rows]


def printed_counts(capsys):
    lines = [re.split(r"\s{2,}", line) for line in capsys.readouterr().out.splitlines()]
    return {name: tuple(counts) for name, *counts in lines if counts}


def test_each_question_has_its_answer_probability_and_passage(cohort, rows_of):
    rows = rows_of(cohort("out.xlsx"))
    assert cells(rows, "predicted: gout", "probability: gout", "passage: gout", "passage: asthma") == [
        ("yes", 0.8, "gout 80%.", None),
        ("no", 0, None, None),
        ("no", 0, None, None),
        ("no", 0, None, "asthma 90%."),
        ("yes", 0.55, "gout 55%.", None),
        (None, None, None, None),
        ("no", 0.3, None, None),
        (None, None, None, None),
    ]


def test_exclusive_classes_share_one_passage(cohort, rows_of):
    rows = rows_of(cohort("out.csv", CLASSES))
    expected = [("gout", "gout 80%.", "0.2"), ("None", "", "1.0")]
    assert cells(rows[:2], "label", "passage", "probability: None") == expected


def test_json_lines_have_every_passage_with_its_offsets(cohort, rows_of):
    row = rows_of(cohort("out.jsonl"))[0]
    assert row["probabilities"] == {"gout": 0.8, "asthma": 0}
    assert row["passages"] == [
        {"start": 16, "end": 25, "label": "gout", "score": 0.8, "text": "gout 80%."},
        {"start": 6, "end": 15, "label": "gout", "score": 0.7, "text": "gout 70%."},
    ]


def test_a_cutoff_gives_the_class_with_its_passage(cohort, rows_of):
    rows = rows_of(cohort("out.csv", model={"cutoff": "{gout:0.3}"}))
    assert cells(rows[6:7], "labels", "passage: gout") == [("gout", "gout 30%.")]


@pytest.mark.parametrize("name", ["out.xlsx", "out.csv", "out.jsonl"])
def test_the_table_reads_back_with_its_labels(cohort, name, caplog):
    notes = [{"mrn": "007", "text": text} for text in ("gout 80%. asthma 90%.", "'- gout 80%.", "Well.")]
    documents = list(read(cohort(name, notes=notes)))
    assert [document.labels for document in documents] == [("gout", "asthma"), ("gout",), ()]
    assert [{"mrn": document.group, "text": document.text} for document in documents] == notes
    assert "differ" not in caplog.text


def test_a_correction_that_is_not_read_back_is_told(cohort, caplog):
    output = cohort("out.csv")
    output.write_bytes(output.read_bytes().replace(b'"yes"', b'"no"', 1))
    list(read(output))
    assert "differ from `labels`, which alone is read: 1." in caplog.text


def test_a_users_column_under_a_class_name_stays_hers(cohort, rows_of):
    (row,) = rows_of(cohort("out.csv", notes=[{"text": "Well.", "gout": "1", "predicted: gout": "old"}]))
    assert cells([row], "gout", "input_predicted: gout", "predicted: gout") == [("1", "old", "no")]


def test_any_note_gives_a_patient_a_finding(cohort, rows_of):
    rows = rows_of(cohort("out.jsonl", rows="patients"))
    assert cells(
        rows, "patient", "notes", "labels", "abstained", "probability: gout", "passage: gout", "note: gout"
    ) == [
        ("007", 3, ["asthma", "gout"], False, 0.8, "gout 80%.", "a1"),
        ("B", 3, ["gout"], True, 0.55, "gout 55%.", "b2"),
        ("C", 1, [], False, 0.3, None, None),
        ("D", 1, [], False, None, None, None),
    ]


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        ("any", [("asthma", "yes"), ("gout", "yes"), ("None", "no"), ("", "")]),
        ("latest", [("None", "no"), ("gout", "yes"), ("None", "no"), ("", "")]),
    ],
)
def test_a_surer_none_wins_only_by_being_the_latest(cohort, rows_of, by, expected):
    assert cells(rows_of(cohort("out.csv", CLASSES, rows="patients", by=by)), "label", "predicted: gout") == expected


def test_the_latest_row_names_its_note_and_date(cohort, rows_of):
    rows = rows_of(cohort("out.csv", rows="patients", by="latest"))
    assert cells(rows[:2], "date", "note: gout") == [("02/03/2021", "a3"), ("05/02/2021", "b2")]


@pytest.mark.parametrize("order", [1, -1])
def test_notes_of_the_same_time_count_together(cohort, rows_of, order):
    notes = [{"mrn": "A", "date": "2021-02-03", "text": text} for text in ("gout 80%.", "Well.")][::order]
    (row,) = rows_of(cohort("out.csv", CLASSES, notes, rows="patients", by="latest"))
    assert row["label"] == "gout"


def test_classes_with_no_none_are_all_kept_by_any_note(predict, tiny_bert, table, rows_of, tmp_path):
    texts, labels = ["Severe emphysema.", "Runs marathons."], ["ill", "healthy"]
    Classifier("pt_snn", tiny_bert).fit(texts, labels).save(tmp_path / "model")
    table([{"mrn": "A", "text": text} for text in texts])
    (row,) = rows_of(predict("notes.csv", "out.jsonl", checkpoint="model", rows="patients"))
    assert set(row["labels"]) == set(labels)


@pytest.mark.parametrize("rows", ["notes", "patients"])
def test_shards_that_split_a_patient_give_the_same_workbook(cohort, small_chunks, rows):
    whole = cohort("whole.xlsx", rows=rows).read_bytes()
    outputs = [cohort("out.xlsx", rows=rows, shards=3, shard=shard) for shard in (2, 0, 1)]
    assert outputs[0].read_bytes() == whole


def test_an_edited_workbook_is_not_replaced(cohort):
    from openpyxl import load_workbook

    output = cohort("out.xlsx")
    cohort("out.xlsx", CLASSES)
    load_workbook(output).save(output)
    with pytest.raises(FewshotError, match="was changed after it was written"):
        cohort("out.xlsx")


@pytest.mark.parametrize("rows", ["notes", "patients"])
@pytest.mark.parametrize(("labels", "nothing"), [(QUESTIONS, "(none of these)"), (CLASSES, "None")])
def test_the_counts(cohort, capsys, rows, labels, nothing):
    cohort("out.csv", labels, rows=rows)
    assert printed_counts(capsys) == {
        "": ("notes", "patients, by any note"),
        "gout": ("2", "2"),
        "asthma": ("1", "1"),
        nothing: ("3", "1"),
        "(abstained)": ("1", "1"),
        "(empty)": ("2", "1"),
        "(all)": ("8", "4"),
    }


def test_the_counts_follow_the_latest_note(cohort, capsys):
    cohort("out.csv", rows="patients", by="latest")
    assert printed_counts(capsys)["gout"] == ("2", "1")


LATEST = {"rows": "patients", "by": "latest"}


@pytest.mark.parametrize(
    ("row", "keys", "message"),
    [
        ({}, {"rows": "patients"}, "name them with patient=COLUMN"),
        ({}, {"patient": "who"}, "with patient=COLUMN"),
        ({"mrn": "A"}, LATEST, "name it with date=COLUMN"),
        ({"mrn": "A", "date of birth": "1950-01-02"}, LATEST, "name it with date=COLUMN"),
        ({"mrn": "A", "ADMIT_DT": "x", "CHARTTIME": "x"}, LATEST, "could be ADMIT_DT or CHARTTIME"),
        ({"mrn": "A"}, LATEST | {"date": "when"}, "no one column named 'when'"),
        ({"mrn": "A", "date": ""}, LATEST, "date of note 1 does not hold a whole date"),
        ({"mrn": "A", "date": "03/04/2021"}, LATEST, "date_order=dmy or date_order=mdy"),
        ({}, {"by": "latest"}, "only with rows=patients"),
        ({}, {"rows": "patients", "date": "date"}, "only with by=latest"),
        ({}, {"cues": "cues.yaml"}, "Could not read the cue file"),
        ({}, {"rows": "mentions"}, "needs a tagger"),
    ],
)
def test_mistakes_are_refused_before_any_work(cohort, listing, monkeypatch, row, keys, message):
    monkeypatch.delattr(ZeroShotPredictor, "load")
    with pytest.raises(FewshotError, match=message):
        cohort("out.xlsx", notes=[{"text": "Well."} | row], **keys)
    assert list(listing()) == ["notes.csv"]


def test_a_note_with_no_patient_is_refused(cohort):
    with pytest.raises(FewshotError, match="note 2 has no patient id"):
        cohort("out.csv", notes=[{"who": who, "text": "Well."} for who in ("A", "")], rows="patients", patient="who")
