from itertools import pairwise, product

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from fewshot.models.crf import LinearChainCRF
from fewshot.models.tagging.protonet_pd import copied_crf
from fewshot.models.tagging.transitions import CONLL_2003, count_transitions, projected_crf
from fewshot.text.tags import tag_set


def path_scores(chain, emissions):
    return {
        path: chain.start[path[0]]
        + chain.end[path[-1]]
        + sum(chain.transitions[move] for move in pairwise(path))
        + sum(emissions[step] for step in enumerate(path))
        for path in product(range(emissions.shape[1]), repeat=len(emissions))
    }


@given(st.lists(st.integers(1, 4), min_size=1, max_size=4), st.integers(1, 3), st.integers(0, 999))
def test_viterbi_and_the_forward_algorithm_equal_brute_force(lengths, tags, seed):
    torch.manual_seed(seed)
    chain, emissions = (
        LinearChainCRF(torch.randn(tags), torch.randn(tags, tags), torch.randn(tags)),
        torch.randn(sum(lengths), tags),
    )
    totals = (chain.forward(emissions, lengths) + chain.backward(emissions, lengths) - emissions).logsumexp(1)
    results = (tensor.split(lengths) for tensor in (emissions, chain.viterbi(emissions, lengths), totals))
    for own, path, total in zip(*results, strict=True):
        scores = path_scores(chain, own)
        expected = torch.stack(list(scores.values())).logsumexp(0)
        assert tuple(path.tolist()) == max(scores, key=scores.get)
        assert torch.allclose(total, expected, atol=1e-4)
        assert torch.isclose(chain.negative_log_likelihood(own, path), expected - max(scores.values()), atol=1e-4)


def test_the_projected_transitions_have_their_check_values():
    moves = projected_crf(CONLL_2003, tag_set(list("abcdef"), "io"), 0.05).transitions.exp()
    found = moves[[0, 0, 1, 1, 1], [0, 1, 0, 1, 2]].tolist()
    assert found == pytest.approx([0.16823, 0.13863, 0.17923, 0.17261, 0.12963], abs=1e-5)


@pytest.mark.parametrize("scheme", ["io", "bio"])
@pytest.mark.parametrize("types", ["a", "abc"])
def test_every_row_is_a_distribution_even_with_one_type(scheme, types):
    chain = projected_crf(CONLL_2003, tag_set(list(types), scheme), 1.0)
    assert torch.allclose(torch.cat([chain.start[None], chain.transitions]).exp().sum(1), torch.tensor(1.0))
    assert (chain.transitions[0, 1].exp() == 0) == (scheme == "bio")


def test_transitions_are_counted_on_io_tags():
    assert count_transitions([["I-a", "I-a", "I-b", "O", "O", "I-a"], ["O"]]) == [1, 1, 1, 1, 1, 1, 1]


def test_learned_transitions_are_copied_not_divided():
    chain = copied_crf(torch.arange(10.0), tag_set(list("ab"), "io"))
    assert chain.transitions.tolist() == [[2, 3, 3], [4, 5, 6], [4, 6, 5]]
    assert (chain.start.tolist(), chain.end.tolist()) == ([0, 1, 1], [7, 8, 8])
