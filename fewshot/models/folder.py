"""Finds a saved model without importing torch, so that a mistyped name is refused at once."""

from pathlib import Path

from fewshot.errors import FewshotError


def saved_folder(path: Path) -> Path:
    """The model's folder, given it or its job's."""
    for folder in (path.expanduser(), path.expanduser() / "model"):
        if (folder / "model.json").is_file():
            return folder
    raise FewshotError(f"{path} is not a saved model; name the model/ folder of a finished job.")
