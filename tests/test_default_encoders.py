"""A quick guard on the defaults with their real encoders, which are downloaded. Each floor is a few points under
what the bundled samples give; the samples are model-written, so the figures say nothing about real notes."""

import pytest
from sklearn.metrics import f1_score

from fewshot import Classifier, Tagger
from fewshot.data.sampling import sample_support
from fewshot.metrics.leaks import leak_scores
from fewshot.metrics.rows import scored_rows
from fewshot.metrics.scores import scores


@pytest.mark.parametrize(("unlabelled", "floor"), [(0, 0.63), (200, 0.66)])
def test_the_default_classifier_keeps_its_quality(phenotypes, unlabelled, floor):
    support, others = sample_support(phenotypes.train, 8, 0), [row.text for row in phenotypes.train[:unlabelled]]
    model = Classifier().fit([row.text for row in support], [row.label for row in support], others)
    predicted = model.predict([row.text for row in phenotypes.test])
    assert f1_score([row.label for row in phenotypes.test], predicted, average="macro") > floor


def test_text_unlike_every_example_abstains(phenotypes):
    def two_diseases(rows):
        return [row for row in rows if row.label in ("advanced heart disease", "advanced lung disease")]

    support = sample_support(two_diseases(phenotypes.train), 4, 0)
    model = Classifier().fit([row.text for row in support], [row.label for row in support])
    strangers = ["90210 44117", "qwfp arst zxcv", "Our choir rehearses on Thursdays.", "Parcel 7 of 9 is delayed."]
    assert [answer.abstained for answer in model.explain(strangers)] == [True] * len(strangers)
    notes = model.explain([row.text for row in two_diseases(phenotypes.test)])
    assert sum(answer.abstained for answer in notes) / len(notes) < 0.3


def test_a_large_none_does_not_swallow_the_other_classes(phenotypes):
    findings = [row for row in sample_support(phenotypes.train, 4, 0) if row.label != "none"]
    support = findings + [row for row in phenotypes.train if row.label == "none"]
    model = Classifier().fit([row.text for row in support], [row.label for row in support])
    predicted = model.predict([row.text for row in phenotypes.test])
    assert f1_score([row.label for row in phenotypes.test], predicted, average="macro") > 0.5


@pytest.mark.parametrize(
    ("name", "sentence", "is_given"),
    [
        ("dyspnea", "Reports breathlessness on the stairs.", True),
        ("breast cancer", "Invasive ductal carcinoma of the breast.", True),
        ("breast cancer", "No carcinoma is seen in the breast.", False),
        ("dyspnea", "Reports dysphagia.", False),
        ("hypokalemia", "Hyperkalemia was treated overnight.", False),
        ("pleural effusion", "There is a small pericardial effusion.", False),
        ("type 2 diabetes", "Type 1 diabetes since the age of nine.", False),
    ],
)
def test_a_name_finds_its_synonyms_and_not_its_lookalikes(name, sentence, is_given):
    model = Classifier(options={"descriptions": {name: name, "none": "none"}}).fit([], [])
    assert model.predict([f"Seen in clinic. {sentence} Review in a month."]) == [name if is_given else "none"]


@pytest.fixture(scope="module")
def tagger(notes):
    return Tagger().fit([note.text for note in notes.train[:4]], [note.spans for note in notes.train[:4]])


def test_the_default_tagger_keeps_its_quality(tagger, notes):
    test = notes.test[:6]
    assert scores(scored_rows(test, tagger.explain([note.text for note in test])))["f1"] > 0.80


def test_redaction_keeps_its_quality(tagger, notes):
    test = notes.test[:6]
    found = leak_scores(test, [result.spans for result in tagger.redact([note.text for note in test])])
    assert found["covered"] > 0.98
    assert found["overreach"] < 0.14


@pytest.mark.parametrize("plm", ["clinical_mpnet", "clinical_minilm"])
def test_one_example_finds_whole_diseases_of_other_kinds(plm):
    tagger = Tagger(plm=plm).fit(["She has had asthma since school."], [[(12, 18, "disease")]])
    text = "He was admitted with congestive heart failure on Monday."
    assert [text[span.start : span.end] for span in tagger.predict([text])[0]] == ["congestive heart failure"]


def test_a_texts_spans_do_not_depend_on_its_batch(tagger, notes):
    model, documents = tagger.model_.without_cache(), notes.test[:3]
    together, alone = model.predict(documents)[0].spans, model.predict(documents[:1])[0].spans
    assert [span[:3] for span in together] == [span[:3] for span in alone]
    assert [span.score for span in together] == pytest.approx([span.score for span in alone], abs=0.01)
