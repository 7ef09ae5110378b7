import json

import pytest

from fewshot.data.formats import Columns, read
from fewshot.documents import Span, answer
from fewshot.errors import FewshotError

ROWS = [{"id": 4, "text": "a\u2028b", "label": 1}, {"id": "007", "text": "c", "label": "NA", "group": "p"}]
ANN = (Span(0, 3, "NAME"),)


def task(*annotations, text="Ann coughs"):
    return {"id": 9, "data": {"text": text}, "annotations": list(annotations), "predictions": [chose("guess")]}


def chose(*choices, control="dx", **more):
    return {"result": [{"from_name": control, "value": {"choices": list(choices)}}] if choices else [], **more}


def marked(start, end, quote):
    return {"result": [{"value": {"start": start, "end": end, "text": quote, "labels": ["NAME"]}}]}


@pytest.fixture
def answers(save):
    """Each row's label, labels or spans."""

    def answers(rows, empty_rows=None, **names):
        documents = read(save("a.jsonl", rows), Columns(**names), empty_rows=empty_rows)
        return [
            item.spans if item.task == "spans" else item.labels if item.task == "multilabel" else item.label
            for item in documents
        ]

    return answers


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "export"])
@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + "\r\n\r\n".join(json.dumps(row, ensure_ascii=False) for row in ROWS),
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        json.dumps({"rows": ROWS}),
        "\n".join(json.dumps(row, indent=2) for row in ROWS),
    ],
)
def test_any_layout_under_any_name(save, name, content):
    found = [(item.id, item.text, item.label, item.group) for item in read(save(name, content))]
    assert found == [("4", "a\u2028b", "1", None), ("007", "c", "NA", "p")]


def test_numbers_keep_their_spelling(answers):
    assert answers('{"text": "a", "label": 250.00}\n{"text": "b", "label": 0}\n{"text": "c"}') == ["250.00", "0", None]


def test_our_own_lists(answers):
    assert answers([{"text": "a", "labels": ["x"]}, {"text": "b", "labels": []}, {"text": "c"}]) == [("x",), (), None]
    assert answers([{"text": "b", "spans": []}, {"text": "Ann", "spans": [ANN[0]._asdict()]}]) == [(), ANN]


def test_a_field_left_out_is_not_replaced_by_its_synonym(answers):
    assert answers([{"text": "a", "category": "Nursing"}, {"text": "b", "label": "x"}]) == [None, "x"]


def test_labels_may_start_late(answers):
    assert answers([{"text": "a"}] * 150 + [{"text": "b", "label": "x"}])[-2:] == [None, "x"]


def test_notes_to_predict_are_all_given_whatever_their_labels(save):
    rows = [{"text": "a", "spans": [[0, 99, "X"]], "answer": "reject"}, {"label": {"odd": 1}}]
    documents = list(read(save("a.jsonl", rows), labelled=False))
    assert [(item.text, answer(item)) for item in documents] == [("a", {"label": None}), ("", {"label": None})]
    assert documents[0].columns == {"spans": [[0, 99, "X"]], "answer": "reject"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"text": "a", "label": "x"}\n{"text": "b', "line 2 is not valid JSON"),
        ('["a"]', "record 1 is not a JSON object"),
        ([{"text": ["a"], "label": "x"}], "the text is a list"),
        ([{"text": "\ud83d", "label": "x"}], "half of an emoji"),
        ([{"text": "a", "spans": [[0, 2, "X"]]}], "line 1: span 1 runs from 0 to 2"),
        ([{"text": "a", "spans": [{"start": 0, "end": 1}]}], "needs a start, an end and a label"),
        ([{"text": "a", "label": "x"}, {"text": "b", "label": [[0, 1, "X"]]}], "mixes class labels and spans"),
        ([{"text": "a", "label": "x"}, {"text": "b", "spans": []}], "data.label="),
        ([task(marked(0, 3, "Bob"))], "do not hold the text that it quotes"),
        ([task("annotation")], "Label Studio task"),
        ([{"text": "Ann", "spans": [[0, 3, "X"]], "answer": "accept", "_view_id": "ner"}], "manual dataset"),
    ],
)
def test_bad_rows_are_refused_with_their_cause(answers, content, cause):
    with pytest.raises(FewshotError, match=cause):
        answers(content)


