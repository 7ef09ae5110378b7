"""The Siamese paper's baseline: the whole encoder and a linear head, trained until they fit the support."""

from collections.abc import Sequence
from typing import Any

from torch import Tensor, nn
from torch.nn import functional as F

from fewshot.documents import Document
from fewshot.models.base import Lesson
from fewshot.models.classification.base import Classifying
from fewshot.training.modules import Trained


class Finetune(Classifying, Trained):
    tunes_encoder = True

    def __init__(self, *, fitted_loss: float, **shared: Any) -> None:
        super().__init__(**shared)
        self.fitted_loss = fitted_loss

    def build(self) -> None:
        self.network = self.encoder.network
        self.head = nn.Linear(self.encoder.size, len(self.classes))

    def learn(self, lesson: Lesson) -> None:
        self.optimise(lesson.support, lesson)

    def forward(self, documents: Sequence[Document]) -> Tensor:
        # Unit vectors, as sentence-transformers checkpoints give, would leave the head too little to work with.
        return self.head(F.layer_norm(self.encoder.examples(documents), (self.encoder.size,)))

    def loss(self, batch: Sequence[Document]) -> Tensor:
        own, weight = self.share(batch)
        return weight * F.cross_entropy(self(own), self.targets(own).to(self.device), reduction="sum") / len(batch)

    def on_train_epoch_end(self) -> None:
        self.trainer.should_stop = bool(self.trainer.callback_metrics["loss_epoch"] < self.fitted_loss)

    def score(self, documents: Sequence[Document]) -> tuple[Tensor, Tensor]:
        probabilities = self(documents).softmax(1)
        return probabilities, probabilities[:, :0]  # it keeps no support examples
