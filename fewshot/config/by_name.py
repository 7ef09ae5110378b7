"""Lists and mappings of class names, as a user types them: `[Crohn's disease,neumonía]` or `{pneumonia:0.2}`.

Hydra's grammar has no apostrophe, bracket or accent in a name, so such a value reaches us as one string.
"""

import re
from typing import Any

import yaml

_TIGHT_COLON = re.compile(r""""[^"]*"|(?<!\w)'[^']*'|(:)(?=\S)""")  # outside quotes


def parse_names(value: Any, key: str) -> Any:
    """A list or a mapping of strings, read as YAML's flow style. Any other value is returned as it is."""
    if not (isinstance(value, str) and value.startswith(("[", "{"))):
        return value
    if value.startswith("{"):  # YAML needs a space after the colon, and Hydra does not
        value = _TIGHT_COLON.sub(lambda match: ": " if match[1] else match[0], value)
    try:
        parsed = yaml.load(value, yaml.BaseLoader)  # which leaves `no` and `007` as text
    except yaml.YAMLError:
        raise ValueError(
            f"{key} cannot be read; close its brackets, and put a name that holds , : ? or # in double quotes."
        ) from None
    as_typed: Any = yaml.compose(value)  # in which a repeated key is still there
    if len(parsed) < len(as_typed.value):
        raise ValueError(f"{key} has a name twice; give each once.")
    return parsed
