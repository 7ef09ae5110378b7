"""A saved model's folder, seen without importing torch, so that a mistake is refused at once."""

import re
from pathlib import Path
from typing import Any

from fewshot.documents import Task
from fewshot.errors import FewshotError
from fewshot.overwriting import Output, folder_entries
from fewshot.storage import file_sha256, read_json

DESCRIPTION, WEIGHTS, ENCODER, ENTAILMENT = "model.json", "weights.safetensors", "encoder", "entailment"
# What transformers and the BiLSTM save.
_ENCODER_FILE = re.compile(
    r"(config|source|tokenizer|tokenizer_config|special_tokens_map|added_tokens|vocab)\.json|(vocab|merges)\.txt"
    r"|model(-\d+-of-\d+)?\.safetensors(\.index\.json)?|(spiece|spm|sentencepiece\.bpe)\.model|chat_template\.jinja"
)


def saved_folder(path: Path) -> Path:
    """The model's folder, given it or its job's."""
    for folder in (path.expanduser(), path.expanduser() / "model"):
        if (folder / DESCRIPTION).is_file():
            return folder
    raise FewshotError(f"{path} is not a saved model; name the model/ folder of a finished job.")


def task_and_classes(folder: Path) -> tuple[Task, list[Any]]:
    """What a saved model answers."""
    try:
        saved = read_json(folder / DESCRIPTION)
        return saved["task"], saved["facts" if saved["format"] == 1 else "metadata"]["classes"]
    except (ValueError, KeyError, TypeError):
        raise damaged(folder) from None


def damaged(folder: Path) -> FewshotError:
    """The refusal of a model that cannot be read."""
    return FewshotError(f"The model in {folder} is damaged; copy it again, or train again.")


def model_output(folder: Path) -> Output:
    """A saved model under the rule on overwriting. Models are moved on their own, so the receipt lies inside."""
    return Output(folder, "model", receipt_inside=True, recognise=_holds_only_a_model)


def is_intact(folder: Path) -> bool:
    """Whether the folder holds a whole model, whose files match their checksums."""
    try:
        saved = read_json(folder / DESCRIPTION)
        if saved["format"] == 1:  # which has no checksums
            return (folder / WEIGHTS).is_file()
        checksums = saved["sha256"]
        return WEIGHTS in checksums and all(file_sha256(folder / name) == sha for name, sha in checksums.items())
    except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError):
        return False


def _holds_only_a_model(folder: Path) -> bool:
    """A released model has no receipt, and is known by its files."""
    if not is_intact(folder):
        return False
    others = set(folder_entries(folder)) - {DESCRIPTION, WEIGHTS, ENCODER}
    return all(Path(name).parent == Path(ENCODER) and _ENCODER_FILE.fullmatch(Path(name).name) for name in others)
