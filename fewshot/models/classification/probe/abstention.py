"""Two reasons to abstain that a threshold on the confidence misses.

With two classes the confidence is never under a half, so a near tie needs a rule of its own. And a softmax is sure
of something even for a text that belongs to no class, so the probe also knows a few texts that belong to none.
"""

import numpy as np

# Model-written. They stand for what is not a note: stray numbers, noise, placeholders and everyday prose.
BACKGROUND_TEXTS = (
    "3 1 4 1 5 9 2 6",
    "48213",
    "00:00 01/01 -- 77.7",
    "?! ... ### ---",
    "xq zvk wrtp jjh",
    "aaaa bbbb cccc",
    "N/A",
    "test",
    "The train to the coast leaves at noon.",
    "Stir the flour into the melted butter.",
    "Shares fell after the quarterly earnings call.",
    "Our team lost the match in extra time.",
    "Click here to reset your password.",
    "She painted the fence on a sunny weekend.",
    "The committee will vote on the budget next week.",
    "Le musée est fermé le lundi.",
)


def is_near_tie(probabilities: np.ndarray, min_margin: float, *, multilabel: bool) -> np.ndarray:
    """[texts]: whether the best class, or any label's yes or no, leads the alternative by less than `min_margin`."""
    if multilabel:
        margins = np.abs(2 * probabilities - 1).min(1)
    else:
        runner_up, best = np.sort(probabilities, axis=1)[:, -2:].T
        margins = best - runner_up
    return margins < min_margin


def is_unfamiliar(vectors: np.ndarray, known_vectors: np.ndarray, background_vectors: np.ndarray) -> np.ndarray:
    """[texts]: open-set rejection by nearest neighbour, which needs no threshold and so suits any encoder.

    A text is unfamiliar if a background text is nearer to it than every example and class name. Vectors are unit.
    """
    nearest_known = (vectors @ known_vectors.T).max(1, initial=-np.inf)
    nearest_background = (vectors @ background_vectors.T).max(1, initial=-np.inf)
    return nearest_background > nearest_known + 1e-4  # an example may itself be one of the background texts
