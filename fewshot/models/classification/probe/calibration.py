"""Scores become probabilities, by a temperature fitted on leave-one-out scores."""

from typing import NamedTuple, Self

import numpy as np
from scipy import optimize, special

_USUAL_SLOPE = 1.4  # on standardised scores; a few examples move the slope only a little from it
_CAUTION = 3.0
_FIRMNESS = 2.4
_RARER = 0.5  # in log odds: a support, chosen to show every label, makes labels look commoner than they are


class Calibration(NamedTuple):
    slope: float
    biases: list[float] | None  # multi-label: each label's own log odds. None: a softmax over the classes

    @classmethod
    def fitted(cls, scores: np.ndarray, members: np.ndarray, rates: np.ndarray | None) -> "Calibration":
        """For standardised scores. `rates` says how common each label is, if a text may have several."""
        standard = standardised(scores)
        # A class's only example is bound to be missed once it is left out.
        fair = ~members[:, members.sum(0) == 1].any(1)

        def candidate(moves: np.ndarray) -> Calibration:
            biases = None if rates is None else (special.logit(rates) + moves[1] - _RARER).tolist()
            return cls(float(_USUAL_SLOPE * np.exp(moves[0])), biases)

        def loss(moves: np.ndarray) -> float:
            chances = candidate(moves).probabilities(standard[fair]).clip(1e-9, 1 - 1e-9)
            given = chances[members[fair] > 0] if rates is None else np.where(members[fair], chances, 1 - chances)
            return -np.log(given).sum() + _CAUTION * moves @ moves

        return candidate(optimize.minimize(loss, np.zeros(2), bounds=[(-3, 3)] * 2).x)

    def rescaled(self, spread: float) -> Self:
        """For raw scores with this standard deviation."""
        return self._replace(slope=self.slope / max(spread, 1e-3))

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        logits = self.slope * scores.astype(np.float64)
        return special.softmax(logits, axis=1) if self.biases is None else special.expit(logits + self.biases)

    def guesses(self, standard: np.ndarray) -> np.ndarray:
        """Soft labels for self-training from standardised scores, firmer than the honest probabilities."""
        if self.biases is None:
            return special.softmax(_FIRMNESS * _USUAL_SLOPE * standard, axis=1)
        return special.expit(_FIRMNESS * (self.slope * standard + self.biases + _RARER))


def standardised(scores: np.ndarray) -> np.ndarray:
    return scores / max(scores.std(), 1e-6) if len(scores) else scores
