"""Few-shot classification, tagging and de-identification of clinical notes."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from fewshot.documents import Span
from fewshot.errors import FewshotError

if TYPE_CHECKING:
    from fewshot.api import Classifier, Tagger, load
    from fewshot.redactor import Redactor
    from fewshot.text.statuses import statuses

__all__ = ["Classifier", "FewshotError", "Redactor", "Span", "Tagger", "load", "statuses"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `fewshot --help` does not wait for torch.
    if name == "statuses":
        return import_module("fewshot.text.statuses").statuses
    if name == "Redactor":
        return import_module("fewshot.redactor").Redactor
    if name in __all__:
        return getattr(import_module("fewshot.api"), name)
    raise AttributeError(f"module 'fewshot' has no attribute {name!r}")
