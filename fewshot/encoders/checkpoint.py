"""Which encoder is meant, where its files lie, and what it says about itself."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import huggingface_hub as hub
from pydantic import Field

from fewshot.config.presets import presets
from fewshot.config.settings import Settings
from fewshot.encoders.sentence_modules import MODULES_FILE, dense_folders, sentence_settings
from fewshot.errors import FewshotError
from fewshot.storage import digest, file_sha256, read_json, write_text

BILSTM = "bilstm"  # the name of the encoder that starts from nothing
SOURCE_FILE = "source.json"  # what a source stage leaves beside its encoder
ADAPTER_FILE, ADAPTER_WEIGHTS = "adapter.json", "adapter.safetensors"
SHIPPED_ADAPTERS = Path(__file__).with_name("adapters")  # a folder for each, named as its preset is
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
_SMALL_FILES = ("*.json", "*.txt", "*.model")  # configs and vocabularies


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

    name: str  # a Hub id, a shipped adapter or an absolute folder
    revision: str  # the Hub's commit, or a fingerprint of the folder's weights
    cased: bool | None = None  # None leaves it to the tokenizer's files
    prefix: str = ""  # put before every text, as E5's "query: " is
    pooling: str = "mean"  # of a text's tokens
    normalise: bool = False  # whether a text's vector has unit length
    limit: int | None = None  # tokens in a window, where the checkpoint sets fewer than its network takes

    @property
    def folder(self) -> Path:
        """Where the transformer's files lie on this machine. Those from the Hub are downloaded if need be."""
        folder = self._own_folder
        needs_base = (folder / ADAPTER_FILE).is_file() and not _weight_files(folder)
        return _base_of(folder).folder if needs_base else folder

    @property
    def adapter_folder(self) -> Path | None:
        """Where its adapter lies, if it is one."""
        if self.name != BILSTM and (self._own_folder / ADAPTER_FILE).is_file():
            return self._own_folder
        return None

    @property
    def source(self) -> dict[str, Any]:
        """What is known of the NER data that this encoder was trained on."""
        if self.name != BILSTM:
            source_file = self._own_folder / SOURCE_FILE
            if source_file.is_file():
                return read_json(source_file)
        return _preset(self.name).get("source", {})

    @property
    def _own_folder(self) -> Path:
        folder = Path(self.name) if Path(self.name).is_absolute() else _shipped_adapter(self.name)
        if folder is None:
            return _snapshot(self.name, self.revision)
        if _fingerprint(folder) != self.revision:
            raise FewshotError(f"The encoder in {self.name} has moved or changed; put it back, or train again.")
        return folder


def find_checkpoint(plm: str | Path, **overrides: Any) -> Checkpoint:
    """Resolve a preset, a Hub id or a folder. `overrides` win over the preset, which wins over the files."""
    overrides = EncoderSettings.parse(overrides, "plm.").model_dump(exclude_none=True)
    if plm == BILSTM:
        return Checkpoint(BILSTM, "")
    preset = _preset(str(plm))
    name = preset.get("name", str(plm))
    if folder := _shipped_adapter(name):
        revision = _fingerprint(folder)
    elif Path(name).expanduser().is_dir():
        folder = _encoder_folder(name)
        revision = _fingerprint(folder)
        name = _shipped_twin(folder, revision) or str(folder)
    else:
        folder = _snapshot(name, None)
        revision = folder.name  # the Hub's cache names a snapshot by its commit
    from_preset = {key: preset[key] for key in ("cased", "prefix") if key in preset}
    if (folder / ADAPTER_FILE).is_file():
        return replace(_base_of(folder), name=name, revision=revision, **from_preset | overrides)
    return Checkpoint(name, revision, **sentence_settings(folder) | from_preset | overrides)


def needs_download(adapter: str) -> bool:
    """Whether the base of a shipped adapter is missing from this machine's cache."""
    base = _base_of(SHIPPED_ADAPTERS / adapter)
    return _cached_snapshot(base.name, base.revision) is None


def short_name(plm: str) -> str:
    """The preset's name, if `plm` has one."""
    for preset_name, preset in presets("plm").items():
        if preset["name"] == plm:
            return preset_name
    return plm


def damaged_adapter(folder: Path) -> FewshotError:
    """The error for an adapter whose files cannot be read."""
    return FewshotError(f"The adapter in {folder} is damaged; copy it again, or train again.")


def _preset(plm: str) -> dict[str, Any]:
    return presets("plm").get(short_name(plm), {})


def _shipped_adapter(name: str) -> Path | None:
    folder = SHIPPED_ADAPTERS / name
    return folder if name.isidentifier() and folder.is_dir() else None


