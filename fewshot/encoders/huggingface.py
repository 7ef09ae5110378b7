"""Hugging Face's quirks, met in one place. Code that comes with a checkpoint is never run."""

import functools
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import torch

from fewshot.errors import FewshotError
from fewshot.storage import read_json

# Transformers imports its modules lazily and patches torch while it loads weights; neither is safe under threads.
_LOADING = threading.RLock()
Loader = TypeVar("Loader", bound=Callable[..., Any])


def _one_thread_at_a_time(load: Loader) -> Loader:
    @functools.wraps(load)
    def locked(*arguments: Any) -> Any:
        with _LOADING:
            return load(*arguments)

    return cast(Loader, locked)


@_one_thread_at_a_time
def load_config(folder: Path, depth: int | None = None) -> Any:
    """The config of an architecture that transformers itself implements; of its first `depth` layers, if given."""
    config = _whole_config(folder)
    if depth is not None:
        _keep_first_layers(config, depth)
    return config


def _whole_config(folder: Path) -> Any:
    import transformers  # seconds of start-up that a fully cached job never pays

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    stated = read_json(folder / "config.json")
    if stated.get("model_type") in transformers.CONFIG_MAPPING:
        return transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
    if "auto_map" in stated:
        raise _needs_custom_code(folder)
    if "model_type" in stated:
        raise FewshotError(f"Transformers does not know the architecture in {folder}; upgrade it, or choose another.")
    # BioBERT's and Bio_ClinicalBERT's generation of checkpoints does not always state its architecture.
    return transformers.BertConfig.from_pretrained(folder, trust_remote_code=False)


@_one_thread_at_a_time
def load_network(folder: Path, depth: int | None = None) -> Any:
    """The encoder in fp32, with no head and no decoder; with only its first `depth` layers, if that is given."""
    config = load_config(folder, depth)
    network, report = _auto_class(config, folder).from_pretrained(
        folder, config=config, dtype=torch.float32, output_loading_info=True, trust_remote_code=False
    )
    missing_weights = [name for name in report["missing_keys"] if not name.startswith("pooler.")]
    if missing_weights and hasattr(config, "auto_map"):  # it borrows the name of an architecture that it has changed
        raise _needs_custom_code(folder)
    if missing_weights:
        raise FewshotError(f"The weights in {folder} do not match its config.json; download the encoder again.")
    if hasattr(network, "pooler"):
        network.pooler = None  # never read, and DDP refuses parameters that get no gradient
    return network


@_one_thread_at_a_time
def load_sequence_classifier(folder: Path) -> Any:
    """The network with its own classification head, in fp32."""
    from transformers import AutoModelForSequenceClassification

    return AutoModelForSequenceClassification.from_pretrained(
        folder, config=load_config(folder), dtype=torch.float32, trust_remote_code=False
    )


def limit_relative_positions(network: Any, max_tokens: int) -> None:
    """DeBERTa scores each token against 512 distances, most of which a short sequence lacks; those are dropped."""
    buckets = getattr(network.config, "position_buckets", 0)
    if network.config.model_type != "deberta-v2" or max_tokens > buckets // 2:  # further out, distances share buckets
        return
    encoder = network.base_model.encoder
    near = encoder.rel_embeddings.weight[buckets - max_tokens : buckets + max_tokens]
    encoder.rel_embeddings = torch.nn.Embedding.from_pretrained(near)
    for layer in encoder.layer:
        layer.attention.self.pos_ebd_size = max_tokens


@_one_thread_at_a_time
def load_token_classifier(folder: Path) -> Any:
    """The network in fp32, with the token-classification head that it was published with."""
    from transformers import AutoModelForTokenClassification

    config = load_config(folder)
    if not any(name.endswith("ForTokenClassification") for name in config.architectures or ()):
        raise FewshotError(f"The checkpoint in {folder} has no token-classification head; choose one that has.")
    return AutoModelForTokenClassification.from_pretrained(
        folder, config=config, dtype=torch.float32, trust_remote_code=False
    )


def finish_only_cls(network: Any) -> None:
    """Past its attention, BERT's last layer treats each token on its own, so all but the first can be dropped there."""

    def keep_first_token(_: Any, inputs: tuple[torch.Tensor, ...]) -> tuple[torch.Tensor, ...]:
        return tuple(states[:, :1] for states in inputs)  # each from [sequences, tokens, size] to [sequences, 1, size]

    if network.config.model_type in ("bert", "roberta", "xlm-roberta"):
        after_attention = network.encoder.layer[-1].attention.output
        after_attention.register_forward_pre_hook(keep_first_token)


@_one_thread_at_a_time
def load_tokenizer(folder: Path, cased: bool | None) -> Any:
    """The tokenizer, from tokenizer.json, a vocab.txt or a SentencePiece model. None leaves the casing to its files."""
    from transformers import AutoTokenizer

    config = load_config(folder)
    settings_file = folder / "tokenizer_config.json"
    settings = read_json(settings_file) if settings_file.is_file() else {}
    if "auto_map" in settings and not _is_native_tokenizer(settings.get("tokenizer_class")):
        raise _needs_custom_code(folder)
    if cased is None and "do_lower_case" not in settings:
        cased = _is_vocabulary_cased(folder / "vocab.txt")
    casing = {} if cased is None else {"do_lower_case": not cased}

    no_vocabulary = FewshotError(f"The encoder in {folder} has no vocabulary; copy its tokenizer's files there too.")
    try:
        tokenizer = AutoTokenizer.from_pretrained(folder, config=config, trust_remote_code=False, **casing)
    except (OSError, ValueError):
        raise no_vocabulary from None
    # Without its files, a tokenizer is silently made of the special tokens and a placeholder or two.
    if len(tokenizer) <= len(tokenizer.all_special_ids) + 2:
        raise no_vocabulary
    return tokenizer


def _auto_class(config: Any, folder: Path) -> Any:
    """AutoModel would give T5 its decoder too."""
    import transformers

    if type(config) in transformers.MODEL_FOR_TEXT_ENCODING_MAPPING:
        return transformers.AutoModelForTextEncoding
    if type(config) in transformers.MODEL_MAPPING and not getattr(config, "is_encoder_decoder", False):
        return transformers.AutoModel
    if hasattr(config, "auto_map"):
        raise _needs_custom_code(folder)
    raise FewshotError(f"Transformers cannot load the {config.model_type} in {folder} as an encoder; choose another.")


def _keep_first_layers(config: Any, depth: int) -> None:
    """Some architectures have a list with a setting for each layer, which must be cut short too."""
    changes: dict[str, Any] = {"num_hidden_layers": depth}
    for key, value in vars(config).items():
        if key != "architectures" and isinstance(value, list) and len(value) == config.num_hidden_layers:
            changes[key] = value[:depth]
    config.update(changes)


def _is_native_tokenizer(class_name: str | None) -> bool:
    """For a class that it lacks, transformers would silently take a generic one, which may give other tokens."""
    from transformers.models.auto.tokenization_auto import tokenizer_class_from_name

    return class_name is not None and tokenizer_class_from_name(class_name.removesuffix("Fast")) is not None


def _is_vocabulary_cased(vocabulary: Path) -> bool | None:
    """With only a vocab.txt to go on, transformers lower-cases, even for a cased model. None if there is none."""
    if not vocabulary.is_file():
        return None
    tokens = vocabulary.read_text(encoding="utf-8").split()
    return any(token.isascii() and token.isalpha() and not token.islower() for token in tokens)


def _needs_custom_code(folder: Path) -> FewshotError:
    return FewshotError(f"The encoder in {folder} needs custom code (auto_map), which is never run; choose another.")
