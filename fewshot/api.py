"""The library: Classifier, Tagger and load."""

import logging
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError

from fewshot.config.settings import Seed, Settings
from fewshot.data.cleaning import learnable_classes, of_one_task, usable
from fewshot.data.formats import unify_labels
from fewshot.data.in_memory import from_texts, with_labels, with_spans
from fewshot.deid.detection import Detection
from fewshot.deid.replacement import Redacted, mask
from fewshot.deid.settings import RedactionSettings
from fewshot.documents import Document, Prediction, Span, Task
from fewshot.encoders.cache import VectorCache
from fewshot.encoders.hardware import choose_hardware
from fewshot.errors import FewshotError
from fewshot.models.base import Model, TrainingData
from fewshot.models.saving import load_model, save_model
from fewshot.models.spec import build_model
from fewshot.training.options import TrainerOptions

if TYPE_CHECKING:
    from pytorch_lightning import Trainer

log = logging.getLogger(__name__)
Texts = Iterable[str | None]
CACHE = VectorCache()  # in memory only. All estimators share it, so that a refit encodes nothing again
_MOST_CACHED = 2000  # texts in one call; more are a stream that will not come again


class _FitSettings(Settings):
    seed: Seed


class _Estimator(BaseEstimator):
    """What `Classifier` and `Tagger` share.

    Args:
        model: The name of a preset in conf/model, or in `config_dir`.
        plm: A preset, a Hub id or a folder; None is the model's own default.
        options: The model's settings, such as `{"threshold": 0.7}`.
        precision: auto, fp32 or bf16.
        config_dir: A folder of your own presets, as `--config-dir` names it.
        device: auto, cpu, cuda, cuda:N or mps.
    """

    def __init__(
        self,
        model: str = "probe",
        plm: str | Path | None = None,
        seed: int = 0,
        options: Mapping[str, Any] | None = None,
        precision: str = "auto",
        config_dir: str | Path | None = None,
        device: str = "auto",
    ) -> None:
        self.model = model
        self.plm = plm
        self.seed = seed
        self.options = options
        self.precision = precision
        self.config_dir = config_dir
        self.device = device

    @property
    def classes_(self) -> np.ndarray:
        """The classes or entity types, in the order of the probability columns."""
        classes = self._fitted.classes
        has_mixed_types = len(set(map(type, classes))) > 1
        return np.array(classes, dtype=object if has_mixed_types else None)

    def explain(self, texts: Texts) -> list[Prediction]:
        """For each text, the answer with its confidence, whether the model abstains, and its evidence."""
        documents = _documents_to_answer(texts)
        return self._model_for(documents).predict(documents)

    def save(self, folder: str | Path, *, copy_encoder: bool = False) -> None:
        """`copy_encoder` puts a frozen encoder's files in the folder, for machines with no network."""
        save_model(self._fitted, folder, copy_encoder=copy_encoder)

    def __sklearn_is_fitted__(self) -> bool:
        return "model_" in vars(self)

    @property
    def _fitted(self) -> Model:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError("Call fit first, or open a saved model with fewshot.load.")
        return self.model_

    def _model_for(self, documents: list[Document]) -> Model:
        return self._fitted if len(documents) <= _MOST_CACHED else self._fitted.without_cache()

    def _fit(
        self,
        given: list[Document],
        dev: list[Document],
        unlabelled: Texts | None,
        task: Task,
        trainer: "Trainer | None",
    ) -> Self:
        seed = _FitSettings.parse({"seed": np.array(self.seed).item()}).seed
        support, dev = usable(given, "training"), usable(dev, "development")
        unified = unify_labels(of_one_task(support + dev))
        support, dev = unified[: len(support)], unified[len(support) :]
        if support:
            task = support[0].task or task
        config_dirs = [self.config_dir] if self.config_dir else []
        model = build_model(
            self.model,
            task,
            self.plm,
            self.options,
            precision=self.precision,
            device=self.device,
            cache=CACHE,
            config_dirs=config_dirs,
        )
        if (trainer or dev) and not model.uses_lightning:
            raise FewshotError(f"The model {self.model} trains no network, so it takes no trainer and no dev.")
        described = list((self.options or {}).get("descriptions") or {})
        classes = described if described and not given else learnable_classes(support, task)
        others = [document for document in from_texts(() if unlabelled is None else unlabelled) if not document.blank]
        model.fit(
            TrainingData(support, classes, others, dev, seed=seed, trainer_options=TrainerOptions(trainer=trainer))
        )
        self.model_ = model
        return self


