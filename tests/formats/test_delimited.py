import csv
import gzip
import io
import subprocess
import sys
import tracemalloc

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fewshot.data.formats import Columns, from_rows, read, rows
from fewshot.documents import MAX_CHARACTERS
from fewshot.errors import FewshotError

HEADER = ["id", "text", "label"]
ROWS = [["007", "Café spots; 38°C, “mild”", "NA"], ["7", 'Said "no"\r\nsince May', "250.00"], ["x", " Wheeze", "007"]]


def table(header=HEADER, body=ROWS, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows([header, *body])
    return out.getvalue()


def triples(path, *args, **keywords):
    return [[item.id, item.text, item.label] for item in read(path, *args, **keywords)]


SAVED = {
    "plain": table(),
    "semicolons": table(delimiter=";"),
    "tabs": table(delimiter="\t"),
    "bars": table(delimiter="|"),
    "all quoted": table(quoting=csv.QUOTE_ALL),
    "old Mac line ends": table(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "sep line": "sep=;\r\n" + table(delimiter=";"),
    "titles": "Notes\nExported, in May\n\n" + table(),
    "padded title": "Notes;;\n;;\n" + table(delimiter=";"),
    "empty rows": table(body=[[], ROWS[0], ["", " ", ""], *ROWS[1:], []]),
    "header case": table([" ID", "Text ", "LABEL"]),
    "synonyms": table(["Note ID", "note_text", "Class"]),
    "stray spaces": table(body=[[f" {key} ", text, f"{label} "] for key, text, label in ROWS]),
    "trailing separators": table([*HEADER, ""], [[*row, ""] for row in ROWS]),
    "joined files": table(body=ROWS[:1]) + table(body=ROWS[1:]),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_table_as_people_save_it_reads_as_the_clean_one(save, how):
    assert triples(save("a.csv", SAVED[how])) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_with_and_without_gzip(save, encoding):
    assert triples(save("a.csv", table(), encoding)) == ROWS
    assert triples(save("a.csv.gz", gzip.compress(table().encode(encoding)))) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(save, encoding):
    path = save("a.csv", table(body=[["1", "plain " * 200, "a"]] * 1000 + ROWS), encoding)
    assert triples(path)[-3:] == ROWS


@pytest.mark.parametrize("shift", range(4))
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_character_may_straddle_the_sampled_block(save, encoding, shift):
    text = "x" * shift + "😀" * 20_000
    assert triples(save("a.csv", f"text,label\n{text},a\n", encoding)) == [["1", text, "a"]]


@settings(derandomize=True, max_examples=60, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text('ab ,;|"\n\ré😀'), min_size=1), st.sampled_from(",;\t|"))
def test_any_notes_survive_a_round_trip(save, texts, separator):
    body = [[str(number), text, "a"] for number, text in enumerate(texts)]
    assert triples(save("a.csv", table(body=body, delimiter=separator))) == body


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("text,label\nSECRET, worse,a\n", "line 2 has 3 cells"),
        ("text,label\nok,a\nSECRET\nmore,a\n", "line 3 has 1 cells"),
        ('text,label\n"SECRET,a\nok,b\n', "line 2: a quoted cell"),
        ('text,label\n"SECRET,a\n"ok",b\n', "line 2: a quoted cell"),
        ('id\ttext\tlabel\n1\t"SECRET\ta\n2\t5 ft 3"\tb\n', "line 2: a quoted cell"),
        ("SECRET,a\nother,b\n", "data.text="),
        ("text,outcome\nSECRET,a\n", "data.label="),
        ("note,sentence,label\nSECRET,b,c\n", "note or sentence; choose with data.text="),
        ("text,class,category\nSECRET,b,c\n", "choose with data.label="),
        ("text,text,label\nSECRET,b,c\n", "columns named 'text'"),
        ("text,Text,label\nSECRET,b,c\n", "columns named 'text'"),
        ("text,label\n", "holds no notes"),
        ("", "holds no notes"),
        pytest.param(b"text,label\n" + "SECRET é,a\n".encode() * 9000 + b"\xe9,b\n", "mixes encodings", id="mixed"),
        (gzip.compress(b"text,label\nSECRET,a\n")[:-9], "unfinished gzip"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "save it as .xlsx"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause_and_without_its_text(save, content, cause):
    with pytest.raises(FewshotError, match=cause) as caught:
        list(read(save("a.csv", content)))
    assert "secret" not in str(caught.value).partition("a.csv")[2].lower()


@pytest.mark.parametrize("size", [MAX_CHARACTERS + 1, 3 * MAX_CHARACTERS])
def test_a_huge_note_is_refused(save, size):
    with pytest.raises(FewshotError, match=r"line 2.*longer than"):
        list(read(save("a.csv", f"text,label\n{'x' * size},a\n")))


def test_a_missing_path_raises_at_the_call(tmp_path):
    for reader in (read, rows):
        with pytest.raises(FewshotError, match="no file or folder"):
            reader(tmp_path / "absent.csv")


def test_quoting_habits(save):
    assert triples(save("a.csv", 'text, label\nok, "b, c"\n')) == [["1", "ok", "b, c"]]
    assert triples(save("a.tsv", 'text\tlabel\n"No" he said\ta\nok\tb\n'))[0] == ["1", '"No" he said', "a"]
    assert triples(save("b.csv", "note\nCough, fever\n"), labelled=False) == [["1", "Cough, fever", None]]


def test_other_columns_are_kept_in_order(save):
    (document,) = read(save("a.csv", ",MRN,Note,Class,x,x\n0,p1,ok,a,1,2\n"), labelled=False)
    assert (document.id, document.group, document.label) == ("1", "p1", None)
    expected = [("column 1", "0"), ("MRN", "p1"), ("Class", "a"), ("x", "1"), ("x (column 6)", "2")]
    assert list(document.columns.items()) == expected


def test_rows_stay_aligned_when_a_text_or_label_is_missing(save):
    assert triples(save("a.csv", "id,text,label\n1,,a\n2,ok,\n")) == [["1", "", "a"], ["2", "ok", None]]


def test_named_columns_win_and_must_exist(save):
    path = save("a.csv", "text,body,label,dx,who\na,b,c,d,e\n")
    (document,) = read(path, Columns(text="Body", label="dx", group="who"))
    assert (document.text, document.label, document.group) == ("b", "d", "e")
    with pytest.raises(FewshotError, match=r"data\.group="):
        list(read(path, Columns(group="patient")))
    with pytest.raises(FewshotError, match=" id="):
        list(read(path, Columns(id="key"), labelled=False))


def test_a_labels_column(save):
    path = save("a.csv", "text,labels\na,x | y|x\nb,\nc,\"['x', 'z']\"\n")
    assert [item.labels for item in read(path)] == [("x", "y"), (), ("x", "z")]


def test_labels_that_look_like_tags_do_not_make_a_table_conll(save):
    assert triples(save("a.tsv", "text\tlabel\nblasts seen\tB-ALL\ntyped today\tO\n"))[0][2] == "B-ALL"
    assert triples(save("a.csv", "text,label\nsmall,Stage I\ntiny,Stage I\n"))[0][2] == "Stage I"


def test_raw_rows_need_no_text_column(save):
    assert list(rows(save("a.csv", "Export\nROW_ID;CANCER\n007;1\n"))) == [{"ROW_ID": "007", "CANCER": "1"}]


def test_rows_from_elsewhere():
    documents = from_rows([{"text": "a", "label": 1}, {"text": None, "label": float("nan")}], "corpus")
    assert [(item.text, item.label) for item in documents] == [("a", "1"), ("", None)]


@pytest.mark.parametrize(
    ("name", "head", "line"), [("a.csv", "text,label\n", "%s,a\n"), ("a.jsonl", "", '{"text": "%s", "label": 1}\n')]
)
def test_memory_does_not_grow_with_the_file(save, name, head, line):
    path = save(name, head + line % ("word " * 400) * 3000)
    tracemalloc.start()
    count = sum(1 for _ in read(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 3000
    assert peak < path.stat().st_size / 3


def test_heavy_libraries_are_not_imported():
    code = "import sys, fewshot.data.formats; print({'torch', 'pyarrow', 'openpyxl'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_table_with_no_text_column_is_refused_for_that_whatever_its_cells_hold(tmp_path):
    body = [[str(row), ";".join("abcdefgh"[: row + 2]), "Clear."] for row in range(6)]
    path = tmp_path / "reports.csv"
    path.write_text(table(["uid", "codes", "seen"], body))
    with pytest.raises(FewshotError, match="no column named 'text'"):
        list(read(path))
