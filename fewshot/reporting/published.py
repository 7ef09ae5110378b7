"""The papers' own figures."""

from functools import cache
from typing import Any

import yaml

from fewshot.config.presets import CONF


@cache
def published(paper: str) -> dict[Any, Any]:
    """One paper's part of conf/published.yaml. The result is shared: read it, never change it."""
    return yaml.safe_load((CONF / "published.yaml").read_bytes())[paper]