def test_label_studio_cancelled_annotations_and_predictions_are_not_labels(answers):
    cancelled = chose("y", was_cancelled=True)
    assert answers([task(chose("x"), cancelled), task(cancelled), task()]) == ["x", None, None]


def test_label_studio_takes_the_ground_truth_or_the_latest(answers, caplog):
    old, new = chose("x", updated_at="2024-01-01"), chose("y", updated_at="2024-02-01")
    assert answers([task(new, old), task(old | {"ground_truth": True}, new)]) == ["y", "x"]
    assert "latest is taken: 2" in caplog.text


def test_one_row_makes_a_whole_export_multilabel(answers):
    assert answers([task(chose("x"))] * 150 + [task(chose("x", "y"))])[-2:] == [("x",), ("x", "y")]
    assert answers([task(chose("x")), task(chose())]) == [("x",), ()]


def test_label_studio_with_two_questions(answers):
    both = task({"result": chose("x")["result"] + chose("good", control="quality")["result"]})
    assert answers([both], label="quality") == ["good"]
    with pytest.raises(FewshotError, match="dx or quality"):
        answers([both])


@pytest.mark.parametrize("start", [3, 5])
def test_an_emoji_before_a_label_studio_span(answers, start):
    assert answers([task(marked(start, start + 3, "Ann"), text="😀😀 Ann coughs")]) == [(Span(3, 6, "NAME"),)]


def test_doccano(answers):
    assert answers([{"text": "a", "label": ["x"]}, {"text": "b", "label": []}]) == ["x", None]
    assert answers([{"data": "a", "label": ["x", "y"]}, {"data": "b", "label": []}], "keep") == [("x", "y"), ()]
    assert answers([{"text": "b", "label": []}, {"text": "Ann", "label": [[0, 3, "NAME"]]}], "keep") == [(), ANN]
    entity = {"id": 1, "label": "NAME", "start_offset": 0, "end_offset": 3}
    assert answers([{"text": "Ann", "entities": [entity], "relations": []}]) == [ANN]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"accept": ["x"]}, "x"),
        ({"accept": ["x", "y"]}, ("x", "y")),
        ({"spans": [{"start": 0, "end": 3, "label": "NAME"}]}, ANN),
    ],
)
def test_prodigy_reject_and_ignore_are_not_labels(answers, fields, expected):
    rows = [{"text": "Ann", "answer": verdict, **fields} for verdict in ("reject", "accept", "ignore")]
    assert answers(rows) == [None, expected, None]


@pytest.mark.parametrize("key", ["label", "entities"])
def test_doccano_rows_that_may_be_unopened_need_a_choice(answers, key):
    rows = [{"text": "Ann", key: [[0, 3, "NAME"]]}, {"text": "Bob", key: []}]
    assert answers(rows, "skip") == [ANN, None]
    with pytest.raises(FewshotError, match=r"line 2.*nobody opened.*data\.empty_rows=skip"):
        answers(rows)


def test_doccano_counts_utf16_even_where_both_counts_fit_words(answers):
    row = {"text": "😀😀😀😀 Ann Oak", "label": [[9, 12, "NAME"]], "Comments": []}
    assert answers([row]) == [(Span(5, 8, "NAME"),)]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("Well 😀 says Ann today", 13),
        ("A\r\nB\r\nC\r\nD\r\nwith Ann today", 13),
        ("😀 saw Ann", 6),
        ("Cafe\u0301 by Ann", 8),
    ],
)
def test_offsets_with_no_quote_are_converted_if_that_puts_them_on_words(answers, text, start):
    right = text.index("Ann")
    assert answers([{"text": text, "spans": [[start, start + 3, "NAME"]]}]) == [(Span(right, right + 3, "NAME"),)]


