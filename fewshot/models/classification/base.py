"""What every classifier shares: probabilities become labels, confidence and evidence."""

from collections.abc import Sequence

import torch
from torch import Tensor

from fewshot.documents import Document, Prediction
from fewshot.models.base import Model

_EVIDENCE = 3


class Classifying(Model):
    def score(self, documents: Sequence[Document]) -> tuple[Tensor, Tensor]:
        """Probabilities [documents, classes], and similarities [documents, support examples that were kept]."""
        raise NotImplementedError

    def targets(self, documents: Sequence[Document]) -> Tensor:
        """[documents, classes]: 1 where the document has the class."""
        rows = [[label in document.mentions for label in self.classes] for document in documents]
        return torch.tensor(rows, dtype=torch.float).reshape(len(documents), len(self.classes))

    def answer(self, documents: Sequence[Document]) -> list[Prediction]:
        probabilities, similarities = self.score(documents)
        nearest = similarities.topk(min(_EVIDENCE, similarities.shape[1])).indices.tolist()
        evidence = [tuple(self.facts["support"][index] for index in row) for row in nearest]
        return list(map(self._prediction, probabilities.tolist(), evidence))

    def _prediction(self, probabilities: list[float], evidence: tuple[str, ...]) -> Prediction:
        if self.task == "multilabel":
            label, labels = None, tuple(c for c, p in zip(self.classes, probabilities, strict=True) if p >= 0.5)
            confidence = min(max(p, 1 - p) for p in probabilities)
        else:
            confidence = max(probabilities)
            label, labels = self.classes[probabilities.index(confidence)], None
        return Prediction(label, labels, confidence=confidence, evidence=evidence, probabilities=tuple(probabilities))
