from datetime import datetime

import pyarrow as pa
import pytest
from openpyxl import Workbook
from pyarrow import parquet

from fewshot.data.formats import read
from fewshot.documents import Span
from fewshot.errors import FewshotError

HEADER = ["text", "label"]


def workbook(*sheets):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return book


@pytest.fixture
def load(tmp_path):
    def load(book):
        book.save(tmp_path / "a.xlsx")
        return list(read(tmp_path / "a.xlsx"))

    return load


@pytest.mark.parametrize(
    ("value", "style", "shown"),
    [
        (7, "000", "007"),
        (250, "0.00", "250.00"),
        (38.9, "000.0", "038.9"),
        (250.01, "0.0", "250.01"),
        (3.0, "General", "3"),
        ("NA", "@", "NA"),
        ("#N/A", "General", None),
        (datetime(2024, 5, 3), "yyyy-mm-dd", "2024-05-03"),
    ],
)
def test_cells_read_as_the_sheet_shows_them(load, value, style, shown):
    book = workbook([HEADER, ["a_x000D_\nb", value]])
    book.active["B2"].number_format = style
    assert [(item.text, item.label) for item in load(book)] == [("a\r\nb", shown)]


def test_cover_sheets_and_titles_are_passed_over_and_like_sheets_joined(load, caplog):
    book = workbook([["Notes"], ["Read me"]], [["Study"], [], HEADER, ["a", "x"]], [HEADER, ["b"]], [HEADER, ["c"]])
    book.worksheets[3].sheet_state = "hidden"
    assert [(item.id, item.text, item.label) for item in load(book)] == [("1", "a", "x"), ("2", "b", None)]
    assert "without the notes' columns: 2" in caplog.text


def test_unlike_sheets_of_notes_are_ambiguous(load):
    with pytest.raises(FewshotError, match="several sheets"):
        load(workbook([HEADER, ["a", "x"]], [["note", "class"], ["b", "y"]]))


def test_a_merged_patient_covers_each_of_its_rows(load):
    book = workbook([[*HEADER, "patient"], ["a", "x", "p1"], ["b", "y"], ["c", "y"]])
    book.active.merge_cells("C2:C3")
    assert [item.group for item in load(book)] == ["p1", "p1", None]


def test_formulas_that_were_never_calculated_are_counted(load, caplog):
    assert load(workbook([HEADER, ["a", "=UPPER(A2)"]]))[0].label is None
    assert "to calculate them: 1" in caplog.text


def test_parquet(tmp_path):
    spans = [[{"start": 0, "end": 3, "label": "NAME"}], []]
    parquet.write_table(pa.table({"id": [5.0, None], "text": ["Ann", None], "spans": spans}), tmp_path / "a.parquet")
    found = [(item.id, item.text, item.spans) for item in read(tmp_path / "a.parquet")]
    assert found == [("5", "Ann", (Span(0, 3, "NAME"),)), ("2", "", ())]


@pytest.mark.parametrize(("name", "content"), [("a.xlsx", b"PK\3\4cut short"), ("a.parquet", b"PAR1\x15cut short")])
def test_a_damaged_file_is_named_as_such(save, name, content):
    with pytest.raises(FewshotError, match="damaged"):
        list(read(save(name, content)))
