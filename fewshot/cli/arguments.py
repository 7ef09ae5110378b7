"""Spares users Hydra's grammar: paths need no quotes, and a model's or Lightning's keys need no plus sign."""

import os
import re

from hydra.core.override_parser.types import Quote, QuotedString

_WRITTEN = r"output|review|cache|logger\.dir|hydra\.(run|sweep)\.dir"
_READ = r"checkpoint|input|plm\.name|model\.glove|data\.(train|dev|test|unlabelled|path|notes)"
_COLUMN = r"(data\.)?(text|label|id|group)|data\.(tokens|tags)"
_SWEEP_FLAGS = ("-m", "--multirun")


def for_hydra(arguments: list[str]) -> list[str]:
    sweeping = any(a in _SWEEP_FLAGS or a.startswith(("experiment=", "hydra.mode=")) for a in arguments)
    # The flag goes last, since Hydra takes no override on both sides of it.
    return sorted((_override(argument, sweeping) for argument in arguments), key=_SWEEP_FLAGS.__contains__)


def _override(argument: str, sweeping: bool) -> str:
    key, _, value = argument.partition("=")
    name, exists = key.lstrip("+"), os.path.exists(os.path.expanduser(value))  # noqa: PTH110, PTH111 (these never raise)
    # Quotes, and a list of columns, show that the user is writing in Hydra's grammar already.
    plain = exists or not re.fullmatch(r"['\"].*['\"]|\[.*]|", value)
    if plain and re.fullmatch(f"{_WRITTEN}|{_READ}|{_COLUMN}", name):
        several = sweeping and not exists and not re.fullmatch(_WRITTEN, name)
        argument = f"{key}={','.join(_quoted(name, part) for part in (value.split(',') if several else [value]))}"
    return f"++{argument}" if key.startswith(("model.", "trainer.", "plm.")) else argument


def _quoted(key: str, value: str) -> str:
    """A number is a name, as in checkpoint=007, except where it counts unlabelled rows."""
    if re.fullmatch(r"[\w./-]+", value, re.ASCII) and (key == "data.unlabelled" or re.search("[A-Za-z/]", value)):
        return value
    return QuotedString(os.path.expanduser(value), Quote.single).with_quotes()  # noqa: PTH111 (keeps a final slash)
