"""`model.cutoff`: the probability from which a class is given."""

import pytest
import torch

import fewshot
from fewshot.documents import Document
from fewshot.errors import FewshotError
from fewshot.models.classification.base import ClassifierSettings, Scores, TextClassifier


class Fixed(TextClassifier):
    def _score(self, documents):
        return Scores(torch.tensor([self.probabilities], dtype=torch.double))


def answer(task, probabilities, cutoff):
    model = Fixed("fixed", task, None, ClassifierSettings.parse({"threshold": 0, "cutoff": cutoff}, "model."))
    model.build(list(probabilities))
    model.probabilities = list(probabilities.values())
    return model.predict([Document("A note.")])[0]


@pytest.mark.parametrize(
    ("cutoff", "label", "confidence"),
    [
        (None, "None", 0.5),
        (0.2, "gout", 0.3),
        (0.31, "None", 0.5),
        ({"Crohn's": 0.2}, "Crohn's", 0.2),
        ("{crohn's:0.2,gout: 0.4}", "Crohn's", 0.2),
        ({"none": 0.9}, "gout", 0.3),
    ],
)
def test_exclusive_classes(cutoff, label, confidence):
    prediction = answer("classes", {"Crohn's": 0.2, "None": 0.5, "gout": 0.3}, cutoff)
    assert (prediction.label, prediction.confidence) == (label, confidence)


@pytest.mark.parametrize(
    ("cutoff", "labels", "confidence"),
    [(None, ("b",), 0.625), (0.25, ("a", "b"), 0.25), (0.9, (), 0.375), ({"a": 0.1}, ("a", "b"), 0.25)],
)
def test_several_labels(cutoff, labels, confidence):
    prediction = answer("multilabel", {"a": 0.25, "b": 0.625}, cutoff)
    assert (prediction.labels, prediction.confidence) == (labels, confidence)


@pytest.mark.parametrize("classes", [("no", "yes"), (0, 1), (False, True)])
def test_one_number_is_for_the_positive_class(classes):
    assert answer("classes", dict(zip(classes, (0.8, 0.2), strict=True)), 0.1).label == classes[1]


@pytest.mark.parametrize(
    ("cutoff", "message"),
    [
        (0.2, "one must have no cut-off"),
        ({"lung": 0.2, "heart": 0.2}, "one must have no cut-off"),
        ({"liver": 0.2}, "names liver, which is not a class"),
        (1.5, "probability from 0 to 1"),
        ("{lung:high}", "probability from 0 to 1"),
        ("[0.1,0.2]", "probability from 0 to 1"),
        ("{lung:0.1,lung:0.2}", "a name twice"),
        ("{lung:0.1", "cannot be read"),
    ],
)
def test_mistakes(cutoff, message):
    with pytest.raises(FewshotError, match=message):
        answer("classes", {"lung": 0.5, "heart": 0.5}, cutoff)


def test_a_cutoff_is_saved_with_the_model(tiny_bert, tmp_path):
    model = fewshot.Classifier("logreg", tiny_bert, options={"cutoff": {"lung": 0}})
    model.fit(["Cough.", "Chest pain."], ["lung", "heart"]).save(tmp_path / "model")
    assert fewshot.load(tmp_path / "model").predict(["Chest pain."]) == ["lung"]
