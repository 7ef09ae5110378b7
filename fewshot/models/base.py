"""The contract of a model: it owns an encoder, fits on documents and predicts on documents."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar

import torch
from torch import Tensor, nn

from fewshot.documents import Document, Prediction, Span, Task
from fewshot.encoders.base import Encoder
from fewshot.progress import progress

_CHUNK_CHARACTERS = 200_000  # predicted at once: enough for full batches, and little memory


@dataclass(frozen=True)
class Lesson:
    """All that a model may learn from. The test set is never part of it."""

    support: Sequence[Document]
    classes: Sequence[Any]
    unlabelled: Sequence[Document] = ()
    dev: Sequence[Document] = ()  # a source stage chooses its best epoch on these
    origin: Mapping[str, Any] = field(default_factory=dict)  # what a source stage records about its corpus
    seed: int = 0
    trainer: Mapping[str, Any] = field(default_factory=dict)  # Lightning's own keys
    resume_file: Path | None = None


class Model(nn.Module):
    """What a model learns is its tensors and `facts`, which is JSON. Those two are what is saved."""

    tunes_encoder: ClassVar[bool] = False
    is_source_stage: ClassVar[bool] = False
    is_semi_supervised: ClassVar[bool] = False
    keeps_answers_in_bf16: ClassVar[tuple[Task, ...]] = ()  # the tasks on which 99% of them were measured to stay

    # Set by `Recipe.around`.
    name: str
    task: Task
    settings: dict[str, Any]

    def __init__(self, encoder: Encoder, *, threshold: float) -> None:
        super().__init__()
        self.encoder, self.threshold = encoder, threshold
        self.facts: dict[str, Any] = {}

    @property
    def classes(self) -> list[Any]:
        return self.facts["classes"]

    def fit(self, lesson: Lesson) -> None:
        self.facts = {"classes": list(lesson.classes)}
        with torch.random.fork_rng():  # the caller's own random state is left as it was
            torch.manual_seed(lesson.seed)
            self.build()
            self.learn(lesson)
        self.finish()

    def build(self) -> None:
        """Make the layers whose shapes depend on the classes, before learning or loading."""

    def learn(self, lesson: Lesson) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """Leave training for good."""
        self.cpu().eval()
        self.encoder.freeze()

    def remember(self, **tensors: Tensor) -> None:
        """Keep tensors as attributes that are saved with the model."""
        for name, tensor in tensors.items():
            self.register_buffer(name, tensor.detach().contiguous())

    @torch.no_grad()
    def predict(self, documents: Sequence[Document]) -> list[Prediction]:
        """One prediction for each document, in order."""
        answers = iter(self._in_chunks(self.answer, [document for document in documents if not document.blank]))
        nothing = Prediction(
            labels=() if self.task == "multilabel" else None, spans=() if self.task == "spans" else None
        )
        return [nothing if document.blank else self._abstaining(next(answers)) for document in documents]

    @torch.no_grad()
    def suspects(self, documents: Sequence[Document]) -> list[tuple[Span, ...]]:
        """What redaction should hide in each document: the entities, and whatever else may well be one."""
        found = iter(self._in_chunks(self.suspect, [document for document in documents if not document.blank]))
        return [() if document.blank else next(found) for document in documents]

    def answer(self, documents: Sequence[Document]) -> list[Prediction]:
        """Predictions for a few documents, none of them blank."""
        raise NotImplementedError

    def suspect(self, documents: Sequence[Document]) -> list[tuple[Span, ...]]:
        return [prediction.spans or () for prediction in self.answer(documents)]

    def _abstaining(self, prediction: Prediction) -> Prediction:
        unsure = prediction.confidence is not None and prediction.confidence < self.threshold
        return replace(prediction, abstained=unsure)

    @staticmethod
    def _in_chunks(work: Any, documents: Sequence[Document]) -> list[Any]:
        # Texts of like length go together, since the encoder batches by length.
        order = sorted(range(len(documents)), key=lambda row: len(documents[row].text))
        chunks, size = list[list[int]](), _CHUNK_CHARACTERS
        for row in order:
            if size >= _CHUNK_CHARACTERS:
                chunks.append([])
                size = 0
            chunks[-1].append(row)
            size += len(documents[row].text) + 50  # even the shortest text has a vector
        results: dict[int, Any] = {}
        with progress(None, "Predicting", "text", len(documents)) as bar:
            for chunk in chunks:
                results.update(zip(chunk, work([documents[row] for row in chunk]), strict=True))
                bar.update(len(chunk))
        return [results[row] for row in range(len(documents))]
