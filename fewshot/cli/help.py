"""`--help`: a command's keys with their values. A key's meaning is the comment on its line in the YAML file."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from omegaconf import DictConfig, OmegaConf

from fewshot.config.commands import TRAINING_ONLY_KEYS
from fewshot.config.presets import CONF

USAGE = """\
usage: fewshot COMMAND [key=value ...]

  train     [-m] model=probe data=files data.train=labelled.csv [data.test=...] [shots=4,8,16]
  evaluate  checkpoint=RUN/model data.test=held_out.csv
  predict   checkpoint=RUN/model input=notes.csv output=labels.csv
  predict   'labels=[pleural effusion,pneumonia]' input=notes.csv output=cohort.xlsx [rows=patients]
  redact    input=notes/ output=clean/ [replace=surrogate]
  report    SWEEP

`fewshot COMMAND --help` lists a command's keys."""

_INTRODUCTION = """\
usage: fewshot {command} [-m] [--config-dir FOLDER] [key=value ...]

With -m, key=a,b runs one job for each value. --config-dir adds a folder of your own presets."""
_GROUPS = {
    "data": "The corpus",
    "plm": "The encoder",
    "trainer": "Lightning's Trainer, of which any other key may be set too",
    "logger": "Weights & Biases",
    "experiment": "A whole sweep",
    "model": "The method",
}
_WIDEST_KEY = 38
Meanings = dict[str, str]  # by dotted key


def command_help(*, _root_: DictConfig) -> str:
    """An OmegaConf resolver, for Hydra's help template. It describes the presets that the other arguments chose."""
    config, hydra = _root_, _root_.hydra
    command = hydra.job.config_name
    folders = [Path(source.path) for source in hydra.runtime.config_sources if source.schema == "file"]
    hidden = TRAINING_ONLY_KEYS if command == "evaluate" else ()

    def key_lines(meanings: Meanings) -> list[str]:
        return [line for key in meanings if key not in hidden for line in _key_lines(config, key, meanings)]

    sections = [[_INTRODUCTION.format(command=command)], key_lines(_meanings(CONF / f"{command}.yaml"))]
    for group, title in _GROUPS.items():
        if group not in hydra.runtime.choices:
            continue
        files = {path.stem: path for folder in reversed(folders) for path in (folder / group).glob("*.yaml")}
        chosen = hydra.runtime.choices[group]
        lines = [f"{title}: {group}={chosen or 'null'}", f"  One of: {', '.join(sorted(files))}"]
        if chosen and group != "experiment":
            lines += key_lines(_meanings(files[chosen], f"{group}."))
        sections.append(lines)
    text = "\n\n".join("\n".join(lines) for lines in sections)
    return text.replace("$", "$$")  # Hydra reads it as a string.Template


def _key_lines(config: DictConfig, key: str, meanings: Meanings) -> Iterator[str]:
    """A setting under a model's `tasks` is set without that part of its path, and is shown under a heading."""
    shown_key = key
    if key.startswith("model.tasks."):
        *parent, name = key.split(".")
        shown_key = f"model.{name}"
        if key == next(other for other in meanings if other.startswith(".".join([*parent, ""]))):
            yield f"  For {parent[-1]}:"
    setting = f"{shown_key}={_shown_value(config, key)}"
    yield f"  {setting.ljust(_WIDEST_KEY)}  {meanings[key]}"


def _shown_value(config: DictConfig, key: str) -> str:
    value: Any = OmegaConf.select(config, key, default="???", throw_on_resolution_failure=False)
    if OmegaConf.is_config(value):
        value = OmegaConf.to_container(value)
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def _meanings(path: Path, prefix: str = "") -> Meanings:
    """The commented keys of a file, and those of the files beside it that it includes, in its defaults list's order."""
    text = path.read_text(encoding="utf-8")
    meanings: Meanings = {}
    for entry in [*(yaml.safe_load(text) or {}).get("defaults", []), "_self_"]:
        if entry == "_self_":
            meanings |= _own_meanings(text, prefix)
        elif isinstance(entry, str) and (included := path.with_name(f"{entry}.yaml")).is_file():
            meanings |= _meanings(included, prefix)
    return {key: meaning for key, meaning in meanings.items() if meaning}


def _own_meanings(text: str, prefix: str) -> Meanings:
    meanings: Meanings = {}
    lines, seen = text.splitlines(), set()
    pending = [(prefix, yaml.compose(text))]
    while pending:
        parent, node = pending.pop(0)
        if not isinstance(node, yaml.MappingNode) or id(node) in seen:  # an alias repeats its anchor's keys
            continue
        seen.add(id(node))
        for key, value in node.value:
            if isinstance(value, yaml.MappingNode) and not value.flow_style:
                pending.append((f"{parent}{key.value}.", value))
            elif value.end_mark.line == key.start_mark.line:
                comment = lines[key.start_mark.line][value.end_mark.column :].partition("#")[2].strip()
                meanings[parent + key.value] = comment
    return meanings
