"""Properties: what a writer wrote is what its reader reads, and how a file was saved does not change its notes."""

import csv
import gzip
import io
import json
from xml.sax.saxutils import escape, quoteattr

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from pyarrow import parquet

from fewshot.data.formats import read
from fewshot.data.formats.brat import write_brat
from fewshot.data.formats.conll import write_conll
from fewshot.data.formats.formulas import guard, unguard
from fewshot.data.formats.label_lists import join_labels
from fewshot.data.formats.labels import label_key
from fewshot.data.formats.tables import TABLES, write_table
from fewshot.documents import Document, Prediction, Span, answer
from fewshot.text.sentences import words_of

quick = settings(max_examples=25)
awkward_texts = st.text("ab1 '=+-@,;|#\"\t\r\n\ufeff\x1a\u2028é😀", max_size=16)
class_names = st.sampled_from(["+ve", "-ve", "=", "007", "250.00", "NA", "type 2, new", "a;b", "x|y", "# hip", "é"])
entity_types = st.sampled_from(["NAME", "FULL NAME", "+ve", "B-cell", "O"])


@pytest.fixture(scope="module")
def new_path(tmp_path_factory):
    """A path in a folder of its own, for each example."""
    return lambda name: tmp_path_factory.mktemp("example") / name


@st.composite
def tagged_notes(draw, texts=awkward_texts, types=entity_types):
    """A note whose spans are runs of its words."""
    text = draw(texts)
    words = list(words_of(text))
    spans = []
    while words:
        length = draw(st.integers(1, 2))
        run, words = words[:length], words[length:]
        if draw(st.booleans()):
            spans.append(Span(run[0][0], run[-1][1], draw(types)))
    return Document(text, spans=tuple(spans))


CORPORA = {
    "classes": st.builds(Document, awkward_texts, class_names),
    "multilabel": st.builds(Document, awkward_texts, labels=st.lists(class_names, unique=True, max_size=3).map(tuple)),
    "spans": tagged_notes(),
}


def contents(documents):
    return [(document.text, answer(document)) for document in documents]


@given(awkward_texts)
def test_the_formula_guard_is_exactly_reversible(cell):
    assert unguard(guard(cell)) == cell


@pytest.mark.parametrize("suffix", TABLES)
@pytest.mark.parametrize("task", CORPORA)
@quick
@given(data=st.data())
def test_tables(new_path, suffix, task, data):
    documents = data.draw(st.lists(CORPORA[task], min_size=1, max_size=4))
    rows = [
        {"id": f"-n{number}", "=A1": item.text, "text": item.text} | answer(item)
        for number, item in enumerate(documents)
    ]
    if task == "multilabel" and suffix != ".jsonl":
        rows = [row | {"labels": join_labels(row["labels"])} for row in rows]
    path = new_path(f"out{suffix}")
    write_table(path, suffix, list(rows[0]), rows)
    read_back = list(read(path))
    assert contents(read_back) == contents(documents)
    assert [(item.id, item.columns["=A1"]) for item in read_back] == [(row["id"], row["=A1"]) for row in rows]


def as_predicted(documents):
    return [(Document(item.text, id=str(n)), Prediction(spans=item.spans)) for n, item in enumerate(documents)]


@given(st.lists(tagged_notes(), min_size=1, max_size=3))
def test_brat(new_path, documents):
    folder = new_path("out")
    write_brat(folder, as_predicted(documents))
    assert contents(read(folder)) == contents(documents)


def typed_words(documents):
    """Each word, with the type of the span that it lies in. CoNLL keeps these, and not the spaces between them."""
    found = []
    for document in documents:
        for start, end in words_of(document.text):
            types = [label_key(span.label) for span in document.spans if span.start <= start < span.end]
            found.append((document.text[start:end], types))
    return found


@given(st.lists(tagged_notes(awkward_texts.filter(str.strip)), min_size=1, max_size=3))
def test_conll(new_path, documents):
    path = new_path("out.conll")
    write_conll(path, as_predicted(documents))
    assert typed_words(read(path)) == typed_words(documents)


def test_a_users_own_apostrophe_survives_in_her_own_table(save):
    texts = ["'- cough' she wrote", "'=", "'Fine'"]
    path = save("a.csv", "text,label\n" + "".join(f"{text},a\n" for text in texts))
    assert [document.text for document in read(path)] == texts


def test_predictions_come_back_after_a_spreadsheet_has_saved_them(save):
    (document,) = read(save("a.csv", "id;text;label;confidence;abstained;evidence\n1;'- cough;'+ve;0,9;FALSE;\n"))
    assert (document.text, document.label) == ("- cough", "+ve")


