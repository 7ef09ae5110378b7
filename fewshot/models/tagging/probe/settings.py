"""The tagging probe's settings. conf/model/probe.yaml gives each one's value and meaning."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from fewshot.config.settings import Fraction
from fewshot.models.base import ModelSettings
from fewshot.text.tags import Scheme

LAYER_SCALE = 12  # layers are counted as in an encoder of this depth
Layer = Annotated[int, Field(ge=0, le=LAYER_SCALE)]
LayerGroup = Annotated[list[Layer], Field(min_length=1)]


class SpanProbeSettings(ModelSettings):
    """Every number of the method."""

    scheme: ClassVar[Scheme] = "bio"
    adjustable: ClassVar[tuple[str, ...]] = ("threshold", "suspicion")

    # Features
    bf16: bool
    inner_layers: bool
    layer_groups: Annotated[list[LayerGroup], Field(min_length=1)]
    shape_weight: NonNegativeFloat
    source_weight: NonNegativeFloat
    half_source_mentions: PositiveFloat
    min_components: PositiveInt
    max_components: PositiveInt
    components_per_mention: NonNegativeInt
    min_pca_words: NonNegativeInt
    max_pca_words: PositiveInt
    max_pca_sentences: PositiveInt
    variance_smoothing: NonNegativeFloat

    # The type head
    penalty: PositiveFloat
    half_penalty_mentions: PositiveFloat
    entity_stretch: NonNegativeFloat
    name_weight: NonNegativeFloat
    outside_bias: float
    steps: PositiveInt

    # The link head
    link_weight: NonNegativeFloat
    source_link_weight: NonNegativeFloat
    link_penalty_factor: PositiveFloat
    link_feature_scale: NonNegativeFloat

    # Self-training
    rounds: NonNegativeInt
    max_unlabelled: NonNegativeInt
    min_unlabelled_words: PositiveInt
    warm_start_steps: PositiveInt
    min_margin: NonNegativeFloat
    pseudo_label_smoothing: NonNegativeFloat
    entity_margin: float
    margin_limit: NonNegativeFloat
    min_entity_rate: Fraction
    half_trust_mentions: PositiveFloat

    # Decoding
    begin_score: float
    adjacent_score: float
    inside_score: float
    confidence_slope: PositiveFloat
    confidence_similarity: float
    confidence_bias: float
    self_trained_bias: float
    suspicion: Fraction

    def for_support(self, mentions: int) -> Self:
        """The priors, which are the penalty and the source, give way as a support's mentions grow."""
        source_share = 1 / (1 + (mentions / self.half_source_mentions) ** 2)
        faded = {
            "penalty": self.penalty / (1 + mentions / self.half_penalty_mentions),
            "source_weight": source_share * self.source_weight,
            "source_link_weight": source_share * self.source_link_weight,
        }
        return self.model_copy(update=faded)
