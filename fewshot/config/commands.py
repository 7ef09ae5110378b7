"""The typed keys of each command. conf/ gives their defaults and meanings."""

from typing import Any, Literal

from pydantic import NonNegativeInt

from fewshot.config.settings import Seed, Settings

Group = dict[str, Any]  # a config group, whose keys are checked by the code that takes them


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


# Groups that `evaluate` shares with `train` have these keys, which draw supports or feed them.
TRAINING_ONLY_KEYS = ("protocol.split", "protocol.episodes", "protocol.folds", "data.shots", "data.unlabelled")


def without_nulls(group: Group) -> Group:
    """The keys that have a value."""
    return {key: value for key, value in group.items() if value is not None}
