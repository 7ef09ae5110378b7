import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.metrics import multilabel_confusion_matrix, roc_curve

from fewshot.metrics.diagnostic import at_sensitivity, diagnostic_accuracy
from fewshot.metrics.intervals import proportion_interval


def rows_of(pairs, copies=1):
    return [{"label": given, "gold": {"label": gold}, "unit": n} for n, (gold, given) in enumerate(pairs)] * copies


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abd")), min_size=1, max_size=20))
def test_the_measures_are_scikit_learns_with_scipys_exact_intervals(pairs):
    for label, figures in diagnostic_accuracy(rows_of(pairs)).items():
        (((tn, fp), (fn, tp)),) = multilabel_confusion_matrix(*zip(*pairs, strict=True), labels=[label]).astype(int)
        counts = {"sensitivity": (tp, fn), "specificity": (tn, fp), "ppv": (tp, fp), "npv": (tn, fn)}
        for measure, (right, wrong) in counts.items():
            if not right + wrong:
                assert figures[measure] is None
                continue
            test = binomtest(right, right + wrong)
            assert figures[measure]["value"] == pytest.approx(test.statistic)
            assert figures[measure]["interval"] == pytest.approx(list(test.proportion_ci()), abs=1e-8)


def test_more_notes_of_the_same_patients_do_not_narrow_an_interval():
    pairs = [("a", "a")] * 8 + [("a", "b")] * 2
    once, five_times = (diagnostic_accuracy(rows_of(pairs, copies))["a"]["sensitivity"] for copies in (1, 5))
    assert five_times["interval"] == pytest.approx(once["interval"])


def test_intervals_cover_the_truth_when_a_patients_notes_are_alike():
    generator = np.random.default_rng(0)
    covered = 0
    for _ in range(1000):
        groups = np.repeat(np.arange(30), generator.geometric(0.15, 30))
        is_right = (generator.random(30) < 0.8)[groups]
        low, high = proportion_interval(is_right.mean(), groups)
        covered += low <= 0.8 <= high
    assert covered >= 950


@given(
    st.lists(st.tuples(st.booleans(), st.integers(0, 1000)), min_size=2).filter(lambda notes: len(dict(notes)) == 2),
    st.sampled_from([0.1, 0.55, 0.95, 1]),
)
def test_the_cutoff_is_the_first_point_of_the_roc_curve_that_is_sensitive_enough(notes, wanted):
    has_class, scores = [has for has, _ in notes], [score / 1000 for _, score in notes]
    point = at_sensitivity(rows_of([("a" if has else "b", "b") for has in has_class]), "a", scores, wanted)
    false_rates, true_rates, cutoffs = roc_curve(has_class, scores, drop_intermediate=False)
    first = np.argmax(true_rates >= wanted)
    found = (point["cutoff"], point["sensitivity"]["value"], point["specificity"]["value"])
    assert found == pytest.approx((cutoffs[first], true_rates[first], 1 - false_rates[first]))


def test_an_empty_text_is_never_found():
    point = at_sensitivity(rows_of([("a", "a"), ("a", None)]), "a", [0.123456, math.nan], 1)
    assert (point["cutoff"], point["sensitivity"]["value"]) == (0.1234, 0.5)
