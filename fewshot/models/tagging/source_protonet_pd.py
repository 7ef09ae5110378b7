"""Trains pair-wise embedding and the abstract transitions together, by CRF loss on small source episodes."""

from collections.abc import Sequence

import torch
from pydantic import PositiveFloat
from torch import Tensor, nn

from fewshot.data.datamodules import SourceEpisode
from fewshot.data.sampling import sample_support
from fewshot.models.base import TrainingData
from fewshot.models.crf import LinearChainCRF
from fewshot.models.tagging.base import SequenceTagger, tagged_sentences
from fewshot.models.tagging.protonet_pd import PairedPrototypeHead, copied_crf, untrained_scores
from fewshot.models.tagging.source_stage import EpisodicSettings, prepare_source
from fewshot.text.sentences import Sentence
from fewshot.text.tags import tag_set
from fewshot.training.episodic import EpisodeOutput, EpisodicModule
from fewshot.training.trainer import fit


class SourcePairedProtoNetSettings(EpisodicSettings):
    """See conf/model/source_protonet_pd.yaml."""

    table_pace: PositiveFloat
    save_support: bool


class SourcePairedProtoNet(SequenceTagger):
    """After training it is a 1-shot tagger of the source's own types, and is scored as one."""

    settings: SourcePairedProtoNetSettings
    uses_lightning = True
    trains_encoder = True
    is_source_stage = True

    def _build(self) -> None:
        self.table = nn.Parameter(untrained_scores(self.encoder) / self.settings.table_pace)
        self.head = PairedPrototypeHead(self.encoder, self.tags)

    def learned_scores(self) -> Tensor:
        """Under Adam, multiplying a parameter by a constant multiplies its learning rate."""
        return self.table * self.settings.table_pace

    def forward(self, episode: SourceEpisode) -> EpisodeOutput:
        """Tag the episode's queries, each paired with its support."""
        scheme = self.settings.scheme
        tags = tag_set(episode.types, scheme)
        head = PairedPrototypeHead(self.encoder, tags)
        head.fit(tagged_sentences(episode.support, episode.types, scheme), self.learned_scores())
        crf = copied_crf(head.learned_scores, tags)
        in_support = head.support_targets.any(0)

        losses, is_right = [], []
        for query in tagged_sentences(episode.queries, episode.types, scheme):
            emissions = head(query.sentence)
            gold = query.tags.to(emissions.device)
            is_learnable = bool(in_support[query.tags].all())  # a tag that the support lacks cannot be chosen
            losses.append(is_learnable * crf.negative_log_likelihood(emissions, gold))
            is_right.append(emissions.argmax(1) == gold)
        return EpisodeOutput(torch.stack(losses).sum(), torch.cat(is_right))

    def emissions(self, sentences: Sequence[Sentence]) -> Tensor:
        """[words, tags]: scaled dot products with the prototypes."""
        return torch.cat([self.head(sentence) for sentence in sentences])

    def crf(self) -> LinearChainCRF:
        """The learned transitions, on the source's tags."""
        return copied_crf(self.head.learned_scores, self.tags)

    def lightning_module(self, seed: int = 0) -> EpisodicModule:
        """The LightningModule that trains this model."""
        return EpisodicModule(self, self.settings.optimisation(), seed=seed)

    def tensors_to_save(self) -> dict[str, Tensor]:
        """The encoder is what a source stage is for, so it is saved without its support's text unless asked."""
        tensors = super().tensors_to_save()
        if self.settings.save_support:
            return tensors
        return {name: tensor[:0] if name.startswith("head.support_") else tensor for name, tensor in tensors.items()}

    def _fit(self, data: TrainingData) -> None:
        data = prepare_source(self.encoder, data, self.settings)
        fit(self.lightning_module(data.seed), self.settings.datamodule(data), data.trainer_options)
        scores = self.learned_scores().detach()
        self.encoder.source["pd_scores"] = scores.tolist()
        support = sample_support(data.support, 1, data.seed, strict=False)
        self.head.fit(tagged_sentences(support, self.classes, self.settings.scheme), scores)
