"""Trains an encoder for the Prototypical Network: by cross-entropy on the queries of small source episodes."""

from collections.abc import Sequence

from torch import Tensor
from torch.nn import functional as F

from fewshot.data.datamodules import SourceEpisode
from fewshot.data.sampling import sample_support
from fewshot.models.base import TrainingData
from fewshot.models.tagging.base import SequenceTagger, sentences_and_tags, tagged_sentences
from fewshot.models.tagging.protonet import PrototypeHead
from fewshot.models.tagging.source_stage import EpisodicSettings, prepare_source
from fewshot.text.sentences import Sentence
from fewshot.text.tags import tag_set
from fewshot.training.episodic import EpisodeOutput, EpisodicModule
from fewshot.training.trainer import fit


class SourceProtoNet(SequenceTagger):
    """After training it is a 1-shot tagger of the source's own types, and is scored as one."""

    settings: EpisodicSettings
    uses_lightning = True
    trains_encoder = True
    is_source_stage = True

    def _build(self) -> None:
        self.head = PrototypeHead(self.encoder, len(self.tags))

    def forward(self, episode: SourceEpisode) -> EpisodeOutput:
        """Tag the episode's queries by the prototypes of its support."""
        scheme = self.settings.scheme
        head = PrototypeHead(self.encoder, len(tag_set(episode.types, scheme)))
        head.fit(tagged_sentences(episode.support, episode.types, scheme))
        sentences, tags = sentences_and_tags(tagged_sentences(episode.queries, episode.types, scheme))
        logits = head(sentences)
        tags = tags.to(logits.device)
        is_learnable = head.tag_mask[tags] == 0  # a tag that the support lacks cannot be chosen
        loss = F.cross_entropy(logits[is_learnable], tags[is_learnable], reduction="sum")
        return EpisodeOutput(loss, logits.argmax(1) == tags)

    def emissions(self, sentences: Sequence[Sentence]) -> Tensor:
        """[words, tags]: minus the squared distance to each prototype."""
        return self.head(sentences)

    def lightning_module(self, seed: int = 0) -> EpisodicModule:
        """The LightningModule that trains this model."""
        return EpisodicModule(self, self.settings.optimisation(), seed=seed)

    def _fit(self, data: TrainingData) -> None:
        data = prepare_source(self.encoder, data, self.settings)
        fit(self.lightning_module(data.seed), self.settings.datamodule(data), data.trainer_options)
        support = sample_support(data.support, 1, data.seed, strict=False)
        self.head.fit(tagged_sentences(support, self.classes, self.settings.scheme))
