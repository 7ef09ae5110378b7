import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats

from fewshot.metrics.intervals import resampled_f1
from fewshot.metrics.significance import Pair, paired_bootstrap, paired_t_test
from fewshot.reporting.published import published
from fewshot.reporting.siamese import best_against_best

triples = st.lists(st.integers(0, 100), min_size=3, max_size=3)


def pair(won, lost, tied, test_set="one"):
    """On one-label sets micro-F1 is accuracy, so McNemar's test is the reference."""
    sides = [True] * won + [False] * lost + [True] * tied, [False] * won + [True] * (lost + tied)
    first, second = (
        resampled_f1([{"labels": [right], "gold": {"labels": [True]}, "unit": n} for n, right in enumerate(side)])
        for side in sides
    )
    return Pair((won - lost) / len(sides[0]), first - second, test_set, len(sides[0]))


def test_the_papers_six_p_values_follow_from_its_table():
    found = [best_against_best(cells)[2] for corpus in published("siamese").values() for cells in corpus.values()]
    assert found == pytest.approx([0.037750, 0.039416, 0.029290, 0.129070, 0.144621, 0.770584], abs=1e-6)


@given(triples, triples)
def test_the_t_test_is_scipys(first, second):
    assume(np.ptp(np.subtract(first, second)) > 0)
    assert paired_t_test(first, second) == pytest.approx(stats.ttest_rel(first, second).pvalue)


def test_the_t_test_needs_no_variance():
    assert (paired_t_test([1, 2, 3], [1, 2, 3]), paired_t_test([2, 3, 4], [1, 2, 3])) == (1, 0)


def test_the_bootstrap_agrees_with_mcnemar():
    lead, low, high, p = paired_bootstrap([pair(30, 16, 254)])
    assert p == pytest.approx(stats.chi2.sf(14**2 / 46, 1), abs=0.01)
    assert 0 < low < lead < high


@pytest.mark.parametrize("counts", [(1, 0, 99), (3, 0, 0), (0, 0, 50)])
def test_a_few_rows_prove_nothing(counts):
    assert paired_bootstrap([pair(*counts)]).p > 0.2


@pytest.mark.parametrize("test_sets", ["aaa", "abc"])
def test_more_seeds_are_not_more_test_rows(test_sets):
    one = pair(12, 6, 82)
    shuffle = np.random.default_rng(0).permutation
    seeds = [one._replace(test_set=name, draws=one.draws if name == "a" else shuffle(one.draws)) for name in test_sets]
    assert paired_bootstrap(seeds) == pytest.approx(paired_bootstrap([one]), abs=1e-5)