sentences = st.lists(st.sampled_from(["Ann", "café", "38°C", "it’s", "a,b;c", '"so"', "<&>"]), min_size=1).map(" ".join)
classified = st.lists(st.builds(Document, sentences, st.sampled_from(["lung", "007", "NA"])), min_size=1, max_size=4)
tagged = tagged_notes(sentences, st.just("NAME"))


@st.composite
def savers(draw, encodings=("utf-8", "utf-8-sig", "utf-16", "cp1252"), may_zip=True):
    """One way in which an editor or an operating system saves a text file."""
    line_end = draw(st.sampled_from(["\n", "\r\n"]))
    ending = draw(st.sampled_from(["", "\n", "\n\n"]))
    encoding = draw(st.sampled_from(encodings))
    zipped = may_zip and draw(st.booleans())

    def save(path, text):
        content = (text.rstrip("\n") + ending).replace("\n", line_end).encode(encoding)
        path.write_bytes(gzip.compress(content) if zipped else content)
        return path

    return save


@st.composite
def grids(draw, documents):
    """The notes as somebody lays them out in a spreadsheet."""
    header = draw(st.sampled_from([["text", "label"], ["Note Text", "Class"], [" TEXT", "Label "]]))
    titles = draw(st.sampled_from([[], [["Notes"]], [["Ward 3", "May"], []]]))
    footer = draw(st.sampled_from([[], [["", ""]]]))
    return [*titles, header, *([item.text, item.label] for item in documents), *footer]


@given(classified, st.data(), savers(), st.sampled_from(",;\t|"), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
def test_saved_csv(new_path, documents, data, save, separator, quoting):
    table = io.StringIO()
    csv.writer(table, delimiter=separator, quoting=quoting, lineterminator="\n").writerows(data.draw(grids(documents)))
    assert contents(read(save(new_path("a.csv"), table.getvalue()))) == contents(documents)


@settings(max_examples=10)
@given(classified, st.data())
def test_saved_workbooks_and_parquet(new_path, documents, data):
    book, book_path, parquet_path = Workbook(), new_path("a.xlsx"), new_path("a.parquet")
    for row in data.draw(grids(documents)):
        book.active.append(row)
    book.save(book_path)
    parquet.write_table(pa.Table.from_pylist([{"text": item.text} | answer(item) for item in documents]), parquet_path)
    assert contents(read(book_path)) == contents(documents)
    assert contents(read(parquet_path)) == contents(documents)


def exported(document, tool):
    spans = [{"start": span.start, "end": span.end, "label": span.label} for span in document.spans]
    if tool == "label studio":
        results = [{"value": span | {"labels": [span["label"]]}} for span in spans]
        return {"data": {"text": document.text}, "annotations": [{"result": results}]}
    if tool == "doccano":
        return {"text": document.text, "label": [list(span.values()) for span in spans], "Comments": []}
    return {"text": document.text, "spans": spans} | ({"answer": "accept"} if tool == "prodigy" else {})


@given(
    tagged.filter(lambda note: note.spans),
    savers(),
    st.sampled_from(["ours", "label studio", "doccano", "prodigy"]),
    st.data(),
)
def test_saved_json(new_path, document, save, tool, data):
    row = exported(document, tool)
    value, indent = data.draw(st.sampled_from([(row, None), ([row], None), ([row], 2)]))
    path = save(new_path("a.json"), json.dumps(value, indent=indent, ensure_ascii=False))
    assert contents(read(path)) == contents([document])


@quick
@given(tagged, savers(may_zip=False), st.sampled_from(["\t", " "]))
def test_saved_conll_and_brat(new_path, document, save, gap):
    conll, folder = new_path("a.conll"), new_path("brat")
    write_conll(conll, as_predicted([document]))
    write_brat(folder, as_predicted([document]))
    save(conll, conll.read_text(encoding="utf-8").replace("\t", gap))
    for path in folder.iterdir():
        save(path, path.read_text(encoding="utf-8"))
    assert typed_words(read(conll)) == typed_words([document])
    # A brat note keeps its byte-order mark, since offsets may count it.
    assert [word for word in typed_words(read(folder)) if word[0] != "\ufeff"] == typed_words([document])


@quick
@given(tagged, savers(("utf-8", "utf-8-sig", "utf-16")))
def test_saved_xml(new_path, document, save):
    tags = "".join(
        f'<NAME start="{span.start}" end="{span.end}" text={quoteattr(document.text[span.start : span.end])}/>\n'
        for span in document.spans
    )
    content = f"<deIdi2b2>\n<TEXT>{escape(document.text)}</TEXT>\n<TAGS>\n{tags}</TAGS>\n</deIdi2b2>"
    assert contents(read(save(new_path("a.xml"), content))) == contents([document])
