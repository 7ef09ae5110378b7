import pytest

import fewshot
from fewshot.errors import FewshotError

NOTE = "Año 🙂\r\n\r\n  Call 937-555-0142\tor write to odessa@example.org.\r\n"
ROW = {"id": "MRN4471902", "name": "Brankovic", "Ward": "7B", "text": NOTE}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "notes/Whitcombe").mkdir(parents=True)
    (tmp_path / "notes/Brankovic.txt").write_bytes(NOTE.encode())
    (tmp_path / "notes/Whitcombe/empty.txt").touch()
    return tmp_path / "notes"


def test_a_folder_becomes_numbered_files_with_the_map_outside(redact, tagger, folder, rows_of, tmp_path):
    (folder / "scan.pdf").write_bytes(b"%PDF- Brankovic")
    files = {path.name: path.read_bytes().decode() for path in redact("notes", "clean/").iterdir()}
    [expected] = fewshot.load(tagger).redact([NOTE])
    assert files == {"000001.txt": expected.text, "000002.txt": ""}
    assert "\r\n\r\n  " in expected.text
    assert "0142" not in expected.text
    id_map = [{"id": "1", "input_id": "Brankovic"}, {"id": "2", "input_id": "Whitcombe/empty"}]
    assert rows_of(tmp_path / "clean.map.csv") == id_map


@pytest.mark.parametrize("name", ["clean.csv", "clean.jsonl"])
def test_a_table_holds_only_what_was_named(redact, tagger, table, rows_of, tmp_path, name):
    [row] = rows_of(redact(table([ROW]), name))
    assert (list(row), str(row["id"])) == (["id", "text"], "1")
    assert row["text"] == fewshot.load(tagger).redact([NOTE])[0].text
    assert rows_of(tmp_path / f"{name}.map.csv") == [{"id": "1", "input_id": "MRN4471902"}]
    [kept] = rows_of(redact("notes.csv", name, keep=["ward", "id"]))
    assert kept == row | {"Ward": "7B", "input_id": "MRN4471902"}


@pytest.mark.parametrize(("output", "keep"), [("clean.csv", ["wart"]), ("clean.csv", "text"), ("clean/", ["ward"])])
def test_what_cannot_be_kept_is_refused(redact, table, listing, output, keep):
    with pytest.raises(FewshotError, match="keep"):
        redact(table([ROW]), output, keep=keep)
    assert list(listing()) == ["notes.csv"]


def test_a_note_that_cannot_be_read_stops_the_run(redact, folder, listing):
    (folder / "scan.txt").write_bytes(b"%PDF- Brankovic")
    before = listing()
    with pytest.raises(FewshotError, match=r"scan\.txt"):
        redact("notes", "clean/")
    assert listing() == before


def test_a_second_run_leaves_no_old_note_and_loses_no_map(redact, folder, tmp_path):
    redact("notes", "clean/")
    first_map = (tmp_path / "clean.map.csv").read_bytes()
    redact("notes", "clean/")
    (folder / "Brankovic.txt").unlink()
    assert [path.name for path in redact("notes", "clean/").iterdir()] == ["000001.txt"]
    assert sorted(path.name for path in tmp_path.glob("*.csv")) == ["clean.map.1.csv", "clean.map.csv"]
    assert (tmp_path / "clean.map.1.csv").read_bytes() == first_map
    (tmp_path / "clean/remarks.txt").touch()
    with pytest.raises(FewshotError, match="was changed"):
        redact("notes", "clean/")
