"""The pre-trained Siamese network of Oniani et al.: their Algorithm 1 on a frozen encoder."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

import torch
from torch import Tensor
from torch.nn import functional as F

from fewshot.documents import Document
from fewshot.models.base import Lesson
from fewshot.models.classification.base import Classifying

_SIMILARITIES: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "cosine": lambda queries, support: F.normalize(queries) @ F.normalize(support).T,
    "euclidean": lambda queries, support: -torch.cdist(queries, support),
    "manhattan": lambda queries, support: -torch.cdist(queries, support, p=1),
}


class PretrainedSiamese(Classifying):
    """The class whose shots are most similar. Its probabilities are a plain softmax, and not calibrated."""

    support: Tensor
    members: Tensor

    def __init__(
        self,
        *,
        similarity: Literal["cosine", "euclidean", "manhattan"],
        aggregate: Literal["mean", "max"],
        **shared: Any,
    ) -> None:
        super().__init__(**shared)
        self.similarity, self.aggregate = _SIMILARITIES[similarity], aggregate

    def embed(self, documents: Sequence[Document]) -> Tensor:
        return self.encoder.examples(documents)

    @torch.no_grad()
    def learn(self, lesson: Lesson) -> None:
        self.facts["support"] = [document.id for document in lesson.support]
        self.remember(support=self.embed(lesson.support), members=self.targets(lesson.support).bool())

    def score(self, documents: Sequence[Document]) -> tuple[Tensor, Tensor]:
        similarities = self.similarity(self.embed(documents), self.support)
        aggregate = torch.mean if self.aggregate == "mean" else torch.amax
        by_class = torch.stack([aggregate(similarities[:, members], 1) for members in self.members.T], dim=1)
        return by_class.softmax(1), similarities
