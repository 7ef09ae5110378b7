"""Hugging Face's quirks, met in one place."""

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
Loaded = TypeVar("Loaded", bound=Callable[..., Any])


def _one_thread_at_a_time(load: Loaded) -> Loaded:
    @functools.wraps(load)
    def locked(*arguments: Any) -> Any:
        with _LOADING:
            return load(*arguments)

    return cast(Loaded, locked)


@_one_thread_at_a_time
def load_config(folder: Path) -> Any:
    import transformers  # seconds of start-up that a fully cached job never pays

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    # BioBERT's and Bio_ClinicalBERT's generation of checkpoints does not always state its architecture.
    known = "model_type" in read_json(folder / "config.json")
    return (transformers.AutoConfig if known else transformers.BertConfig).from_pretrained(folder)


@_one_thread_at_a_time
def load_network(folder: Path, depth: int | None = None) -> Any:
    """With only its first `depth` layers, if that is given."""
    from transformers import AutoModel

    config = load_config(folder)
    if depth is not None:
        lists = {
            key: value for key, value in vars(config).items() if isinstance(value, list) and key != "architectures"
        }
        per_layer = {key: value[:depth] for key, value in lists.items() if len(value) == config.num_hidden_layers}
        config.update({"num_hidden_layers": depth, **per_layer})
    network, report = AutoModel.from_pretrained(folder, config=config, dtype=torch.float32, output_loading_info=True)
    if any(not key.startswith("pooler.") for key in report["missing_keys"]):
        raise FewshotError(f"The weights in {folder} do not match its config.json; download the encoder again.")
    if hasattr(network, "pooler"):
        network.pooler = None  # never read, and DDP refuses parameters that get no gradient
    return network


def finish_only_cls(network: Any) -> None:
    """Past its attention, BERT's last layer treats each token on its own, so all but the first can be dropped there."""
    if network.config.model_type in ("bert", "roberta", "xlm-roberta"):
        after_attention = network.encoder.layer[-1].attention.output
        after_attention.register_forward_pre_hook(lambda _, inputs: tuple(states[:, :1] for states in inputs))


@_one_thread_at_a_time
def load_tokenizer(folder: Path, cased: bool | None) -> Any:
    from transformers import AutoTokenizer

    if cased is None:
        cased = _casing_of_bare_vocabulary(folder)
    casing = {} if cased is None else {"do_lower_case": not cased}
    problem = FewshotError(f"The encoder in {folder} has no vocabulary; copy its tokenizer's files there too.")
    try:
        tokenizer = AutoTokenizer.from_pretrained(folder, config=load_config(folder), **casing)
    except (OSError, ValueError):
        raise problem from None
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise problem
    return tokenizer


def _casing_of_bare_vocabulary(folder: Path) -> bool | None:
    """With only a vocab.txt to go on, transformers lower-cases, even for a cased model."""
    settings = folder / "tokenizer_config.json"
    if not (folder / "vocab.txt").is_file() or (settings.is_file() and "do_lower_case" in read_json(settings)):
        return None
    tokens = (folder / "vocab.txt").read_text(encoding="utf-8").split()
    return any(token.isascii() and token.isalpha() and not token.islower() for token in tokens)
