"""The probe for spans: one head for a word's type, one for the links between words, and self-training."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from fewshot.data.sampling import at_most
from fewshot.documents import Document, Span
from fewshot.encoders.base import ALL_PIECES
from fewshot.models.base import Lesson
from fewshot.models.crf import Chain
from fewshot.models.tagging.base import Found, Tagging, blocks, tagged_sentences
from fewshot.models.tagging.probe.decoding import bio_chain, bio_emissions, confidence, span_chances
from fewshot.models.tagging.probe.features import LAYERS, SPACE, fit_space, pair_features, place, read_words
from fewshot.models.tagging.probe.logistic import fit_logistic
from fewshot.models.tagging.probe.type_head import Rows, name_rows, self_trained, support_rows
from fewshot.text.label_names import name_examples
from fewshot.text.sentences import Sentence, sentences_of, words_of
from fewshot.text.tags import chunks

_LEAN = -0.7  # on O's score, where no unlabelled text shows how common entities are
_FEWEST_WORDS = 300  # of unlabelled text; fewer say too little about the share of entities
_SPACE_SENTENCES = 1500  # of the support are enough to find the principal components


class SpanProbe(Tagging):
    is_semi_supervised = True
    head: Tensor
    link_head: Tensor
    entities: Tensor

    def __init__(
        self,
        *,
        penalty: float,
        inner_layers: bool,
        shape_weight: float,
        name_weight: float,
        link_weight: float,
        rounds: int,
        max_unlabelled: int,
        suspicion: float,
        **shared: Any,
    ) -> None:
        super().__init__(scheme="bio", **shared)
        self.penalty, self.view, self.shape_weight = penalty, LAYERS if inner_layers else ALL_PIECES, shape_weight
        self.name_weight, self.link_weight = name_weight, link_weight
        self.rounds, self.max_unlabelled, self.suspicion = rounds, max_unlabelled, suspicion

    @torch.no_grad()
    def learn(self, lesson: Lesson) -> None:
        tagged = tagged_sentences(lesson.support, self.classes, "bio")
        others = [sentence for document in lesson.unlabelled for sentence in sentences_of(document)]
        sentences, others = [example.sentence for example in tagged], at_most(others, self.max_unlabelled)
        sample = at_most(sentences, _SPACE_SENTENCES) + others
        tags, lengths = torch.cat([example.tags for example in tagged]), [len(example.tags) for example in tagged]
        rows = _entity_rows(tags, lengths, self.tags)
        self.remember(**fit_space(read_words(self.encoder, sample, self.view), self.shape_weight, len(rows)))
        # Only the gaps that touch an entity say anything about where entities end.
        touching = ((tags > 0) | (tags.roll(1) > 0)) & torch.cat([torch.arange(length) > 0 for length in lengths])
        features, pairs = self._placed(sentences, touching)
        self._learn_links(pairs, tags[touching])
        given = self._with_names(support_rows(features, tags, len(self.classes)))
        if sum(len(sentence.words) for sentence in others) >= _FEWEST_WORDS:
            head = self._self_trained(given, tags, others)
        else:
            head = given.head(self.penalty)
            head[-1, 0] += _LEAN
        self.facts |= {"unlabelled": len(others), "support": [tagged[sentence].id for sentence, *_ in rows]}
        self.remember(head=head, entities=_mean_features(features, rows))

    def _placed(self, sentences: Sequence[Sentence], wanted: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Each word's features, and those of the wanted pairs. The far larger vectors are held a block at a time."""
        space = {name: self.get_buffer(name) for name in SPACE}
        features, pairs, done = [], [], 0
        for block in blocks(sentences):
            words = read_words(self.encoder, block, self.view)
            features.append(place(words, space))
            own = pair_features(words, features[-1])
            pairs.append(own if wanted is None else own[wanted[done : done + len(own)]])
            done += len(own)
        return torch.cat(features), torch.cat(pairs)

    def _learn_links(self, pairs: Tensor, tags: Tensor) -> None:
        linked = F.one_hot(((tags > 0) & (tags <= len(self.classes))).long(), 2).float()
        head = fit_logistic(pairs, linked, torch.ones(len(linked)), 3 * self.penalty)
        self.remember(link_head=head[:, 1] - head[:, 0])

    def _with_names(self, rows: Rows) -> Rows:
        if not self.name_weight or not (names := name_examples(self.classes, {}, fewest=1)):
            return rows
        features, _ = self._placed([Sentence(name.text, 0, words_of(name.text)) for name in names])
        kinds = [self.classes.index(name.label) + 1 for name in names for _ in words_of(name.text)]
        return rows.joined(name_rows(features, kinds, len(self.classes), self.name_weight))

    def _self_trained(self, given: Rows, tags: Tensor, others: list[Sentence]) -> Tensor:
        (pool, pairs), lengths = self._placed(others), [len(sentence.words) for sentence in others]

        def decode(scores: Tensor) -> Tensor:
            return self.chain().best_paths(self._emissions(scores, pairs), lengths)

        return self_trained(given, tags, pool, decode, self.penalty, self.rounds)

    def chain(self) -> Chain:
        return bio_chain(len(self.classes))

    def find(self, sentences: Sequence[Sentence]) -> list[list[Found]]:
        features, emissions, lengths = self._read(sentences)
        path = self.chain().best_paths(emissions, lengths)
        rows = _entity_rows(path, lengths, self.tags)
        found: list[list[Found]] = [[] for _ in sentences]
        if rows:
            firsts, lasts = torch.tensor([row[1:3] for row in rows]).T
            scores = confidence(span_chances(emissions, lengths, path, firsts, lasts)).tolist()
            nearest = (_mean_features(features, rows) @ self.entities.T).argmax(1).tolist()
            starts = [0, *accumulate(lengths)]
            for (sentence, first, last, label), score, near in zip(rows, scores, nearest, strict=True):
                at = starts[sentence]
                found[sentence].append(Found(first - at, last - at, label, score, self.facts["support"][near]))
        return found

    def suspect(self, documents: Sequence[Document]) -> list[tuple[Span, ...]]:
        return [prediction.spans or () for prediction in self.placed(documents, self._suspicious)]

    def _suspicious(self, sentences: Sequence[Sentence]) -> list[list[Found]]:
        """Runs of words that are on the best path, or whose chance of being in any entity is above `suspicion`."""
        _, emissions, lengths = self._read(sentences)
        chain, count, found = self.chain(), len(self.classes), []
        chances = (chain.forward(emissions, lengths) + chain.backward(emissions, lengths) - emissions).softmax(1)
        by_type = chances[:, 1 : count + 1] + chances[:, count + 1 :]
        hidden = (chain.best_paths(emissions, lengths) > 0) | (1 - chances[:, 0] > self.suspicion)
        for own, flags in zip(by_type.split(lengths), hidden.split(lengths), strict=True):
            runs = chunks(["I-" if flag else "O" for flag in flags.tolist()])
            best = [(first, last, own[first : last + 1]) for first, last, _ in runs]
            found.append([Found(a, b, self.classes[int(p.sum(0).argmax())], float(p.sum(1).max())) for a, b, p in best])
        return found

    def _read(self, sentences: Sequence[Sentence]) -> tuple[Tensor, Tensor, list[int]]:
        features, pairs = self._placed(sentences)
        return features, self._emissions(features @ self.head, pairs), [len(sentence.words) for sentence in sentences]

    def _emissions(self, scores: Tensor, pairs: Tensor) -> Tensor:
        return bio_emissions(scores, self.link_weight * (pairs @ self.link_head))


def _entity_rows(path: Tensor, lengths: Sequence[int], tags: Sequence[str]) -> list[tuple[int, int, int, str]]:
    """Each entity's sentence, its first and last word among all the words, and its type."""
    names = [tags[tag] for tag in path.tolist()]
    sentences = enumerate(pairwise([0, *accumulate(lengths)]))
    return [
        (n, start + a, start + b, label) for n, (start, end) in sentences for a, b, label in chunks(names[start:end])
    ]


def _mean_features(features: Tensor, rows: Sequence[tuple[int, int, int, str]]) -> Tensor:
    return F.normalize(torch.stack([features[first : last + 1, :-1].mean(0) for _, first, last, _ in rows]))
