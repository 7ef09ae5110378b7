import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from fewshot import Classifier
from fewshot.encoders.cache import MemoryStore, VectorCache


class Lengths:
    """An encoder whose vector is a text's length, and that notes what it was given."""

    def __init__(self):
        self.seen = []

    def __call__(self, texts):
        self.seen += texts
        return [torch.tensor([float(len(text))]) for text in texts]


def test_each_text_is_encoded_once_even_by_another_worker(tmp_path):
    encode = Lengths()
    one, other = VectorCache(folder=tmp_path), VectorCache(folder=tmp_path)
    one.vectors("bert", ["a", "bb", "a"], encode)
    assert torch.cat(other.vectors("bert", ["ccc", "bb"], encode)).tolist() == [3, 2]
    one.vectors("bert", ["bb", "ccc"], encode)
    one.vectors("another encoder", ["a"], encode)
    assert encode.seen == ["a", "bb", "ccc", "a"]


def test_the_least_recently_used_vector_leaves_memory():
    encode, cache = Lengths(), VectorCache(MemoryStore(max_bytes=8))
    for text in ["a", "bb", "a", "ccc", "a", "bb"]:
        cache.vectors("bert", [text], encode)
    assert encode.seen == ["a", "bb", "ccc", "bb"]


@pytest.mark.parametrize("kept", [0, 20, -2])
@pytest.mark.parametrize("same_process", [True, False])
def test_a_cut_file_is_encoded_again(tmp_path, kept, same_process):
    encode, cache = Lengths(), VectorCache(MemoryStore(max_bytes=0), tmp_path)
    for _ in range(2):
        cache.vectors("bert", ["a", "bb"], encode)
    (path,) = tmp_path.rglob("*.safetensors")
    path.write_bytes(path.read_bytes()[:kept])
    cache = cache if same_process else VectorCache(MemoryStore(max_bytes=0), tmp_path)
    for _ in range(2):
        assert torch.cat(cache.vectors("bert", ["a", "bb"], encode)).tolist() == [1, 2]
    assert encode.seen == ["a", "bb"] * 2


@pytest.mark.parametrize("in_folder", [False, True])
def test_threads_that_evict_each_others_vectors_get_their_own(tmp_path, in_folder):
    cache = VectorCache(MemoryStore(max_bytes=40), tmp_path if in_folder else None)

    def lengths(start):
        texts = ["x" * size for size in range(start % 30, start % 30 + 20)]
        return torch.cat(cache.vectors("bert", texts, Lengths())).tolist() == list(map(len, texts))

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(lengths, range(200)))


def test_estimators_in_threads_answer_as_they_do_alone(tiny_bert, phenotypes):
    def probabilities(start):
        support, queries = phenotypes.train[start : start + 20], phenotypes.test[start : start + 20]
        model = Classifier(plm=tiny_bert).fit([f"{row.text} again" for row in support], [row.label for row in support])
        return torch.tensor(model.predict_proba([row.text for row in queries]))

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(probabilities, range(0, 80, 10)))
    torch.testing.assert_close(together, [probabilities(start) for start in range(0, 80, 10)], atol=1e-4, rtol=0)


def test_a_pickled_estimator_answers_alike_and_takes_no_cached_vector_along(tiny_bert):
    model = Classifier(plm=tiny_bert).fit(["lung disease", "heart failure"], [0, 1])
    copy = pickle.loads(pickle.dumps(model))
    assert not copy.model_.encoder.cache.memory._vectors
    assert copy.predict(["heart", "lung"]) == model.predict(["heart", "lung"])


def test_a_long_stream_is_not_kept(tiny_bert, monkeypatch):
    monkeypatch.setattr("fewshot.api._MOST_CACHED", 1)
    model = Classifier(plm=tiny_bert).fit(["lung disease", "heart failure"], [0, 1])
    memory = model.model_.encoder.cache.memory
    before = len(memory._vectors)
    assert model.predict(["streamed heart failure", "streamed lung disease"]) == [1, 0]
    assert len(memory._vectors) == before
