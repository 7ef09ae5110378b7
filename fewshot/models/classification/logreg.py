"""The baseline that most people try first: scikit-learn's logistic regression on a frozen encoder's vectors."""

from collections.abc import Sequence

import torch
from sklearn.linear_model import LogisticRegression
from torch import Tensor
from torch.nn import functional as F

from fewshot.documents import Document
from fewshot.models.base import Lesson
from fewshot.models.classification.base import Classifying


class LogReg(Classifying):
    weight: Tensor  # [classes, size + 1]; the last column is the intercept

    def learn(self, lesson: Lesson) -> None:
        vectors, targets = self.encoder.examples(lesson.support), self.targets(lesson.support)
        if self.task == "classes":
            self.remember(weight=self._weights(vectors, targets.argmax(1)))
        else:  # one against the rest
            self.remember(weight=torch.stack([self._weights(vectors, column)[1] for column in targets.T]))

    def score(self, documents: Sequence[Document]) -> tuple[Tensor, Tensor]:
        logits = F.linear(self.encoder.examples(documents), self.weight[:, :-1], self.weight[:, -1])
        return logits.softmax(1) if self.task == "classes" else logits.sigmoid(), logits[:, :0]

    @staticmethod
    def _weights(vectors: Tensor, labels: Tensor) -> Tensor:
        if len(labels.unique()) == 1:  # a label that every row has
            return F.pad(torch.zeros(2, vectors.shape[1]), (0, 1), value=10)
        # Without balancing, a few examples against all the rest would never be predicted.
        head = LogisticRegression(class_weight="balanced").fit(vectors.numpy(), labels.numpy())
        rows = torch.cat([torch.tensor(head.coef_), torch.tensor(head.intercept_)[:, None]], dim=1).float()
        return rows if len(rows) > 1 else F.pad(rows, (0, 0, 1, 0))
