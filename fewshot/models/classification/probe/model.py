"""The default classifier.

Each text becomes a sentence vector and character n-grams (features.py). The support, the classes' names and the
unlabelled texts form one design matrix, whose missing labels self-training fills in. Ridge regression on it gives the
head, and temperature scaling turns the head's scores into probabilities.
"""

from collections.abc import Sequence

import torch

from fewshot.data.sampling import at_most
from fewshot.documents import Document
from fewshot.errors import FewshotError
from fewshot.models.base import TrainingData, empty_buffer
from fewshot.models.classification.base import Scores, TextClassifier
from fewshot.models.classification.probe.abstention import BACKGROUND_TEXTS, is_near_tie, is_unfamiliar
from fewshot.models.classification.probe.calibration import Calibration
from fewshot.models.classification.probe.design_matrix import DesignMatrix
from fewshot.models.classification.probe.features import TextFeatures, concatenate, extract_features
from fewshot.models.classification.probe.head import RidgeHead
from fewshot.models.classification.probe.self_training import self_train
from fewshot.models.classification.probe.settings import ClassProbeSettings
from fewshot.text.label_names import name_examples


class ClassProbe(TextClassifier):
    """A ridge head on a frozen encoder."""

    settings: ClassProbeSettings
    is_semi_supervised = True
    bf16_tasks = ("classes",)

    def _build(self) -> None:
        self.head = RidgeHead()
        self.support_vectors = empty_buffer()  # [examples, size], for the evidence
        self.name_vectors = empty_buffer()  # [names, size]
        self.background_vectors = empty_buffer()  # [background texts, size]

    def features(self, documents: Sequence[Document]) -> TextFeatures:
        """Encode the documents."""
        return extract_features(self.encoder, documents, self.settings, inner_layer=self.metadata["inner_layer"])

    def _fit(self, data: TrainingData) -> None:
        settings = self.settings
        names = self._name_examples(has_support=bool(data.support))
        unlabelled = at_most(data.unlabelled, settings.max_unlabelled) if settings.rounds else []
        self.metadata["support"] = [document.id for document in data.support]
        self.metadata["unlabelled"] = len(unlabelled)
        self.metadata["inner_layer"] = not any(document.focus for document in data.support)  # a word has one vector

        features = concatenate([self.features(part) for part in (data.support, names, unlabelled) if part])
        support_labels, name_labels = self.one_hot(data.support).numpy(), self.one_hot(names).numpy()
        design = DesignMatrix(features, support_labels, name_labels, settings, multilabel=self.task == "multilabel")

        calibration = self_train(design)
        score_sd = self.head.fit(design)
        if not data.support:  # a few alike texts would make the scores seem to vary far less than they do
            score_sd = max(score_sd, settings.self_trained_score_sd if unlabelled else settings.names_score_sd)
        self.metadata["calibration"] = calibration.for_raw_scores(score_sd)._asdict()
        self.support_vectors = torch.tensor(features.vectors[design.is_support], dtype=torch.float)
        self.name_vectors = torch.tensor(features.vectors[design.is_name], dtype=torch.float)
        self.background_vectors = self.support_vectors[:0]
        if self.metadata["inner_layer"]:  # single words cannot be compared with texts
            background = self.features([Document(text) for text in BACKGROUND_TEXTS])
            self.background_vectors = torch.tensor(background.vectors, dtype=torch.float)

    def _score(self, documents: Sequence[Document]) -> Scores:
        features = self.features(documents)
        scores = self.head(features)
        probabilities = Calibration(**self.metadata["calibration"]).probabilities(scores)
        similarities = features.vectors @ self.support_vectors.numpy().T

        near_tie = is_near_tie(probabilities, self.settings.min_margin, multilabel=self.task == "multilabel")
        known_vectors = torch.cat([self.support_vectors, self.name_vectors]).numpy()
        unfamiliar = is_unfamiliar(features.vectors, known_vectors, self.background_vectors.numpy())
        return Scores(torch.tensor(probabilities), torch.tensor(similarities), torch.tensor(near_tie | unfamiliar))

    def _name_examples(self, *, has_support: bool) -> list[Document]:
        names = name_examples(self.classes, self.settings.descriptions or {})
        if len(names) < 2 or not self.settings.name_weight:  # names are read by how they differ from one another
            names = []
        if not has_support and len(names) < len(self.classes):
            raise FewshotError("With no examples, each of two or more classes needs a name in words, or a description.")
        return names
