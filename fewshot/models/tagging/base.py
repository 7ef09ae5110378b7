"""What every tagger shares: notes become sentences, and each word's tag scores become spans."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import torch
from torch import Tensor

from fewshot.chunking import chunked
from fewshot.documents import Document, Prediction, Span
from fewshot.models.base import Model, ModelSettings
from fewshot.models.crf import LinearChainCRF
from fewshot.text.sentences import Sentence, sentences_of
from fewshot.text.tags import Scheme, chunks, tag_set, tags_from_spans

_BLOCK_WORDS = 16_000


class TaggedSentence(NamedTuple):
    """A sentence with its gold tags."""

    sentence: Sentence
    tags: Tensor  # [words]: positions in the tag set
    document_id: str | None


class TokenSpan(NamedTuple):
    """An entity in a sentence, by its first and last word."""

    first: int
    last: int
    label: str
    score: float
    evidence: str | None = None  # the id of the nearest support document


Decoder = Callable[[Sequence[Sentence]], list[list[TokenSpan]]]


class TaggerSettings(ModelSettings):
    """What the papers' taggers have."""

    scheme: Scheme


class SequenceTagger(Model):
    """A method declares what it learns in `_build`, learns it in `_fit`, and scores words in `emissions`.

    With a `crf`, the emissions are decoded by Viterbi; without one, each word takes its best tag.
    """

    settings: TaggerSettings

    @property
    def tags(self) -> list[str]:
        """The tag set, in the order of the emissions' columns."""
        return tag_set(self.classes, self.settings.scheme)

    def emissions(self, sentences: Sequence[Sentence]) -> Tensor:
        """[words of all the sentences, tags]: scores whose softmax is each word's distribution over tags."""
        raise NotImplementedError

    def crf(self) -> LinearChainCRF | None:
        """The transitions between tags, if the method has any."""
        return None

    def redaction_candidates(self, documents: Sequence[Document]) -> list[tuple[Span, ...]]:
        """What redaction should hide in each document: the entities, and whatever else may well be one."""

        def candidates(chunk: Sequence[Document]) -> list[tuple[Span, ...]]:
            return [prediction.spans or () for prediction in self._tag_documents(chunk, self._decode_for_recall)]

        return self._map_documents(candidates, documents, if_blank=())

    def _predict(self, documents: Sequence[Document]) -> list[Prediction]:
        return self._tag_documents(documents, self._decode)

    def _decode(self, sentences: Sequence[Sentence]) -> list[list[TokenSpan]]:
        return self._best_entities(self.emissions(sentences), lengths_of(sentences))

    def _best_entities(self, emissions: Tensor, lengths: Sequence[int]) -> list[list[TokenSpan]]:
        """Each sentence's entities. A score is the mean probability of the words' tags, which is not calibrated."""
        crf = self.crf()
        path = crf.viterbi(emissions, lengths) if crf else emissions.argmax(1)
        probabilities = emissions.softmax(1).gather(1, path[:, None])[:, 0].tolist()
        entities: list[list[TokenSpan]] = [[] for _ in lengths]
        for entity in entities_on_path(path, lengths, self.tags):
            score = fmean(probabilities[entity.words])
            entities[entity.sentence].append(TokenSpan(entity.first, entity.last, entity.label, score))
        return entities

    def _decode_for_recall(self, sentences: Sequence[Sentence]) -> list[list[TokenSpan]]:
        """A method that knows its doubts gives more than its best guess here."""
        return self._decode(sentences)

    def _tag_documents(self, documents: Sequence[Document], decode: Decoder) -> list[Prediction]:
        """Decode the documents' sentences, and give the entities their offsets in the documents."""
        sentences_by_document = [sentences_of(document) for document in documents]
        all_sentences = [sentence for sentences in sentences_by_document for sentence in sentences]
        decoded = (entities for block in sentence_blocks(all_sentences) for entities in decode(block))
        predictions = []
        for sentences in sentences_by_document:
            spans, evidence = [], []
            for sentence in sentences:
                for entity in next(decoded):
                    start = sentence.start + sentence.words[entity.first][0]
                    end = sentence.start + sentence.words[entity.last][1]
                    spans.append(Span(start, end, entity.label, entity.score))
                    if entity.evidence is not None:
                        evidence.append(entity.evidence)
            predictions.append(self._prediction(spans, evidence))
        return predictions

    def _prediction(self, spans: list[Span], evidence: list[str]) -> Prediction:
        """Each span abstains on its own, and the text only if all of them do: a long note always has a weak one."""
        spans_abstained = tuple(span.score < self.settings.threshold for span in spans)
        return Prediction(
            spans=tuple(spans),
            confidence=min((span.score for span in spans), default=None),
            abstained=bool(spans) and all(spans_abstained),
            evidence=tuple(evidence),
            spans_abstained=spans_abstained,
        )


class PathEntity(NamedTuple):
    """An entity on a path of tags through several sentences."""

    sentence: int
    offset: int  # of the sentence's first word, among all the words
    first: int  # within the sentence
    last: int
    label: str

    @property
    def words(self) -> slice:
        """Its place among all the words."""
        return slice(self.offset + self.first, self.offset + self.last + 1)


def entities_on_path(path: Tensor, lengths: Sequence[int], tags: Sequence[str]) -> list[PathEntity]:
    """The entities that [words] positions in `tags` mark, in order."""
    names = [tags[tag] for tag in path.tolist()]
    entities, offset = [], 0
    for sentence, length in enumerate(lengths):
        entities += [PathEntity(sentence, offset, *chunk) for chunk in chunks(names[offset : offset + length])]
        offset += length
    return entities


def tagged_sentences(documents: Sequence[Document], types: Sequence[str], scheme: Scheme) -> list[TaggedSentence]:
    """The documents' sentences. An entity of any other type counts as O."""
    position_of = {tag: position for position, tag in enumerate(tag_set(types, scheme))}
    tagged = []
    for document in documents:
        for sentence in sentences_of(document):
            names = tags_from_spans(sentence.offsets, document.spans or (), scheme)
            tags = torch.tensor([position_of.get(name, 0) for name in names])
            tagged.append(TaggedSentence(sentence, tags, document.id))
    return tagged


def sentences_and_tags(tagged: Sequence[TaggedSentence]) -> tuple[list[Sentence], Tensor]:
    """The sentences, and [words of all of them] their tags."""
    return [example.sentence for example in tagged], torch.cat([example.tags for example in tagged])


def lengths_of(sentences: Sequence[Sentence]) -> list[int]:
    """In words."""
    return [len(sentence.words) for sentence in sentences]


def sentence_blocks(sentences: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    """Runs of sentences whose word vectors fit in memory together, however long the notes."""
    return chunked(sentences, lambda sentence: len(sentence.words), _BLOCK_WORDS)
