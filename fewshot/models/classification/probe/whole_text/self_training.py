"""Self-training: the unlabelled texts get soft pseudo-labels, which a few rounds refine."""

import numpy as np
from scipy import special

from fewshot.models.classification.probe.settings import ClassProbeSettings
from fewshot.models.classification.probe.whole_text.calibration import Calibration, fit_calibration, standardise
from fewshot.models.classification.probe.whole_text.design_matrix import DesignMatrix
from fewshot.models.classification.probe.whole_text.ngrams import relevance


def self_train(design: DesignMatrix) -> Calibration:
    """Fill in the design matrix's pseudo-labels, and return the calibration of standardised scores.

    The calibration comes from before any pseudo-label, since those would flatter the support. Of a large support, only
    the first part takes part.
    """
    settings = design.settings
    rows = design.parts[0]
    is_unlabelled = design.is_unlabelled[rows]
    known = rows[~is_unlabelled]

    supervised, unlabelled_kernel = design.supervised_ridge()
    targets = design.targets(known)
    is_support = design.is_support[known]
    support_scores = supervised.leave_one_out(targets)[is_support]
    label_rates = design.label_rates if design.multilabel else None
    calibration = fit_calibration(support_scores, design.labels[known[is_support]], label_rates, settings)
    if not is_unlabelled.any():
        return calibration

    first_scores = standardise(unlabelled_kernel @ supervised.dual_coefficients(targets))
    design.set_pseudo_labels(_pseudo_labels(first_scores, calibration, settings))
    for _ in range(settings.rounds - 1):
        # Leave-one-out, so that no text confirms its own pseudo-label.
        new_scores = standardise(design.ridge(0).leave_one_out(design.targets(rows))[is_unlabelled])
        # The first scores keep a share, which stops a class from running away.
        scores = settings.first_round_share * first_scores + (1 - settings.first_round_share) * new_scores
        design.set_pseudo_labels(_pseudo_labels(scores, calibration, settings))
    if settings.reweight:
        _reweight_ngrams(design)
    return calibration


def _pseudo_labels(scores: np.ndarray, calibration: Calibration, settings: ClassProbeSettings) -> np.ndarray:
    """Soft labels from standardised scores, sharper than the honest probabilities."""
    if calibration.biases is None:
        return special.softmax(settings.pseudo_label_sharpness * settings.prior_inverse_temperature * scores, axis=1)
    logits = calibration.inverse_temperature * scores + calibration.biases + settings.label_rarity
    return special.expit(settings.pseudo_label_sharpness * logits)


def _reweight_ngrams(design: DesignMatrix) -> None:
    """Supervised term weighting: favour the n-grams that tell the classes apart, as far as the pool is large enough."""
    settings = design.settings
    labels = design.labels
    if design.multilabel:  # having no label is a class too
        labels = np.column_stack([labels, (1 - labels).prod(1)])
    ngram_relevance = relevance(
        design.features.counts, labels * design.sample_weights[:, None], settings.relevance_smoothing
    )
    pool_size = int(design.is_unlabelled.sum())
    trust = pool_size / (pool_size + 2 * settings.half_trust_texts)
    design.scale_ngrams(design.ngram_scale * ngram_relevance**trust)
