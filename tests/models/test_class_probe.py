from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Ridge as ReferenceRidge

from fewshot import Classifier, FewshotError
from fewshot.data.sampling import sample_support
from fewshot.data.word_task import word_corpus
from fewshot.documents import classes_of
from fewshot.models.base import TrainingData
from fewshot.models.classification.probe.whole_text.calibration import fit_calibration
from fewshot.models.classification.probe.whole_text.ngrams import ngram_counts
from fewshot.models.classification.probe.whole_text.ridge import CentredRows, KernelRidge, gram_of
from fewshot.models.spec import build_model

DESCRIPTIONS = {0: "metastatic cancer and chemotherapy", 1: "heart failure with a low ejection fraction"}


def test_ngrams_are_those_within_each_word():
    texts = ["Severe  COPD,\nsevere", "copd exacerbation"]
    ours, theirs = (
        ngram_counts(texts, 3, 5, 18),
        CountVectorizer(analyzer="char_wb", ngram_range=(3, 5)).fit_transform(texts),
    )
    theirs = theirs.astype(float)
    theirs.data = 1 + np.log(theirs.data)
    assert np.allclose((ours @ ours.T).toarray(), (theirs @ theirs.T).toarray())


def test_ridge_on_sparse_rows_equals_ridge_on_the_centred_rows():
    generator = np.random.default_rng(0)
    rows, centres, targets = generator.random((8, 5)), generator.random((2, 5)), generator.random((8, 2))
    choice, weights = np.arange(8) % 2, generator.random(8) + 0.5
    plain = (rows - centres[choice]) / np.linalg.norm(rows - centres[choice], axis=1, keepdims=True)
    view = CentredRows(sparse.csr_array(rows), centres, choice)
    ridge, reference = (
        KernelRidge(view.gram(gram_of(view.rows)), weights, 0.6),
        ReferenceRidge(0.6, fit_intercept=False),
    )
    on_rows, on_means = view.expand(ridge.dual_coefficients(targets))
    scores = view.project(rows.T @ on_rows - centres.T @ on_means)
    assert np.allclose(scores, reference.fit(plain, targets, weights).predict(plain))
    assert np.allclose(
        ridge.leave_one_out(targets)[0], reference.fit(plain[1:], targets[1:], weights[1:]).predict(plain[:1])
    )


@pytest.mark.parametrize("slope", [0.5, 3.0])
def test_calibration_finds_the_true_temperature(tiny_bert, slope):
    generator = np.random.default_rng(0)
    scores = generator.standard_normal((2000, 4))
    members = np.eye(4)[(slope * scores + generator.gumbel(size=scores.shape)).argmax(1)]
    settings = build_model("probe", "classes", tiny_bert).settings
    assert fit_calibration(scores, members, None, settings).inverse_temperature == pytest.approx(slope, rel=0.12)


@pytest.mark.parametrize("unlabelled", [None, ["cancer of the colon", "heart block", "chemotherapy cycle"]])
def test_descriptions_alone_make_a_classifier_and_are_not_saved(tiny_bert, tmp_path, unlabelled):
    model = Classifier(plm=tiny_bert, options={"descriptions": DESCRIPTIONS}).fit([], [], unlabelled=unlabelled)
    assert model.predict(["Ejection fraction of 15%.", "Metastatic disease, on chemotherapy."]) == [1, 0]
    model.save(tmp_path)
    assert "ejection" not in (tmp_path / "model.json").read_text()


def test_with_no_examples_every_class_needs_words(tiny_bert):
    with pytest.raises(FewshotError, match="name in words"):
        Classifier(plm=tiny_bert, options={"descriptions": {0: "cancer", 1: ""}}).fit([], [])


def test_meaningless_names_are_passed_over(tiny_bert, shots, queries):
    numbers = [sorted(set(shots[1])).index(label) for label in shots[1]]
    unnamed = (
        Classifier(plm=tiny_bert, options={"name_weight": 0, "reading": "text"}).fit(*shots).predict_proba(queries)
    )
    assert np.allclose(Classifier(plm=tiny_bert).fit(shots[0], numbers).predict_proba(queries), unnamed)
    assert not np.allclose(Classifier(plm=tiny_bert).fit(*shots).predict_proba(queries), unnamed, atol=0.01)


def test_unlabelled_text_carries_a_label_to_words_that_the_support_lacks(tiny_bert):
    pool = [f"{a} {b} {n}" for n in range(10) for a, b in (("wheezing", "tiotropium"), ("orthopnea", "sacubitril"))]
    model = Classifier(plm=tiny_bert).fit(["wheezing today", "orthopnea today"], [0, 1], unlabelled=pool)
    assert model.predict_proba(["tiotropium", "sacubitril"]).diagonal().min() > 0.7


def test_evidence_names_the_nearest_examples_and_doubt_abstains(tiny_bert, shots, queries):
    model = Classifier(plm=tiny_bert).fit(*shots, ids=[f"note-{row}" for row in range(20)])
    assert [one.evidence[0] for one in model.explain(shots[0][3:5])] == ["note-3", "note-4"]
    answers = model.explain([*queries, *shots[0]])
    assert {one.abstained for one in answers} == {True, False}
    assert all(one.abstained for one in answers if one.confidence < 0.5)
    assert all(one.label for one in answers)
    assert not any(one.abstained for one in answers[len(queries) :] if one.confidence > 0.6)


