"""The baseline that most people try first: scikit-learn's logistic regression on a frozen encoder's vectors."""

from collections.abc import Sequence

import torch
from sklearn.linear_model import LogisticRegression
from torch import Tensor
from torch.nn import functional as F

from fewshot.documents import Document
from fewshot.models.base import TrainingData, empty_buffer
from fewshot.models.classification.base import Scores, TextClassifier

_CERTAIN = 10.0  # the logit of a label that every example has


class LogReg(TextClassifier):
    """Multinomial for classes, and one against the rest for multi-label."""

    def _build(self) -> None:
        self.weight = empty_buffer()  # [classes, size + 1]; the last column is the intercept

    def _fit(self, data: TrainingData) -> None:
        vectors = self.encoder.embed_documents(data.support)
        targets = self.one_hot(data.support)
        if self.task == "classes":
            self.weight = _fit_weights(vectors, targets.argmax(1))
        else:
            self.weight = torch.stack([_fit_weights(vectors, has_label)[1] for has_label in targets.T])

    def _score(self, documents: Sequence[Document]) -> Scores:
        vectors = self.encoder.embed_documents(documents)
        logits = F.linear(vectors, self.weight[:, :-1], self.weight[:, -1])
        return Scores(logits.softmax(1) if self.task == "classes" else logits.sigmoid())


def _fit_weights(vectors: Tensor, labels: Tensor) -> Tensor:
    """[classes, size + 1]."""
    if len(labels.unique()) == 1:
        return F.pad(torch.zeros(2, vectors.shape[1]), (0, 1), value=_CERTAIN)
    # Without balancing, a few examples against all the rest would never be predicted.
    fitted = LogisticRegression(class_weight="balanced").fit(vectors.numpy(), labels.numpy())
    weights = torch.column_stack([torch.tensor(fitted.coef_), torch.tensor(fitted.intercept_)]).float()
    if len(weights) == 1:  # for two classes scikit-learn keeps only the second's row
        weights = torch.cat([torch.zeros_like(weights), weights])
    return weights
