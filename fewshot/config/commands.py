"""The typed keys of each command. conf/ gives their defaults and meanings."""

from typing import Any, ClassVar, Literal, Self

from pydantic import NonNegativeInt, PositiveInt, model_validator

from fewshot.config.settings import Fraction, Seed, Settings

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
    shots: NonNegativeInt | Literal["all"]
    seed: Seed
    cache: str | None
    copy_encoder: bool
    map: bool

    @property
    def trainer_keys(self) -> dict[str, Any]:
        """The Trainer's arguments that were chosen; a null leaves one to the model."""
        return without_nulls(self.trainer)


class EvaluateConfig(CommandConfig):
    """`fewshot evaluate`."""

    checkpoint: str
    model: Group
    data: Group
    protocol: Group
    review: str | None


class PredictAdjustments(Settings):
    """The `model.*` keys of `fewshot predict`, which need no new fit. A null keeps the saved model's own value."""

    threshold: Fraction | None


class RedactAdjustments(PredictAdjustments):
    """The `model.*` keys of `fewshot redact`."""

    suspicion: Fraction | None


class PredictConfig(CommandConfig):
    """`fewshot predict`."""

    adjustments_class: ClassVar[type[Settings]] = PredictAdjustments

    checkpoint: str
    input: str
    output: str
    review: str | None
    text: ColumnName | None
    id: ColumnName | None
    line: ColumnName | Literal[False] | None
    encoding: str | None
    shards: PositiveInt
    shard: int | None
    model: Group

    @property
    def adjustments(self) -> Group:
        """The saved model's settings that the user changed."""
        return without_nulls(self.model)

    @model_validator(mode="after")
    def _check(self) -> Self:
        self.adjustments_class.parse(self.model, "model.")
        is_unsharded = self.shard is None and self.shards == 1
        if not is_unsharded and self.shard not in range(self.shards):
            raise ValueError("shard= must be from 0 to one less than shards=, as in -m shards=4 shard=0,1,2,3.")
        return self


class RedactConfig(PredictConfig):
    """`fewshot redact`."""

    adjustments_class: ClassVar[type[Settings]] = RedactAdjustments

    keep: list[ColumnName] | ColumnName | None

    @property
    def kept_columns(self) -> list[str]:
        """The names in `keep`, which may be one name or a list."""
        names = self.keep if isinstance(self.keep, list) else [self.keep]
        return [str(name) for name in names if name is not None]


# Groups that `evaluate` shares with `train` have these keys, which draw supports or feed them.
TRAINING_ONLY_KEYS = ("protocol.split", "protocol.episodes", "protocol.folds", "data.shots", "data.unlabelled")


def without_nulls(group: Group) -> Group:
    """The keys that have a value."""
    return {key: value for key, value in group.items() if value is not None}
