import pytest

from fewshot.data.formats import read
from fewshot.documents import Span
from fewshot.errors import FewshotError

BIO = "In\tO\nNew\tB-LOC\nYork\tI-LOC\n.\tO\n\nAnn\tB-PER\n#\tO\n"
EXPECTED = [("In New York .", (Span(3, 11, "LOC"),)), ("Ann #", (Span(0, 3, "PER"),))]
SAVED = {
    "BIO": BIO,
    "IO and IOB1": BIO.replace("B-", "I-"),
    "bare types": BIO.replace("B-", "").replace("I-", ""),
    "BIOES": BIO.replace("I-LOC", "E-LOC").replace("B-PER", "S-PER"),
    "spaces": BIO.replace("\t", " "),
    "Windows": "\ufeff" + BIO.replace("\n", "\r\n"),
    "a tab between sentences": BIO.replace("\n\n", "\n\t\n"),
    "spaces between sentences": BIO.replace("\n\n", "\n  \n\n"),
    "no last line end": BIO.rstrip(),
    "DOCSTART with no blank line": "-DOCSTART-\tO\n" + BIO.replace("\n\n", "\n-DOCSTART-\tO\n"),
    "four columns": "-DOCSTART- -X- -X- O\n\n" + BIO.replace("\t", " NN B-NP "),
    "a header": "token\ttag\n" + BIO,
    "a comment": "# sent_id = 1\n" + BIO,
    "numbered words": "\n".join(line and f"1\t{line}" for line in BIO.split("\n")),
}


@pytest.mark.parametrize("name", ["a.conll", "a.txt", "a.tsv", "a.annotated"])
@pytest.mark.parametrize("how", SAVED)
def test_every_dialect_gives_the_same_spans(save, name, how):
    assert [(item.text, item.spans) for item in read(save(name, SAVED[how]))] == EXPECTED


@pytest.mark.parametrize("gap", ["\t", " "])
def test_the_files_own_words_are_kept(save, gap):
    (document,) = read(save("a.conll", "New York|B-LOC\n\xa0|O\n\u200b|O\nisn't|O\n".replace("|", gap)))
    assert [document.text[start:end] for start, end in document.words] == ["New York", "\xa0", "\u200b", "isn't"]
    assert document.spans == (Span(0, 8, "LOC"),)


def test_an_all_o_file_is_labelled_as_empty(save):
    assert [item.spans for item in read(save("a.txt", "No\tO\nnames\tO\n"))] == [()]


def test_a_line_with_no_tag_is_named(save):
    with pytest.raises(FewshotError, match="line 8 does not end in a tag"):
        list(read(save("a.txt", BIO + "word\n")))


def test_a_text_file_to_predict_is_one_note_unless_it_is_clearly_conll(save):
    assert [(item.text, item.spans) for item in read(save("a.txt", BIO), labelled=False)] == [
        (text, None) for text, _ in EXPECTED
    ]
    for note in ("Vitamin B-12", "Blood group O\r\nVitamin B-12\r\nHepatitis B\r\n", "[Ward 3] Seen", ""):
        assert [(item.id, item.text) for item in read(save("b.txt", note), labelled=False)] == [("b", note)]
