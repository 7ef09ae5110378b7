"""The typed keys of each command. conf/ gives their defaults and meanings."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from fewshot.config.labels import Labels, parse_labels
from fewshot.config.settings import Cutoff, Fraction, Seed, Settings
from fewshot.errors import FewshotError

Group = dict[str, Any]  # a config group, whose keys are checked by the code that takes them
ColumnName = str | int | float  # Hydra reads the name 2024 as a number


class CommandConfig(Settings):
    """What every command has."""

    device: str
    precision: Literal["auto", "fp32", "bf16"]


class TrainConfig(CommandConfig):
    """`fewshot train`."""

    model: Group
    plm: Group
    data: Group
    protocol: Group
    trainer: Group
    logger: Group
    labels: Any  # checked by `parse_labels`
    shots: NonNegativeInt | Literal["all"]
    seed: Seed
    cache: str | None
    copy_encoder: bool
    map: bool

    @property
    def trainer_keys(self) -> dict[str, Any]:
        """The Trainer's arguments that were chosen; a null leaves one to the model."""
        return without_nulls(self.trainer)

    @property
    def named_classes(self) -> Labels | None:
        """The classes of a job that has no labelled file to learn from; None for any other job."""
        has_examples = self.data["name"] != "files" or self.data["train"] or self.data["dev"]
        descriptions = self.model.get("descriptions")
        if self.labels is None and (has_examples or self.shots != 0):
            return None
        if has_examples:
            raise FewshotError(
                "labels= is for training with no labelled file, but the data has its own labels; remove one. "
                "To describe the data's classes, use model.descriptions."
            )
        if self.labels is None and not descriptions:
            raise FewshotError(
                "shots=0 needs the classes: name them, as in 'labels=[pleural effusion,pneumonia]', "
                "or take them from a corpus, as in data=sample."
            )
        if self.shots not in (0, "all"):
            raise FewshotError("labels= gives no examples to draw shots from; set shots=0, or give data.train instead.")
        return parse_labels(self.labels, descriptions)


class EvaluateConfig(CommandConfig):
    """`fewshot evaluate`."""

    checkpoint: str | None
    model: Group
    data: Group
    protocol: Group
    review: str | None
    sensitivity: Annotated[float, Field(gt=0, le=1)] | None


class PredictAdjustments(Settings):
    """The `model.*` keys of `fewshot predict`, which need no new fit. A null keeps the saved model's own value."""

    threshold: Fraction | None
    cutoff: Cutoff


class RedactAdjustments(Settings):
    """The `model.*` keys of `fewshot redact`."""

    threshold: Fraction | None
    suspicion: Fraction | None


class InferenceConfig(CommandConfig):
    """What `predict` and `redact` share."""

    checkpoint: str | None
    input: str
    output: str
    review: str | None
    text: ColumnName | None
    id: ColumnName | None
    patient: ColumnName | None
    line: ColumnName | Literal[False] | None
    encoding: str | None
    shards: PositiveInt
    shard: int | None
    model: Group

    @property
    def adjustments(self) -> Group:
        """The model's settings that the user changed."""
        return without_nulls(self.model)

    @model_validator(mode="after")
    def _check_shard(self) -> Self:
        is_unsharded = self.shard is None and self.shards == 1
        if not is_unsharded and self.shard not in range(self.shards):
            raise ValueError("shard= must be from 0 to one less than shards=, as in -m shards=4 shard=0,1,2,3.")
        return self


class PredictConfig(InferenceConfig):
    """`fewshot predict`."""

    labels: Any  # checked by `parse_labels`
    plm: Group
    rows: Literal["notes", "patients", "mentions"]
    by: Literal["any", "latest"] | None
    date: ColumnName | None
    date_order: Literal["dmy", "mdy", "ymd"] | None
    cues: str | None

    @property
    def named_classes(self) -> Labels:
        """The classes of a run that has no checkpoint."""
        return parse_labels(self.labels, self.model.get("descriptions"))

    @model_validator(mode="after")
    def _check_model(self) -> Self:
        if self.checkpoint is None:
            if self.labels is None and not self.model.get("descriptions"):
                raise ValueError("checkpoint= is required or, with no training, 'labels=[gout,pneumonia]'.")
            return self
        if self.labels is not None:
            raise ValueError("labels= and checkpoint= exclude each other, since a saved model has its own; remove one.")
        if without_nulls(self.plm):
            raise ValueError("plm= and checkpoint= exclude each other, since a saved model has its own; remove plm.")
        PredictAdjustments.parse(self.model, "model.")
        return self

    @model_validator(mode="after")
    def _check_rows(self) -> Self:
        needs = {"by": "rows=patients", "date": "by=latest", "date_order": "by=latest"}
        for key, needed in needs.items():
            if getattr(self, key) is not None and needed not in (f"rows={self.rows}", f"by={self.by}"):
                raise ValueError(f"{key}= applies only with {needed}; add that, or remove it.")
        if self.cues and self.checkpoint and self.rows != "mentions":
            raise ValueError("cues= applies only with rows=mentions or labels=; a classifier keeps its model.cues.")
        return self


class RedactConfig(InferenceConfig):
    """`fewshot redact`."""

    keep: list[ColumnName] | ColumnName | None
    identifiers: list[ColumnName] | ColumnName | None
    keep_words: Any  # checked by `word_list`
    hide_words: Any
    caution: Fraction
    detector: str | None
    replace: Literal["mask", "surrogate"]
    key: str | None
    date_order: Literal["mdy", "dmy"] | None

    @property
    def kept_columns(self) -> list[str]:
        """The names in `keep`."""
        return _column_names(self.keep)

    @property
    def identifier_columns(self) -> list[str]:
        """The names in `identifiers`."""
        return _column_names(self.identifiers)

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        RedactAdjustments.parse(self.model, "model.")
        if "threshold" in self.adjustments and not self.review:
            raise ValueError(
                "model.threshold changes only the review page; add review=, or set caution= to hide more or less."
            )
        if "suspicion" in self.adjustments and self.checkpoint is None:
            raise ValueError("model.suspicion is a setting of your own tagger; add checkpoint=, or set caution=.")
        for key in ("key", "date_order"):
            if getattr(self, key) is not None and self.replace != "surrogate":
                raise ValueError(f"{key}= applies only with replace=surrogate; add that, or remove it.")
        return self


def _column_names(names: list[ColumnName] | ColumnName | None) -> list[str]:
    """From one name, or a list."""
    return [str(name) for name in (names if isinstance(names, list) else [names]) if name is not None]


# Groups that `evaluate` shares with `train` have these keys, which draw supports or feed them.
TRAINING_ONLY_KEYS = ("protocol.split", "protocol.episodes", "protocol.folds", "data.shots", "data.unlabelled")


def without_nulls(group: Group) -> Group:
    """The keys that have a value."""
    return {key: value for key, value in group.items() if value is not None}
