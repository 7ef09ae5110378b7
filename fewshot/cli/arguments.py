"""Spares users Hydra's grammar: paths need no quotes, and a model's or Lightning's keys need no plus sign."""

import os
import re

from hydra.core.override_parser.types import Quote, QuotedString

_OUTPUT_KEYS = r"output|review|cache|logger\.dir|hydra\.(run|sweep)\.dir"
_INPUT_KEYS = r"checkpoint|input|cues|plm\.name|model\.glove|data\.(train|dev|test|unlabelled|path|notes)"
_COLUMN_KEYS = r"(data\.)?(text|label|id|group|line)|data\.(tokens|tags)|patient|date"
_NAME_KEYS = ("labels", "model.cutoff")  # whose values hold class names, which config/by_name.py reads
_OPEN_GROUPS = ("model.", "trainer.", "plm.")  # whose keys are checked by the code that takes them
_SWEEP_FLAGS = ("-m", "--multirun")
_OVERRIDE = re.compile(r"[+~]*[\w./@]+=|~")


def for_hydra(arguments: list[str]) -> list[str]:
    """The arguments in Hydra's grammar. Flags go last, since Hydra takes no override on both sides of one."""
    is_sweep = any(word in _SWEEP_FLAGS or word.startswith(("experiment=", "hydra.mode=")) for word in arguments)
    overrides = [_override(argument, is_sweep) for argument in arguments if _OVERRIDE.match(argument)]
    flags = [argument for argument in arguments if not _OVERRIDE.match(argument)]
    return overrides + flags


def with_default_data(arguments: list[str]) -> list[str]:
    """For `train`: a job that learns from names alone is about the user's own files, and never the bundled sample."""
    keys = {argument.lstrip("+").partition("=")[0] for argument in arguments}
    learns_from_names = "labels" in keys or "shots=0" in arguments
    return ["data=files", *arguments] if learns_from_names and keys.isdisjoint({"data", "experiment"}) else arguments


def _override(argument: str, is_sweep: bool) -> str:
    key, _, value = argument.partition("=")
    name = key.lstrip("+")
    exists = os.path.exists(os.path.expanduser(value))  # noqa: PTH110, PTH111 (these never raise)
    # Quotes, and a list of columns, show that the user is writing in Hydra's grammar already.
    is_plain = exists or not re.fullmatch(r"['\"].*['\"]|\[.*]|", value)
    if is_plain and re.fullmatch(f"{_OUTPUT_KEYS}|{_INPUT_KEYS}|{_COLUMN_KEYS}", name):
        is_swept = is_sweep and not exists and not re.fullmatch(_OUTPUT_KEYS, name)
        values = value.split(",") if is_swept else [value]
        argument = f"{key}={','.join(_quoted(name, part) for part in values)}"
    elif name in _NAME_KEYS and value.startswith(("[", "{")):
        values = re.split(r"(?<=[\]}]),(?=[\[{])", value) if is_sweep else [value]
        argument = f"{key}={','.join(QuotedString(part, Quote.single).with_quotes() for part in values)}"
    return f"++{argument}" if key.startswith(_OPEN_GROUPS) else argument


def _quoted(key: str, value: str) -> str:
    """A number is a name, as in checkpoint=007, except where it counts unlabelled rows."""
    if re.fullmatch(r"[\w./-]+", value, re.ASCII) and (key == "data.unlabelled" or re.search("[A-Za-z/]", value)):
        return value
    return QuotedString(os.path.expanduser(value), Quote.single).with_quotes()  # noqa: PTH111 (keeps a final slash)