class Classifier(ClassifierMixin, _Estimator):
    """Gives each text a label, or several. It works in scikit-learn's pipelines."""

    def fit(
        self,
        texts: Texts,
        labels: Iterable[Any],
        unlabelled: Texts | None = None,
        ids: Iterable[Any] | None = None,
        *,
        dev: tuple[Texts, Iterable[Any]] = ((), ()),
        trainer: "Trainer | None" = None,
    ) -> Self:
        """Learn from a few examples.

        Args:
            labels: One for each text. A list of labels for each text means multi-label.
            unlabelled: Other texts of the same kind, for self-training.
            ids: Name the examples in a prediction's evidence.
            dev: Texts and their labels for validation, where the model trains a network.
            trainer: Your own Lightning Trainer, for such a model.
        """
        support = with_labels(from_texts(texts, ids), labels)
        return self._fit(support, with_labels(from_texts(dev[0]), dev[1]), unlabelled, "classes", trainer)

    def predict(self, texts: Texts) -> list[Any]:
        """A label, or a list of them, for each text; None for an empty text."""
        predictions = self.explain(texts)
        return [answer.label if answer.labels is None else list(answer.labels) for answer in predictions]

    def predict_proba(self, texts: Texts) -> np.ndarray:
        """[texts, classes]. An empty text gets equal probabilities or, if multi-label, zeros."""
        count = len(self._fitted.classes)
        if_empty = [1 / count if self._fitted.task == "classes" else 0.0] * count
        rows = [prediction.probabilities or if_empty for prediction in self.explain(texts)]
        return np.array(rows).reshape(-1, count)


class Tagger(_Estimator):
    """Finds entities in texts, and can hide them."""

    def fit(
        self,
        texts: Texts,
        spans: Iterable[Any],
        unlabelled: Texts | None = None,
        ids: Iterable[Any] | None = None,
        *,
        dev: tuple[Texts, Iterable[Any]] = ((), ()),
        trainer: "Trainer | None" = None,
    ) -> Self:
        """As `Classifier.fit`. `spans` holds, for each text, a list of `(start, end, label)` with the end excluded."""
        support = with_spans(from_texts(texts, ids), spans)
        return self._fit(support, with_spans(from_texts(dev[0]), dev[1]), unlabelled, "spans", trainer)

    def predict(self, texts: Texts) -> list[list[Span]]:
        """Each text's entities, in order."""
        return [list(prediction.spans or ()) for prediction in self.explain(texts)]

    def redact(self, texts: Texts) -> list[Redacted]:
        """Each text with this tagger's finds, and the built-in ones, replaced by [TYPE]. `Redactor` has options."""
        documents = _documents_to_answer(texts)
        model = self._model_for(documents)
        detected = Detection(RedactionSettings(), model.encoder.hardware, model).detect(documents)
        return [mask(document.text, found.spans) for document, found in zip(documents, detected, strict=True)]


def load(
    folder: str | Path, *, precision: str = "auto", device: str = "auto", config_dir: str | Path | None = None
) -> Classifier | Tagger:
    """Open what `save` or a training job wrote. A method of your own needs its `config_dir`."""
    config_dirs = [config_dir] if config_dir else []
    model = load_model(Path(folder), choose_hardware(precision, device), cache=CACHE, config_dirs=config_dirs)
    estimator_class = Tagger if model.task == "spans" else Classifier
    plm, options = model.encoder.checkpoint.name, model.settings.public()
    estimator = estimator_class(
        model.name, plm, options=options, precision=precision, device=device, config_dir=config_dir
    )
    estimator.model_ = model
    return estimator


def _documents_to_answer(texts: Texts) -> list[Document]:
    documents = from_texts(texts)
    if blank := sum(document.blank for document in documents):
        log.warning("%d of %d texts are empty, and get no answer.", blank, len(documents))
    return documents
