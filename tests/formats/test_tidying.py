from collections import Counter
from itertools import pairwise, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fewshot.data.formats import tally, tidy_spans, unify_labels
from fewshot.documents import Document, Span
from fewshot.errors import FewshotError

TEXT = "Dr Ann Oak  came"


def test_spans_are_trimmed_and_the_longest_wins(caplog):
    spans = [(12, 16, "VERB"), (3, 6, "FIRST"), (2, 12, "NAME"), (0, 6, "TITLE")]
    with tally("Text 1") as changes:
        assert tidy_spans(TEXT, spans, "Text 1", changes) == (Span(3, 10, "NAME"), Span(12, 16, "VERB"))
    assert caplog.messages == ["Text 1: spans dropped as they overlap a longer or earlier one: 2."]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 16), st.integers(0, 16), st.sampled_from("AB"))))
def test_tidy_spans_never_overlap_and_ignore_order(triples):
    spans = [(min(a, b), max(a, b), label) for a, b, label in triples]
    tidy = tidy_spans(TEXT, spans, "x", Counter())
    assert all(left.end <= right.start for left, right in pairwise(tidy))
    assert tidy == tidy_spans(TEXT, spans[::-1], "x", Counter()) == tidy_spans(TEXT, tidy, "x", Counter())


@pytest.mark.parametrize("span", [(-1, 2, "A"), (3, 2, "A"), (0, 17, "A"), (0.5, 2, "A"), (0, 2), (0, 2, ""), "0 2", 4])
def test_a_bad_span_is_named(span):
    with pytest.raises(FewshotError, match="Text 3: span 2"):
        tidy_spans(TEXT, [(0, 2, "A"), span], "Text 3", Counter())


def test_spellings_become_one_in_any_order(caplog):
    for labels in permutations(["Lung cancer", "lung  cancer", "lung cancer", "ｌung cancer."]):
        assert {item.label for item in unify_labels([Document("x", label) for label in labels])} == {"lung cancer"}
    assert caplog.messages[0].endswith(": 3.")


def test_the_commonest_spelling_wins_in_lists_and_spans_too():
    listed = Document("x", labels=("NAME", "NAME ", "name"))
    tagged = Document("x y", spans=(Span(0, 1, "Name"), Span(2, 3, "NAME")))
    assert [item.mentions for item in unify_labels([listed, tagged])] == [("NAME",), ("NAME", "NAME")]


def test_other_labels_are_left_alone():
    labels = [1, True, "1", "01", "250.0", "250.00", None]
    assert [repr(item.label) for item in unify_labels([Document("x", label) for label in labels])] == list(
        map(repr, labels)
    )
