"""Reads a text as a whole.

Each text becomes a sentence vector and character n-grams (features.py). The support, the classes' names and the
unlabelled texts form one design matrix, whose missing labels self-training fills in. Ridge regression on it gives the
head, and temperature scaling turns the head's scores into probabilities.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn

from fewshot.documents import Document
from fewshot.encoders.base import Encoder
from fewshot.models.base import empty_buffer
from fewshot.models.classification.probe.abstention import BACKGROUND_TEXTS, is_unfamiliar
from fewshot.models.classification.probe.quotes import Passage
from fewshot.models.classification.probe.readings import Answers
from fewshot.models.classification.probe.settings import ClassProbeSettings
from fewshot.models.classification.probe.whole_text.calibration import (
    Calibration,
    estimate_priors,
    fit_calibration,
    standardise,
)
from fewshot.models.classification.probe.whole_text.design_matrix import DesignMatrix
from fewshot.models.classification.probe.whole_text.features import TextFeatures, concatenate, extract_features
from fewshot.models.classification.probe.whole_text.head import RidgeHead
from fewshot.models.classification.probe.whole_text.ngrams import ngram_counts
from fewshot.models.classification.probe.whole_text.self_training import self_train
from fewshot.text.segmentation import split_sentences

_FOLDS = 4
_LIKELY = 0.1  # a class that is less probable, and not the best, gets no sentence


class Examples(NamedTuple):
    """Labelled documents."""

    documents: Sequence[Document]
    targets: np.ndarray  # [documents, classes], one-hot


class WholeTextReader(nn.Module):
    """A ridge head on a frozen encoder.

    Args:
        metadata: The model's own, where the calibration is kept.
    """

    def __init__(
        self, encoder: Encoder, settings: ClassProbeSettings, metadata: dict[str, Any], *, multilabel: bool
    ) -> None:
        super().__init__()
        self.encoder = encoder
        self.settings = settings
        self.metadata = metadata
        self.multilabel = multilabel
        self.head = RidgeHead()
        self.support_vectors = empty_buffer()  # [examples, size], for the evidence
        self.name_vectors = empty_buffer()  # [names, size]
        self.background_vectors = empty_buffer()  # [background texts, size]

    def features(self, documents: Sequence[Document]) -> TextFeatures:
        """Encode the documents."""
        return extract_features(self.encoder, documents, self.settings, inner_layer=self.metadata["inner_layer"])

    def fit(self, support: Examples, names: Examples, unlabelled: Sequence[Document]) -> None:
        """Fit the head and its calibration."""
        settings = self.settings
        parts = (support.documents, names.documents, unlabelled)
        features = concatenate([self.features(part) for part in parts if part])
        design = DesignMatrix(features, support.targets, names.targets, settings, multilabel=self.multilabel)

        calibration = self_train(design)
        score_sd = self.head.fit(design)
        if not support.documents:  # a few alike texts would make the scores seem to vary far less than they do
            score_sd = max(score_sd, settings.self_trained_score_sd if unlabelled else settings.names_score_sd)
        self.metadata["calibration"] = calibration.for_raw_scores(score_sd)._asdict()
        self.support_vectors = torch.tensor(features.vectors[design.is_support], dtype=torch.float)
        self.name_vectors = torch.tensor(features.vectors[design.is_name], dtype=torch.float)
        self.background_vectors = self.support_vectors[:0]
        if self.metadata["inner_layer"]:  # single words cannot be compared with texts
            background = self.features([Document(text) for text in BACKGROUND_TEXTS])
            self.background_vectors = torch.tensor(background.vectors, dtype=torch.float)

    def held_out_probabilities(self, support: Examples, names: Examples) -> np.ndarray:
        """[examples, classes], cross-validated. Leave-one-out would flatter a head whose mean has seen the example."""
        features = concatenate([self.features(part) for part in (support.documents, names.documents) if part])
        rows = np.arange(len(features.vectors))
        by_class = support.targets.argmax(1).argsort(kind="stable")
        scores = np.zeros(support.targets.shape)
        for fold in range(min(_FOLDS, len(by_class))):
            held_out = by_class[fold::_FOLDS]
            kept_targets = np.delete(support.targets, held_out, axis=0)
            kept = features.take(np.delete(rows, held_out))
            head = RidgeHead()
            head.fit(DesignMatrix(kept, kept_targets, names.targets, self.settings, multilabel=self.multilabel))
            scores[held_out] = head(features.take(held_out))
        label_rates = support.targets.mean(0).clip(0.01, 0.99) if self.multilabel else None
        return fit_calibration(scores, support.targets, label_rates, self.settings).probabilities(standardise(scores))

    def shift_priors(self, unlabelled: Sequence[Document]) -> None:
        """Label-shift correction: the head takes the classes to be equally common, and the unlabelled texts are not."""
        priors = estimate_priors(self(unlabelled).probabilities)
        self.metadata["calibration"]["log_priors"] = (self.settings.prior_shift_share * np.log(priors)).tolist()

    def forward(self, documents: Sequence[Document]) -> Answers:
        """Score the documents."""
        features = self.features(documents)
        probabilities = Calibration(**self.metadata["calibration"]).probabilities(self.head(features))
        known_vectors = torch.cat([self.support_vectors, self.name_vectors]).numpy()
        unfamiliar = is_unfamiliar(features.vectors, known_vectors, self.background_vectors.numpy())
        similarities = features.vectors @ self.support_vectors.numpy().T
        return Answers(probabilities, similarities, unfamiliar, self._typical_sentences(documents, probabilities))

    def _typical_sentences(self, documents: Sequence[Document], probabilities: np.ndarray) -> list[list[Passage]]:
        """For each text's likelier classes, the sentence whose n-grams score highest, which costs no encoding."""
        settings = self.settings
        offsets = [[document.focus] if document.focus else split_sentences(document.text) for document in documents]
        to_compare = [row for row, own in enumerate(offsets) if len(own) > 1]
        sentences = [documents[row].text[start:end] for row in to_compare for start, end in offsets[row]]
        best = np.zeros(probabilities.shape, dtype=int)
        if sentences:
            counts = ngram_counts(sentences, settings.shortest_ngram, settings.longest_ngram, settings.hash_bits)
            ends = np.cumsum([len(offsets[row]) for row in to_compare])
            best[to_compare] = [scores.argmax(0) for scores in np.split(self.head.ngram_scores(counts), ends[:-1])]

        is_quoted = probabilities >= np.minimum(probabilities.max(1, keepdims=True), _LIKELY)
        passages: list[list[Passage]] = [[] for _ in documents]
        for row, column in np.argwhere(is_quoted).tolist():
            if column != self.metadata["none"]:
                start, end = offsets[row][best[row, column]]
                passages[row].append(Passage(start, end, column, float(probabilities[row, column])))
        return passages
