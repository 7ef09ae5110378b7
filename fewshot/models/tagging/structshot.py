"""StructShot (Yang and Katiyar 2020): NNShot's emissions, decoded by Viterbi.

The transitions are counted on the source corpus, between abstract tags, and are projected onto the target's tags.
Nothing is trained on the target.
"""

from collections.abc import Sequence

from pydantic import NonNegativeFloat
from torch import Tensor

from fewshot.models.base import TrainingData
from fewshot.models.crf import LinearChainCRF
from fewshot.models.tagging.base import SequenceTagger, TaggerSettings, tagged_sentences
from fewshot.models.tagging.nnshot import NearestNeighbourHead
from fewshot.models.tagging.transitions import CONLL_2003, TAUS, projected_crf
from fewshot.text.sentences import Sentence


class StructShotSettings(TaggerSettings):
    """See conf/model/structshot.yaml."""

    tau: NonNegativeFloat | None


class StructShot(SequenceTagger):
    """Nearest neighbours under a CRF."""

    settings: StructShotSettings

    def _build(self) -> None:
        self.head = NearestNeighbourHead(self.encoder, len(self.tags))

    def _fit(self, data: TrainingData) -> None:
        self.head.fit(tagged_sentences(data.support, self.classes, self.settings.scheme))
        source = self.encoder.source  # what a source stage recorded, if one trained this encoder
        self.metadata["transitions"] = source.get("transitions", CONLL_2003)
        self.metadata["tau"] = source.get("tau", TAUS[0]) if self.settings.tau is None else self.settings.tau

    def emissions(self, sentences: Sequence[Sentence]) -> Tensor:
        """[words, tags]: minus the least squared distance to each tag's support words."""
        return self.head(sentences)

    def crf(self) -> LinearChainCRF:
        """The source's transitions, on the target's tags."""
        return projected_crf(self.metadata["transitions"], self.tags, self.metadata["tau"])
