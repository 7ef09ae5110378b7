"""The classifying probe's settings. conf/model/probe.yaml gives each one's value and meaning."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from fewshot.config.settings import Fraction
from fewshot.models.classification.base import ClassifierSettings

NgramLength = Annotated[int, Field(ge=2, le=10)]


class ClassProbeSettings(ClassifierSettings):
    """Every number of the method."""

    # Which reader answers
    reading: Literal["auto", "passages", "text", "both"]
    assumed_prevalence: Annotated[float, Field(gt=0, lt=1)]
    max_prevalence_notes: NonNegativeInt
    min_sensitivity: Annotated[float, Field(gt=0, le=1)]
    max_selection_examples: PositiveInt
    max_length_ratio: Annotated[float, Field(ge=1)]
    text_false_alarms: NonNegativeFloat

    # Finding passages
    cues: str | None
    entailment: str | None
    save_descriptions: bool
    compound_similarity: Annotated[float, Field(ge=0, lt=1)]
    neighbour_similarity: Annotated[float, Field(ge=0, lt=1)]
    denial_margin: Fraction
    min_match: Fraction
    candidates_per_note: PositiveInt
    passage_length: Annotated[int, Field(ge=20)]
    entailments_per_note: NonNegativeInt
    entailment_sharpness: PositiveFloat

    # Learning a class's terms
    max_learned_terms: NonNegativeInt
    min_term_examples: PositiveInt
    term_significance: Fraction
    pool_as_negatives: PositiveFloat
    max_term_excess: PositiveFloat

    # Scoring passages
    coverage_weight: float
    weakest_weight: float
    phrase_weight: float
    learned_weight: float
    derived_weight: float
    possible_weight: float
    probable_weight: float
    historical_weight: float
    cosine_weight: float
    entailment_weight: float
    contradiction_weight: float
    denial_weight: float
    passage_bias: float
    unmentioned_logit: float
    pool_weight: NonNegativeFloat
    prior_correction: Fraction
    feature_prior_sd: PositiveFloat
    policy_prior_sd: PositiveFloat
    vector_prior_sd: PositiveFloat

    # The whole text's features
    inner_weight: NonNegativeFloat
    ngram_share: Fraction
    shortest_ngram: NgramLength
    longest_ngram: NgramLength
    hash_bits: Annotated[int, Field(ge=8, le=24)]

    # Ridge regression
    penalty: PositiveFloat
    class_balance: Fraction
    mean_balance: Fraction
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
    prior_shift_share: Fraction
    prior_inverse_temperature: PositiveFloat
    calibration_penalty: NonNegativeFloat
    label_rarity: float
    names_score_sd: PositiveFloat
    self_trained_score_sd: PositiveFloat
    min_margin: Fraction

    def public(self) -> dict[str, Any]:
        """Without the cue file's path; the model keeps its rules."""
        return super().public() | {"cues": None}

    @model_validator(mode="after")
    def _check_ngram_range(self) -> Self:
        if self.shortest_ngram > self.longest_ngram:
            raise ValueError("model.shortest_ngram must not exceed model.longest_ngram.")
        return self
