"""A saved model is a folder: model.json, weights.safetensors and, if it was trained or copied in, encoder/."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from fewshot.encoders.checkpoint import Checkpoint, find_checkpoint
from fewshot.encoders.hardware import Hardware
from fewshot.errors import FewshotError
from fewshot.models.base import Model
from fewshot.models.folder import saved_folder
from fewshot.models.spec import make_recipe
from fewshot.storage import atomic, read_json, write_json

FORMAT = 1
_ENCODER_WEIGHTS = "network."  # saved in encoder/, in Hugging Face's layout
_PARTS = {"model.json", "weights.safetensors", "encoder"}


def public_settings(settings: dict[str, Any]) -> dict[str, Any]:
    """Label descriptions are the user's own text, and are needed only while fitting."""
    return {key: value for key, value in settings.items() if key != "descriptions"}


def check_replaceable(folder: Path) -> None:
    found = {path.name for path in folder.iterdir()} if folder.is_dir() else set()
    if folder.is_file() or found - _PARTS or (found and "model.json" not in found):
        raise FewshotError(f"{folder} holds other things than a saved model; choose a new or empty folder.")


def save_model(model: Model, folder: Path, *, copy_encoder: bool = False) -> None:
    check_replaceable(folder)
    encoder = model.encoder
    # An encoder that was loaded from this very folder would otherwise go when the folder is replaced.
    inside = encoder.tuned or copy_encoder or Path(encoder.checkpoint.name).parent == folder.resolve()
    description = {
        "format": FORMAT,
        "model": model.name,
        "task": model.task,
        "settings": public_settings(model.settings),
        "encoder": asdict(encoder.checkpoint) | ({"name": "encoder", "revision": None} if inside else {}),
        "facts": model.facts,
    }
    weights = {name: t.clone() for name, t in model.state_dict().items() if not name.startswith(_ENCODER_WEIGHTS)}
    with atomic(folder) as draft:
        write_json(draft / "model.json", description)
        save_file(weights, draft / "weights.safetensors")
        if inside:
            encoder.save(draft / "encoder")


def load_model(path: Path, hardware: Hardware) -> Model:
    """Only the name of one of our own presets is taken from the folder, never a class or any other code."""
    folder = saved_folder(path)
    try:
        saved, weights = read_json(folder / "model.json"), load_file(folder / "weights.safetensors")
        if saved["format"] > FORMAT:
            raise FewshotError(f"{folder} was saved in format {saved['format']}; upgrade clinical-fewshot to open it.")
        checkpoint = Checkpoint(**saved["encoder"])
        if checkpoint.revision is None:
            own = find_checkpoint(folder / "encoder")
            checkpoint = replace(checkpoint, name=own.name, revision=own.revision)
        model = make_recipe(saved["model"], saved["task"], checkpoint, saved["settings"]).build(hardware)
        model.facts = saved["facts"]
    except FewshotError:
        raise
    except (OSError, ValueError, KeyError, TypeError, SafetensorError):
        raise FewshotError(f"The model in {folder} is damaged; copy it again, or train again.") from None
    model.build()
    layers = model.state_dict()
    model.remember(**{name: tensor for name, tensor in weights.items() if name not in layers})
    model.load_state_dict({name: t for name, t in layers.items() if name.startswith(_ENCODER_WEIGHTS)} | weights)
    model.finish()
    return model