@pytest.mark.parametrize("unlabelled", [None, ["wheezing again", "edema again", "well again"]])
def test_a_text_may_have_several_labels_or_none(tiny_bert, unlabelled):
    cases = {"wheezing": ["lung"], "edema": ["heart"], "wheezing and edema": ["heart", "lung"], "feels well": []}
    texts = [f"{text} {day}" for text in cases for day in ("Monday", "today", "at night", "since May")]
    model = Classifier(plm=tiny_bert).fit(texts, [labels for labels in cases.values() for _ in range(4)], unlabelled)
    assert model.predict([*cases, ""]) == [*cases.values(), []]


def test_one_label_and_unlabelled_text_keep_the_ngrams(tiny_bert):
    model = Classifier(plm=tiny_bert).fit(["wheezing", "feels well"], [["lung"], []], ["wheezing again", "well again"])
    assert model.model_.text_reader.head.ngram_scale.max() > 0.1


def test_unlabelled_text_that_is_mostly_one_class_does_not_split_that_class(tiny_bert):
    symptoms = ["cough", "fever", "nausea", "rash", "headache", "fatigue", "dizziness", "insomnia"]
    common, rare = ([f"{how}, {a} and {b}" for a, b in permutations(symptoms, 2)] for how in ("never", "daily"))
    support = [common[0], common[15], rare[7], rare[22]]
    model = Classifier(plm=tiny_bert).fit(support, [0, 0, 1, 1], unlabelled=[*common * 3, *rare[::12]])
    assert model.predict([*common, *rare]) == [0] * len(common) + [1] * len(rare)


@pytest.mark.parametrize(
    ("native", "precision", "expected"), [(True, "auto", "bf16"), (True, "fp32", "fp32"), (False, "auto", "fp32")]
)
def test_bf16_is_the_default_only_for_this_model_and_where_it_is_native(
    tiny_bert, shots, monkeypatch, native, precision, expected
):
    monkeypatch.setattr("fewshot.encoders.hardware._has_native_bf16", lambda device: native)
    models = [Classifier(name, tiny_bert, precision=precision).fit(*shots).model_ for name in ("probe", "pt_snn")]
    assert [model.encoder.hardware.precision for model in models] == [expected, "fp32"]


def test_a_few_alike_texts_do_not_make_names_alone_seem_sure(tiny_bert, queries):
    model = Classifier(plm=tiny_bert, options={"descriptions": DESCRIPTIONS}).fit([], [], ["seen today"] * 5)
    assert np.median(model.predict_proba(queries).max(1)) < 0.95


def test_single_words_are_classified_too(tiny_bert, notes):
    words = word_corpus(notes)
    support = sample_support(words.train, 4, 0)
    model = build_model("probe", "classes", str(tiny_bert))
    model.fit(TrainingData(support, classes_of(support), [replace(word, label=None) for word in words.train[:30]]))
    assert np.mean([one.label == word.label for one, word in zip(model.predict(support), support, strict=True)]) > 0.9


@pytest.mark.parametrize("labels", [[0, 1], [[0], [1]]], ids=["two classes", "multi-label"])
def test_a_near_tie_abstains_though_its_confidence_is_above_a_half(tiny_bert, labels):
    texts = ["wheezing today", "swelling today"]
    model = Classifier(plm=tiny_bert, options={"reading": "text"}).fit(texts * 4, labels * 4)
    mixes = [f"{'wheezing ' * count}{'swelling ' * (12 - count)}today" for count in range(13)]
    ties = [answer for answer in model.explain(mixes) if answer.confidence < 0.6]
    assert ties
    assert all(answer.abstained for answer in ties)
    assert not any(answer.abstained for answer in model.explain(texts))


def test_a_threshold_of_zero_never_abstains(tiny_bert, shots, queries):
    model = Classifier(plm=tiny_bert, options={"threshold": 0}).fit(*shots)
    assert not any(answer.abstained for answer in model.explain([*queries, "48213"]))


def test_many_classes_make_a_small_model_with_the_same_answers(tiny_bert, tmp_path):
    generator = np.random.default_rng(0)
    words = ["".join(generator.choice(list("abcdefghijklmnop"), 7)) for _ in range(900)]
    topics = [words[start : start + 3] for start in range(0, 900, 3)]
    texts = [f"{topic[0]} {topic[side]} seen today" for topic in topics for side in (1, 2)]
    labels, queries = np.repeat(range(300), 2), [f"{topic[1]} and {topic[2]}" for topic in topics]
    model = Classifier(plm=tiny_bert).fit(texts, labels)
    model.save(tmp_path)
    assert (tmp_path / "weights.safetensors").stat().st_size < 10e6  # a weight for each bucket and class is 315 MB
    unpruned = Classifier(plm=tiny_bert, options={"max_classes_per_ngram": 300}).fit(texts, labels)
    assert model.predict(queries) == unpruned.predict(queries) == list(range(300))
