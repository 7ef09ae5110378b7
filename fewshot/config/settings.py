"""Typed settings with ranges. Types and ranges are declared in Python; defaults and meanings stand in conf/."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from fewshot.config.by_name import parse_names
from fewshot.errors import FewshotError

Fraction = Annotated[float, Field(ge=0, le=1)]
Seed = Annotated[int, Field(ge=0, lt=2**63)]


def _parse_cutoff(value: Any) -> Any:
    value = parse_names(value, "model.cutoff")
    if value is None:
        return None
    try:
        if isinstance(value, Mapping):
            return {str(name): _probability(number) for name, number in value.items()}
        return _probability(value)
    except (TypeError, ValueError):
        raise ValueError(
            "model.cutoff must be a probability from 0 to 1, or one for each class, as in {pneumonia:0.2,edema:0.4}."
        ) from None


def _probability(value: Any) -> float:
    if isinstance(value, bool) or not 0 <= float(value) <= 1:
        raise ValueError
    return float(value)


Cutoff = Annotated[float | dict[str, float] | None, BeforeValidator(_parse_cutoff)]


class Settings(BaseModel):
    """Immutable values that are checked strictly: no unknown key, no text for a number, no NaN."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False, defer_build=True)

    @classmethod
    def parse(cls, values: Mapping[str, Any], prefix: str = "") -> Self:
        """The settings, or a one-line error about the first wrong key. `prefix` is how users spell its group."""
        try:
            return cls.model_validate(dict(values))
        except ValidationError as error:
            # Pydantic's own message quotes the value, which may be the user's text.
            raise FewshotError(cls._explain(error.errors(), prefix)) from None

    @classmethod
    def _explain(cls, problems: list[Any], prefix: str) -> str:
        if problems[0]["type"] == "value_error":  # one of our own checks, which has a message for the user
            return str(problems[0]["ctx"]["error"])
        key = str(problems[0]["loc"][0])
        if problems[0]["type"] == "extra_forbidden":
            suggestions = get_close_matches(key, cls.model_fields) or cls.model_fields
            return f"There is no setting {prefix}{key}; try {', '.join(suggestions)}."
        if problems[0]["type"] == "missing":
            return f"{prefix}{key}= is required."
        # A key that takes several types has one problem for each.
        messages = [problem["msg"] for problem in problems if str(problem["loc"][0]) == key]
        allowed = dict.fromkeys(message.removeprefix("Input should be ") for message in messages)
        return f"{prefix}{key} must be {' or '.join(allowed)}."
