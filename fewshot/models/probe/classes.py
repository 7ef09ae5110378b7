"""The probe for classes: ridge regression on sentence vectors and character n-grams, with self-training."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from fewshot.data.documents import Document
from fewshot.errors import FewshotError
from fewshot.models.base import Lesson
from fewshot.models.classifying import Classifying
from fewshot.models.probe.calibration import Calibration
from fewshot.models.probe.names import name_examples
from fewshot.models.probe.ngrams import ngram_counts, rarity, relevance
from fewshot.models.probe.ridge import Centred, Ridge, unit_rows

_PART = 2000  # labelled rows solved at once; the weights of a larger support's parts are averaged
_SUPPORT_PULL = 0.45  # on the centre; without it, unlabelled text that is mostly one class drags the centre there
_UNLABELLED_WEIGHT = 0.3
_TYPICAL_SPREAD = 0.06  # of the scores, for when there is no text to measure it on


class ClassProbe(Classifying):
    is_semi_supervised = True
    support: Tensor
    ngram_scale: Tensor
    centre: Tensor  # here and in `weight`, the sentence vector's features come before the n-grams'
    weight: Tensor

    def __init__(
        self,
        *,
        descriptions: Mapping[Any, str] | None = None,
        penalty: float,
        inner_weight: float,
        ngram_share: float,
        name_weight: float,
        rounds: int,
        reweight: bool,
        max_unlabelled: int,
        **shared: Any,
    ) -> None:
        super().__init__(**shared)
        self.descriptions, self.penalty, self.name_weight = descriptions or {}, penalty, name_weight
        self.inner_weight, self.shares = inner_weight, (1 - ngram_share, ngram_share)
        self.rounds, self.reweight, self.max_unlabelled = rounds, reweight, max_unlabelled

    def learn(self, lesson: Lesson) -> None:
        # Names are read by how they differ from one another, so one alone says nothing.
        names = name_examples(self.classes, self.descriptions, fewest=2) if self.name_weight else []
        if not lesson.support and len(names) < len(self.classes):
            raise FewshotError("With no examples, each of two or more classes needs a name in words, or a description.")
        others = list(lesson.unlabelled) if self.rounds else []
        others = random.Random(0).sample(others, self.max_unlabelled) if len(others) > self.max_unlabelled else others
        table = _Table(self, lesson.support, names, others)
        calibration = self._self_train(table)
        if others and self.reweight:
            members = table.members
            if self.task == "multilabel":  # having no label is a class too
                members = np.column_stack([members, (1 - members).prod(1)])
            table.rescale(relevance(table.counts, members * table.weights[:, None]))
        weights, held_out = zip(*map(table.solve, table.parts), strict=True)
        spread = float(held_out[0].std()) if len(held_out[0]) > 1 else _TYPICAL_SPREAD
        self.facts |= {"support": [document.id for document in lesson.support], "unlabelled": len(others)}
        self.facts["calibration"] = calibration.rescaled(spread)._asdict()
        arrays = {
            "support": table.vectors[table.labelled],
            "ngram_scale": table.scale,
            "centre": np.concatenate([view.centres[0] for view in table.views]),
            "weight": sum(weights) / len(weights),
        }
        self.remember(**{name: torch.tensor(array, dtype=torch.float) for name, array in arrays.items()})

    def score(self, documents: Sequence[Document]) -> tuple[Tensor, Tensor]:
        vectors, size = self.vectors(documents), self.support.shape[1]
        ngrams = unit_rows(_counts(documents).multiply(self.ngram_scale.numpy()).tocsr())
        scores: Any = sum(
            Centred(rows, self.centre[None, own].numpy(), np.zeros(len(documents), int)).times(self.weight[own].numpy())
            for rows, own in ((vectors, slice(size)), (ngrams, slice(size, None)))
        )
        probabilities = Calibration(**self.facts["calibration"]).probabilities(scores)
        return torch.tensor(probabilities), torch.tensor(vectors) @ self.support.T

    def vectors(self, documents: Sequence[Document]) -> np.ndarray:
        if documents[0].focus:
            return unit_rows(self.encoder.examples(documents).numpy())
        readings = F.normalize(self.encoder.readings([document.text for document in documents]), dim=2)
        readings[:, 1:] *= self.inner_weight
        return unit_rows(readings.flatten(1).numpy())

    def _self_train(self, table: "_Table") -> Calibration:
        """Fills in the table's guesses. The calibration comes from before them, as they would flatter the support."""
        rows = table.parts[0]
        gram, known, labelled = table.gram(rows), ~table.guessed[rows], table.labelled[rows]
        ridge, targets = (
            Ridge(gram[known][:, known], table.weights[rows[known]], self.penalty),
            table.targets(rows[known]),
        )
        rates = table.rates if self.task == "multilabel" else None
        calibration = Calibration.fitted(ridge.held_out(targets)[labelled[known]], table.members[rows[labelled]], rates)
        if table.guessed.any():
            scores = gram[~known][:, known] @ ridge.coefficients(targets)
            ridge = Ridge(gram, table.weights[rows], self.penalty)
            for _ in range(self.rounds):
                table.members[table.guessed] = calibration.guesses(scores)
                scores = ridge.held_out(table.targets(rows))[~known]
        return calibration


