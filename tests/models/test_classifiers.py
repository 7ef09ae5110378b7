import math
import socket
from itertools import combinations
from statistics import mean

import numpy as np
import pytest
import torch
from pytorch_lightning import Trainer
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from fewshot import Classifier, FewshotError, load
from fewshot.documents import Document

OPTIONS = {
    "probe": {},
    "logreg": {},
    "pt_snn": {"aggregate": "max"},
    "soe_snn": {"hidden": 32, "output": 16, "epochs": 100, "lr": 1e-2},
    "finetune": {"lr": 3e-3},
}
SIMILARITIES = {
    "cosine": lambda a, b: a @ b / math.sqrt((a @ a) * (b @ b)),
    "euclidean": lambda a, b: -math.dist(a, b),
    "manhattan": lambda a, b: -abs(a - b).sum(),
}


@pytest.fixture(scope="module", params=OPTIONS)
def fitted(request, tiny_bert, shots):
    return Classifier(request.param, tiny_bert, options=OPTIONS[request.param]).fit(*shots)


def test_each_model_fits_its_support(fitted, shots):
    assert fitted.score(*shots) >= 0.95


def test_the_same_seed_gives_the_same_model(fitted, shots, queries):
    assert np.array_equal(clone(fitted).fit(*shots).predict_proba(queries), fitted.predict_proba(queries))


def test_a_saved_model_is_the_same_with_no_network_pickle_or_text(fitted, shots, queries, tmp_path, monkeypatch):
    fitted.save(tmp_path / "model")
    monkeypatch.setattr(socket, "socket", None)
    assert load(tmp_path / "model").explain(queries) == fitted.explain(queries)
    for path in filter(lambda path: path.is_file(), tmp_path.rglob("*")):
        assert path.suffix in (".json", ".safetensors") or path.name == ".fewshot-receipt"
        assert path.stat().st_mode & 0o077 == 0
        assert not any(text.encode() in path.read_bytes() for text in shots[0])


def test_empty_texts_keep_their_rows_and_are_counted(fitted, queries, caplog):
    first, second = fitted.predict(queries[:2])
    assert fitted.predict([queries[0], "", None, float("nan"), queries[1]]) == [first, None, None, None, second]
    assert "3 of 5 texts are empty" in caplog.text
    assert fitted.predict([]) == []


def test_answers_do_not_depend_on_the_batch(fitted, queries):
    texts = [*queries[:5], "pain " * 300]
    alone = np.concatenate([fitted.predict_proba([text]) for text in texts])
    assert np.allclose(fitted.predict_proba(texts), alone, atol=1e-4)


@pytest.mark.parametrize("aggregate", [mean, max])
@pytest.mark.parametrize("similarity", SIMILARITIES)
def test_pt_snn_is_algorithm_1(tiny_bert, shots, queries, similarity, aggregate):
    options = {"similarity": similarity, "aggregate": aggregate.__name__}
    model = Classifier("pt_snn", tiny_bert, options=options).fit(*shots)
    train, test = (model.model_.encoder.embed_texts(texts).double().numpy() for texts in (shots[0], queries))
    predictions = []
    for e_test in test:
        table = {}
        for e_train, l_train in zip(train, shots[1], strict=True):
            table.setdefault(l_train, []).append(SIMILARITIES[similarity](e_train, e_test))
        summed = {key: aggregate(values) for key, values in table.items()}
        predictions.append(max(summed, key=summed.get))
    assert model.predict(queries) == predictions


@pytest.mark.parametrize("settings", [{"cell": "lstm", "over": "pooled"}, {"cell": "gru", "over": "tokens"}])
def test_soe_snn_loss_is_the_mean_over_listed_pairs(tiny_bert, shots, settings):
    model = Classifier("soe_snn", tiny_bert, options=OPTIONS["soe_snn"] | settings | {"epochs": 2}).fit(*shots).model_
    vectors, labels = model.support_vectors, model.support_targets.float().argmax(1)
    losses = []
    for a, b in combinations(range(len(labels)), 2):
        same = torch.sigmoid(model.scale * torch.cosine_similarity(vectors[a], vectors[b], dim=0) + model.bias)
        losses.append(-torch.log(same if labels[a] == labels[b] else 1 - same))
    assert len(losses) == 20 * 19 / 2
    module = model.lightning_module()
    module.trainer = Trainer(accelerator="cpu", logger=False)
    batch = model.featurize([Document(text, label) for text, label in zip(*shots, strict=True)])
    assert torch.isclose(module.shard_loss(batch, module.train_metric), torch.stack(losses).mean(), atol=1e-5)


