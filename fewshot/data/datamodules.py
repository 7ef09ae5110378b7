"""The LightningDataModules: a K-shot support in minibatches, and a source corpus in buckets or in small K-shot tasks.

Under DDP every rank is given the same batches, and the LightningModule takes its own shard of each.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

import torch
from pytorch_lightning import LightningDataModule
from torch.utils.data import DataLoader, Dataset, DistributedSampler

from fewshot.chunking import chunked, even_cuts
from fewshot.data.sampling import keep_types, sample_support
from fewshot.documents import Document, classes_of

_TRAINING_PER_DEV_EPISODE = 5


class SourceEpisode(NamedTuple):
    """A small few-shot task, made of a source corpus's sentences."""

    types: list[str]
    support: list[Document]
    queries: list[Document]


class KShotDataModule(LightningDataModule):
    """Serves K examples of each class for training, and a development set for validation. A batch is a list.

    Args:
        train: Labelled documents, from which `support` is drawn.
        dev: Labelled documents for `validation_step`.
        shots: K. None takes every document.
        featurize: Turns documents into the examples of a batch; pass the model's method of this name.
    """

    def __init__(
        self,
        train: Iterable[Document],
        dev: Iterable[Document] = (),
        *,
        shots: int | None = None,
        batch_size: int = 8,
        seed: int = 0,
        featurize: Callable[[Sequence[Document]], Sequence[Any]] = list,
    ) -> None:
        super().__init__()
        pool = list(train)
        self.support = pool if shots is None else sample_support(pool, shots, seed)
        self.dev = list(dev)
        self.classes = classes_of(self.support)
        self.batch_size = batch_size
        self.seed = seed
        self.featurize = featurize

    def train_dataloader(self) -> DataLoader[Any]:
        """The support, shuffled anew in each epoch."""
        return self._loader(self.support, self.seed)

    def val_dataloader(self) -> DataLoader[Any] | list[Any]:
        """The development set, in order. Without one, Lightning skips validation."""
        return self._loader(self.dev, None) if self.dev else []

    def _loader(self, documents: list[Document], seed: int | None) -> DataLoader[Any]:
        examples = self.featurize(documents)
        sampler = _GlobalBatchSampler(len(examples), self.batch_size, seed)
        return _loader(sampler, lambda rows: [examples[row] for row in rows])


class BucketedDataModule(LightningDataModule):
    """Serves a whole corpus in batches of like length, so that little is spent on padding. A batch is a list.

    Args:
        train: Each example with its length in tokens, in a random order.
        dev: The same, for `validation_step`.
        batch_tokens: A batch ends with the example that takes it to this many tokens.
    """

    def __init__(
        self, train: Sequence[tuple[Any, int]], dev: Sequence[tuple[Any, int]] = (), *, batch_tokens: int, seed: int = 0
    ) -> None:
        super().__init__()
        self.train = train
        self.dev = dev
        self.batch_tokens = batch_tokens
        self.seed = seed

    def train_dataloader(self) -> DataLoader[Any]:
        """The same batches in each epoch, in a new order."""
        return self._loader(self.train, self.seed)

    def val_dataloader(self) -> DataLoader[Any] | list[Any]:
        """Without a development set, Lightning skips validation."""
        return self._loader(self.dev, None) if self.dev else []

    def _loader(self, examples: Sequence[tuple[Any, int]], seed: int | None) -> DataLoader[Any]:
        length_of = itemgetter(1)
        batches = list(chunked(sorted(examples, key=length_of), length_of, self.batch_tokens))
        sampler = _GlobalBatchSampler(len(batches), 1, seed)
        return _loader(sampler, lambda rows: [example for example, _ in batches[rows[0]]])


