"""The pre-trained Siamese network (Oniani et al. 2022, Algorithm 1).

A frozen encoder embeds the query and every support example. The query takes the class whose examples are most
similar to it. Its probabilities are a plain softmax, and not calibrated.
"""

from collections.abc import Sequence
from typing import Literal

import torch
from torch import Tensor
from torch.nn import functional as F

from fewshot.documents import Document
from fewshot.models.base import TrainingData, empty_buffer
from fewshot.models.classification.base import ClassifierSettings, Scores, TextClassifier

Similarity = Literal["cosine", "euclidean", "manhattan"]
Aggregate = Literal["mean", "max"]


class PretrainedSiameseSettings(ClassifierSettings):
    """See conf/model/pt_snn.yaml."""

    similarity: Similarity
    aggregate: Aggregate


class PretrainedSiamese(TextClassifier):
    """Keeps the support's vectors, and learns nothing."""

    settings: PretrainedSiameseSettings

    def _build(self) -> None:
        self.support_vectors = empty_buffer()  # [examples, size]
        self.support_targets = empty_buffer()  # [examples, classes], one-hot

    def _fit(self, data: TrainingData) -> None:
        self.metadata["support"] = [document.id for document in data.support]
        self.support_vectors = self.encoder.embed_documents(data.support)
        self.support_targets = self.one_hot(data.support).bool()

    def _score(self, documents: Sequence[Document]) -> Scores:
        queries = self.encoder.embed_documents(documents)
        similarities = pairwise_similarity(queries, self.support_vectors, self.settings.similarity)
        return scores_by_class(similarities, self.support_targets, self.settings.aggregate)


def pairwise_similarity(queries: Tensor, support: Tensor, similarity: Similarity) -> Tensor:
    """[queries, support examples]; a distance is negated."""
    if similarity == "cosine":
        return F.normalize(queries) @ F.normalize(support).T
    return -torch.cdist(queries, support, p=2 if similarity == "euclidean" else 1)


def scores_by_class(similarities: Tensor, support_targets: Tensor, aggregate: Aggregate) -> Scores:
    """A softmax over each class's mean, or greatest, similarity."""
    reduce = torch.mean if aggregate == "mean" else torch.amax
    class_scores = torch.stack([reduce(similarities[:, in_class], 1) for in_class in support_targets.T], dim=1)
    return Scores(class_scores.softmax(1), similarities)
