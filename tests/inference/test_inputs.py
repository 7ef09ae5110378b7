"""What `predict` and `redact` read, and how their tables are read again."""

import pytest

from fewshot.data.formats import read
from fewshot.documents import Document, Prediction, Span


@pytest.mark.parametrize("name", ["predict", "redact"])
def test_a_run_says_what_it_read(request, table, capsys, name):
    rows = [{"PAT_MRN_ID": "p7", "Body": text} for text in ("Cough.", "Pain.")]
    request.getfixturevalue(name)(table(rows), "out.csv")
    told = capsys.readouterr().out.splitlines()[0]
    assert told == "Read 2 notes of 1 patient from notes.csv; columns: text=Body, patient=PAT_MRN_ID; labels not read."


def test_the_encoding_and_line_keys_are_applied(predict, tmp_path, rows_of):
    (tmp_path / "a.csv").write_bytes("id,piece,text\nn1,2,38°C\nn1,1,Fever\n".encode("mac-roman"))
    (row,) = rows_of(predict("a.csv", "out.csv", encoding="mac-roman", line="piece"))
    assert row["text"] == "Fever\n38°C"


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.jsonl"])
@pytest.mark.parametrize(
    "prediction",
    [Prediction("+ve"), Prediction(labels=("-ve", "type 2, new")), Prediction(spans=(Span(2, 9, "NAME"),))],
    ids=["classes", "multilabel", "spans"],
)
def test_a_table_of_predictions_is_training_data(predict, table, monkeypatch, name, prediction):
    monkeypatch.setattr("fewshot.models.base.Model.predict", lambda *_: [prediction])
    task = Document("", prediction.label, prediction.labels, prediction.spans).task
    monkeypatch.setattr("fewshot.inference.predictors.task_and_classes", lambda _: (task, list(prediction.given)))
    given = {"text": "- Ann Oak", "label": "old", "category": "Nursing", "answer": "reject"}
    (document,) = read(predict(table([given]), name))
    assert document.text == given["text"]
    assert (document.label, document.labels, document.spans) == (prediction.label, prediction.labels, prediction.spans)
