"""Logistic regression on soft, weighted targets."""

import torch
from torch import Tensor


def fit_logistic(
    features: Tensor,
    targets: Tensor,
    weights: Tensor,
    penalty: float,
    *,
    shared: float = 0,
    start: Tensor | None = None,
) -> Tensor:
    """[features, classes]. With `shared`, what sets class 0 apart from all the others is penalised that much less."""
    stretch = torch.ones(targets.shape[1])
    stretch[0] += shared
    free = torch.zeros(features.shape[1], targets.shape[1]) if start is None else start / stretch
    shares = (weights / weights.sum())[:, None]

    def loss() -> Tensor:  # the gradient is written out: at this size, autograd would be most of the cost
        logs = (features @ (free * stretch)).log_softmax(1)
        free.grad = features.T @ ((logs.exp() - targets) * shares) * stretch + penalty * free
        return penalty / 2 * free.square().sum() - (logs * targets * shares).sum()

    steps = 25 if start is None else 12
    torch.optim.LBFGS([free], max_iter=steps, history_size=6, line_search_fn="strong_wolfe").step(loss)
    return free.detach() * stretch
