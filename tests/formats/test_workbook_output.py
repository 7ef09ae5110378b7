import tempfile

import pytest
from openpyxl import Workbook, load_workbook

from fewshot.data.formats import read, workbooks
from fewshot.data.formats.labels import SpeltNumber
from fewshot.errors import FewshotError


@pytest.fixture
def write(tmp_path):
    def run(rows):
        workbooks.write_workbook(tmp_path / "out.xlsx", list(rows[0]), rows)
        return tmp_path / "out.xlsx"

    return run


def texts_in(path):
    return [document.text for document in read(path, labelled=False)]


def test_text_stays_text(write):
    texts = ["=1+1", "{=A1}", "- cough", "'=A1", "007", "#N/A", "https://example.org", "<r><t>x</t></r>", " a\n"]
    sheet = load_workbook(write([{"=A1": text} for text in texts])).active
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in sheet["A"]] == [
        (text, "s", None) for text in ["=A1", *texts]
    ]


def test_characters_that_xml_forbids_come_back(write):
    texts = ["a\0b\x0b\x1f\r\n\ufffe\uffff", "_x000D_ _x0041_ _x005F_", "'- cough"]
    assert texts_in(write([{"text": text, "other": "\ud800", "abstained": False} for text in texts])) == texts


def test_escapes_are_read_as_libreoffice_saves_them(tmp_path):
    book = Workbook()
    book.active["A1"], book.active["A2"] = "text", "a_x000b_b"
    book.save(tmp_path / "a.xlsx")
    assert texts_in(tmp_path / "a.xlsx") == ["a\x0bb"]


def test_only_numbers_that_excel_holds_exactly_are_numbers(write):
    values = [0.25, 7, True, 10**16 + 1, SpeltNumber("250.00"), 0.1 + 0.2, float("nan"), float("inf")]
    cells = [cell.value for cell in load_workbook(write([dict(zip("abcdefgh", values, strict=True))])).active[2]]
    assert cells == [0.25, 7, True, "10000000000000001", "250.00", "0.30000000000000004", None, "inf"]


@pytest.mark.parametrize("text", ["ab c" * 20_000, "🙂" * 20_000, "a" * 32_767 + "  ", "a\r" * 20_000], ids=len)
def test_a_long_text_goes_on_in_the_next_columns(write, text):
    path = write([{"text": "Short.", "ward": "A"}, {"text": text, "ward": "B"}])
    header, *rows = load_workbook(path).active.values
    assert header[1] == "text (continued 2)"
    assert [row[-1] for row in rows] == ["A", "B"]
    assert texts_in(path) == ["Short.", text]


def test_a_long_table_goes_on_in_the_next_sheets(write, monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_ROWS", 3)
    texts = [f"Note {number}." for number in range(5)]
    path = write([{"text": text} for text in texts])
    assert [sheet.max_row for sheet in load_workbook(path)] == [3, 3, 2]
    assert texts_in(path) == texts


def test_too_many_columns_are_refused(write):
    with pytest.raises(FewshotError, match="16,384 columns"):
        write([dict.fromkeys(map(str, range(16_385)))])


def test_the_header_is_frozen_and_filters(write):
    sheet = load_workbook(write([{"id": "1", "text": "word " * 100}] * 2)).active
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("B2", "A1:B3")
    assert [int(sheet.column_dimensions[column].width) for column in "AB"] == [8, 60]


def test_a_sentence_is_shown_whole_but_a_long_note_takes_one_line(write):
    sheet = load_workbook(write([{"text": "word " * count} for count in (30, 300)])).active
    assert [sheet.row_dimensions[row].height for row in (2, 3)] == [45, None]


def test_no_note_passes_through_the_systems_temporary_folder(write, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    assert [write([{"text": "Cough."}])] == list(tmp_path.iterdir())
