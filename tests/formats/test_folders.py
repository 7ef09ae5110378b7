import pytest

from fewshot.data.formats import read
from fewshot.documents import MAX_CHARACTERS
from fewshot.errors import FewshotError


def test_subfolders_name_the_classes(save, tmp_path):
    save("lung/2020/b.TXT", "38°C\r\n", "cp1252")
    save("heart/a.txt", "\ufeffMurmur")
    save("loose.txt", "")
    (tmp_path / "lung" / "up").symlink_to(tmp_path)
    found = [(item.id, item.text, item.label) for item in read(tmp_path)]
    assert found == [("heart/a", "Murmur", "heart"), ("loose", "", None), ("lung/2020/b", "38°C\r\n", "lung")]
    assert [item.label for item in read(tmp_path, labelled=False)] == [None] * 3


def test_files_that_are_not_notes_are_counted(save, tmp_path, caplog):
    for name in ("a.txt", "b.pdf", "c", ".DS_Store", "._a.txt"):
        save(name, "x")
    assert [item.id for item in read(tmp_path, labelled=False)] == ["a"]
    assert "CoNLL notes: 2." in caplog.text


def test_two_notes_of_one_name_have_different_ids(save, tmp_path):
    save("a.txt", "x")
    save("a.xml", "<r><TEXT>y</TEXT></r>")
    assert [item.id for item in read(tmp_path, labelled=False)] == ["a", "a.xml"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("x/a.txt", b"%PDF-1.7", "not plain text"),
        ("x/a.txt", b"x" * (MAX_CHARACTERS + 1), "longer than"),
        ("a.txt", "x", "has no labels"),
        ("train/lung/a.txt", "x", "splits, not classes"),
        ("a.csv", "text\nx", "name the file itself"),
    ],
    ids=range(5),
)
def test_a_bad_folder_is_refused_with_its_cause(save, tmp_path, name, content, cause):
    save(name, content)
    with pytest.raises(FewshotError, match=cause):
        list(read(tmp_path))


def test_a_note_that_cannot_be_opened_is_not_passed_over(tmp_path):
    (tmp_path / "a.txt").symlink_to(tmp_path / "gone")
    with pytest.raises(FewshotError, match=r"a\.txt cannot be read"):
        list(read(tmp_path, labelled=False))


def test_a_spreadsheet_saved_as_unicode_text_is_a_table(save):
    path = save("a.txt", "id\ttext\r\n5\tok\r\n", "utf-16")
    assert [(item.id, item.text) for item in read(path, labelled=False)] == [("5", "ok")]
