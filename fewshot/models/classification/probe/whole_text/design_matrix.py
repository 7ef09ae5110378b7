"""All that the probe learns from: a row for each support example, each class name and each unlabelled text."""

import math

import numpy as np

from fewshot.models.classification.probe.settings import ClassProbeSettings
from fewshot.models.classification.probe.whole_text.features import TextFeatures, tf_idf
from fewshot.models.classification.probe.whole_text.ngrams import idf
from fewshot.models.classification.probe.whole_text.ridge import CentredRows, KernelRidge, Matrix, gram_of


class DesignMatrix:
    """The rows' features, labels and sample weights. Self-training fills in the unlabelled rows.

    Args:
        features: Of the support, then the names, then the unlabelled texts.
        support_labels: [examples, classes], one-hot.
        name_labels: [names, classes], one-hot.
    """

    def __init__(
        self,
        features: TextFeatures,
        support_labels: np.ndarray,
        name_labels: np.ndarray,
        settings: ClassProbeSettings,
        *,
        multilabel: bool,
    ) -> None:
        self.features = features
        self.settings = settings
        self.multilabel = multilabel

        rows = np.arange(len(features.vectors))
        self.is_support = rows < len(support_labels)
        self.is_unlabelled = rows >= len(support_labels) + len(name_labels)
        self.is_name = ~self.is_support & ~self.is_unlabelled

        classes = support_labels.shape[1]
        self.labels = np.zeros((len(rows), classes), dtype=np.float32)
        self.labels[self.is_support] = support_labels
        self.labels[self.is_name] = name_labels

        self.sample_weights = np.zeros(len(rows))
        self.sample_weights[self.is_name] = settings.name_weight
        self.support_shares = self.is_support / max(len(support_labels), 1)  # in the texts' mean
        if multilabel:
            self.sample_weights[self.is_support] = 1
            self.label_rates = (support_labels.sum(0) + 1) / (len(support_labels) + classes + 1)
        else:
            self.sample_weights[self.is_support] = _balancing_weights(support_labels, settings.class_balance)
            self.label_rates = np.full(classes, 1 / classes)
            # A balanced mean lies near the few examples of the small classes. Every new text then differs from it as
            # the large class's texts do, and is drawn to that class.
            self.support_shares[self.is_support] *= _balancing_weights(support_labels, settings.mean_balance)

        # A solve costs the cube of its rows, so a large support is dealt out by class, and the parts' fits averaged.
        part_count = max(1, math.ceil(len(support_labels) / settings.max_rows_per_solve))
        by_class = support_labels.argmax(1).argsort(kind="stable")
        self.parts = [
            np.concatenate([by_class[part::part_count], rows[~self.is_support]]) for part in range(part_count)
        ]

        self.scale_ngrams(idf(features.counts))

    def scale_ngrams(self, ngram_scale: np.ndarray) -> None:
        """Set the [buckets] weights of the n-grams."""
        self.ngram_scale = ngram_scale
        self.views: tuple[Matrix, Matrix] = (self.features.vectors, tf_idf(self.features.counts, ngram_scale))
        self._uncentred_grams: dict[int, list[np.ndarray]] = {}
        self._ridges: dict[int, KernelRidge] = {}

    def set_pseudo_labels(self, pseudo_labels: np.ndarray) -> None:
        """Give the unlabelled rows soft labels.

        Each class weighs the same, however many texts it has. Else a pool that is mostly one class would drag the mean
        into that class, and split it.
        """
        self.labels[self.is_unlabelled] = pseudo_labels
        weights = np.ones(len(pseudo_labels))
        if not self.multilabel:
            class_sizes = pseudo_labels.sum(0) + self.settings.pseudo_label_smoothing
            weights = pseudo_labels @ (1 / class_sizes)
        self.sample_weights[self.is_unlabelled] = self.settings.unlabelled_weight * weights / weights.mean()
        self._ridges = {}

    def targets(self, rows: np.ndarray) -> np.ndarray:
        """[rows, classes]: the centred labels that the regression fits."""
        labels = self.labels[rows]
        classes = labels.shape[1]
        emphasis = 1.0
        if self.is_support.any() and not self.sample_weights[self.is_unlabelled].any():
            # With no self-training to spread what the names say, they count for more, the fewer the shots.
            shots = self.is_support.sum() / classes
            emphasis += min(self.settings.name_emphasis / shots, self.settings.max_name_emphasis)
        return np.where(self.is_name[rows, None], emphasis * (labels - 1 / classes), labels - self.label_rates)

    def mean_weights(self) -> np.ndarray:
        """[2, rows]: each row's share in the texts' mean, and in the names', which all differ from texts."""
        names = self._weight_shares(self.is_name)
        unlabelled = self._weight_shares(self.is_unlabelled)
        # The more unlabelled texts there are, the better their mean stands for the texts to come.
        half_trust, floor = self.settings.half_trust_texts, self.settings.min_support_share
        support_share = floor + (1 - floor) * half_trust / (half_trust + self.is_unlabelled.sum())
        texts = support_share * self.support_shares + (1 - support_share) * unlabelled
        if not texts.any():  # no examples, and no pseudo-labels yet
            texts = (self.is_unlabelled if self.is_unlabelled.any() else self.is_name).astype(float)
        return np.array([texts / texts.sum(), names], dtype=np.float32)

    def centred_views(self, part: int) -> list[CentredRows]:
        """A part's sentence vectors, and its n-grams."""
        rows = self.parts[part]
        mean_weights = self.mean_weights()
        mean_of_row = self.is_name[rows].astype(int)
        return [CentredRows(view[rows], mean_weights @ view, mean_of_row) for view in self.views]

    def gram(self, part: int) -> np.ndarray:
        """A part's kernel: a mix of the two views' cosines."""
        if part not in self._uncentred_grams:  # the costly step, which no new mean changes
            self._uncentred_grams = {part: [gram_of(view[self.parts[part]]) for view in self.views]}
        vectors, ngrams = self.centred_views(part)
        vector_gram, ngram_gram = self._uncentred_grams[part]
        share = self.settings.ngram_share
        return (1 - share) * vectors.gram(vector_gram) + share * ngrams.gram(ngram_gram)

    def ridge(self, part: int) -> KernelRidge:
        """The regression on all of a part's rows."""
        if part not in self._ridges:
            sample_weights = self.sample_weights[self.parts[part]]
            self._ridges = {part: KernelRidge(self.gram(part), sample_weights, self.settings.penalty)}
        return self._ridges[part]

    def supervised_ridge(self) -> tuple[KernelRidge, np.ndarray]:
        """The regression on the first part's examples and names, and the unlabelled rows' kernel with those."""
        rows = self.parts[0]
        is_known = ~self.is_unlabelled[rows]
        if is_known.all():
            return self.ridge(0), np.zeros((0, len(rows)))
        kernel = self.gram(0)[:, is_known]
        ridge = KernelRidge(kernel[is_known], self.sample_weights[rows[is_known]], self.settings.penalty)
        return ridge, kernel[~is_known]

    def _weight_shares(self, is_chosen: np.ndarray) -> np.ndarray:
        weights = self.sample_weights * is_chosen
        return weights / max(weights.sum(), 1e-9)


def _balancing_weights(labels: np.ndarray, power: float) -> np.ndarray:
    """[examples]: with a power of 1, every class weighs the same."""
    if not len(labels):
        return np.zeros(0)
    class_sizes = labels @ labels.sum(0)
    weights = class_sizes**-power
    return weights / weights.mean()
