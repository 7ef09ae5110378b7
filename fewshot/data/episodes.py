"""LightningDataModules that draw seeded K-shot episodes from a clean corpus."""

import logging
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pytorch_lightning import LightningDataModule
from torch.utils.data import DataLoader

from fewshot.data.protocol import Protocol
from fewshot.data.sampling import sample_support
from fewshot.data.splits import drop_overlap, folds, text_key
from fewshot.documents import Corpus, Document, classes_of
from fewshot.errors import FewshotError
from fewshot.text.sentences import split_document

log = logging.getLogger(__name__)
_TEST_SETS = 3  # K-shot test sets in one episode of episode evaluation


@dataclass(frozen=True, eq=False)
class Episode:
    support: list[Document]
    test: list[Document]
    unlabelled: list[Document]
    classes: list[Any]


class ClassData(LightningDataModule):
    """After `setup`, `trials` are the episodes to score, and `episode` is the one whose model is kept.

    `shots=None` takes every row. `unlabelled` is the user's documents, or a number of unused training rows.
    """

    def __init__(
        self, corpus: Corpus, protocol: Protocol, shots: int | None, seed: int, unlabelled: int | list[Document] = 0
    ) -> None:
        super().__init__()
        self.corpus, self.protocol, self.shots, self.seed, self.unlabelled = corpus, protocol, shots, seed, unlabelled

    def setup(self, stage: str = "fit") -> None:
        train, test = self.corpus.train + self.corpus.dev, self.corpus.test
        if self.protocol.split == "rest":
            rows = [document for document in train + test if not document.blank]
            support = self.support(rows, self.seed)
            self.trials = [
                Episode(
                    support,
                    drop_overlap(rows if self.shots is None else self.examples(rows), support),
                    [],
                    classes_of(rows),
                )
            ]
            if not self.trials[0].test:
                raise FewshotError("protocol.split=rest leaves no rows to test on; lower shots.")
        elif test:
            self.trials = self.fixed_trials()
        else:
            self.episode = self.draw(train, [], self.support(train, self.seed))
            sides = folds(train, self.protocol.folds)
            self.trials = [self.draw(rest, held, self.support(rest, self.seed, strict=False)) for rest, held in sides]
            return
        self.episode = self.trials[0]

    def train_dataloader(self) -> DataLoader[Any]:
        return DataLoader(self.episode.support, batch_size=32, shuffle=True, collate_fn=list)  # type: ignore[arg-type]

    def test_dataloader(self) -> DataLoader[Any]:
        return DataLoader(self.episode.test, batch_size=32, collate_fn=list)  # type: ignore[arg-type]

    def fixed_trials(self) -> list[Episode]:
        pool = self.corpus.train + self.corpus.dev
        return [self.draw(pool, self.corpus.test, self.support(pool, self.seed))]

    def examples(self, documents: Sequence[Document]) -> list[Document]:
        return list(documents)

    def support(self, pool: Sequence[Document], seed: int, *, strict: bool = True) -> list[Document]:
        return (
            list(pool) if self.shots is None else sample_support(self.examples(pool), self.shots, seed, strict=strict)
        )

    def draw(self, pool: Sequence[Document], test: list[Document], support: list[Document]) -> Episode:
        if isinstance(self.unlabelled, list):
            others = drop_overlap(self.unlabelled, test)
        else:  # in the same order for every seed, so that a sweep encodes them once
            rows = self.examples(pool) if self.unlabelled else []
            used = {text_key(document) for document in self.examples(support)}
            others = [d for d in random.Random(0).sample(rows, len(rows)) if text_key(d) not in used][: self.unlabelled]
        unlabelled = [replace(d, label=None, labels=None, spans=None) for d in others if not d.blank]
        return Episode(support, test, unlabelled, classes_of(support or pool))


class SpanData(ClassData):
    """The unit is the sentence. As in the StructShot paper, supports come from the development set if there is one."""

    def fixed_trials(self) -> list[Episode]:
        corpus, pool = self.corpus, self.corpus.dev or self.corpus.train
        if self.protocol.episodes:
            return [self._sampled_trial(pool, number) for number in range(self.protocol.episodes)]
        released = corpus.supports.get(self.shots or 0, [])
        if self.seed < len(released):
            return [self.draw(corpus.train, corpus.test, released[self.seed])]
        return [self.draw(corpus.train, corpus.test, self.support(pool if self.shots else corpus.train, self.seed))]

    def examples(self, documents: Sequence[Document]) -> list[Document]:
        return [sentence for document in documents for sentence in split_document(document)]

    def support(self, pool: Sequence[Document], seed: int, *, strict: bool = True) -> list[Document]:
        if self.shots == 0:
            raise FewshotError("A tagger needs examples; shots=0 works for classes only.")
        sizes = Counter(label for document in pool for label in document.mentions)
        if strict and (short := [f"{name} has {size}" for name, size in sizes.items() if size < (self.shots or 0)]):
            log.warning("Some types have fewer mentions than shots=%d: %s.", self.shots, ", ".join(short))
        return super().support(pool, seed, strict=False)

    def _sampled_trial(self, pool: Sequence[Document], number: int) -> Episode:
        if not self.shots or not classes_of(self.corpus.test):
            raise FewshotError("Episode evaluation needs a number of shots, and entities in the test set.")
        seeds = random.Random(f"{self.seed} {number}")
        tests = [self.support(self.corpus.test, seeds.getrandbits(32), strict=False) for _ in range(_TEST_SETS)]
        test = list(dict.fromkeys(sentence for part in tests for sentence in part))
        return self.draw(self.corpus.train, test, self.support(pool, seeds.getrandbits(32)))
