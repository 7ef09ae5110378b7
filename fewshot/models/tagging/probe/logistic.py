"""Multinomial logistic regression on soft, weighted targets, by L-BFGS."""

from typing import NamedTuple

import torch
from torch import Tensor


class Examples(NamedTuple):
    """What a logistic regression is fitted on."""

    features: Tensor  # [examples, features]
    targets: Tensor  # [examples, classes]
    sample_weights: Tensor  # [examples]

    def joined(self, other: "Examples") -> "Examples":
        """These, and then the others."""
        return Examples(*map(torch.cat, zip(self, other, strict=True)))


def fit_logistic(
    examples: Examples, penalty: float, steps: int, *, first_class_stretch: float = 0, start: Tensor | None = None
) -> Tensor:
    """[features, classes]: the weights, under an L2 penalty.

    Args:
        first_class_stretch: Class 0's weights are `1 + this` times the penalised parameters, and so are held less.
        start: Weights for a warm start.
    """
    features, targets, sample_weights = examples
    # Classes come first here: with so few of them, products and softmaxes are three times as quick that way round.
    targets = targets.T.contiguous()
    stretch = torch.ones(len(targets), 1)
    stretch[0] += first_class_stretch
    parameters = torch.zeros(len(targets), features.shape[1]) if start is None else start.T.contiguous() / stretch
    shares = sample_weights / sample_weights.sum()

    def closure() -> Tensor:
        log_probabilities = ((parameters * stretch) @ features.T).log_softmax(0)
        # The gradient is written out: at this size, autograd would be most of the cost.
        residuals = (log_probabilities.exp() - targets) * shares
        parameters.grad = residuals @ features * stretch + penalty * parameters
        cross_entropy = -(log_probabilities * targets * shares).sum()
        return penalty / 2 * parameters.square().sum() + cross_entropy

    torch.optim.LBFGS([parameters], max_iter=steps, history_size=6, line_search_fn="strong_wolfe").step(closure)
    return (parameters.detach() * stretch).T.contiguous()
