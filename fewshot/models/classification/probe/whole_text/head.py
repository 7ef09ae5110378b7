"""The probe's linear head: features in, one score for each class out. It never sees the encoder."""

import numpy as np
import torch
from scipy import sparse
from torch import nn

from fewshot.models.base import empty_buffer
from fewshot.models.classification.probe.whole_text.design_matrix import DesignMatrix
from fewshot.models.classification.probe.whole_text.features import TextFeatures, tf_idf
from fewshot.models.classification.probe.whole_text.ngrams import used_buckets
from fewshot.models.classification.probe.whole_text.ridge import CentredRows


class RidgeHead(nn.Module):
    """Each view is centred, made unit and multiplied by its weights; the two views' scores are added."""

    def __init__(self) -> None:
        super().__init__()
        self.vector_mean = empty_buffer()  # [size]
        self.vector_weight = empty_buffer()  # [size, classes]
        self.ngram_scale = empty_buffer()  # [buckets]
        self.ngram_mean = empty_buffer()  # [buckets]
        # [buckets, classes] in compressed sparse rows, so that a model grows with its examples and not its classes.
        self.ngram_weight_values = empty_buffer()
        self.ngram_weight_columns = empty_buffer()
        self.ngram_weight_offsets = empty_buffer()

    def fit(self, design: DesignMatrix) -> float:
        """Solve the ridge regression, and return the standard deviation of its leave-one-out scores on texts."""
        vector_dual, ngram_dual, score_sd = _solve(design)
        vectors, ngrams = design.views
        share = design.settings.ngram_share
        # From the dual to the primal form, which holds no single example's n-grams.
        vector_weight = (1 - share) * vectors.T @ vector_dual
        ngram_weight = _sparse_weights(ngrams, share * ngram_dual, design.settings.max_classes_per_ngram)

        text_mean_weights = design.mean_weights()[0]
        self.vector_mean = torch.tensor(text_mean_weights @ vectors, dtype=torch.float)
        self.vector_weight = torch.tensor(vector_weight, dtype=torch.float)
        self.ngram_scale = torch.tensor(design.ngram_scale, dtype=torch.float)
        self.ngram_mean = torch.tensor(text_mean_weights @ ngrams, dtype=torch.float)
        self.ngram_weight_values = torch.tensor(ngram_weight.data, dtype=torch.float)
        self.ngram_weight_columns = torch.tensor(ngram_weight.indices, dtype=torch.int32)
        self.ngram_weight_offsets = torch.tensor(ngram_weight.indptr, dtype=torch.int32)
        return score_sd

    def forward(self, features: TextFeatures) -> np.ndarray:
        """[texts, classes]: uncalibrated scores."""
        one_mean = np.zeros(len(features.vectors), dtype=int)
        vectors = CentredRows(features.vectors, self.vector_mean[None].numpy(), one_mean)
        return vectors.project(self.vector_weight.numpy()) + self.ngram_scores(features.counts)

    def ngram_scores(self, counts: sparse.csr_array) -> np.ndarray:
        """[texts, classes]: the n-grams' part of the scores."""
        ngram_weight = sparse.csr_array(
            (self.ngram_weight_values.numpy(), self.ngram_weight_columns.numpy(), self.ngram_weight_offsets.numpy()),
            shape=(len(self.ngram_scale), self.vector_weight.shape[1]),
        )
        one_mean = np.zeros(counts.shape[0], dtype=int)
        ngrams = CentredRows(tf_idf(counts, self.ngram_scale.numpy()), self.ngram_mean[None].numpy(), one_mean)
        return ngrams.project(ngram_weight)


def _solve(design: DesignMatrix) -> tuple[np.ndarray, np.ndarray, float]:
    """For each view, the [rows, classes] coefficients of its raw rows, averaged over the parts; and the scores' sd."""
    duals = np.zeros((len(design.views), *design.labels.shape))
    on_means = np.zeros((len(design.views), 2, design.labels.shape[1]))
    is_scored = design.is_support if design.is_support.any() else design.is_unlabelled
    score_sd = 0.0
    for part, rows in enumerate(design.parts):
        ridge, targets = design.ridge(part), design.targets(rows)
        coefficients = ridge.dual_coefficients(targets)
        for view, centred in enumerate(design.centred_views(part)):
            part_on_rows, part_on_means = centred.expand(coefficients)
            duals[view, rows] += part_on_rows
            on_means[view] += part_on_means
        if part == 0 and is_scored.any():
            score_sd = float(ridge.leave_one_out(targets)[is_scored[rows]].std())
    duals -= design.mean_weights().T @ on_means  # each mean is itself a combination of the rows
    vector_dual, ngram_dual = duals / len(design.parts)
    return vector_dual, ngram_dual, score_sd


def _sparse_weights(ngrams: sparse.csr_array, dual: np.ndarray, max_classes: int) -> sparse.csr_array:
    """[buckets, classes]: `ngrams.T @ dual`, pruned to each bucket's `max_classes` weights of greatest magnitude."""
    kept = min(max_classes, dual.shape[1])
    rows, columns, values = [], [], []
    for buckets, block in used_buckets(ngrams):
        weights = block @ dual
        largest = np.argpartition(-np.abs(weights), kept - 1, axis=1)[:, :kept]
        rows.append(np.repeat(buckets, kept))
        columns.append(largest.ravel())
        values.append(np.take_along_axis(weights, largest, axis=1).ravel())
    cells = (np.concatenate(rows), np.concatenate(columns))
    return sparse.csr_array((np.concatenate(values), cells), shape=(ngrams.shape[1], dual.shape[1]))
