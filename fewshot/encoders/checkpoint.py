"""Which encoder is meant, where its files lie, and what it says about itself."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import huggingface_hub as hub
from pydantic import Field

from fewshot.config.presets import presets
from fewshot.config.settings import Settings
from fewshot.errors import FewshotError
from fewshot.storage import digest, file_sha256, read_json, write_text

BILSTM = "bilstm"  # the name of the encoder that starts from nothing
SOURCE_FILE = "source.json"  # what a source stage leaves beside its encoder
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
_SMALL_FILES = ("*.json", "*.txt", "*.model")


class EncoderSettings(Settings):
    """The `plm.*` keys beside the name. None leaves one to the checkpoint."""

    cased: bool | None = None
    prefix: str | None = None
    pooling: Literal["mean", "cls", "max", "lasttoken"] | None = None
    normalise: bool | None = None
    limit: Annotated[int, Field(ge=16)] | None = None


@dataclass(frozen=True)
class Checkpoint:
    """Everything that decides an encoder's vectors. A saved model stores these fields."""

    name: str  # a Hub id or an absolute folder
    revision: str  # the Hub's commit, or a fingerprint of the folder's weights
    cased: bool | None = None  # None leaves it to the tokenizer's files
    prefix: str = ""
    pooling: str = "mean"
    normalise: bool = False
    limit: int | None = None  # tokens in a window, where the checkpoint sets fewer than its network takes

    @property
    def folder(self) -> Path:
        if not Path(self.name).is_absolute():
            return _snapshot(self.name, self.revision)
        if _fingerprint(Path(self.name)) != self.revision:
            raise FewshotError(f"The encoder in {self.name} has moved or changed; put it back, or train again.")
        return Path(self.name)

    @property
    def source(self) -> dict[str, Any]:
        """What is known of the NER data that this encoder was trained on."""
        if self.name != BILSTM and (path := self.folder / SOURCE_FILE).is_file():
            return read_json(path)
        return _preset(self.name).get("source", {})


def find_checkpoint(plm: str | Path, **stated: Any) -> Checkpoint:
    """Resolve a preset, a Hub id or a folder. `stated` fields win over the checkpoint's own."""
    stated = EncoderSettings.parse(stated, "plm.").model_dump(exclude_none=True)
    if plm == BILSTM:
        return Checkpoint(BILSTM, "")
    preset = _preset(str(plm))
    name = preset.get("name", str(plm))
    if Path(name).expanduser().is_dir():
        folder = Path(name).expanduser().resolve()
        folder = next((inner for inner in (folder / "encoder", folder / "model/encoder") if inner.is_dir()), folder)
        if not (folder / "config.json").is_file() or not _weights(folder):
            raise FewshotError(f"{name} holds no encoder; name a Hugging Face model's folder, or a source stage's.")
        name, revision = str(folder), _fingerprint(folder)
    else:
        folder = _snapshot(name, None)
        revision = folder.name
    known = {key: preset[key] for key in ("cased", "prefix") if key in preset}
    return Checkpoint(name, revision, **(_sentence_settings(folder) | known | stated))


def short_name(plm: str) -> str:
    """The preset's name, if `plm` has one."""
    return next((key for key, preset in presets("plm").items() if preset["name"] == plm), plm)


def _preset(plm: str) -> dict[str, Any]:
    return presets("plm").get(short_name(plm), {})


def _weights(folder: Path) -> list[Path]:
    return sorted(path for pattern in _WEIGHTS for path in folder.glob(pattern))


def _fingerprint(folder: Path) -> str:
    return digest([_file_hash(path, path.stat().st_mtime_ns) for path in _weights(folder)])


@cache
def _file_hash(path: Path, modified: int) -> str:
    return file_sha256(path)


@cache
def _snapshot(name: str, revision: str | None) -> Path:
    """The Hub is asked only for what the local cache lacks."""
    cached = None
    try:
        config = hub.try_to_load_from_cache(name, "config.json", revision=revision)
        if isinstance(config, str) and _weights(Path(config).parent):
            cached = Path(config).parent
            # Another program may have cached the weights without the pooling settings.
            if revision or hub.try_to_load_from_cache(name, "modules.json") is not None:
                return cached
        return _download(name, revision)
    except Exception as error:  # the Hub's client and its transport share no base class
        if cached:
            return cached
        raise FewshotError(
            f"The encoder {name} is no preset or folder, and the Hugging Face Hub did not give it "
            f"({type(error).__name__}). Check the name, or download it elsewhere and pass plm.name=FOLDER."
        ) from None


def _download(name: str, revision: str | None) -> Path:
    files = [Path(file.rfilename) for file in hub.model_info(name, revision=revision, timeout=15).siblings or []]
    files = [file for file in files if len(file.parts) == 1 or file.parent.name.endswith("Pooling")]
    weights = next(pattern for pattern in _WEIGHTS if any(file.match(pattern) for file in files))
    wanted = [file.as_posix() for file in files if any(map(file.match, (weights, *_SMALL_FILES)))]
    folder = Path(hub.snapshot_download(name, revision=revision, allow_patterns=wanted))
    if "modules.json" not in wanted:  # the cache's own way to remember an absence, so that we need not ask again
        write_text(folder.parent.parent / ".no_exist" / folder.name / "modules.json", "")
    return folder


def _sentence_settings(folder: Path) -> dict[str, Any]:
    """The pooling, prefix and window of a sentence-transformers checkpoint."""

    def optional(name: str) -> Any:
        return read_json(folder / name) if (folder / name).is_file() else {}

    modules = {module["type"].rpartition(".")[2]: module["path"] for module in optional("modules.json")}
    if not modules:
        return {}
    pooling = optional(f"{modules.get('Pooling')}/config.json")
    modes = [key.split("_")[2] for key, used in pooling.items() if key.startswith("pooling_mode_") and used]
    mode = pooling.get("pooling_mode") or "+".join(modes)
    if set(modules) - {"Transformer", "Pooling", "Normalize"} or mode not in ("mean", "cls", "max", "lasttoken"):
        raise FewshotError(f"The encoder in {folder} needs more than mean, cls, max or last pooling; choose another.")
    prompts = optional("config_sentence_transformers.json")
    return {
        "pooling": mode,
        "normalise": "Normalize" in modules,
        "prefix": (prompts.get("prompts") or {}).get(prompts.get("default_prompt_name"), ""),
        "limit": optional("sentence_bert_config.json").get("max_seq_length"),
    }
