"""What answers the notes: a saved model, or the probe built from `labels=`.

Each knows its task and its classes before torch is imported, so that a mistake is refused at once.
"""

from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from fewshot.config.commands import PredictConfig
from fewshot.config.presets import ConfigDirs
from fewshot.documents import Task
from fewshot.models.folder import saved_folder, task_and_classes
from fewshot.overwriting import content_checksum
from fewshot.storage import digest
from fewshot.text.rules import read_cues

if TYPE_CHECKING:
    from fewshot.encoders.hardware import Hardware
    from fewshot.models.base import Model
    from fewshot.models.spec import ModelSpec


class Loader(Protocol):
    """What a resumable run needs of whatever answers its notes."""

    def checksum(self) -> str:
        """Changes whenever the answers would."""

    def load(self, hardware: "Hardware") -> Any:
        """What the run's `answer_chunk` is given."""


class SavedPredictor:
    """The model that `checkpoint=` names."""

    def __init__(self, checkpoint: str, adjustments: dict[str, Any], config_dirs: ConfigDirs) -> None:
        self._folder = saved_folder(Path(checkpoint))
        self._adjustments = adjustments
        self._config_dirs = config_dirs
        self.task, self.classes = task_and_classes(self._folder)

    def checksum(self) -> str:
        """Changes whenever the model does."""
        return content_checksum(self._folder)

    def load(self, hardware: "Hardware") -> "Model":
        """The model, ready to predict."""
        from fewshot.models.saving import load_model

        return load_model(self._folder, hardware, config_dirs=self._config_dirs, adjustments=self._adjustments)


class ZeroShotPredictor:
    """The probe, fitted on the labels' names and on no text: a note's answer depends on neither its file nor shard."""

    def __init__(self, config: PredictConfig) -> None:
        labels = config.named_classes
        # This model is never saved, so its entailment model may read the descriptions.
        defaults: dict[str, Any] = {"save_descriptions": True, "cues": config.cues}
        self._options = defaults | config.adjustments | {"descriptions": labels.descriptions}
        self._plm = config.plm
        self.task: Task = labels.task
        self.classes: list[Any] = labels.classes

    def checksum(self) -> str:
        """Changes whenever the labels, the settings or the encoder's weights do."""
        cues = read_cues(str(self._options["cues"])) if self._options["cues"] else None
        return digest([self.classes, self._spec.settings.model_dump(), cues, asdict(self._spec.checkpoint)])

    def load(self, hardware: "Hardware") -> "Model":
        """The model, ready to predict."""
        from fewshot.models.base import TrainingData

        model = self._spec.instantiate(hardware)
        model.fit(TrainingData(support=[], classes=self.classes))
        return model

    @cached_property
    def _spec(self) -> "ModelSpec":
        from fewshot.models.spec import model_config, model_spec

        return model_spec(model_config("probe", self._options), self.task, self._plm)


Predictor = SavedPredictor | ZeroShotPredictor


def choose_predictor(config: PredictConfig, config_dirs: ConfigDirs) -> Predictor:
    """The predictor that `predict`'s keys ask for."""
    if config.checkpoint is None:
        return ZeroShotPredictor(config)
    return SavedPredictor(config.checkpoint, config.adjustments, config_dirs)
