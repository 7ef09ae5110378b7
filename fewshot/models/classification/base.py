"""What every classifier shares: probabilities become labels, confidence and evidence."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, NamedTuple

import torch
from torch import Tensor

from fewshot.config.settings import Cutoff
from fewshot.documents import Document, Prediction, Span
from fewshot.models.base import Model, ModelSettings
from fewshot.models.classification.cutoffs import Cutoffs, choose_class, choose_labels, resolve_cutoffs

_EVIDENCE = 3  # nearest support examples that a prediction names


class ClassifierSettings(ModelSettings):
    """What every classifier has. A method's own settings extend this."""

    adjustable: ClassVar[tuple[str, ...]] = ("threshold", "cutoff")

    cutoff: Cutoff = None


class Scores(NamedTuple):
    """A classifier's output for some documents."""

    probabilities: Tensor  # [documents, classes]
    similarities: Tensor | None = None  # [documents, examples of `metadata["support"]`], for the evidence
    in_doubt: Tensor | None = None  # [documents]: whether to abstain, however high the confidence
    passages: Sequence[Sequence[Span]] | None = None  # for each document, those that bear on any class, strongest first


class TextClassifier(Model):
    """A method declares what it learns in `_build`, learns it in `_fit`, and scores documents in `_score`."""

    settings: ClassifierSettings

    def build(self, classes: Sequence[Any]) -> None:
        """Make the untrained layers for these classes, and refuse a cut-off that does not suit them."""
        super().build(classes)
        self._cutoffs()

    def one_hot(self, documents: Sequence[Document]) -> Tensor:
        """[documents, classes]: 1 where the document has the class."""
        column_of = {label: column for column, label in enumerate(self.classes)}
        targets = torch.zeros(len(documents), len(self.classes))
        for row, document in enumerate(documents):
            targets[row, [column_of[label] for label in document.mentions]] = 1
        return targets

    def _score(self, documents: Sequence[Document]) -> Scores:
        raise NotImplementedError

    def _cutoffs(self) -> Cutoffs:
        cutoff = getattr(self.settings, "cutoff", None)  # a user's own method may have plain `ModelSettings`
        return resolve_cutoffs(cutoff, self.classes, self.task)

    def _predict(self, documents: Sequence[Document]) -> list[Prediction]:
        scores = self._score(documents)
        evidence: list[tuple[str, ...]] = [()] * len(documents)
        if scores.similarities is not None:
            count = min(_EVIDENCE, scores.similarities.shape[1])
            nearest = scores.similarities.topk(count).indices.tolist()
            evidence = [tuple(self.metadata["support"][example] for example in examples) for examples in nearest]
        in_doubt = [False] * len(documents) if scores.in_doubt is None else scores.in_doubt.tolist()
        decide = partial(self._decide, self._cutoffs())
        predictions = list(map(decide, scores.probabilities.tolist(), evidence, in_doubt))
        if scores.passages is None:
            return predictions
        return list(map(_with_passages, predictions, scores.passages))

    def _decide(
        self, cutoffs: Cutoffs, probabilities: list[float], evidence: tuple[str, ...], in_doubt: bool
    ) -> Prediction:
        label = labels = None
        if self.task == "multilabel":
            is_given = choose_labels(probabilities, cutoffs)
            labels = tuple(name for name, given in zip(self.classes, is_given, strict=True) if given)
            confidence = min(p if given else 1 - p for p, given in zip(probabilities, is_given, strict=True))
        else:
            position = choose_class(probabilities, cutoffs)
            label, confidence = self.classes[position], probabilities[position]
        threshold = self.settings.threshold
        abstained = confidence < threshold or (in_doubt and threshold > 0)  # a threshold of 0 never abstains
        return Prediction(
            label,
            labels,
            confidence=confidence,
            abstained=abstained,
            evidence=evidence,
            probabilities=tuple(probabilities),
        )


def _with_passages(prediction: Prediction, passages: Sequence[Span]) -> Prediction:
    """The prediction, with the passages of the classes that it gives."""
    names = {str(label) for label in prediction.given}
    return replace(prediction, passages=tuple(passage for passage in passages if passage.label in names))
