"""The functions that `conf/data/*.yaml` name. Each returns a `Corpus`, and samples nothing."""

from collections.abc import Mapping
from typing import Any

from hydra.utils import get_method

from fewshot.documents import Corpus

_JOB_KEYS = ("_target_", "name", "shots", "unlabelled")  # those that are not for the loader


def load_corpus(preset: Mapping[str, Any]) -> Corpus:
    """The corpus that a file of conf/data describes."""
    arguments = {key: value for key, value in preset.items() if key not in _JOB_KEYS}
    return get_method(preset["_target_"])(**arguments)
