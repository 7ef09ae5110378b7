import pytest

from fewshot.data.formats import read
from fewshot.errors import FewshotError

WESTERN = ["38°C", "naïve", "Ibáñez Núñez", "5 µg ± 2, ½ tab", "m² ×10³", "Pt’s BP – stable", "£5 €3", "Tylenol® — ok"]


def text_of(save, text, saved_as, **keywords):
    """The last note of a table whose other rows are plain ASCII."""
    path = save("a.csv", "text,label\n" + "No complaints today.,a\n" * 200 + f'"{text}",b\n', saved_as)
    return list(read(path, **keywords))[-1].text


@pytest.mark.parametrize("text", WESTERN)
def test_a_few_windows_characters_are_not_taken_for_another_code_page(save, text):
    assert text_of(save, text, "cp1252") == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("François a été vu à l’hôpital pour une fièvre élevée", "mac-roman"),
        ("Pacjent zgłasza ból w klatce piersiowej i duszność", "cp1250"),
        ("Pacient má horečku a kašel, dýchá těžce", "cp1250"),
        ("Жалобы на кашель и одышку", "cp1251"),
    ],
)
def test_a_table_in_another_code_page_is_detected(save, text, encoding):
    assert [document.text for document in read(save("a.csv", f'text,label\n"{text}",a\n', encoding))] == [text]


def test_one_sign_on_many_lines_is_still_windows(save):
    (document,) = read(save("a.conll", "38\tO\n°\tO\nµ\tO\n" * 50, "cp1252"))
    assert document.text.startswith("38 ° µ")


def test_a_guessed_code_page_is_named_with_the_key(save, caplog):
    text_of(save, "38°C", "cp1252")
    assert "read as cp1252 (if their accents look wrong, set data.encoding=)" in caplog.text


def test_the_key_settles_what_cannot_be_detected(save):
    assert text_of(save, "Díaz", "mac-roman", encoding="mac-roman") == "Díaz"


@pytest.mark.parametrize(("name", "content"), [("a.txt", "38°C"), ("a.xml", "<r><TEXT>38°C</TEXT></r>")])
def test_the_key_reaches_a_folders_files(save, tmp_path, name, content):
    save(name, content, "mac-roman")
    assert [document.text for document in read(tmp_path, labelled=False, encoding="macroman")] == ["38°C"]


@pytest.mark.parametrize(("encoding", "cause"), [("utf-8", "is not in utf-8"), ("nope", "known"), ("hex", "known")])
def test_a_wrong_key_is_refused(save, encoding, cause):
    with pytest.raises(FewshotError, match=cause):
        text_of(save, "38°C", "cp1252", encoding=encoding)
