"""The probe for classes: ridge regression on sentence vectors and character n-grams, with self-training."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from fewshot.data.sampling import at_most
from fewshot.documents import Document
from fewshot.errors import FewshotError
from fewshot.models.base import Lesson
from fewshot.models.classification.base import Classifying
from fewshot.models.classification.probe.calibration import Calibration, standardised
from fewshot.models.classification.probe.design_matrix import Table
from fewshot.models.classification.probe.ngrams import ngram_counts
from fewshot.models.classification.probe.ridge import Centred, Ridge, unit_rows
from fewshot.text.label_names import name_examples

_ANCHOR = 0.4  # the say that the first guesses keep in every round, which stops a class from running away
# The usual spread of the scores with no examples. A few alike texts would make it seem far less.
_NAMES_SPREAD, _SELF_TRAINED_SPREAD = 0.06, 0.15


class ClassProbe(Classifying):
    is_semi_supervised = True
    keeps_answers_in_bf16 = ("classes",)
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
        self.inner_weight, self.ngram_share = inner_weight, ngram_share
        self.rounds, self.reweight, self.max_unlabelled = rounds, reweight, max_unlabelled

    def learn(self, lesson: Lesson) -> None:
        # Names are read by how they differ from one another, so one alone says nothing.
        names = name_examples(self.classes, self.descriptions, fewest=2) if self.name_weight else []
        if not lesson.support and len(names) < len(self.classes):
            raise FewshotError("With no examples, each of two or more classes needs a name in words, or a description.")
        others = at_most(lesson.unlabelled, self.max_unlabelled if self.rounds else 0)
        self.facts["inner"] = not any(document.focus for document in lesson.support)  # a word has one vector
        table = self._table(lesson.support, names, others)
        calibration = self._self_train(table)
        weights, held_out = zip(*(self._solve(table, part) for part in range(len(table.parts))), strict=True)
        spread = float(held_out[0].std()) if held_out[0].size else 0
        if not lesson.support:
            spread = max(spread, _SELF_TRAINED_SPREAD if others else _NAMES_SPREAD)
        self.facts |= {"support": [document.id for document in lesson.support], "unlabelled": len(others)}
        self.facts["calibration"] = calibration.rescaled(spread)._asdict()
        arrays = {
            "support": table.vectors[table.labelled],
            "ngram_scale": table.scale,
            "centre": np.concatenate([view.centres[0] for view in table.views(0)]),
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
        return torch.tensor(probabilities), torch.tensor(vectors @ self.support.numpy().T)

    def vectors(self, documents: Sequence[Document]) -> np.ndarray:
        if not self.facts.get("inner"):
            return unit_rows(self.encoder.examples(documents).numpy())
        readings = F.normalize(self.encoder.readings([document.text for document in documents]), dim=2)
        readings[:, 1:] *= self.inner_weight
        return unit_rows(readings.flatten(1).numpy())

    def _table(self, *groups: Sequence[Document]) -> Table:
        documents = [document for group in groups for document in group]
        return Table(
            np.concatenate([self.vectors(group) for group in groups if group]),
            _counts(documents),
            self.targets(documents).numpy(),
            [len(group) for group in groups],
            multilabel=self.task == "multilabel",
            name_weight=self.name_weight,
            ngram_share=self.ngram_share,
        )

    def _self_train(self, table: Table) -> Calibration:
        """Fills in the table's guesses. The calibration comes from before them, as they would flatter the support."""
        rows, gram = table.parts[0], table.gram(0)
        known, labelled = ~table.guessed[rows], table.labelled[rows]
        ridge = Ridge(gram[known][:, known], table.weights[rows[known]], self.penalty)
        targets, rates = table.targets(rows[known]), table.rates if table.multilabel else None
        calibration = Calibration.fitted(ridge.held_out(targets)[labelled[known]], table.members[rows[labelled]], rates)
        if table.guessed.any():
            first = standardised(gram[~known][:, known] @ ridge.coefficients(targets))
            table.guess(calibration.guesses(first))
            for _ in range(self.rounds - 1):
                scores = self._ridge(table, 0).held_out(table.targets(rows))[~known]
                table.guess(calibration.guesses(_ANCHOR * first + (1 - _ANCHOR) * standardised(scores)))
            if self.reweight:
                table.favour_telling_ngrams()
        return calibration

    def _ridge(self, table: Table, part: int) -> Ridge:
        return Ridge(table.gram(part), table.weights[table.parts[part]], self.penalty)

    def _solve(self, table: Table, part: int) -> tuple[np.ndarray, np.ndarray]:
        """The head's weights, and the leave-one-out scores of the labelled texts or, failing those, the others."""
        rows, ridge = table.parts[part], self._ridge(table, part)
        targets, texts = table.targets(rows), table.labelled if table.labelled.any() else table.guessed
        views = zip(table.shares, table.views(part), strict=True)
        coefficients = ridge.coefficients(targets)
        weight = [share * view.combination(coefficients) for share, view in views]
        return np.concatenate(weight, dtype=np.float32), ridge.held_out(targets)[texts[rows]]


def _counts(documents: Sequence[Document]) -> Any:
    return ngram_counts([d.text[slice(*d.focus)] if d.focus else d.text for d in documents])
