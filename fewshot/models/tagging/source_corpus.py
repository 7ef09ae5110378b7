"""A source stage trains an encoder on a whole NER corpus, and leaves it for the few-shot taggers."""

import copy
import logging
import math
import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

import torch
from pytorch_lightning import Callback, Trainer
from pytorch_lightning.callbacks import ModelCheckpoint

from fewshot.documents import Document
from fewshot.encoders.bilstm import BiLstmEncoder
from fewshot.encoders.windows import even_cuts
from fewshot.models.base import Lesson
from fewshot.models.tagging.base import Tagging
from fewshot.models.tagging.transitions import count_transitions
from fewshot.text.sentences import sentences_of, split_document
from fewshot.text.tags import tags_from_spans
from fewshot.training.modules import Trained

log = logging.getLogger(__name__)


class SourceStage(Tagging, Trained):
    tunes_encoder = True
    is_source_stage = True

    def __init__(
        self, *, optimizer: Literal["adamw", "sgd"], dev_sentences: int, glove: str | None = None, **shared: Any
    ) -> None:
        super().__init__(**shared)
        self.optimizer, self.dev_sentences, self.glove = optimizer, dev_sentences, glove

    def fit(self, lesson: Lesson) -> None:
        """Where the corpus has no development set, a tenth of its training sentences becomes one."""
        train, dev = _shuffled_sentences(lesson.support), _shuffled_sentences(lesson.dev)
        if not dev:
            held_out = min(len(train) // 10, self.dev_sentences)
            dev, train = train[:held_out], train[held_out:]
        tags = [tags_from_spans(s.offsets, d.spans or (), "io") for d in train for s in sentences_of(d)]
        self.encoder.source = {**lesson.origin, "types": list(lesson.classes), "transitions": count_transitions(tags)}
        if isinstance(self.encoder, BiLstmEncoder) and self.encoder.network is None:
            with torch.random.fork_rng():
                torch.manual_seed(lesson.seed)
                self.encoder.start((s for document in train for s in sentences_of(document)), self.glove)
            self.encoder.source["glove"] = bool(self.glove)
            if not self.glove:
                log.warning("The BiLSTM's word vectors start at random, not from GloVe; model.glove names a file.")
        super().fit(replace(lesson, support=train, dev=dev[: self.dev_sentences]))

    def build(self) -> None:
        self.network = self.encoder.network

    def optimise_on_source(self, train: Sequence[Any], dev: Sequence[Any], lesson: Lesson) -> None:
        callbacks: list[Callback] = [_BestEpoch([dev[a:b] for a, b in even_cuts(len(dev), self.batch_size) if a < b])]
        if lesson.resume_file:
            folder, name = lesson.resume_file.parent, lesson.resume_file.stem
            callbacks.append(ModelCheckpoint(folder, name, enable_version_counter=False, save_on_train_epoch_end=True))
            lesson = replace(lesson, trainer={"enable_checkpointing": True, **lesson.trainer})
        self.optimise(train, lesson, callbacks)

    def configure_optimizers(self) -> Any:
        steps = self.trainer.estimated_stepping_batches
        optimizer = torch.optim.SGD(self.parameters(), self.lr) if self.optimizer == "sgd" else None
        optimizer = optimizer or super().configure_optimizers()
        decay = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: max(0, 1 - step / steps))
        return {"optimizer": optimizer, "lr_scheduler": {"scheduler": decay, "interval": "step"}}


def _shuffled_sentences(documents: Sequence[Document]) -> list[Document]:
    sentences = [sentence for document in documents for sentence in split_document(document)]
    return random.Random(0).sample(sentences, len(sentences))


class _BestEpoch(Callback):
    """Training ends with the weights of the epoch whose development loss was lowest."""

    def __init__(self, batches: list[Sequence[Any]]) -> None:
        self.batches = batches
        self.best: dict[str, Any] = {"loss": math.inf}

    @torch.no_grad()
    def on_train_epoch_end(self, trainer: Trainer, pl_module: Any) -> None:
        if not self.batches:
            return
        pl_module.eval()
        loss = float(trainer.strategy.reduce(torch.stack([*map(pl_module.loss, self.batches)]).mean(), reduce_op="sum"))
        pl_module.train()
        pl_module.log("dev_loss", loss)
        if loss < self.best["loss"]:
            self.best = {"loss": loss, "weights": copy.deepcopy(pl_module.state_dict())}

    def on_fit_end(self, trainer: Trainer, pl_module: Any) -> None:
        if "weights" in self.best:
            pl_module.load_state_dict(self.best["weights"])

    def state_dict(self) -> dict[str, Any]:
        return self.best

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self.best = state_dict
