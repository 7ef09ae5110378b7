"""A saved model is a folder: model.json, weights.safetensors and, if it was trained, adapted or copied, encoder/."""

import shutil
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor

from fewshot.config.presets import ConfigDirs
from fewshot.encoders.cache import VectorCache
from fewshot.encoders.checkpoint import Checkpoint, find_checkpoint
from fewshot.encoders.hardware import Hardware
from fewshot.errors import FewshotError
from fewshot.models.base import Model
from fewshot.models.folder import (
    DESCRIPTION,
    ENCODER,
    ENTAILMENT,
    WEIGHTS,
    damaged,
    is_intact,
    model_output,
    saved_folder,
)
from fewshot.models.migrations import FORMAT, migrate
from fewshot.models.spec import model_config, model_spec
from fewshot.storage import file_sha256, read_json, write_json


def save_model(model: Model, folder: str | Path, *, copy_encoder: bool = False) -> None:
    """Write the folder, whole or not at all. `copy_encoder` puts a frozen encoder's files in it too."""
    if reason := model.why_not_saved():
        raise FewshotError(reason)
    folder = Path(folder).expanduser()
    output = model_output(folder.absolute())
    output.check()
    checkpoint = asdict(model.encoder.checkpoint)
    # An encoder that was loaded from this very folder would otherwise go when the folder is replaced.
    lies_inside = not model.encoder.trainable and model.encoder.checkpoint.folder.parent == folder.resolve()
    copy_encoder = copy_encoder or lies_inside
    # An adapter is always copied, so that a later one of its name never changes this model's answers.
    holds_encoder = model.encoder.trainable or copy_encoder or model.encoder.adapter is not None
    if holds_encoder:
        checkpoint |= {"name": ENCODER, "revision": None}
    tensors = model.tensors_to_save()
    tensors = {name: tensor.clone(memory_format=torch.contiguous_format) for name, tensor in tensors.items()}
    with output.replacing() as draft:
        draft.mkdir()
        (draft / WEIGHTS).write_bytes(save(tensors))
        if holds_encoder:
            model.encoder.save(draft / ENCODER, with_base=copy_encoder)
        entailment = model.entailment and _save_entailment(model.entailment, folder, draft, copy=copy_encoder)
        description = {
            "format": FORMAT,
            "model": model.name,
            "task": model.task,
            "settings": model.settings.public(),
            "encoder": checkpoint,
            "entailment": entailment,
            "metadata": model.metadata,
            "sha256": _checksums(draft),
        }
        write_json(draft / DESCRIPTION, description)


def load_model(
    path: Path,
    hardware: Hardware,
    *,
    cache: VectorCache | None = None,
    config_dirs: ConfigDirs = (),
    adjustments: Mapping[str, Any] | None = None,
) -> Model:
    """Open a model of this format or an earlier one.

    The folder names only a preset, never a class or any other code: the preset is ours, or lies in `config_dirs`.

    Args:
        adjustments: New values for the settings that need no new fit, such as `threshold`.
    """
    folder = saved_folder(path)
    try:
        saved = read_json(folder / DESCRIPTION)
        if saved["format"] > FORMAT:
            raise FewshotError(f"{folder} was saved in format {saved['format']}; upgrade clinical-fewshot to open it.")
        if not is_intact(folder):
            raise damaged(folder)
        checkpoint = _checkpoint(folder / ENCODER, saved["encoder"])
        saved, tensors = migrate(saved, load_file(folder / WEIGHTS), checkpoint)
        config = model_config(saved["model"], saved["settings"], config_dirs)
        spec = model_spec(config, saved["task"], checkpoint, config_dirs)
        spec = replace(spec, settings=spec.settings.adjusted(adjustments or {}))
        model = spec.instantiate(hardware, cache)
        model.build(saved["metadata"]["classes"])
        model.entailment = saved["entailment"] and _checkpoint(folder / ENTAILMENT, saved["entailment"])
    except FewshotError:
        raise
    except (FileNotFoundError, ValueError, KeyError, TypeError, SafetensorError):
        raise damaged(folder) from None
    model.metadata.update(saved["metadata"])  # in place, since its parts may share it
    _load_tensors(model, tensors, folder)
    model.finish()
    return model


def _save_entailment(checkpoint: Checkpoint, folder: Path, draft: Path, *, copy: bool) -> dict[str, Any]:
    """Its fields for model.json. Its files are copied on request, or if they lie in the folder that is replaced."""
    if not copy and Path(checkpoint.name).parent != folder.resolve():
        return asdict(checkpoint)
    shutil.copytree(checkpoint.folder, draft / ENTAILMENT, ignore=shutil.ignore_patterns(".*"))
    return asdict(checkpoint) | {"name": ENTAILMENT, "revision": None}


def _checkpoint(copy: Path, fields: dict[str, Any]) -> Checkpoint:
    """With no revision, the checkpoint is the `copy` inside the model's folder."""
    checkpoint = Checkpoint(**fields)
    if checkpoint.revision is not None:
        return checkpoint
    inside = find_checkpoint(copy)
    return replace(checkpoint, name=inside.name, revision=inside.revision)


def _load_tensors(model: Model, tensors: dict[str, Tensor], folder: Path) -> None:
    """A declared buffer takes the saved shape; then every tensor must be there, and no other."""
    for name, buffer in model.named_buffers():
        if name in tensors:
            buffer.data = tensors[name]
    try:
        model.load_state_dict(tensors)
    except RuntimeError:
        raise damaged(folder) from None


def _checksums(folder: Path) -> dict[str, str]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): file_sha256(path) for path in files}
