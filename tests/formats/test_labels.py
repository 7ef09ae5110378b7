"""Label cells as people and their tools write them."""

import pytest

from fewshot.data.formats import Columns, read, unify_labels
from fewshot.documents import Document
from fewshot.errors import FewshotError


@pytest.fixture
def labels(save):
    """The label or labels of each cell, in a column of that name."""

    def labels(column, *cells):
        rows = "".join(f'note {number},"{cell}"\n' for number, cell in enumerate(cells))
        documents = read(save("a.csv", f"text,{column}\n{rows}"))
        return [document.label if document.labels is None else document.labels for document in documents]

    return labels


def test_whole_numbers_as_pandas_writes_them_are_one_class(labels):
    assert labels("label", "1.0", "0", "1", "0.0") == ["1", "0", "1", "0"]


def test_they_are_one_class_across_files_too():
    documents = unify_labels([Document("a", "2.0"), Document("b", "2.0"), Document("c", "2")])
    assert {document.label for document in documents} == {"2"}


def test_codes_stay_as_written(labels):
    codes = ["007", "7", "250.00", "250", "428.0", "NA", "None"]
    assert labels("label", *codes) == codes


@pytest.mark.parametrize("column", ["label", "labels"])
@pytest.mark.parametrize("missing", ["NULL", "#N/A", "nan", "NaN", "<NA>", "\\N", "#VALUE!"])
def test_a_missing_label_is_missing(labels, column, missing):
    assert labels(column, "lung", missing)[1] is None


@pytest.mark.parametrize("column", ["label", "labels"])
@pytest.mark.parametrize("separator", ["|", "#", ";", "; ", ",", ", "])
def test_joined_labels_are_split(labels, column, separator):
    assert labels(column, "gout", f"gout{separator}rash", "rash") == [("gout",), ("gout", "rash"), ("rash",)]


def test_joined_labels_may_first_come_late(labels):
    assert labels("label", *["gout", "rash"] * 100, "gout#rash")[-1] == ("gout", "rash")


def test_doccano_always_joins_by_a_hash(save):
    (document,) = read(save("a.csv", "id,text,label,Comments\n1,Sore toe,gout#rash,\n"))
    assert document.labels == ("gout", "rash")


def test_a_name_may_hold_a_separator(labels):
    names = ["diabetes", "diabetes, type 2", "# femur", "femur", "ICD#10"]
    assert labels("label", *names) == names
    assert labels("labels", "diabetes, type 2|gout") == [("diabetes, type 2", "gout")]


def test_a_comma_that_could_be_either_is_refused(labels):
    with pytest.raises(FewshotError, match=r"line 3: a comma may join"):
        labels("labels", "gout", "gout, acute")


@pytest.mark.parametrize(("yes", "no"), [("1", "0"), ("1.0", "0.0"), ("TRUE", "FALSE"), ("Yes", "no"), ("x", "")])
def test_a_column_for_each_label(save, yes, no):
    path = save("a.csv", f"mrn,text,gout,rash\n1,a,{yes},{yes}\n0,b,{no},{yes}\n1,c,{no},{no}\n")
    assert [document.labels for document in read(path)] == [("gout", "rash"), ("rash",), ()]


def test_beside_noes_a_blank_is_not_an_answer(save):
    path = save("a.csv", "text,gout,rash\na,1,0\nb,,\nc,0,\n")
    assert [document.labels for document in read(path)] == [("gout",), None, None]


def test_label_columns_beside_another_possible_label_must_be_listed(save):
    path = save("a.csv", "text,gout,rash,severity\na,1,0,mild\n")
    assert [document.labels for document in read(path, Columns(label=["Gout", "rash"]))] == [("gout",)]
    with pytest.raises(FewshotError, match=r"data\.label=\[A,B\]"):
        list(read(path))


def test_a_reviewers_ticks_beside_ones_and_zeros_are_not_a_label(save):
    with pytest.raises(FewshotError, match=r"data\.label=\[A,B\]"):
        list(read(save("a.csv", "text,gout,rash,seen\na,1,0,x\nb,0,1,\n")))


def test_a_label_column_that_says_neither_yes_nor_no_is_refused(save):
    with pytest.raises(FewshotError, match="line 3: the label column rash"):
        list(read(save("a.csv", "text,gout,rash\na,1,0\nb,0,maybe\n"), Columns(label=["gout", "rash"])))
