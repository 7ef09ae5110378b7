"""From a preset in conf/model to a model. The library, the command line and loading all come through here."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Literal, get_args, get_origin

from hydra.utils import get_class

from fewshot.config.presets import presets
from fewshot.documents import Task
from fewshot.encoders.base import Encoder
from fewshot.encoders.checkpoint import BILSTM, Checkpoint, find_checkpoint
from fewshot.encoders.factory import open_encoder
from fewshot.encoders.hardware import Hardware
from fewshot.errors import FewshotError
from fewshot.models.base import Model

_POSITIVE = {"penalty", "lr", "epochs", "batch_size", "episodes", "ways", "support_shots", "queries", "table_pace"}
_DATA = {"classes": "one label a text", "multilabel": "several labels a text", "spans": "spans"}


@dataclass(frozen=True)
class Recipe:
    """A method, its encoder and all its settings: enough to make as many untrained models as a job needs."""

    name: str
    task: Task
    kind: type[Model]
    checkpoint: Checkpoint
    settings: dict[str, Any]

    def build(self, hardware: Hardware) -> Model:
        if self.checkpoint.name == BILSTM and not self.kind.is_source_stage:
            raise FewshotError("An untrained BiLSTM is for source stages; train source_bilstm and name its folder.")
        if self.task in self.kind.keeps_answers_in_bf16:
            hardware = hardware.quickest()
        return self.around(open_encoder(self.checkpoint, hardware, tuned=self.kind.tunes_encoder))

    def around(self, encoder: Encoder) -> Model:
        model = self.kind(encoder=encoder, **self.settings)
        model.name, model.task, model.settings = self.name, self.task, self.settings
        return model


def make_recipe(
    name: str, task: Task, plm: str | Checkpoint | None, options: Mapping[str, Any], **stated: Any
) -> Recipe:
    """`options` change the model's settings; `stated` fields change the checkpoint's."""
    preset = dict(_preset(name))
    del preset["name"]
    tasks, for_bilstm = preset.pop("tasks"), preset.pop("with_bilstm", {})
    if task not in tasks:
        able = ", ".join(other for other, entry in presets("model").items() if task in entry["tasks"])
        raise FewshotError(f"The model {name} cannot learn from data with {_DATA[task]}; choose from {able}.")
    settings = preset | tasks[task]
    kind, default_plm = get_class(settings.pop("_target_")), settings.pop("plm")
    if (plm := plm or default_plm) == BILSTM:
        settings |= for_bilstm
    annotations = _annotations(kind)
    for key, value in options.items():
        if key not in annotations:
            close = get_close_matches(key, settings) or settings
            raise FewshotError(f"The model {name} has no setting {key!r}; try {', '.join(close)}.")
        _check(key, value, annotations[key])
    checkpoint = plm if isinstance(plm, Checkpoint) else find_checkpoint(plm, **stated)
    return Recipe(name, task, kind, checkpoint, settings | dict(options))


def preset_class(name: str) -> type[Model]:
    """The class that the preset uses for its first task."""
    return get_class(next(iter(_preset(name)["tasks"].values()))["_target_"])


def _preset(name: str) -> dict[str, Any]:
    if name not in presets("model"):
        raise FewshotError(f"There is no model {name!r}; choose from {', '.join(presets('model'))}.")
    return presets("model")[name]


def _annotations(kind: type[Model]) -> dict[str, Any]:
    """The type of each setting, from the constructors of the class and its parents."""
    constructors = [
        vars(parent)["__init__"] for parent in kind.mro() if issubclass(parent, Model) and "__init__" in vars(parent)
    ]
    found = {key: hint for init in constructors for key, hint in inspect.get_annotations(init).items()}
    return {key: hint for key, hint in found.items() if key not in ("encoder", "shared", "return")}


def _check(key: str, value: Any, hint: Any) -> None:
    if get_origin(hint) is Literal:
        if value not in get_args(hint):
            raise FewshotError(f"The setting {key} must be one of {', '.join(get_args(hint))}.")
        return
    kinds = [get_origin(kind) or kind for kind in get_args(hint) or [hint]]
    if not isinstance(value, (*kinds, *[int] * (float in kinds))):
        raise FewshotError(f"The setting {key} must be of type {' or '.join(kind.__name__ for kind in kinds)}.")
    if isinstance(value, int | float) and (value < 0 or (value == 0 and key in _POSITIVE)):
        raise FewshotError(f"The setting {key} must be {'above zero' if key in _POSITIVE else 'zero or more'}.")
