"""Identifiers and clinical content that their form and context give away. The patterns stand in patterns.yaml."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Template
from typing import Literal

import yaml

from fewshot.documents import Offsets

# Word processors turn hyphens and spaces into these. Each becomes one plain character, so offsets hold.
_PLAIN = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212\u00a0\u2009\u202f", "------   ")


@dataclass(frozen=True)
class Pattern:
    """One entry of patterns.yaml. Every repeat in it is bounded or starts at a word's edge, so its time is linear."""

    name: str
    regex: re.Pattern[str]
    label: str = ""
    weak: bool = False
    only_if: str | None = None
    clears: Literal["part", "edges", "whole"] | None = None
    unless: str | None = None

    def find(self, plain_text: str) -> Iterator[Offsets]:
        """Its matches, without their context."""
        group = "value" if "value" in self.regex.groupindex else 0
        return (match.span(group) for match in self.regex.finditer(plain_text))


def plain(text: str) -> str:
    """The text as patterns read it, at the same offsets."""
    return text.translate(_PLAIN)


@cache
def patterns(section: Literal["identifiers", "guards"]) -> list[Pattern]:
    """The compiled patterns of one section."""
    rules = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
    parts: dict[str, str] = {}
    for name, source in rules["parts"].items():
        parts[name] = Template(source).substitute(parts)
    compiled = []
    for name, entry in rules[section].items():
        source = Template(entry.pop("pattern")).substitute(parts)
        compiled.append(Pattern(name, re.compile(source, re.IGNORECASE | re.VERBOSE), **entry))
    return compiled
