"""Ridge regression on two views of a text, solved through their Gram matrix so that sparse rows stay sparse."""

from typing import Any

import numpy as np
from scipy import sparse


def unit_rows(rows: Any) -> Any:
    return sparse.diags_array(_squares(rows).clip(min=1e-12) ** -0.5) @ rows


def products(rows: Any) -> np.ndarray:
    return (rows @ rows.T).toarray() if sparse.issparse(rows) else rows @ rows.T


class Centred:
    """The rows of a dense or sparse matrix, each moved by its choice of a few centres and then made unit."""

    def __init__(self, rows: Any, centres: np.ndarray, choice: np.ndarray) -> None:
        self.rows, self.centres, self.choice = rows, centres, choice
        self.along = rows @ centres.T
        squares = _squares(rows) - 2 * self.along[np.arange(len(choice)), choice] + _squares(centres)[choice]
        self.scale = (squares.clip(min=1e-6) ** -0.5)[:, None]

    def gram(self, uncentred: np.ndarray) -> np.ndarray:
        """From the `products` of the rows as they were given."""
        along = self.along[:, self.choice]
        between = (self.centres @ self.centres.T)[self.choice][:, self.choice]
        return (uncentred - along - along.T + between) * self.scale * self.scale.T

    def times(self, weight: np.ndarray) -> np.ndarray:
        return (self.rows @ weight - (self.centres @ weight)[self.choice]) * self.scale

    def combination(self, coefficients: np.ndarray) -> np.ndarray:
        """[features, outputs]: sums of the rows."""
        scaled, chosen = coefficients * self.scale, np.eye(len(self.centres))[self.choice]
        return self.rows.T @ scaled - self.centres.T @ (chosen.T @ scaled)


class Ridge:
    """The inverse gives leave-one-out scores for nothing."""

    def __init__(self, gram: np.ndarray, weights: np.ndarray, penalty: float) -> None:
        self.inverse = np.linalg.inv(gram.astype(np.float64) + np.diag(penalty / weights))

    def coefficients(self, targets: np.ndarray) -> np.ndarray:
        return self.inverse @ targets

    def held_out(self, targets: np.ndarray) -> np.ndarray:
        """Each row's scores from a fit on all the others, so that no row confirms its own guess."""
        return targets - self.coefficients(targets) / self.inverse.diagonal()[:, None]


def _squares(rows: Any) -> np.ndarray:
    return (rows * rows).sum(axis=1)
