"""What every tagger shares: notes become sentences, and each word's tag scores become spans."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, islice
from typing import Any, NamedTuple

import torch
from torch import Tensor

from fewshot.documents import Document, Prediction, Span
from fewshot.models.base import Model
from fewshot.models.crf import Chain
from fewshot.text.sentences import Sentence, sentences_of
from fewshot.text.tags import Scheme, chunks, tag_set, tags_from_spans

_BLOCK_WORDS = 16_000


class Tagged(NamedTuple):
    """A labelled sentence."""

    sentence: Sentence
    tags: Tensor  # [words]: positions in the tag set
    id: str | None


class Found(NamedTuple):
    """An entity in a sentence, by its first and last word."""

    first: int
    last: int
    label: str
    score: float
    evidence: str | None = None


def tagged_sentences(documents: Sequence[Document], types: Sequence[str], scheme: Scheme) -> list[Tagged]:
    index = {tag: position for position, tag in enumerate(tag_set(types, scheme))}
    return [
        Tagged(sentence, torch.tensor([index.get(tag, 0) for tag in tags]), document.id)
        for document in documents
        for sentence in sentences_of(document)
        for tags in [tags_from_spans(sentence.offsets, document.spans or (), scheme)]
    ]


def blocks(sentences: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    """Runs of sentences whose word vectors fit in memory together, however long the notes."""
    before = accumulate((len(sentence.words) for sentence in sentences), initial=0)
    for _, run in groupby(zip(before, sentences, strict=False), key=lambda pair: pair[0] // _BLOCK_WORDS):
        yield [sentence for _, sentence in run]


class Tagging(Model):
    def __init__(self, *, scheme: Scheme, **shared: Any) -> None:
        super().__init__(**shared)
        self.scheme = scheme

    @property
    def tags(self) -> list[str]:
        return tag_set(self.classes, self.scheme)

    def emissions(self, sentences: Sequence[Sentence]) -> Tensor:
        """[words of all the sentences, tags]: scores whose softmax is each word's distribution over tags."""
        raise NotImplementedError

    def chain(self) -> Chain | None:
        """None tags each word on its own."""
        return None

    def find(self, sentences: Sequence[Sentence]) -> list[list[Found]]:
        """An entity's score is the mean probability of its words' tags, which is not calibrated."""
        emissions, lengths = self.emissions(sentences), [len(sentence.words) for sentence in sentences]
        chain, tags = self.chain(), self.tags
        path = chain.best_paths(emissions, lengths) if chain else emissions.argmax(1)
        chances = iter(emissions.softmax(1).gather(1, path[:, None])[:, 0].tolist())
        found = []
        for own in path.split(lengths):
            scores, entities = list(islice(chances, len(own))), chunks([tags[tag] for tag in own.tolist()])
            found.append([Found(a, b, label, sum(scores[a : b + 1]) / (b + 1 - a)) for a, b, label in entities])
        return found

    def answer(self, documents: Sequence[Document]) -> list[Prediction]:
        return self.placed(documents, self.find)

    @staticmethod
    def placed(documents: Sequence[Document], find: Any) -> list[Prediction]:
        """Run `find` on the documents' sentences, and give its entities their offsets in the documents."""
        sentences = [sentences_of(document) for document in documents]
        found = (one for block in blocks([s for own in sentences for s in own]) for one in find(block))
        predictions = []
        for own in sentences:
            entities = [(sentence, entity) for sentence in own for entity in next(found)]
            spans = tuple(
                Span(s.start + s.words[e.first][0], s.start + s.words[e.last][1], e.label, e.score) for s, e in entities
            )
            evidence = tuple(entity.evidence for _, entity in entities if entity.evidence is not None)
            confidence = min((span.score for span in spans), default=None)
            predictions.append(Prediction(spans=spans, confidence=confidence, evidence=evidence))
        return predictions
