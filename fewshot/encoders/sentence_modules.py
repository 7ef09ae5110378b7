"""What a sentence-transformers checkpoint adds to its transformer: a prompt, pooling, Dense layers, normalisation."""

import shutil
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from fewshot.errors import FewshotError
from fewshot.storage import read_json

MODULES_FILE = "modules.json"
_PROMPTS_FILE, _LENGTH_FILE = "config_sentence_transformers.json", "sentence_bert_config.json"
# Older checkpoints have a flag for each pooling mode, and three of the flags are not named as their modes are.
_MODE_OF_FLAG = {"cls_token": "cls", "mean_tokens": "mean", "max_tokens": "max"}


class SentenceModule(NamedTuple):
    """One entry of modules.json."""

    class_name: str  # such as Pooling or Dense
    folder: Path


class Dense(nn.Module):
    """A linear layer and its activation, from [texts, in_features] to [texts, out_features]."""

    def __init__(self, config: dict[str, Any], activation: nn.Module) -> None:
        super().__init__()
        inputs, outputs = config["in_features"], config["out_features"]
        self.linear = nn.Linear(inputs, outputs, bias=config.get("bias", True))
        self.activation = activation
        self.residual: nn.Module | None = None
        if config.get("use_residual"):
            self.residual = nn.Identity() if inputs == outputs else nn.Linear(inputs, outputs, bias=False)

    def forward(self, vectors: Tensor) -> Tensor:
        """[texts, out_features]."""
        projected = self.activation(self.linear(vectors))
        return projected if self.residual is None else projected + self.residual(vectors)


def list_modules(folder: Path) -> list[SentenceModule]:
    """In the order in which they are applied; none for a plain Hugging Face checkpoint."""
    modules = []
    for entry in _read_if_present(folder / MODULES_FILE):
        path = Path(entry["path"])
        if path.is_absolute() or ".." in path.parts:
            raise FewshotError(f"{folder / MODULES_FILE} names a module outside its folder; choose another encoder.")
        modules.append(SentenceModule(entry["type"].rpartition(".")[2], folder / path))
    return modules


def dense_folders(folder: Path) -> list[Path]:
    """Where the checkpoint's Dense modules lie."""
    return [module.folder for module in list_modules(folder) if module.class_name == "Dense"]


def sentence_settings(folder: Path) -> dict[str, Any]:
    """The fields of a `Checkpoint` that the modules decide."""
    folder_of = dict(list_modules(folder))
    if not folder_of:
        return {}
    prompts = _read_if_present(folder / _PROMPTS_FILE)
    prompt_by_name = prompts.get("prompts") or {}
    return {
        "pooling": _pooling_mode(folder_of["Pooling"]) if "Pooling" in folder_of else "none",
        "normalise": "Normalize" in folder_of,
        "prefix": prompt_by_name.get(prompts.get("default_prompt_name"), ""),
        "limit": _read_if_present(folder / _LENGTH_FILE).get("max_seq_length"),
    }


def load_dense_layers(folder: Path) -> nn.Sequential:
    """The frozen layers between pooling and normalisation; most checkpoints have none."""
    class_names = [module.class_name for module in list_modules(folder)]
    if class_names[-1:] == ["Normalize"]:
        class_names.pop()
    for class_name in class_names:
        if class_name not in ("Transformer", "Pooling", "Dense"):
            raise _unsupported(folder, f"an inner {class_name} module")
    return nn.Sequential(*map(_load_dense, dense_folders(folder))).eval().requires_grad_(False)


def copy_modules(source: Path, target: Path) -> None:
    """Put all of a checkpoint but its transformer beside a fine-tuned one."""
    for name in (MODULES_FILE, _PROMPTS_FILE, _LENGTH_FILE):
        if (source / name).is_file():
            shutil.copyfile(source / name, target / name)
    for module in list_modules(source):
        if module.folder != source and module.folder.is_dir():
            shutil.copytree(module.folder, target / module.folder.relative_to(source))


def _pooling_mode(folder: Path) -> str:
    """Several modes, whose vectors are concatenated, are joined by a plus."""
    config = _read_if_present(folder / "config.json")
    flags = [key.removeprefix("pooling_mode_") for key in config if key.startswith("pooling_mode_") and config[key]]
    modes = config.get("pooling_mode") or [_MODE_OF_FLAG.get(flag, flag) for flag in flags]
    return modes if isinstance(modes, str) else "+".join(modes)


def _load_dense(folder: Path) -> Dense:
    safetensors, pickled = folder / "model.safetensors", folder / "pytorch_model.bin"
    if not (folder / "config.json").is_file() or not (safetensors.is_file() or pickled.is_file()):
        raise FewshotError(f"The Dense module in {folder} lacks its files; download the encoder again.")
    config = read_json(folder / "config.json")
    if config.get("module_input_name", "sentence_embedding") != "sentence_embedding":
        raise _unsupported(folder, "a Dense module over tokens")

    # The config names a class to import. Only torch's own activations are looked up, and nothing is imported.
    activation_path = config.get("activation_function", "torch.nn.Tanh")
    activation_name = activation_path.rpartition(".")[2]
    if not activation_path.startswith("torch.") or activation_name not in ("Identity", *nn.modules.activation.__all__):
        raise _unsupported(folder, "a custom activation")

    with torch.device("meta"):  # drawing first weights would move the random state that a fit has seeded
        dense = Dense(config, getattr(nn, activation_name)())
    weights = load_file(safetensors) if safetensors.is_file() else torch.load(pickled, "cpu", weights_only=True)
    dense.load_state_dict(weights, assign=True)
    return dense.float()


def _unsupported(folder: Path, feature: str) -> FewshotError:
    return FewshotError(f"The encoder in {folder} has {feature}, so it can tag but not classify; choose another.")


def _read_if_present(path: Path) -> Any:
    return read_json(path) if path.is_file() else {}
