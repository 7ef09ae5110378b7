import gc
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval import metrics as seqeval
from sklearn import metrics as sklearn

from fewshot.documents import Document, Prediction, Span
from fewshot.metrics.intervals import f1_interval
from fewshot.metrics.leaks import leak_scores
from fewshot.metrics.rows import scored_rows
from fewshot.metrics.scores import binary_scores, scores
from fewshot.text.tags import spans_from_tags

TAG_PAIRS = st.tuples(st.sampled_from(["O", "B-x", "I-x", "B-y", "I-y"]), st.sampled_from(["O", "I-x", "I-y", "I-z"]))


def class_rows(pairs, group=lambda row: None, confidence=0.8):
    documents = [Document(str(row), gold, group=group(row)) for row, (gold, _) in enumerate(pairs)]
    return scored_rows(documents, [Prediction(guess, confidence=confidence) for _, guess in pairs])


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abcd")), min_size=1, max_size=20))
def test_class_scores_equal_scikit_learns_over_the_gold_classes(pairs):
    (gold, guesses), found = zip(*pairs, strict=True), scores(class_rows(pairs))
    for average in ("macro", "weighted"):
        options = {"labels": sorted(set(gold)), "average": average, "zero_division": 0}
        expected = sklearn.precision_recall_fscore_support(gold, guesses, **options)[:3]
        assert list(found[average].values()) == pytest.approx(expected, abs=1e-6)
    assert (found["f1"], found["accuracy"]) == (found["macro"]["f1"], sklearn.accuracy_score(gold, guesses))


@given(st.lists(st.lists(TAG_PAIRS, min_size=1, max_size=6), min_size=1, max_size=4))
def test_span_f1_equals_seqevals(sentences):
    gold, guesses = ([[pair[side] for pair in sentence] for sentence in sentences] for side in (0, 1))
    words = [(2 * n, 2 * n + 1) for n in range(6)]
    documents = [Document("t", spans=spans_from_tags(words, tags)) for tags in gold]
    found = scores(scored_rows(documents, [Prediction(spans=spans_from_tags(words, tags)) for tags in guesses]))
    assert found["f1"] == pytest.approx(seqeval.f1_score(gold, guesses, zero_division=0), abs=1e-6)


def test_a_test_set_with_no_entities_scores_zero_not_nan():
    rows = scored_rows([Document("t", spans=())], [Prediction(spans=())])
    assert scores(rows)["f1"] == 0
    assert np.isfinite(f1_interval(rows)).all()


def test_a_taggers_abstentions_are_counted_by_span():
    spans = tuple(Span(start, start + 1, "x") for start in range(4))
    predictions = [Prediction(spans=spans, spans_abstained=(True, False, False, False)), Prediction(spans=())]
    assert scores(scored_rows([Document("t", spans=())] * 2, predictions))["abstained"] == 0.25


def test_multi_label_f1_is_the_micro_average():
    documents = [Document("t", labels=("a", "b")), Document("u", labels=()), Document("v", labels=("a",))]
    predictions = [Prediction(labels=labels) for labels in (("a",), ("b",), ("a",))]
    assert scores(scored_rows(documents, predictions))["f1"] == pytest.approx(2 / 3)


def test_the_majority_row_calibration_error_and_binary_score():
    rows = class_rows([("O", "O"), ("O", "x"), ("O", "O"), ("x", "y")], confidence=0.9)
    found = scores(rows)
    assert (found["majority"]["accuracy"], found["majority"]["f1"]) == pytest.approx((0.75, 3 / 7))
    assert found["ece"] == pytest.approx(0.4)
    assert binary_scores(rows, "O") == pytest.approx({"precision": 0.5, "recall": 1, "f1": 2 / 3})


def test_the_interval_holds_the_true_score_as_often_as_it_claims():
    generator, held = np.random.default_rng(0), 0
    for _ in range(100):
        pairs = [(gold, gold if generator.random() < 0.7 else 1 - gold) for gold in [0, 1] * 20]
        low, high = f1_interval(class_rows(pairs))
        held += low <= 0.7 <= high
    assert 90 <= held < 100


def test_few_patients_or_no_errors_still_leave_doubt():
    pairs = [(row % 2, row % 2 if row < 30 else 1 - row % 2) for row in range(40)]
    by_row, by_patient = f1_interval(class_rows(pairs)), f1_interval(class_rows(pairs, lambda row: str(row // 10)))
    assert by_patient[0] < by_row[0] - 0.1
    assert f1_interval(class_rows(pairs[:10]))[0] < 0.8


def test_an_identifier_survives_if_any_letter_of_it_does():
    note = Document("Ada Quill, age 91 ok", spans=(Span(0, 9, "NAME"), Span(15, 17, "AGE")))
    found = leak_scores([note], [[Span(0, 3, "NAME"), Span(11, 17, "ID")]])
    expected = {"identifiers": 2, "survived": 1, "covered": 0.5, "overreach": 0.6}
    assert {name: found[name] for name in expected} == expected


def test_a_cross_validated_interval_allows_for_twice_the_variance():
    rows = class_rows([("a", "a"), ("a", "a"), ("a", "b"), ("b", "b"), ("b", "b"), ("b", "a")] * 50)
    tested, estimated = (np.ptp(f1_interval(rows, cross_validated=flag)) for flag in (False, True))
    assert estimated / tested == pytest.approx(2**0.5, rel=0.08)


@pytest.mark.parametrize("measure", [scores, f1_interval])
def test_memory_does_not_grow_with_rows_times_classes(measure):
    def peak(classes):
        rows = class_rows([(row % classes, row * row % classes) for row in range(8 * classes)])
        gc.collect()  # empties Python's free lists, which would hide a small run's memory
        tracemalloc.start()
        measure(rows)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(5)  # pays for the imports
    assert peak(500) < 11 * peak(50)


@pytest.mark.filterwarnings("error")
def test_a_class_for_every_row_is_scored_without_a_warning():
    assert scores(class_rows([(row, row) for row in range(60)]))["f1"] == 1
