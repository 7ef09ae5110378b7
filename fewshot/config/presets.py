"""Hydra composes the presets under conf/, which hold every default for the library and the commands alike."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.defaults_list import create_defaults_list
from hydra._internal.utils import create_config_search_path
from hydra.core.config_search_path import SearchPathQuery
from omegaconf import OmegaConf

from fewshot.errors import FewshotError

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the folder inside the package; a checkout has it beside the package.
CONF = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"

ConfigDirs = Sequence[str | Path]  # a user's folders of presets, as `--config-dir` names them


def compose_preset(group: str, name: str, config_dirs: ConfigDirs = ()) -> dict[str, Any]:
    """What `group=name` gives on the command line, as plain values."""
    loader = _loader(config_dirs)
    names = loader.get_group_options(group)
    if name not in names:
        raise FewshotError(f"There is no {group} {name!r}; choose from {', '.join(names)}.")
    # The steps of `hydra.compose`, which itself needs a global instance and so fails inside a user's own Hydra app.
    defaults = create_defaults_list(loader.repository, f"{group}/{name}", [], prepend_hydra=False, skip_missing=False)
    config = loader._compose_config_from_defaults_list(defaults.defaults, loader.repository)
    values: Any = OmegaConf.to_container(config[group], resolve=True)
    return values


class _Presets(Mapping[str, dict[str, Any]]):
    """Each is composed on first use: composing them all would add a third of a second to every command."""

    def __init__(self, group: str) -> None:
        self._names = _loader(()).get_group_options(group)
        self._compose = cache(partial(compose_preset, group))

    def __getitem__(self, name: str) -> dict[str, Any]:
        if name not in self._names:
            raise KeyError(name)
        return self._compose(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


@cache
def presets(group: str) -> Mapping[str, dict[str, Any]]:
    """Every preset of a group that ships with the package, by name. The result is shared: never change it."""
    return _Presets(group)


def make_importable(config_dirs: ConfigDirs) -> None:
    """The Python files that a user's presets name may lie beside them."""
    for folder in config_dirs:
        path = str(Path(folder).expanduser().resolve())
        if path not in sys.path:
            sys.path.append(path)


def _loader(config_dirs: ConfigDirs) -> ConfigLoaderImpl:
    search_path = create_config_search_path(str(CONF))
    for folder in config_dirs:  # where `--config-dir` puts it: after ours, so that it adds presets and replaces none
        search_path.prepend("command-line", f"file://{Path(folder).expanduser().resolve()}", SearchPathQuery("schema"))
    return ConfigLoaderImpl(search_path)
