"""What every classifier shares: probabilities become labels, confidence and evidence."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import torch
from torch import Tensor

from fewshot.documents import Document, Prediction, Span
from fewshot.models.base import Model

_EVIDENCE = 3  # nearest support examples that a prediction names


class Scores(NamedTuple):
    """A classifier's output for some documents."""

    probabilities: Tensor  # [documents, classes]
    similarities: Tensor | None = None  # [documents, examples of `metadata["support"]`], for the evidence
    in_doubt: Tensor | None = None  # [documents]: whether to abstain, however high the confidence
    passages: Sequence[Sequence[Span]] | None = None  # for each document, those that bear on any class, strongest first


class TextClassifier(Model):
    """A method declares what it learns in `_build`, learns it in `_fit`, and scores documents in `_score`."""

    def one_hot(self, documents: Sequence[Document]) -> Tensor:
        """[documents, classes]: 1 where the document has the class."""
        column_of = {label: column for column, label in enumerate(self.classes)}
        targets = torch.zeros(len(documents), len(self.classes))
        for row, document in enumerate(documents):
            targets[row, [column_of[label] for label in document.mentions]] = 1
        return targets

    def _score(self, documents: Sequence[Document]) -> Scores:
        raise NotImplementedError

    def _predict(self, documents: Sequence[Document]) -> list[Prediction]:
        scores = self._score(documents)
        evidence: list[tuple[str, ...]] = [()] * len(documents)
        if scores.similarities is not None:
            count = min(_EVIDENCE, scores.similarities.shape[1])
            nearest = scores.similarities.topk(count).indices.tolist()
            evidence = [tuple(self.metadata["support"][example] for example in examples) for examples in nearest]
        in_doubt = [False] * len(documents) if scores.in_doubt is None else scores.in_doubt.tolist()
        predictions = list(map(self._decide, scores.probabilities.tolist(), evidence, in_doubt))
        if scores.passages is None:
            return predictions
        return list(map(_with_passages, predictions, scores.passages))

    def _decide(self, probabilities: list[float], evidence: tuple[str, ...], in_doubt: bool) -> Prediction:
        label = labels = None
        if self.task == "multilabel":
            labels = tuple(name for name, p in zip(self.classes, probabilities, strict=True) if p >= 0.5)
            confidence = min(max(p, 1 - p) for p in probabilities)
        else:
            confidence = max(probabilities)
            label = self.classes[probabilities.index(confidence)]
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
    given = [prediction.label] if prediction.labels is None else prediction.labels
    names = {str(label) for label in given}
    return replace(prediction, passages=tuple(passage for passage in passages if passage.label in names))
