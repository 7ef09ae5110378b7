"""Temperature scaling: scores become probabilities, by a temperature that is fitted on leave-one-out scores."""

from typing import NamedTuple, Self

import numpy as np
from scipy import optimize, special

from fewshot.models.classification.probe.settings import ClassProbeSettings

_EM_STEPS = 20
_IMAGINED_TEXTS = 3  # of each class, so that none dies out


class Calibration(NamedTuple):
    """A softmax over the classes or, with `biases`, a sigmoid for each label."""

    inverse_temperature: float
    biases: list[float] | None = None  # multi-label: each label's own log odds
    log_priors: list[float] | None = None  # added to the classes' logits

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        """[texts, classes]."""
        logits = self.inverse_temperature * scores.astype(np.float64)
        if self.biases is None:
            return special.softmax(logits + np.array(self.log_priors or 0), axis=1)
        return special.expit(logits + self.biases)

    def for_raw_scores(self, score_sd: float) -> Self:
        """The same calibration, for scores that have this standard deviation and not 1."""
        return self._replace(inverse_temperature=self.inverse_temperature / max(score_sd, 1e-3))


def fit_calibration(
    scores: np.ndarray, targets: np.ndarray, label_rates: np.ndarray | None, settings: ClassProbeSettings
) -> Calibration:
    """The most likely calibration of standardised scores, under a Gaussian prior: a few examples move it little.

    Args:
        scores: [examples, classes], each from a fit without that example.
        targets: [examples, classes], one-hot.
        label_rates: For multi-label, how common each label is.
    """
    # A class's only example is bound to be missed once it is left out, and so says nothing.
    is_only_example = targets[:, targets.sum(0) == 1].any(1)
    scores = standardise(scores)[~is_only_example]
    has_class = targets[~is_only_example] > 0

    def candidate(shifts: np.ndarray) -> Calibration:
        log_temperature_shift, bias_shift = shifts
        inverse_temperature = float(settings.prior_inverse_temperature * np.exp(log_temperature_shift))
        if label_rates is None:
            return Calibration(inverse_temperature)
        biases = special.logit(label_rates) + bias_shift - settings.label_rarity
        return Calibration(inverse_temperature, biases.tolist())

    def loss(shifts: np.ndarray) -> float:
        probabilities = candidate(shifts).probabilities(scores).clip(1e-9, 1 - 1e-9)
        if label_rates is None:
            likelihoods = probabilities[has_class]
        else:
            likelihoods = np.where(has_class, probabilities, 1 - probabilities)
        return -np.log(likelihoods).sum() + settings.calibration_penalty * shifts @ shifts

    best = optimize.minimize(loss, np.zeros(2), bounds=[(-3, 3)] * 2)
    return candidate(best.x)


def estimate_priors(probabilities: np.ndarray) -> np.ndarray:
    """[classes]: their shares of some texts, from [texts, classes] under equal priors, by the EM of Saerens et al."""
    priors = np.ones(probabilities.shape[1])
    for _ in range(_EM_STEPS):
        posteriors = probabilities * priors
        counts = (posteriors / posteriors.sum(1, keepdims=True)).sum(0) + _IMAGINED_TEXTS
        priors = counts / counts.sum()
    return priors


def standardise(scores: np.ndarray) -> np.ndarray:
    """All the scores, divided by their one standard deviation."""
    return scores / max(scores.std(), 1e-6) if len(scores) else scores
