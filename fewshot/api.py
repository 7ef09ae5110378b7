"""The library: Classifier, Tagger and load."""

import logging
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError

from fewshot.data.cleaning import learnable_classes, of_one_task, usable
from fewshot.data.formats import unify_labels
from fewshot.data.in_memory import from_texts, with_labels, with_spans
from fewshot.data.protocol import check_count
from fewshot.deid.redaction import Redacted, redact
from fewshot.documents import Document, Prediction, Span, Task
from fewshot.encoders.cache import CACHE
from fewshot.encoders.hardware import choose_hardware
from fewshot.models.base import Lesson, Model
from fewshot.models.saving import load_model, public_settings, save_model
from fewshot.models.spec import make_recipe

log = logging.getLogger(__name__)
Texts = Iterable[str | None]
_MOST_CACHED = 2000  # texts in one call; more are a stream that will not come again


class _Estimator(BaseEstimator):
    """`plm` is a preset, a Hub id or a folder; None is the model's own default. `options` are the model's settings."""

    def __init__(
        self,
        model: str = "probe",
        plm: str | Path | None = None,
        seed: int = 0,
        options: Mapping[str, Any] | None = None,
        precision: str = "auto",
    ) -> None:
        self.model, self.plm, self.seed, self.options, self.precision = model, plm, seed, options, precision

    @property
    def classes_(self) -> np.ndarray:
        """The classes or entity types, in the order of the probability columns."""
        classes = self._fitted.classes
        return np.array(classes, dtype=object if len(set(map(type, classes))) > 1 else None)

    def explain(self, texts: Texts) -> list[Prediction]:
        """For each text, the answer with its confidence, whether the model abstains, and its evidence."""
        return self._apply(Model.predict, texts)

    def save(self, folder: str | Path, *, copy_encoder: bool = False) -> None:
        """`copy_encoder` puts a frozen encoder's files in the folder, for machines with no network."""
        save_model(self._fitted, Path(folder).expanduser(), copy_encoder=copy_encoder)

    def __sklearn_is_fitted__(self) -> bool:
        return "model_" in vars(self)

    @property
    def _fitted(self) -> Model:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError("Call fit first, or open a saved model with fewshot.load.")
        return self.model_

    def _fit(self, documents: list[Document], unlabelled: Texts | None, task: Task) -> Self:
        check_count("seed", seed := np.array(self.seed).item(), 0)
        support = unify_labels(of_one_task(usable(documents, "training")))
        task = (support[0].task if support else None) or task
        recipe = make_recipe(self.model, task, str(self.plm) if self.plm else None, self.options or {})
        described = [] if documents else list(recipe.settings.get("descriptions") or {})
        others = [document for document in from_texts([] if unlabelled is None else unlabelled) if not document.blank]
        classes = described or learnable_classes(support, task)
        model = recipe.build(choose_hardware(self.precision))
        model.fit(Lesson(support, classes, others, seed=seed))
        self.model_ = model
        return self

    def _apply(self, work: Callable[[Model, list[Document]], list[Any]], texts: Texts) -> list[Any]:
        documents = from_texts(texts)
        if blank := sum(document.blank for document in documents):
            log.warning("%d of %d texts are empty, and get no answer.", blank, len(documents))
        with CACHE.using(enabled=len(documents) <= _MOST_CACHED):
            return work(self._fitted, documents)


class Classifier(ClassifierMixin, _Estimator):
    def fit(
        self, texts: Texts, labels: Iterable[Any], unlabelled: Texts | None = None, ids: Iterable[Any] | None = None
    ) -> Self:
        """A list of labels for each text means multi-label. `ids` name the examples in a prediction's evidence."""
        return self._fit(with_labels(from_texts(texts, ids), labels), unlabelled, "classes")

    def predict(self, texts: Texts) -> list[Any]:
        """A label, or a list of them, for each text; None for an empty text."""
        return [one.label if one.labels is None else list(one.labels) for one in self.explain(texts)]

    def predict_proba(self, texts: Texts) -> np.ndarray:
        """[texts, classes]. An empty text gets equal probabilities or, if multi-label, zeros."""
        count = len(self._fitted.classes)
        unknown = [1 / count if self._fitted.task == "classes" else 0.0] * count
        return np.array([one.probabilities or unknown for one in self.explain(texts)]).reshape(-1, count)


class Tagger(_Estimator):
    def fit(
        self, texts: Texts, spans: Iterable[Any], unlabelled: Texts | None = None, ids: Iterable[Any] | None = None
    ) -> Self:
        """`spans` holds, for each text, a list of `(start, end, label)` with the end excluded."""
        return self._fit(with_spans(from_texts(texts, ids), spans), unlabelled, "spans")

    def predict(self, texts: Texts) -> list[list[Span]]:
        return [list(one.spans or ()) for one in self.explain(texts)]

    def redact(self, texts: Texts) -> list[Redacted]:
        """Each text with its identifiers replaced by [TYPE]. This aids a review, and certifies nothing."""
        return self._apply(redact, texts)


def load(folder: str | Path, *, precision: str = "auto") -> Classifier | Tagger:
    """Open what `save` or a training job wrote."""
    model = load_model(Path(folder), choose_hardware(precision))
    kind = Tagger if model.task == "spans" else Classifier
    estimator = kind(
        model.name, model.encoder.checkpoint.name, options=public_settings(model.settings), precision=precision
    )
    estimator.model_ = model
    return estimator
