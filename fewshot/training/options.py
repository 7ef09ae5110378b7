"""What a model and its caller each say about training. Nothing here imports Lightning."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from pytorch_lightning import Trainer


@dataclass(frozen=True)
class Optimisation:
    """A model's own settings for gradient descent."""

    epochs: int
    lr: float
    clip: float  # the largest norm of the gradient; 0 does not clip
    optimizer: Literal["adamw", "sgd"] = "adamw"
    linear_decay: bool = False  # of the learning rate, to zero at the last step
    warmup: float = 0  # with decay, the share of the steps over which the learning rate first rises from zero
    keep_best_epoch: bool = False  # end with the weights whose validation loss was lowest
    stop_at_loss: float = 0  # stop once an epoch's mean training loss is under this


@dataclass(frozen=True)
class TrainerOptions:
    """The caller's wishes, which win over the model's."""

    keys: Mapping[str, Any] = field(default_factory=dict)  # Trainer's arguments; callbacks are given as Hydra configs
    resume_file: Path | None = None  # written after each epoch, and resumed from if it is there
    checkpoints: bool = True  # False leaves out any ModelCheckpoint among the callbacks
    trainer: "Trainer | None" = None  # the user's own, which is then used as it is


def callback_configs(keys: Mapping[str, Any]) -> list[Any]:
    """The entries of `trainer.callbacks`, which may be one config, a list of them, or configs by name."""
    callbacks = keys.get("callbacks") or []
    if not isinstance(callbacks, Mapping):
        return callbacks if isinstance(callbacks, list) else [callbacks]
    return [callbacks] if "_target_" in callbacks else list(callbacks.values())


def monitors_validation(keys: Mapping[str, Any]) -> bool:
    """Whether a callback, such as EarlyStopping, watches a figure of the development set."""
    configs = [config for config in callback_configs(keys) if isinstance(config, Mapping)]
    return any(str(config.get("monitor")).startswith("val_") for config in configs)
