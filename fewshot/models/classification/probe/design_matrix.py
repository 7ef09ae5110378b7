"""All that the class probe learns from, as one table: a row for each labelled text, class name and unlabelled text."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from fewshot.models.classification.probe.ngrams import rarity, relevance
from fewshot.models.classification.probe.ridge import Centred, products, unit_rows

_PART = 2000  # labelled rows solved at once; the weights of a larger support's parts are averaged
_UNLABELLED_WEIGHT = 0.3
_LEAST_PULL = 0.2  # of the support on the centre
_FEW_TEXTS = 50  # unlabelled texts that halve the rest of that pull


class Table:
    """`sizes` counts the three kinds of row. `members` is [rows, classes], and self-training fills in its last rows."""

    _products: dict[int, list[np.ndarray]]  # of the part that was last solved

    def __init__(
        self,
        vectors: np.ndarray,
        counts: sparse.csr_array,
        members: np.ndarray,
        sizes: Sequence[int],
        *,
        multilabel: bool,
        name_weight: float,
        ngram_share: float,
    ) -> None:
        kind = np.repeat([0, 1, 2], sizes)
        self.labelled, self.named, self.guessed = kind == np.arange(3)[:, None]
        self.vectors, self.counts, self.members, self.multilabel = vectors, counts, members, multilabel
        self.shares, self.weights = (1 - ngram_share, ngram_share), np.array([1.0, name_weight, 0])[kind]
        given, count = members[self.labelled], members.shape[1]
        self.rates = np.full(count, 1 / count)
        if multilabel:
            self.rates = (given.sum(0) + 1) / (len(given) + count + 1)
        elif len(given):  # nearly even out the classes
            balance = (given @ given.sum(0)) ** -0.75
            self.weights[self.labelled] = balance / balance.mean()
        # Dealt out by class, so that every part has its share of each.
        by_class, total = given.argmax(1).argsort(kind="stable"), max(1, -(-len(given) // _PART))
        self.parts = [np.concatenate([by_class[part::total], np.flatnonzero(~self.labelled)]) for part in range(total)]
        self._scale_ngrams(rarity(counts))

    def guess(self, members: np.ndarray) -> None:
        """Give the unlabelled texts soft labels.

        Each guessed class weighs the same, however many texts it has. Else a pool that is mostly one class would drag
        the centre into that class, and split it.
        """
        self.members[self.guessed] = members
        balance = np.ones(len(members)) if self.multilabel else members @ (1 / (members.sum(0) + 2))
        self.weights[self.guessed] = _UNLABELLED_WEIGHT * balance / balance.mean()

    def favour_telling_ngrams(self) -> None:
        """Fully so only with many guesses: a few say too little."""
        members, guesses = self.members, int(self.guessed.sum())
        if self.multilabel:  # having no label is a class too
            members = np.column_stack([members, (1 - members).prod(1)])
        trust = guesses / (guesses + 2 * _FEW_TEXTS)
        self._scale_ngrams(self.scale * relevance(self.counts, members * self.weights[:, None]) ** trust)

    def views(self, part: int) -> list[Centred]:
        """A part's vectors and n-grams. Names have a centre of their own, as they all differ from texts."""
        kinds = (self.labelled, self.named, self.guessed)
        support, names, pool = (self.weights * kind / max(self.weights @ kind, 1e-9) for kind in kinds)
        pull = _LEAST_PULL + (1 - _LEAST_PULL) * _FEW_TEXTS / (_FEW_TEXTS + self.guessed.sum())
        texts = pull * support + (1 - pull) * pool
        if not texts.any():  # names alone, and nothing guessed yet
            texts = 1.0 * (self.guessed if self.guessed.any() else self.named)
        means, rows = np.array([texts / texts.sum(), names], dtype=np.float32), self.parts[part]
        return [Centred(matrix[rows], means @ matrix, self.named[rows].astype(int)) for matrix in self._matrices]

    def gram(self, part: int) -> np.ndarray:
        if part not in self._products:  # the costly step, which no new centre changes
            self._products = {part: [products(matrix[self.parts[part]]) for matrix in self._matrices]}
        views = zip(self.shares, self.views(part), self._products[part], strict=True)
        return np.sum([share * view.gram(own) for share, view, own in views], 0)

    def targets(self, rows: np.ndarray) -> np.ndarray:
        members, count, emphasis = self.members[rows], len(self.rates), 1.0
        if self.labelled.any() and not self.weights[self.guessed].any():
            # With no self-training to spread what the names say, they speak louder, the fewer the examples.
            emphasis += min(0.5, 1.6 * count / self.labelled.sum())
        return np.where(self.named[rows, None], emphasis * (members - 1 / count), members - self.rates)

    def _scale_ngrams(self, scale: np.ndarray) -> None:
        self.scale, self._matrices = scale, (self.vectors, unit_rows(self.counts.multiply(scale).tocsr()))
        self._products = {}
