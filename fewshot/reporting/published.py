"""The papers' own figures."""

from functools import cache
from typing import Any

import yaml

from fewshot.config.presets import CONF


@cache
def published(paper: str) -> dict[Any, Any]:
    return yaml.safe_load((CONF / "published.yaml").read_bytes())[paper]
