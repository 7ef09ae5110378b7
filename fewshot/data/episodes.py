"""Seeded K-shot episodes from a clean corpus: what a job learns from, and what it is scored on."""

import logging
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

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
    """One few-shot task."""

    support: list[Document]
    test: list[Document]
    unlabelled: list[Document]
    classes: list[Any]


class Episodes(NamedTuple):
    """The episodes of one job."""

    final: Episode  # its model is the one that is saved
    scored: list[Episode]  # the final one, or else the folds of a cross-validation, or many sampled episodes


@dataclass(frozen=True)
class EpisodeSampler:
    """Draws a job's episodes. For tagging, the unit of a support is the sentence.

    Args:
        shots: Examples of each class; None takes every row.
        unlabelled: The user's documents, or a number of unused training rows.
    """

    corpus: Corpus
    protocol: Protocol
    shots: int | None
    seed: int
    unlabelled: int | list[Document] = 0

    def draw(self) -> Episodes:
        """The episodes that the protocol asks for. Without a test set, those of a cross-validation."""
        if self.protocol.split == "rest":
            scored = [self._against_the_rest()]
        elif not self.corpus.test:
            return self._cross_validation()
        elif self.protocol.episodes:
            scored = [self._sampled_episode(number) for number in range(self.protocol.episodes)]
        else:
            scored = [self._against_the_test_set()]
        return Episodes(scored[0], scored)

    def without_examples(self, classes: list[Any]) -> Episodes:
        """The one episode of classes that are known only by name. It is scored if there is a test set."""
        episode = replace(self._episode([], [], self.corpus.test), classes=classes)
        return Episodes(episode, [episode] if episode.test else [])

    @property
    def _is_tagging(self) -> bool:
        return self.corpus.train[0].task == "spans"

    def _against_the_test_set(self) -> Episode:
        train, dev, test = self.corpus.train, self.corpus.dev, self.corpus.test
        if not self._is_tagging:
            return self._episode(train + dev, self._support(train + dev, self.seed), test)
        released = self.corpus.supports.get(self.shots or 0, [])
        if self.seed < len(released):
            return self._episode(train, released[self.seed], test)
        # As in the StructShot paper, a K-shot support comes from the development set if there is one.
        candidates = dev if dev and self.shots else train
        return self._episode(train, self._support(candidates, self.seed), test)

    def _against_the_rest(self) -> Episode:
        """The Siamese paper's split: every row outside the support is the test set."""
        corpus = self.corpus
        rows = [document for document in corpus.train + corpus.dev + corpus.test if not document.blank]
        support = self._support(rows, self.seed)
        test = drop_overlap(rows if self.shots is None else self._examples(rows), support)
        if not test:
            raise FewshotError("protocol.split=rest leaves no rows to test on; lower shots.")
        return Episode(support, test, [], classes_of(rows))

    def _cross_validation(self) -> Episodes:
        rows = self.corpus.train + self.corpus.dev
        final = self._episode(rows, self._support(rows, self.seed), [])
        scored = []
        for train, held_out in folds(rows, self.protocol.folds):
            scored.append(self._episode(train, self._support(train, self.seed, strict=False), held_out))
        return Episodes(final, scored)

    def _sampled_episode(self, number: int) -> Episode:
        """The StructShot paper's episode evaluation: the test set is K-shot samples too."""
        corpus = self.corpus
        if not self.shots or not classes_of(corpus.test):
            raise FewshotError("Episode evaluation needs a number of shots, and entities in the test set.")
        seeds = random.Random(f"{self.seed} {number}")
        test_sets = [self._support(corpus.test, seeds.getrandbits(32), strict=False) for _ in range(_TEST_SETS)]
        test = list(dict.fromkeys(sentence for test_set in test_sets for sentence in test_set))
        support = self._support(corpus.dev or corpus.train, seeds.getrandbits(32))
        return self._episode(corpus.train, support, test)

    def _examples(self, documents: Sequence[Document]) -> list[Document]:
        if not self._is_tagging:
            return list(documents)
        return [sentence for document in documents for sentence in split_document(document)]

    def _support(self, pool: Sequence[Document], seed: int, *, strict: bool = True) -> list[Document]:
        """With `strict`, a class that has too few examples is an error, and an entity type that has is noted."""
        if self.shots is None:
            return list(pool)
        if not self._is_tagging:
            return sample_support(pool, self.shots, seed, strict=strict)
        if self.shots == 0:
            raise FewshotError("A tagger needs examples; shots=0 works for classes only.")
        mentions = Counter(label for document in pool for label in document.mentions)
        too_few = [f"{label} has {count}" for label, count in mentions.items() if count < self.shots]
        if strict and too_few:
            log.warning("Some types have fewer mentions than shots=%d: %s.", self.shots, ", ".join(too_few))
        return sample_support(self._examples(pool), self.shots, seed, strict=False)

    def _episode(self, pool: Sequence[Document], support: list[Document], test: list[Document]) -> Episode:
        if isinstance(self.unlabelled, list):
            others = drop_overlap(self.unlabelled, test)
        else:
            others = self._unused_rows(pool, support, self.unlabelled)
        unlabelled = [replace(other, label=None, labels=None, spans=None) for other in others if not other.blank]
        return Episode(support, test, unlabelled, classes_of(support or pool))

    def _unused_rows(self, pool: Sequence[Document], support: list[Document], count: int) -> list[Document]:
        if not count:
            return []
        rows = self._examples(pool)
        used = {text_key(document) for document in self._examples(support)}
        shuffled = random.Random(0).sample(rows, len(rows))  # alike for every seed, so that a sweep encodes them once
        return list(islice((row for row in shuffled if text_key(row) not in used), count))
