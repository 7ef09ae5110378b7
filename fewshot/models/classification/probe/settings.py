"""The classifying probe's settings. conf/model/probe.yaml gives each one's value and meaning."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from fewshot.config.settings import Fraction
from fewshot.models.classification.base import ClassifierSettings

NgramLength = Annotated[int, Field(ge=2, le=10)]


class ClassProbeSettings(ClassifierSettings):
    """Every number of the method."""

    # Features
    inner_weight: NonNegativeFloat
    ngram_share: Fraction
    shortest_ngram: NgramLength
    longest_ngram: NgramLength
    hash_bits: Annotated[int, Field(ge=8, le=24)]

    # Ridge regression
    penalty: PositiveFloat
    class_balance: Fraction
    max_rows_per_solve: PositiveInt
    max_classes_per_ngram: PositiveInt

    # Label names
    descriptions: Mapping[Any, str] | None = None  # needed only while fitting, and never saved
    name_weight: NonNegativeFloat
    name_emphasis: NonNegativeFloat
    max_name_emphasis: NonNegativeFloat

    # Self-training
    rounds: NonNegativeInt
    max_unlabelled: NonNegativeInt
    unlabelled_weight: PositiveFloat
    pseudo_label_sharpness: PositiveFloat
    pseudo_label_smoothing: PositiveFloat
    first_round_share: Fraction
    min_support_share: Fraction
    half_trust_texts: PositiveFloat
    reweight: bool
    relevance_smoothing: PositiveFloat

    # Calibration
    prior_inverse_temperature: PositiveFloat
    calibration_penalty: NonNegativeFloat
    label_rarity: float
    names_score_sd: PositiveFloat
    self_trained_score_sd: PositiveFloat
    min_margin: Fraction

    @model_validator(mode="after")
    def _check_ngram_range(self) -> Self:
        if self.shortest_ngram > self.longest_ngram:
            raise ValueError("model.shortest_ngram must not exceed model.longest_ngram.")
        return self