def test_one_count_holds_for_a_whole_file(answers):
    either = {"text": "A\r\nB\r\nC\r\nD\r\nsaw Ann", "spans": [[12, 15, "NAME"]]}  # "saw", if each CR is counted
    plain = {"text": "A\r\nAnn", "spans": [[2, 5, "NAME"]]}
    assert answers([either, plain])[0] == (Span(16, 19, "NAME"),)
    assert answers([either])[0] == (Span(12, 15, "NAME"),)


@pytest.mark.parametrize(("start", "end"), [(4, 8), (5, 10)], ids=["inclusive end", "counted from 1"])
def test_offsets_that_cut_words_are_refused(answers, start, end):
    with pytest.raises(FewshotError, match="line 1: a span cuts a word"):
        answers([{"text": "Saw Moira today", "spans": [[start, end, "NAME"]]}])


def test_a_span_may_cut_a_word_if_that_is_rare_or_quoted(answers):
    whole, cut = {"text": "Ann", "spans": [[0, 3, "NAME"]]}, {"text": "Anns", "spans": [[0, 3, "NAME"]]}
    assert answers([whole] * 5 + [cut])[-1] == ANN
    assert answers([{"text": "Anns", "spans": [ANN[0]._asdict() | {"text": "Ann"}]}]) == [ANN]


@pytest.mark.parametrize("address", ["/data/upload/2/ab12-a.txt", "/data/local-files/?d=a", "s3://notes/a"])
def test_label_studio_tasks_that_hold_only_an_address_are_refused(answers, address):
    with pytest.raises(FewshotError, match="path or URL"):
        answers([task(chose("x"), text=address)])


def test_label_studio_taxonomy(answers):
    def picked(*paths):
        return task({"result": [{"from_name": "dx", "value": {"taxonomy": list(paths)}}]})

    assert answers([picked(["Lung", "Asthma"]), picked(["Heart"])]) == ["Lung > Asthma", "Heart"]
    assert answers([picked(["Lung"], ["Heart"])]) == [("Lung", "Heart")]


def test_label_studio_answers_of_another_type_are_refused_with_the_cause(answers):
    with pytest.raises(FewshotError, match="choices, a taxonomy or spans"):
        answers([task({"result": [{"from_name": "stars", "value": {"rating": 4}}]})])


def judged(text, label, verdict, **more):
    return {"text": text, "label": label, "answer": verdict, **more}


def test_prodigy_one_question_makes_two_classes(answers):
    rows = [judged("Ann", "x", verdict, spans=[[0, 3, "MATCH"]]) for verdict in ("reject", "accept", "ignore")]
    assert answers(rows) == ["not x", "x", None]


def test_prodigy_a_rejection_among_several_classes_is_no_label(answers):
    assert answers([judged("a", "x", "accept"), judged("b", "y", "reject")]) == ["x", None]


def test_prodigy_every_question_of_every_text_is_multilabel(answers):
    rows = [judged("a", label, "accept") for label in "xy"] + [judged("b", label, "reject") for label in "xy"]
    assert answers(rows) == [("x", "y"), ()]


@pytest.mark.parametrize("sign", [{"_view_id": "ner_manual"}, {"tokens": []}])
def test_prodigy_spans_beside_a_label_field(answers, sign):
    rows = [judged("Ann", "NAME", "accept", spans=[ANN[0]._asdict()], **sign), judged("No", "NAME", "accept", **sign)]
    assert answers(rows) == [ANN, ()]


def test_prodigy_with_no_sign_of_its_interface_needs_a_choice(answers):
    rows = [judged("Ann", "NAME,DATE", "accept", spans=[ANN[0]._asdict()])]
    assert answers(rows, label="spans") == [ANN]
    with pytest.raises(FewshotError, match=r"data\.label=spans"):
        answers(rows)


def test_the_id_and_the_patient_may_be_under_meta(save):
    row = {"text": "a", "label": "x", "answer": "accept", "meta": {"note_id": 5, "patient_id": "p"}}
    assert [(item.id, item.group) for item in read(save("a.jsonl", [row]))] == [("5", "p")]
