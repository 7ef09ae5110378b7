import json
from datetime import date

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import fewshot
from fewshot.data.formats import read
from fewshot.data.formats.brat import write_brat
from fewshot.data.formats.conll import write_conll
from fewshot.documents import MAX_CHARACTERS, Document, Prediction, Span
from fewshot.errors import FewshotError


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.jsonl"])
def test_each_row_gets_the_librarys_answer(predict, classifier, table, sentences, rows_of, small_chunks, caplog, name):
    given = [row | {"ward": f"00{n}"} for n, row in enumerate(sentences(8))]
    given[2]["text"], given[4]["text"] = "", 'Año,\t"mal"\r\n🙂'
    rows = rows_of(predict(table(given), name))
    assert "1 of 8 texts are empty" in caplog.text
    assert list(rows[0])[:7] == ["id", "ward", "text", "label", "confidence", "abstained", "evidence"]
    assert [{key: row[key] for key in given[0]} for row in rows] == given
    expected = fewshot.load(classifier).explain([row["text"] for row in given])
    assert [row["label"] or None for row in rows] == [one.label for one in expected]
    assert [float(r["confidence"] or 0) for r in rows] == pytest.approx([e.confidence or 0 for e in expected], abs=1e-3)


def test_an_empty_text_keeps_its_row_in_a_table_of_one_column(predict, table, rows_of):
    texts = ["", "Cough.", " ", "Pain.", ""]
    assert [row["text"] for row in rows_of(predict(table([{"text": text} for text in texts]), "out.csv"))] == texts


def test_columns_with_our_names_are_renamed(predict, table, rows_of):
    given = {"key": "k", "ID": "7", "body": "Cough.", "text": "t", "Label": "a", "input_label": "b", "confidence": "c"}
    [row] = rows_of(predict(table([given]), "out.csv", text="body", id="key"))
    kept = {"input_ID": "7", "input_text": "t", "input_input_Label": "a", "input_label": "b", "input_confidence": "c"}
    assert row.items() > (kept | {"id": "k", "key": "k", "text": "Cough."}).items()


def test_a_field_that_first_comes_late_is_kept(predict, table, sentences, rows_of, small_chunks):
    given = [*sentences(7), {"text": "Cough.", "site": {"ward": "Süd"}}]
    rows = rows_of(predict(table(given, "notes.jsonl"), "out.csv"))
    assert [(row["id"], row["site"]) for row in rows[-2:]] == [("n6", ""), ("8", '{"ward": "Süd"}')]


def test_values_keep_their_spelling_and_stay_json(predict, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"id": 7, "text": "Cough.", "code": 250.00}\n')
    assert predict("a.jsonl", "a.out.jsonl").read_text().startswith('{"id": 7, "code": 250.00, ')
    pq.write_table(pa.table({"text": ["Cough."], "day": [date(2020, 1, 2)], "bmi": [float("nan")]}), "b.parquet")
    assert json.loads(predict("b.parquet", "b.jsonl").read_text()).items() > {"day": "2020-01-02", "bmi": None}.items()


@pytest.mark.parametrize("name", ["out.csv", "out.tsv"])
def test_a_spreadsheet_runs_nothing(predict, table, rows_of, name):
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1"]
    given = [{"id": cell, "text": cell, "=A1": cell, "change": "-1.5"} for cell in formulas]
    output = predict(table(given, "notes.jsonl"), name)
    assert output.read_bytes().startswith(b"\xef\xbb\xbf")
    found = [(row["id"], row["text"], row["'=A1"], row["change"]) for row in rows_of(output)]
    assert found == [(f"'{cell}",) * 3 + ("-1.5",) for cell in formulas]


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl", "brat/", "out.conll"])
def test_spans_read_back_as_predicted(predict, tagger, notes, table, name):
    texts = [document.text for document in notes.test[:2]]
    output = predict(table([{"text": text} for text in texts]), name, checkpoint=tagger)
    found = zip(texts, fewshot.load(tagger).predict(texts), strict=True)
    expected = [(text[s.start : s.end], s.label) for text, spans in found for s in spans]
    written = [(d.text[s.start : s.end], s.label) for d in read(output) for s in d.spans]
    if name == "out.conll":  # it keeps words, and not the spaces between them
        expected, written = ([("".join(q.split()), label) for q, label in side] for side in (expected, written))
    assert expected
    assert written == expected


def test_brat_names_are_safe_and_distinct(tmp_path):
    ids = ["../../up", "/root", "a", "a", "ward/b", "x" * 400, ".."]
    write_brat(tmp_path / "out", [(Document(str(n), id=name), Prediction(spans=())) for n, name in enumerate(ids)])
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    texts = {document.id: document.text for document in read(tmp_path / "out")}
    assert sorted(texts.values()) == list("0123456")
    assert (texts["a"], texts["a-4"], texts["ward/b"]) == ("2", "3", "4")


def test_a_span_over_two_lines_and_a_type_with_a_space(tmp_path):
    pairs = [(Document("🙂 Ann\r\nLee left", id="a b"), Prediction(spans=(Span(2, 10, "FULL NAME"),)))]
    write_brat(tmp_path / "out", pairs)
    assert (tmp_path / "out/a b.ann").read_bytes() == b"T1\tFULL_NAME 2 5;7 10\tAnn Lee\n"
    assert (tmp_path / "out/a b.txt").read_bytes().decode() == pairs[0][0].text
    write_conll(tmp_path / "out.conll", pairs)
    expected = "-DOCSTART-\ta_b\tO\n\n🙂\tO\nAnn\tB-FULL_NAME\n\nLee\tB-FULL_NAME\nleft\tO\n\n"
    assert (tmp_path / "out.conll").read_text(encoding="utf-8") == expected


def test_a_note_past_the_limit_is_refused_by_its_place(predict, table, listing):
    with pytest.raises(FewshotError, match="line 3 is longer than"):
        predict(table([{"text": "Cough."}, {"text": "a " * (MAX_CHARACTERS // 2 + 1)}]), "out.csv")
    assert list(listing()) == ["notes.csv"]
