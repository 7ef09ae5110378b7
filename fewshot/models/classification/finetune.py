"""The Siamese paper's baseline (Oniani et al. 2022): the whole encoder and a linear head, fine-tuned together.

The paper does not say for how long. A baseline that never trains proves nothing, so this one trains until it fits
its support.
"""

from collections.abc import Sequence

from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt
from torch import Tensor, nn
from torch.nn import functional as F

from fewshot.data.datamodules import KShotDataModule
from fewshot.documents import Document
from fewshot.models.base import TrainingData
from fewshot.models.classification.base import ClassifierSettings, Scores, TextClassifier
from fewshot.training.classification import ClassificationModule
from fewshot.training.options import Optimisation
from fewshot.training.trainer import fit


class FinetuneSettings(ClassifierSettings):
    """See conf/model/finetune.yaml."""

    epochs: PositiveInt
    fitted_loss: NonNegativeFloat
    batch_size: PositiveInt
    lr: PositiveFloat
    clip: NonNegativeFloat


class Finetune(TextClassifier):
    """A linear head on the encoder's pooled vector."""

    settings: FinetuneSettings
    uses_lightning = True
    trains_encoder = True

    def _build(self) -> None:
        self.head = nn.Linear(self.encoder.text_size, len(self.classes))

    def forward(self, documents: Sequence[Document]) -> Tensor:
        """[documents, classes]: logits."""
        vectors = self.encoder.embed_documents(documents)
        # Unit vectors, as sentence-transformers checkpoints give, would leave the head too little to work with.
        normalised = F.layer_norm(vectors, (self.encoder.text_size,))
        return self.head(normalised)

    def featurize(self, documents: Sequence[Document]) -> list[tuple[Document, Tensor]]:
        """Training examples: each document with the index of its class."""
        class_indices = self.one_hot(documents).argmax(1, keepdim=True)
        return list(zip(documents, class_indices, strict=True))

    def lightning_module(self, seed: int = 0) -> ClassificationModule:
        """The LightningModule that trains this model."""
        settings = self.settings
        optimisation = Optimisation(settings.epochs, settings.lr, settings.clip, stop_at_loss=settings.fitted_loss)
        return ClassificationModule(self, len(self.classes), optimisation, seed=seed)

    def _fit(self, data: TrainingData) -> None:
        datamodule = KShotDataModule(
            data.support, data.dev, batch_size=self.settings.batch_size, seed=data.seed, featurize=self.featurize
        )
        fit(self.lightning_module(data.seed), datamodule, data.trainer_options)

    def _score(self, documents: Sequence[Document]) -> Scores:
        return Scores(self(documents).softmax(1))
