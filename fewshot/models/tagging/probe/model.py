"""The default tagger.

Each word's hidden states and shape (features.py) are reduced by PCA (projection.py). One logistic head gives a word
its type, and is self-trained on unlabelled text; another says whether an entity runs on from the word before. A CRF
with fixed transitions joins the two (decoding.py). Where the encoder has an adapter, its source's head lends both a
prior: the types that it sees in a word, and where it would end an entity.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from fewshot.data.sampling import at_most
from fewshot.documents import Task
from fewshot.models.base import TrainingData, empty_buffer
from fewshot.models.crf import LinearChainCRF
from fewshot.models.tagging.base import (
    PathEntity,
    SequenceTagger,
    TokenSpan,
    entities_on_path,
    lengths_of,
    sentence_blocks,
    sentences_and_tags,
    tagged_sentences,
)
from fewshot.models.tagging.probe.decoding import bio_crf, bio_emissions, is_inside_tag, platt_scale, span_marginals
from fewshot.models.tagging.probe.features import extract_features
from fewshot.models.tagging.probe.link_head import fit_link_head, informative_links, link_features, source_link_scores
from fewshot.models.tagging.probe.logistic import Examples
from fewshot.models.tagging.probe.projection import WordProjection
from fewshot.models.tagging.probe.self_training import self_train
from fewshot.models.tagging.probe.settings import SpanProbeSettings
from fewshot.models.tagging.probe.type_head import fit_type_head, name_word_examples, shift_outside, support_examples
from fewshot.text.label_names import name_examples
from fewshot.text.sentences import Sentence, sentences_of


class HeadInputs(NamedTuple):
    """What the heads read, for the words of some sentences."""

    words: Tensor  # [words, word features]
    links: Tensor  # [words, link features]
    source_links: Tensor  # [words]


class SpanProbe(SequenceTagger):
    """Two logistic heads on a frozen encoder."""

    settings: SpanProbeSettings  # type: ignore[assignment]  # its scheme is fixed, and so is no setting
    is_semi_supervised = True

    @classmethod
    def takes_bf16(cls, task: Task, settings: SpanProbeSettings) -> bool:
        """A setting, so that a model of an earlier release keeps its arithmetic."""
        return settings.bf16

    def _build(self) -> None:
        self.projection = WordProjection(has_source=self.encoder.adapter is not None)
        self.type_head = empty_buffer()  # [word features, 1 + types]
        self.link_head = empty_buffer()  # [link features]
        self.support_entities = empty_buffer()  # [mentions, word features - 1], for the evidence

    @property
    def fitted_settings(self) -> SpanProbeSettings:
        """The settings for a support of this model's size."""
        return self.settings.for_support(len(self.metadata["support"]))

    def crf(self) -> LinearChainCRF:
        """Fixed transitions between BIO tags."""
        return bio_crf(len(self.classes), self.settings)

    def emissions(self, sentences: Sequence[Sentence]) -> Tensor:
        """[words, tags]: the two heads' scores."""
        inputs = self.features(sentences)
        return bio_emissions(inputs.words @ self.type_head, self._link_scores(inputs))

    def features(self, sentences: Sequence[Sentence], wanted_links: Tensor | None = None) -> HeadInputs:
        """The heads' inputs: for every word, and for every link or those that a [words] mask wants.

        The far larger hidden states are held only a block at a time.
        """
        words, links, source_links, offset = [], [], [], 0
        for block in sentence_blocks(sentences):
            extracted = extract_features(self.encoder, block, self.settings)
            projected = self.projection(extracted, self.fitted_settings)
            block_links = link_features(extracted, projected, self.settings)
            if wanted_links is not None:
                block_links = block_links[wanted_links[offset : offset + len(projected)]]
            words.append(projected)
            links.append(block_links)
            source_links.append(source_link_scores(extracted))
            offset += len(projected)
        return HeadInputs(torch.cat(words), torch.cat(links), torch.cat(source_links))

    @torch.no_grad()
    def _fit(self, data: TrainingData) -> None:
        support = tagged_sentences(data.support, self.classes, self.settings.scheme)
        sentences, tags = sentences_and_tags(support)
        mentions = entities_on_path(tags, lengths_of(sentences), self.tags)
        self.metadata["support"] = [support[mention.sentence].document_id for mention in mentions]
        settings, types = self.fitted_settings, len(self.classes)
        unlabelled = [sentence for document in data.unlabelled for sentence in sentences_of(document)]
        unlabelled = at_most(unlabelled, settings.max_unlabelled)

        pca_sentences = at_most(sentences, settings.max_pca_sentences) + unlabelled
        self.projection.fit(extract_features(self.encoder, pca_sentences, settings), len(mentions), settings)

        is_informative = informative_links(tags, lengths_of(sentences))
        words, links, _ = self.features(sentences, is_informative)
        self.link_head = fit_link_head(links, is_inside_tag(tags[is_informative], types), settings)

        labelled = self._with_names(support_examples(words, tags, types))
        self.metadata["self_trained"] = sum(lengths_of(unlabelled)) >= settings.min_unlabelled_words
        if self.metadata["self_trained"]:
            self.type_head = self._self_train(labelled, tags, unlabelled)
        else:
            self.type_head = shift_outside(fit_type_head(labelled, settings), settings.outside_bias)

        self.support_entities = _entity_vectors(words, mentions)
        self.metadata["unlabelled"] = len(unlabelled)

    def _with_names(self, examples: Examples) -> Examples:
        """The words of each type's name are examples of it too."""
        names = name_examples(self.classes, {})
        if not (names and self.settings.name_weight):
            return examples
        sentences = [Sentence.whole(name.text) for name in names]
        word_types = []
        for name, sentence in zip(names, sentences, strict=True):
            word_types += [1 + self.classes.index(name.label)] * len(sentence.words)
        words = self.features(sentences).words
        return examples.joined(name_word_examples(words, word_types, len(self.classes), self.settings.name_weight))

    def _self_train(self, labelled: Examples, support_tags: Tensor, unlabelled: list[Sentence]) -> Tensor:
        inputs = self.features(unlabelled)
        link_scores = self._link_scores(inputs)

        def viterbi(type_scores: Tensor) -> Tensor:
            return self.crf().viterbi(bio_emissions(type_scores, link_scores), lengths_of(unlabelled))

        return self_train(labelled, support_tags, inputs.words, viterbi, self.fitted_settings)

    def _link_scores(self, inputs: HeadInputs) -> Tensor:
        learned = self.settings.link_weight * (inputs.links @ self.link_head)
        return learned + self.fitted_settings.source_link_weight * inputs.source_links

    def _decode(self, sentences: Sequence[Sentence]) -> list[list[TokenSpan]]:
        """The entities on the best path, each with a calibrated score and its nearest support mention."""
        crf, lengths = self.crf(), lengths_of(sentences)
        inputs = self.features(sentences)
        emissions = bio_emissions(inputs.words @ self.type_head, self._link_scores(inputs))
        path = crf.viterbi(emissions, lengths)
        entities = entities_on_path(path, lengths, self.tags)
        decoded: list[list[TokenSpan]] = [[] for _ in sentences]
        if not entities:
            return decoded

        firsts = torch.tensor([entity.words.start for entity in entities])
        lasts = torch.tensor([entity.words.stop - 1 for entity in entities])
        marginals = span_marginals(crf, emissions, lengths, path, firsts, lasts)
        similarities, nearest = (_entity_vectors(inputs.words, entities) @ self.support_entities.T).max(1)
        scores = platt_scale(marginals, similarities, self.settings, self_trained=self.metadata["self_trained"])
        for entity, score, mention in zip(entities, scores.tolist(), nearest.tolist(), strict=True):
            evidence = self.metadata["support"][mention]
            decoded[entity.sentence].append(TokenSpan(entity.first, entity.last, entity.label, score, evidence))
        return decoded

    def _decode_for_recall(self, sentences: Sequence[Sentence]) -> list[list[TokenSpan]]:
        """Runs of words that are on the best path, or whose marginal of being in any entity is above `suspicion`."""
        crf, lengths, types = self.crf(), lengths_of(sentences), len(self.classes)
        emissions = self.emissions(sentences)
        marginals = crf.marginals(emissions, lengths)
        type_marginals = marginals[:, 1 : 1 + types] + marginals[:, 1 + types :]
        is_candidate = (crf.viterbi(emissions, lengths) > 0) | (1 - marginals[:, 0] > self.settings.suspicion)

        decoded: list[list[TokenSpan]] = [[] for _ in sentences]
        for run in entities_on_path(is_candidate.long(), lengths, ["O", "I-candidate"]):
            label = self.classes[int(type_marginals[run.words].sum(0).argmax())]
            score = float(type_marginals[run.words].sum(1).max())
            decoded[run.sentence].append(TokenSpan(run.first, run.last, label, score))
        return decoded


def _entity_vectors(words: Tensor, entities: Sequence[PathEntity]) -> Tensor:
    """[entities, features - 1]: the unit mean of each one's words, without the constant."""
    return F.normalize(torch.stack([words[entity.words, :-1].mean(0) for entity in entities]))
