"""F1 from counts, for where there are too many sets of counts to score each with scikit-learn."""

from typing import Any

import numpy as np


def f1_from_counts(true_positives: Any, gold_and_predicted: Any) -> Any:
    """Numbers or arrays. `gold_and_predicted` is the sum of both counts; where it is 0, so is F1."""
    return 2 * true_positives / np.maximum(gold_and_predicted, 1e-9)