class EpisodicDataModule(LightningDataModule):
    """Serves episodes of a source corpus. A batch is one `SourceEpisode`.

    Args:
        train: Annotated sentences.
        dev: Other sentences, of which a fixed set of episodes is made for `validation_step`.
        episodes: In an epoch.
        ways: Entity types in an episode.
        shots: Mentions of each type in an episode's support.
        queries: Sentences to tag in an episode.
    """

    def __init__(
        self,
        train: Sequence[Document],
        dev: Sequence[Document] = (),
        *,
        episodes: int,
        ways: int,
        shots: int,
        queries: int,
        seed: int = 0,
    ) -> None:
        super().__init__()
        self.train_by_type = _sentences_by_type(train)
        self.dev_by_type = _sentences_by_type(dev)
        self.episodes = episodes
        self.ways = ways
        self.shots = shots
        self.queries = queries
        self.seed = seed

    def train_dataloader(self) -> DataLoader[Any]:
        """New episodes in each epoch."""
        sampler = _GlobalBatchSampler(self.episodes, 1, self.seed)
        return _loader(
            sampler, lambda rows: self._episode(self.train_by_type, f"{self.seed} {sampler.epoch} {rows[0]}")
        )

    def val_dataloader(self) -> DataLoader[Any] | list[Any]:
        """The same episodes in each epoch, so that their losses can be compared."""
        count = self.episodes // _TRAINING_PER_DEV_EPISODE
        if not (count and self.dev_by_type):
            return []
        sampler = _GlobalBatchSampler(count, 1, None)
        return _loader(sampler, lambda rows: self._episode(self.dev_by_type, f"dev {rows[0]}"))

    def _episode(self, by_type: dict[str, list[Document]], seed: str) -> SourceEpisode:
        generator = random.Random(seed)
        types = generator.sample(list(by_type), min(self.ways, len(by_type)))
        drawn: list[Document] = []
        for name in types:
            drawn += generator.sample(by_type[name], min(self.shots + self.queries, len(by_type[name])))
        pool = keep_types(list(dict.fromkeys(drawn)), types)
        support = sample_support(pool, self.shots, generator.getrandbits(32), strict=False)
        others = [sentence for sentence in pool if sentence not in support] or support
        queries = generator.sample(others, min(self.queries, len(others)))
        return SourceEpisode(types, support, queries)


def epoch_randomness(seed: int, epoch: int) -> tuple[int, random.Random]:
    """An epoch's seed for dropout, and its generator for shuffling.

    Both follow from the epoch's number alone, so a resumed run continues as an unbroken one.
    """
    generator = random.Random(f"{seed} {epoch}")
    return generator.getrandbits(32), generator


class _GlobalBatchSampler(DistributedSampler[Any]):
    """The rows of each batch, the same on every rank; shuffled if there is a seed.

    It is a DistributedSampler so that Lightning calls `set_epoch`, and adds no sampler of its own, which would pad.
    """

    def __init__(self, count: int, batch_size: int, seed: int | None) -> None:
        rows: Any = range(count)
        super().__init__(rows, num_replicas=1, rank=0, shuffle=seed is not None, seed=seed or 0)
        self.cuts = even_cuts(count, batch_size)

    def __len__(self) -> int:
        return len(self.cuts)

    def __iter__(self) -> Iterator[list[int]]:
        rows = list(range(self.total_size))
        if self.shuffle:
            _, generator = epoch_randomness(self.seed, self.epoch)
            rows = generator.sample(rows, len(rows))
        for start, end in self.cuts:
            yield rows[start:end]


class _Batches(Dataset[Any]):
    def __init__(self, make_batch: Callable[[list[int]], Any]) -> None:
        self.make_batch = make_batch

    def __getitem__(self, index: list[int]) -> Any:
        return self.make_batch(index)


def _loader(sampler: _GlobalBatchSampler, make_batch: Callable[[list[int]], Any]) -> DataLoader[Any]:
    # With a generator of its own, the loader leaves alone the global one, which dropout draws from.
    return DataLoader(
        _Batches(make_batch),
        batch_size=None,
        sampler=sampler,
        collate_fn=lambda batch: batch,
        generator=torch.Generator(),
    )


def _sentences_by_type(sentences: Sequence[Document]) -> dict[str, list[Document]]:
    by_type: dict[Any, list[Document]] = {name: [] for name in classes_of(sentences)}
    for sentence in sentences:
        for name in dict.fromkeys(sentence.mentions):
            by_type[name].append(sentence)
    return by_type
