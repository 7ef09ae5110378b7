"""The StructShot paper's embedders: an ordinary supervised tagger, whose linear head is then set aside."""

from collections.abc import Sequence
from typing import Any, Literal

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from fewshot.data.sampling import sample_support
from fewshot.encoders.base import FIRST_PIECE
from fewshot.models.base import Lesson
from fewshot.models.tagging.base import Tagged, tagged_sentences
from fewshot.models.tagging.source_corpus import SourceStage
from fewshot.models.tagging.structshot import TAUS, StructShot
from fewshot.models.tagging.transitions import projected_chain
from fewshot.text.sentences import Sentence
from fewshot.text.tags import chunks


class SourceTagger(SourceStage):
    def __init__(self, *, reduction: Literal["mean", "sum"], **shared: Any) -> None:
        super().__init__(**shared)
        self.reduction = reduction

    def build(self) -> None:
        super().build()
        self.head = nn.Linear(self.encoder.size, len(self.tags))

    def learn(self, lesson: Lesson) -> None:
        train, dev = (tagged_sentences(part, self.classes, self.scheme) for part in (lesson.support, lesson.dev))
        self.optimise_on_source(train, dev, lesson)
        if dev:
            self.encoder.freeze()
            self.encoder.source["tau"] = self._best_tau(lesson, dev)

    def emissions(self, sentences: Sequence[Sentence]) -> Tensor:
        return self.head(torch.cat(self.encoder.words(sentences, FIRST_PIECE)))

    def loss(self, batch: Sequence[Tagged]) -> Tensor:
        own, weight = self.share(batch)
        tags = torch.cat([example.tags for example in own]).to(self.device)
        total = weight * F.cross_entropy(self.emissions([example.sentence for example in own]), tags, reduction="sum")
        return total if self.reduction == "sum" else total / sum(len(example.tags) for example in batch)

    @torch.no_grad()
    def _best_tau(self, lesson: Lesson, dev: Sequence[Tagged]) -> float:
        """The τ at which a 5-shot StructShot does best on the source's own development sentences."""
        tagger = StructShot(encoder=self.encoder, threshold=0, scheme=self.scheme, tau=None)
        tagger.fit(Lesson(sample_support(lesson.support, 5, lesson.seed, strict=False), self.classes))
        emissions = tagger.emissions([example.sentence for example in dev])
        lengths, tags = [len(example.tags) for example in dev], self.tags

        def entities(path: Tensor) -> set[Any]:
            sentences = enumerate(path.split(lengths))
            return {(row, chunk) for row, own in sentences for chunk in chunks([tags[tag] for tag in own.tolist()])}

        def f1(tau: float) -> float:
            found = entities(projected_chain(tagger.facts["transitions"], tags, tau).best_paths(emissions, lengths))
            return 2 * len(found & gold) / max(len(found) + len(gold), 1)

        gold = entities(torch.cat([example.tags for example in dev]))
        return max(TAUS, key=f1)