class _Table:
    """One row for each labelled text, class name and unlabelled text, in that order."""

    def __init__(self, model: ClassProbe, *groups: Sequence[Document]) -> None:
        documents, kind = [d for group in groups for d in group], np.repeat([0, 1, 2], [len(g) for g in groups])
        self.model, (self.labelled, self.named, self.guessed) = model, kind == np.arange(3)[:, None]
        self.vectors = np.concatenate([model.vectors(group) for group in groups if group])
        self.counts, self.members = _counts(documents), model.targets(documents).numpy()
        self.weights = np.array([1, model.name_weight, _UNLABELLED_WEIGHT])[kind]
        given, count = self.members[self.labelled], len(model.classes)
        self.rates = np.full(count, 1 / count)
        if model.task == "multilabel":
            self.rates = (given.sum(0) + 1) / (len(given) + count + 1)
        elif len(given):  # nearly even out the classes
            balance = (given @ given.sum(0)) ** -0.75
            self.weights[self.labelled] = balance / balance.mean()
        # Dealt out by class, so that every part has its share of each.
        by_class, total = given.argmax(1).argsort(kind="stable"), max(1, -(-len(given) // _PART))
        self.parts = [np.concatenate([by_class[part::total], np.flatnonzero(~self.labelled)]) for part in range(total)]
        self.scale = np.float32(1)
        self.rescale(rarity(self.counts))

    def rescale(self, factors: np.ndarray) -> None:
        """Weight the n-grams, and centre both views. Names have their own centre, as they all differ from texts."""
        self.scale = self.scale * factors
        support, pool, names = (w / max(w.sum(), 1e-9) for w in (self.weights * self.labelled, ~self.named, self.named))
        texts = _SUPPORT_PULL * support + (1 - _SUPPORT_PULL) * pool if self.guessed.any() else support
        means = np.array([texts / texts.sum() if texts.any() else names, names], dtype=np.float32)
        matrices = self.vectors, unit_rows(self.counts.multiply(self.scale).tocsr())
        self.views = [Centred(matrix, means @ matrix, self.named.astype(int)) for matrix in matrices]

    def targets(self, rows: np.ndarray) -> np.ndarray:
        members, count, emphasis = self.members[rows], len(self.rates), 1.0
        if self.labelled.any() and not self.guessed.any():
            # With no self-training to spread what the names say, they speak louder, the fewer the examples.
            emphasis += min(0.5, 1.6 * count / self.labelled.sum())
        return np.where(self.named[rows, None], emphasis * (members - 1 / count), members - self.rates)

    def gram(self, rows: np.ndarray) -> np.ndarray:
        return np.sum([s * view.part(rows).gram() for view, s in zip(self.views, self.model.shares, strict=True)], 0)

    def solve(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The head's weights, and the leave-one-out scores of the labelled texts or, failing those, the others."""
        ridge, targets = Ridge(self.gram(rows), self.weights[rows], self.model.penalty), self.targets(rows)
        coefficients = ridge.coefficients(targets)
        weight = [
            s * v.part(rows).combination(coefficients) for v, s in zip(self.views, self.model.shares, strict=True)
        ]
        texts = self.labelled if self.labelled.any() else self.guessed
        return np.concatenate(weight, dtype=np.float32), ridge.held_out(targets)[texts[rows]]


def _counts(documents: Sequence[Document]) -> Any:
    return ngram_counts([d.text[slice(*d.focus)] if d.focus else d.text for d in documents])
