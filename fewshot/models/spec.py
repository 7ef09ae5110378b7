"""From a preset in conf/model to a model. The library, the commands and loading all come through here."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_type_hints

from hydra.utils import get_class

from fewshot.config.presets import ConfigDirs, compose_preset, make_importable, presets
from fewshot.documents import Task
from fewshot.encoders.cache import VectorCache
from fewshot.encoders.checkpoint import BILSTM, Checkpoint, find_checkpoint
from fewshot.encoders.factory import open_encoder
from fewshot.encoders.hardware import Hardware, choose_hardware
from fewshot.errors import FewshotError
from fewshot.models.base import Model, ModelSettings

_TASK_IN_WORDS = {"classes": "one label a text", "multilabel": "several labels a text", "spans": "spans"}
_NOT_SETTINGS = ("name", "tasks", "with_bilstm", "without_adapter", "_target_", "plm")


@dataclass(frozen=True)
class ModelSpec:
    """A method, its encoder and its settings: enough to make as many untrained models as a job needs."""

    name: str
    task: Task
    model_class: type[Model]
    checkpoint: Checkpoint
    settings: ModelSettings

    def instantiate(self, hardware: Hardware, cache: VectorCache | None = None) -> Model:
        """An untrained model."""
        if self.checkpoint.name == BILSTM and not self.model_class.is_source_stage:
            raise FewshotError("An untrained BiLSTM is for source stages; train source_bilstm and name its folder.")
        if self.model_class.takes_bf16(self.task, self.settings):
            hardware = hardware.quickest()
        encoder = open_encoder(self.checkpoint, hardware, trainable=self.model_class.trains_encoder, cache=cache)
        return self.model_class(self.name, self.task, encoder, self.settings)


def model_spec(
    config: Mapping[str, Any], task: Task, plm: Checkpoint | Mapping[str, Any], config_dirs: ConfigDirs = ()
) -> ModelSpec:
    """The model that Hydra's `model` and `plm` groups describe.

    Args:
        config: The `model` group. Its top-level keys, where a user's overrides land, win over those under `tasks`.
        plm: The `plm` group, or a checkpoint. Without a name, the model's own encoder is taken.
    """
    name = config["name"]
    if task not in config["tasks"]:
        able = ", ".join(other for other, preset in presets("model").items() if task in preset["tasks"])
        raise FewshotError(f"The model {name} cannot learn from data with {_TASK_IN_WORDS[task]}; choose from {able}.")
    for_task = config["tasks"][task]
    for key in config.keys() & {"_target_", "plm"}:
        raise FewshotError(f"The model {name} has no setting {key!r}; it belongs under `tasks` in a preset.")
    method = model_class(for_task["_target_"], config_dirs)

    def settings_with(for_encoder: Mapping[str, Any]) -> ModelSettings:
        values = {
            key: value for key, value in {**for_task, **for_encoder, **config}.items() if key not in _NOT_SETTINGS
        }
        return get_type_hints(method)["settings"].parse(values, "model.")

    plm_name = plm.name if isinstance(plm, Checkpoint) else plm.get("name") or for_task["plm"]
    settings = settings_with(config.get("with_bilstm", {}) if plm_name == BILSTM else {})  # before any download
    if not isinstance(plm, Checkpoint):
        plm = find_checkpoint(str(plm_name), **{key: value for key, value in plm.items() if key != "name"})
    if "without_adapter" in for_task and not plm.adapter_folder:
        settings = settings_with(for_task["without_adapter"])
    return ModelSpec(name, task, method, plm, settings)


def model_config(name: str, options: Mapping[str, Any], config_dirs: ConfigDirs = ()) -> dict[str, Any]:
    """What `model=NAME model.KEY=VALUE ...` composes on the command line."""
    for key in options.keys() & _NOT_SETTINGS:  # a saved model's settings must not be able to name a class
        raise FewshotError(f"The model {name} has no setting {key!r}.")
    preset = presets("model").get(name) or compose_preset("model", name, config_dirs)
    return {**preset, **options}


def model_class(target: str, config_dirs: ConfigDirs = ()) -> type[Model]:
    """The class that a preset names. A user's own may lie in her config folder, beside its presets."""
    make_importable(config_dirs)
    try:
        return get_class(target)
    except ImportError as error:
        raise FewshotError(f"The model's class {target} cannot be imported: {error.__cause__ or error}.") from None


def build_model(
    name: str,
    task: Task,
    plm: str | Path | None = None,
    options: Mapping[str, Any] | None = None,
    *,
    precision: str = "auto",
    device: str = "auto",
    cache: VectorCache | None = None,
    config_dirs: ConfigDirs = (),
) -> Model:
    """An untrained model from a preset's name. The arguments are those of `Classifier`."""
    config = model_config(name, options or {}, config_dirs)
    spec = model_spec(config, task, {"name": plm}, config_dirs)
    return spec.instantiate(choose_hardware(precision, device), cache)
