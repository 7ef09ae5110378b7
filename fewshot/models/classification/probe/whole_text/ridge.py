"""Kernel ridge regression on centred rows. It is solved in the dual, so that sparse rows stay sparse."""

from typing import Any

import numpy as np
from scipy import sparse

Matrix = Any  # a dense or a sparse array


class KernelRidge:
    """Weighted ridge regression from a Gram matrix. One inverse gives the fit and all its leave-one-out scores."""

    def __init__(self, gram: np.ndarray, sample_weights: np.ndarray, penalty: float) -> None:
        self.inverse = np.linalg.inv(gram.astype(np.float64) + np.diag(penalty / sample_weights))

    def dual_coefficients(self, targets: np.ndarray) -> np.ndarray:
        """[rows, outputs]: a query's scores are its kernel with the rows, times these."""
        return self.inverse @ targets

    def leave_one_out(self, targets: np.ndarray) -> np.ndarray:
        """[rows, outputs]: each row's scores from a fit on all the others, in closed form."""
        residuals = self.dual_coefficients(targets) / self.inverse.diagonal()[:, None]
        return targets - residuals


class CentredRows:
    """The rows `(x - mean) / |x - mean|`, which are never formed, since centring would make a sparse row dense.

    Args:
        means: [means, features].
        mean_of_row: [rows]: which of the means each row is centred on.
    """

    def __init__(self, rows: Matrix, means: np.ndarray, mean_of_row: np.ndarray) -> None:
        self.rows = rows
        self.means = means
        self.mean_of_row = mean_of_row
        self.dot_means = rows @ means.T  # [rows, means]
        dot_own_mean = self.dot_means[np.arange(len(mean_of_row)), mean_of_row]
        squared_norms = _squared_norms(rows) - 2 * dot_own_mean + _squared_norms(means)[mean_of_row]
        self.inverse_norms = (squared_norms.clip(min=1e-6) ** -0.5)[:, None]

    def gram(self, uncentred_gram: np.ndarray) -> np.ndarray:
        """[rows, rows], from that of the raw rows: (a - m)·(b - n) = a·b - a·n - m·b + m·n."""
        row_dot_mean = self.dot_means[:, self.mean_of_row]
        mean_dot_mean = (self.means @ self.means.T)[self.mean_of_row][:, self.mean_of_row]
        centred = uncentred_gram - row_dot_mean - row_dot_mean.T + mean_dot_mean
        return centred * self.inverse_norms * self.inverse_norms.T

    def project(self, weight: Matrix) -> np.ndarray:
        """[rows, outputs]: the rows times [features, outputs]."""
        offsets = (self.means @ weight)[self.mean_of_row]
        return (_dense(self.rows @ weight) - offsets) * self.inverse_norms

    def expand(self, coefficients: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Write a combination of these rows as one of the raw rows, [rows, outputs], less one of the means."""
        on_rows = coefficients * self.inverse_norms
        on_means = np.eye(len(self.means))[self.mean_of_row].T @ on_rows
        return on_rows, on_means


def normalise_rows(rows: Matrix) -> Matrix:
    """Each row at unit length."""
    inverse_norms = _squared_norms(rows).clip(min=1e-12) ** -0.5
    return sparse.diags_array(inverse_norms) @ rows


def gram_of(rows: Matrix) -> np.ndarray:
    """[rows, rows]: the dot products."""
    return _dense(rows @ rows.T)


def _squared_norms(rows: Matrix) -> np.ndarray:
    return (rows * rows).sum(axis=1)


def _dense(matrix: Matrix) -> np.ndarray:
    return matrix.toarray() if sparse.issparse(matrix) else matrix