@pytest.mark.parametrize("labels", [["lung", "heart"], [2, 1], np.array([10, 9]), [True, False], ["007", "7"]])
def test_labels_come_back_as_given_and_columns_follow_classes(tiny_bert, tmp_path, labels):
    texts = ["COPD on home oxygen", "heart failure with low ejection fraction"]
    Classifier(plm=tiny_bert).fit(texts, labels).save(tmp_path)
    model = load(tmp_path)
    assert model.predict(texts) == list(labels) == list(model.classes_[model.predict_proba(texts).argmax(1)])
    assert type(model.predict(texts)[0]) is type(np.array(labels).tolist()[0])


def test_labels_that_differ_in_case_or_spaces_are_one_class(tiny_bert):
    model = Classifier(plm=tiny_bert).fit(["a b", "c d", "e f", "g h"], ["lung", "Lung ", "lung", "heart"])
    assert list(model.classes_) == ["heart", "lung"]


@pytest.mark.parametrize(
    ("settings", "texts", "labels", "cause"),
    [
        ({}, ["a", "b"], ["x", "x"], "same label"),
        ({}, ["a", "b"], ["x"], "2 texts but 1 labels"),
        ({}, "ab", ["x", "y"], "must be a list"),
        ({}, ["a", "b"], ["x" * 200, "y"], "free text"),
        ({}, ["a" * 2_000_001, "b"], ["x", "y"], "limit for one note"),
        ({"model": "structshot"}, ["a", "b"], ["x", "y"], "choose from finetune, logreg, probe"),
        ({"model": "pt_snn"}, ["a", "b"], [["x"], ["x", "y"]], "several labels"),
        ({"options": {"penality": 1}}, ["a", "b"], ["x", "y"], "try penalty"),
        ({"options": {"rounds": "many"}}, ["a", "b"], ["x", "y"], "rounds must be a valid integer"),
        ({"options": {"penalty": 0}}, ["a", "b"], ["x", "y"], "greater than 0"),
        ({"options": {"penalty": math.nan}}, ["a", "b"], ["x", "y"], "finite"),
        ({"options": {"ngram_share": 5}}, ["a", "b"], ["x", "y"], "ngram_share must be less than or equal to 1"),
        ({"options": {"threshold": 7}}, ["a", "b"], ["x", "y"], "threshold must be less than or equal to 1"),
        ({"options": {"shortest_ngram": 6}}, ["a", "b"], ["x", "y"], "must not exceed"),
        ({}, ["lung", "heart"], ["On home oxygen.", "Her EF is 15% now"], "free text"),
        ({}, ["a", "b"], [[1, 0, 0], [1, 0, 1]], "indicators"),
        ({"seed": None}, ["a", "b"], ["x", "y"], "seed"),
        ({"precision": "fp7"}, ["a", "b"], ["x", "y"], "precision"),
    ],
)
def test_a_mistake_names_its_cause(tiny_bert, settings, texts, labels, cause):
    with pytest.raises(FewshotError, match=cause):
        Classifier(plm=tiny_bert, **settings).fit(texts, labels)


def test_it_works_inside_scikit_learn(tiny_bert, phenotypes):
    texts, labels = np.array([(row.text, row.label) for row in phenotypes.train]).T
    pipeline = make_pipeline(FunctionTransformer(np.char.strip), Classifier(plm=tiny_bert))
    assert cross_val_score(pipeline, texts, labels, cv=3).mean() > 0.3  # chance is 0.2
    assert cross_val_score(pipeline, texts, labels, cv=3, scoring="roc_auc_ovr", error_score="raise").mean() > 0.6


@pytest.mark.slow
@pytest.mark.parametrize(("name", "options"), [("probe", {}), ("soe_snn", {"hidden": 16, "epochs": 1}), ("pt_snn", {})])
def test_40_000_labelled_rows_fit_without_listing_their_pairs(tiny_bert, name, options):
    texts = [f"{('lung COPD', 'heart failure')[row % 2]} {row}" for row in range(40_000)]
    model = Classifier(name, tiny_bert, options=options).fit(texts, [row % 2 for row in range(40_000)])
    assert model.predict(["lung COPD 5", "heart failure 6"]) == [0, 1]


def test_recomputing_long_notes_activations_changes_no_weight(tiny_bert, shots, monkeypatch):
    model = Classifier("finetune", tiny_bert, options={"epochs": 1, "lr": 1e-3})
    expected = clone(model).fit(*shots).predict_proba(shots[0])
    monkeypatch.setattr("fewshot.encoders.batching._TOKENS_IN_MEMORY", 100)
    assert np.allclose(model.fit(*shots).predict_proba(shots[0]), expected, atol=1e-3)