def _shipped_twin(folder: Path, fingerprint: str) -> str | None:
    """A saved tagger's copy of an adapter goes by the shipped one's name, for as long as the two are the same."""
    shipped = SHIPPED_ADAPTERS.iterdir() if (folder / ADAPTER_FILE).is_file() else ()
    return next((twin.name for twin in shipped if _fingerprint(twin) == fingerprint), None)


def _base_of(adapter_folder: Path) -> Checkpoint:
    """The checkpoint that an adapter was trained over."""
    try:
        return Checkpoint(**read_json(adapter_folder / ADAPTER_FILE)["base"])
    except (ValueError, KeyError, TypeError):
        raise damaged_adapter(adapter_folder) from None


def _encoder_folder(name: str) -> Path:
    """The user may name the encoder's folder, the saved model that holds it, or the job that holds the model."""
    named = Path(name).expanduser().resolve()
    candidates = (named / "encoder", named / "model/encoder", named)
    folder = next(candidate for candidate in candidates if candidate.is_dir())
    has_transformer = (folder / "config.json").is_file() and _weight_files(folder)
    has_adapter = (folder / ADAPTER_FILE).is_file() and (folder / ADAPTER_WEIGHTS).is_file()
    if not (has_transformer or has_adapter):
        raise FewshotError(f"{name} holds no encoder; name a Hugging Face model's folder, or a source stage's.")
    return folder


def _weight_files(folder: Path) -> list[Path]:
    return sorted(path for pattern in _WEIGHTS for path in folder.glob(pattern))


def _fingerprint(folder: Path) -> str:
    """Of the transformer's weights, and those of any adapter and Dense modules."""
    files = [*_weight_files(folder), *folder.glob(ADAPTER_WEIGHTS)]
    for dense_folder in dense_folders(folder):
        files += _weight_files(dense_folder)
    return digest([_file_hash(path, path.stat().st_mtime_ns) for path in files])


@cache
def _file_hash(path: Path, modified: int) -> str:
    """`modified` is only part of the cache's key, so that a changed file is hashed again."""
    return file_sha256(path)


@cache
def _snapshot(name: str, revision: str | None) -> Path:
    """The folder of a Hub model. The Hub is asked only for what the local cache lacks."""
    cached = None
    try:
        cached = _cached_snapshot(name, revision)
        if cached and _has_sentence_modules(cached, name, revision):
            return cached
        return _download(name, revision)
    except Exception as error:  # the Hub's client and its transport share no base class
        if cached:
            return cached
        raise FewshotError(
            f"The encoder {name} is no preset or folder, and the Hugging Face Hub did not give it "
            f"({type(error).__name__}). Check the name, or download it elsewhere and pass plm.name=FOLDER."
        ) from None


def _cached_snapshot(name: str, revision: str | None) -> Path | None:
    config_file = hub.try_to_load_from_cache(name, "config.json", revision=revision)
    if not isinstance(config_file, str):
        return None
    folder = Path(config_file).parent
    return folder if _weight_files(folder) else None


def _has_sentence_modules(snapshot: Path, name: str, revision: str | None) -> bool:
    """Another program may have cached the transformer without the pooling settings or the Dense modules."""
    pooling_is_known = bool(revision) or hub.try_to_load_from_cache(name, MODULES_FILE) is not None
    return pooling_is_known and all(map(_weight_files, dense_folders(snapshot)))


def _download(name: str, revision: str | None) -> Path:
    """Fetch the small files, and the weights in one format: a repository often holds several."""
    repository = hub.model_info(name, revision=revision, timeout=15)
    files = [Path(file.rfilename) for file in repository.siblings or []]
    module_folders = {file.parent for file in files if file.parent.name.endswith(("Pooling", "Dense"))}
    wanted: list[str] = []
    for module_folder in (Path(), *module_folders):
        wanted += _needed_files([file for file in files if file.parent == module_folder])
    folder = Path(hub.snapshot_download(name, revision=revision, allow_patterns=wanted))
    if not _weight_files(folder):
        raise FileNotFoundError(f"{name} has no weights for torch")
    if MODULES_FILE not in wanted:  # the cache's own way to remember an absence, so that we need not ask again
        write_text(folder.parent.parent / ".no_exist" / folder.name / MODULES_FILE, "")
    return folder


def _needed_files(files: list[Path]) -> list[str]:
    """Of one folder's files, the small ones and the weights, as safetensors if there is a choice."""
    safetensors, pickled = _WEIGHTS
    has_safetensors = any(file.match(safetensors) for file in files)
    patterns = (safetensors if has_safetensors else pickled, *_SMALL_FILES)
    return [file.as_posix() for file in files if any(map(file.match, patterns))]
