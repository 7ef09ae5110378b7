"""The contract of a model: it owns an encoder, fits on documents and predicts on documents."""

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self, TypeVar

import torch
from torch import Tensor, nn

from fewshot.chunking import chunked
from fewshot.config.settings import Fraction, Settings
from fewshot.data.fingerprints import fingerprints_of
from fewshot.documents import Document, Prediction, Task
from fewshot.encoders.base import Encoder
from fewshot.encoders.checkpoint import Checkpoint
from fewshot.errors import FewshotError
from fewshot.progress import progress
from fewshot.training.options import TrainerOptions

Result = TypeVar("Result")
_CHUNK_CHARACTERS = 200_000  # predicted at once: enough for full batches, and little memory
_CHARACTERS_PER_TEXT = 50  # even the shortest text has a vector


@dataclass(frozen=True)
class TrainingData:
    """All that a model may learn from, and the options of its Trainer. The test set is never part of it."""

    support: Sequence[Document]
    classes: Sequence[Any]
    unlabelled: Sequence[Document] = ()
    dev: Sequence[Document] = ()  # for validation
    origin: Mapping[str, Any] = field(default_factory=dict)  # what a source stage records about its corpus
    seed: int = 0
    trainer_options: TrainerOptions = field(default_factory=TrainerOptions)


class ModelSettings(Settings):
    """What every model has. A method's own settings extend this."""

    adjustable: ClassVar[tuple[str, ...]] = ("threshold",)  # may be changed on a fitted model

    threshold: Fraction

    def public(self) -> dict[str, Any]:
        """What may be saved and shown. Label descriptions are the user's own text, and are needed only to fit."""
        return self.model_dump(exclude={"descriptions"})

    def adjusted(self, changes: Mapping[str, Any]) -> Self:
        """These settings with `changes`, which must need no new fit."""
        if fixed := changes.keys() - set(self.adjustable):
            allowed = " and ".join(f"model.{key}" for key in self.adjustable)
            raise FewshotError(f"model.{min(fixed)} cannot be set on this trained model, which takes only {allowed}.")
        return self.parse({**dict(self), **changes}, "model.")


class Model(nn.Module):
    """A plain module. What it learns is its parameters, its buffers and `metadata`, which is JSON; those are saved.

    A method subclasses `TextClassifier` or `SequenceTagger`, and names its settings' class by annotating `settings`.
    """

    settings: ModelSettings

    uses_lightning: ClassVar[bool] = False
    trains_encoder: ClassVar[bool] = False
    is_source_stage: ClassVar[bool] = False
    is_semi_supervised: ClassVar[bool] = False
    bf16_tasks: ClassVar[tuple[Task, ...]] = ()  # those on which bf16 was measured to keep F1

    def __init__(self, name: str, task: Task, encoder: Encoder, settings: ModelSettings) -> None:
        super().__init__()
        self.name = name  # of its preset
        self.task = task
        self.encoder = encoder
        self.settings = settings
        self.metadata: dict[str, Any] = {}
        self.entailment: Checkpoint | None = None  # an NLI model that it also needs, chosen while fitting

    @classmethod
    def takes_bf16(cls, task: Task, settings: Any) -> bool:
        """Whether precision=auto means bf16, where the hardware has it."""
        return task in cls.bf16_tasks

    @property
    def classes(self) -> list[Any]:
        """The classes or entity types, in the order of the model's outputs."""
        return self.metadata["classes"]

    def build(self, classes: Sequence[Any]) -> None:
        """Make the untrained layers for these classes."""
        self.metadata = {"classes": list(classes)}
        self._build()

    def fit(self, data: TrainingData) -> None:
        """Build the model and learn from `data`. The caller's own random state is left as it was."""
        with self.encoder.hardware.seeded(data.seed):
            self.build(data.classes)
            self._fit(data)
        self.add_training_rows(data.support)
        self.finish()

    def add_training_rows(self, documents: Sequence[Document]) -> None:
        """Keep one-way fingerprints of these rows, by which an evaluation knows to leave them out."""
        added = {fingerprint.serialise() for fingerprint in fingerprints_of(documents)}
        self.metadata["training_rows"] = sorted(added.union(self.metadata.get("training_rows", [])))

    def finish(self) -> None:
        """Leave training for good."""
        self.cpu().eval()
        self.encoder.freeze()

    def predict(self, documents: Sequence[Document]) -> list[Prediction]:
        """One prediction for each document, in order."""
        labels = () if self.task == "multilabel" else None
        spans = () if self.task == "spans" else None
        return self._map_documents(self._predict, documents, if_blank=Prediction(labels=labels, spans=spans))

    def without_cache(self) -> Self:
        """A twin that shares every tensor and keeps no vectors, for a stream of texts that will not come again."""
        encoder = copy.copy(self.encoder)
        encoder.cache = None
        shared = {id(tensor): tensor for tensor in self.state_dict(keep_vars=True).values()}
        return copy.deepcopy(self, memo={**shared, id(self.encoder): encoder, id(self.metadata): self.metadata})

    def why_not_saved(self) -> str | None:
        """A message for the user, if this model must not be written to disk."""
        return None

    def tensors_to_save(self) -> dict[str, Tensor]:
        """All that was learned, but for the encoder's own weights."""
        return self.state_dict()

    def _build(self) -> None:
        """Declare the layers and the buffers, before fitting or loading."""

    def _fit(self, data: TrainingData) -> None:
        raise NotImplementedError

    def _predict(self, documents: Sequence[Document]) -> list[Prediction]:
        """Predictions for a few documents, none of them blank."""
        raise NotImplementedError

    @torch.no_grad()
    def _map_documents(
        self, answer: Callable[[list[Document]], Sequence[Result]], documents: Sequence[Document], if_blank: Result
    ) -> list[Result]:
        """Apply `answer` to the documents that have text, a chunk at a time."""
        rows = [row for row, document in enumerate(documents) if not document.blank]
        rows.sort(key=lambda row: len(documents[row].text))  # the encoder batches by length
        results = [if_blank] * len(documents)
        with progress(None, "Predicting", "text", len(rows)) as bar:
            for chunk in chunked(rows, lambda row: len(documents[row].text) + _CHARACTERS_PER_TEXT, _CHUNK_CHARACTERS):
                for row, result in zip(chunk, answer([documents[row] for row in chunk]), strict=True):
                    results[row] = result
                bar.update(len(chunk))
        return results


def empty_buffer() -> Tensor:
    """Declares a tensor that fitting assigns, in any shape, and that is saved with the model."""
    return nn.Buffer(torch.empty(0))
