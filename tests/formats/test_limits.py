"""Inputs that would exhaust the memory or the stack are refused, with the limit."""

import zipfile

import pytest
from openpyxl import Workbook

from fewshot.data.formats import read
from fewshot.data.formats.limits import MAX_DEPTH, MAX_UNPACKED
from fewshot.data.formats.tables import TABLES, write_table
from fewshot.errors import FewshotError


def nested(depth):
    return "[" * depth + "]" * depth


@pytest.mark.parametrize("depth", [MAX_DEPTH + 1, 900, 1500, 100_000])
@pytest.mark.parametrize("name", ["a.jsonl", "a.xml", "a.csv"])
def test_deep_nesting_is_refused(save, name, depth):
    content = {
        "a.jsonl": f'{{"text": "a", "label": "x", "more": {nested(depth)}}}',
        "a.xml": f"<TEXT>{'<b>' * depth}a{'</b>' * depth}</TEXT>",
        "a.csv": f"text,label\na,{nested(depth)}\n",
    }
    with pytest.raises(FewshotError, match=f"more than {MAX_DEPTH} levels"):
        list(read(save(name, content[name])))


@pytest.mark.parametrize("suffix", TABLES)
def test_the_deepest_row_that_is_read_can_be_written(save, tmp_path, suffix):
    (document,) = read(save("a.jsonl", f'{{"text": "a", "more": {nested(MAX_DEPTH - 1)}}}'), labelled=False)
    write_table(tmp_path / "out", suffix, ["more"], [document.columns])
    path = tmp_path / "out"
    written = zipfile.ZipFile(path).read("xl/worksheets/sheet1.xml") if suffix == ".xlsx" else path.read_bytes()
    assert nested(MAX_DEPTH - 1) in written.decode()


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open("xl/sharedStrings.xml", "w") as strings,
    ):
        for _ in range(MAX_UNPACKED // 1_000_000 + 1):
            strings.write(b" " * 1_000_000)
    with pytest.raises(FewshotError, match="more than 256 MB"):
        list(read(tmp_path / "a.xlsx"))


def test_a_sheet_that_is_too_wide_is_refused(tmp_path):
    book = Workbook()
    book.active["A1"], book.active["XFD2"] = "text", "far"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(FewshotError, match="2,000 columns"):
        list(read(tmp_path / "a.xlsx"))
