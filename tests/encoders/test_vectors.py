import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoModel, AutoTokenizer

from fewshot.encoders.base import FIRST_TOKEN, MEAN_OF_TOKENS
from fewshot.encoders.batching import length_batches
from fewshot.encoders.checkpoint import find_checkpoint
from fewshot.encoders.factory import open_encoder
from fewshot.encoders.hardware import choose_hardware
from fewshot.encoders.windows import align_words, sliding_windows
from fewshot.text.sentences import Sentence


@pytest.fixture
def encoder(tiny_bert):
    return open_encoder(find_checkpoint(tiny_bert), choose_hardware("fp32", "cpu"))


def sentence(text):
    return Sentence.whole(text)


def test_a_word_is_its_first_token_or_the_mean_of_its_tokens(encoder, tiny_bert):
    inputs = AutoTokenizer.from_pretrained(tiny_bert)("pain xqz", return_tensors="pt")
    states = AutoModel.from_pretrained(tiny_bert)(**inputs).last_hidden_state[0]
    assert len(states) == 6
    first, mean = (encoder.embed_words([sentence("pain xqz")], pooling)[0] for pooling in (FIRST_TOKEN, MEAN_OF_TOKENS))
    assert torch.allclose(first, states[1:3], atol=1e-5)
    assert torch.allclose(mean[1], states[2:5].mean(0), atol=1e-5)


@pytest.mark.parametrize("ghost", ["\u200b", "\u0097", "\u00ad", "\ufeff", "\ufffd", "\u00a0"])
def test_a_word_with_no_token_does_not_shift_the_others(encoder, ghost):
    haunted = Sentence(f"chest {ghost} pain", 0, ((0, 5), (6, 7), (8, 12)))
    found, clean, alone = encoder.embed_words(
        [haunted, sentence("chest pain"), Sentence(ghost, 0, ((0, 1),))], FIRST_TOKEN
    )
    assert torch.allclose(found[[0, 2]], clean, atol=1e-5)
    assert len(alone) == 1


def test_the_end_of_a_long_text_is_read(encoder):
    one, other = encoder.embed_texts(["pain " * 600 + "lung", "pain " * 600 + "heart"])
    assert not torch.allclose(one, other, atol=1e-5)


def test_odd_text_is_just_text(encoder):
    assert encoder.embed_texts(["\ud83d", "\u200b", "x" * 5000]).isfinite().all()
    assert len(encoder.tokenizer.text_windows(["[SEP]"])[0][0].ids) > 3


def test_a_vector_does_not_depend_on_its_neighbours(encoder, phenotypes):
    texts = [document.text for document in phenotypes.test[:30]] + ["pain " * 200]
    assert torch.allclose(
        encoder.embed_texts(texts), torch.cat([encoder.embed_texts([text]) for text in texts]), atol=1e-5
    )


@given(st.lists(st.integers(1, 12), min_size=1, max_size=60), st.integers(8, 40))
def test_every_word_is_read_once_from_its_own_tokens(sizes, max_length):
    ends = np.cumsum(sizes)
    tokens, words = list(range(ends[-1])), np.stack([ends - sizes, ends], axis=1)
    windows = list(sliding_windows(0, tokens, align_words([(n, n + 1) for n in tokens], words), max_length))
    assert [window.token_ids[first] for window in windows for first, _ in window.word_ranges] == words[:, 0].tolist()
    assert all(window.word_ranges.max() <= len(window.token_ids) <= max_length for window in windows)


@given(st.lists(st.integers(1, 510), max_size=40))
def test_batches_hold_every_row_once_with_little_padding(lengths):
    made = list(length_batches(lengths, 100, 400))
    assert sorted(row for rows in made for row in rows) == list(range(len(lengths)))
    for sizes in ([lengths[row] for row in rows] for rows in made):
        assert max(sizes) * len(sizes) <= min(sum(sizes) + 100, 400) or len(sizes) == 1


def test_bf16_differs_from_fp32_by_rounding_alone(encoder, phenotypes):
    texts = [document.text for document in phenotypes.test[:10]]
    quick = open_encoder(encoder.checkpoint, choose_hardware("bf16", "cpu")).embed_texts(texts)
    assert quick.dtype == torch.float32
    assert 0 < (quick - encoder.embed_texts(texts)).abs().max() < 0.02


def test_batches_run_side_by_side_give_the_same_vectors_and_leave_the_threads_as_they_were(encoder, phenotypes):
    texts = [document.text for document in phenotypes.test]
    alone, before = encoder.pooled_states(texts), torch.get_num_threads()
    torch.set_num_threads(3)
    try:
        assert torch.allclose(encoder.pooled_states(texts), alone, atol=1e-5)
        assert torch.get_num_threads() == 3
    finally:
        torch.set_num_threads(before)


def test_finishing_only_the_first_token_changes_no_reading(tiny_bert):
    texts = ["chest pain", "no pain at rest today"]
    encoder = open_encoder(find_checkpoint(tiny_bert, pooling="cls"), choose_hardware("fp32", "cpu"))
    for text, (pooled, inner) in zip(texts, encoder.pooled_states(texts), strict=True):
        inputs = AutoTokenizer.from_pretrained(tiny_bert)(text, return_tensors="pt")
        *_, before, last = AutoModel.from_pretrained(tiny_bert)(**inputs, output_hidden_states=True).hidden_states
        assert torch.allclose(pooled, last[0, 0], atol=1e-5)
        assert torch.allclose(inner, before[0].mean(0), atol=1e-5)
