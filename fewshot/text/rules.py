"""Cues, terminators, form answers and section titles, read from `cues.yaml`, `sections.yaml` and a user's own file."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from fewshot.errors import FewshotError
from fewshot.text.phrases import PhraseTrie, expand, tokenize

_BUILT_IN_FILES = (Path(__file__).with_name("cues.yaml"), Path(__file__).with_name("sections.yaml"))
_Phrases = Annotated[list[Annotated[str, StringConstraints(pattern=r"\S")]], Field(min_length=1)]


class Status(StrEnum):
    """What a note asserts of a finding. Where several apply, the later one here wins.

    So "no history of stroke" and "no stroke in her father" are absent, and "if there is no fever" is hypothetical.
    """

    PRESENT = "present"
    HISTORICAL = "historical"
    POSSIBLE = "possible"
    FAMILY = "family"
    ABSENT = "absent"
    HYPOTHETICAL = "hypothetical"


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Rule(_Strict):
    """A named group of phrases. With no more than that it is a pseudo-cue, which only hides the cues inside it."""

    name: str
    phrases: _Phrases


class Cue(Rule):
    """Gives its status to itself and to the words in its scope.

    The direction `either` is an adjective's: backward in "reflexes absent", forward in "with absent reflexes".
    """

    status: Status
    direction: Literal["forward", "backward", "both", "either"] = "forward"
    reach: Literal["clause", "phrase", "word", "itself", "previous sentence"] = "clause"
    probable: bool = False  # of a doubt: whether it leans towards yes, as "likely" does


class Terminator(Rule):
    """Ends the scope of the cues whose status is in `ends`.

    A `weak` one lets a list with "or" run on. A `verb` ends the scope before its own subject.
    """

    ends: tuple[Status, ...] = tuple(Status)
    type: Literal["plain", "weak", "verb"] = "plain"


class Answer(Rule):
    """The value of a form's field, which gives its status to the field's label. Unless `whole`, more may follow."""

    status: Status
    whole: bool = True


class SectionRule(Rule):
    """The titles of one section, and the status of what stands in it."""

    status: Status = Status.PRESENT


class _RuleFile(_Strict):
    words: dict[str, list[str]] = {}
    cues: list[Cue] = []
    pseudo_cues: list[Rule] = []
    terminators: list[Terminator] = []
    answers: list[Answer] = []
    sections: list[SectionRule] = []


@dataclass(frozen=True)
class Rules:
    """Every rule, ready for matching."""

    triggers: PhraseTrie[Rule]  # cues, pseudo-cues and terminators, which compete for the longest match
    answers: PhraseTrie[Answer]
    titles: PhraseTrie[SectionRule]
    probable_cues: frozenset[str]  # by name


def load_rules(cues: str | Path | None = None) -> Rules:
    """The built-in rules, and those of the YAML file `cues`, whose meaning for a phrase replaces the built-in one."""
    if cues is None:
        return _built_in_rules()
    if not isinstance(cues, str | Path):
        raise FewshotError(f"cues must be the path of a YAML file, not a {type(cues).__name__}.")
    return _compile(_built_in_files() | {f"The cue file {cues}": _read(Path(cues).expanduser())})


def read_cues(path: str | Path) -> dict[str, Any]:
    """A user's cue file, checked and as JSON, for a model to keep."""
    load_rules(path)
    return _read(Path(path).expanduser()).model_dump(mode="json", exclude_defaults=True)


def rules_with(cues: Mapping[str, Any] | None) -> Rules:
    """The built-in rules, and those that `read_cues` gave."""
    return _built_in_rules() if cues is None else _rules_from_json(json.dumps(cues))


@lru_cache(maxsize=4)
def _rules_from_json(cues: str) -> Rules:
    return _compile(_built_in_files() | {"The model's cue file": _RuleFile.model_validate_json(cues)})


@cache
def _built_in_files() -> dict[str, _RuleFile]:
    return {path.name: _read(path) for path in _BUILT_IN_FILES}


@cache
def _built_in_rules() -> Rules:
    return _compile(_built_in_files())


def _compile(files: Mapping[str, _RuleFile]) -> Rules:
    word_lists: dict[str, list[str]] = {}
    for file in files.values():
        for name, words in file.words.items():
            word_lists.setdefault(name, []).extend(words)
    probable_cues = frozenset(cue.name for file in files.values() for cue in file.cues if cue.probable)
    rules = Rules(PhraseTrie(), PhraseTrie(), PhraseTrie(), probable_cues)
    for name, file in files.items():
        try:
            _add(rules.triggers, [*file.cues, *file.pseudo_cues, *file.terminators], word_lists)
            _add(rules.answers, file.answers, word_lists)
            _add(rules.titles, file.sections, word_lists)
        except KeyError as error:
            raise FewshotError(f"{name} uses the list <{error.args[0]}>; define it under `words`.") from None
    return rules


AnyRule = TypeVar("AnyRule", bound=Rule)


def _add(trie: PhraseTrie[AnyRule], rules: Iterable[AnyRule], word_lists: Mapping[str, list[str]]) -> None:
    """Add one file's rules. They replace an earlier file's for the same phrase."""
    rules_by_phrase: dict[tuple[str, ...], list[AnyRule]] = {}
    for rule in rules:
        phrases = {phrase for pattern in rule.phrases for phrase in expand(pattern, word_lists)}
        for forms in {tuple(tokenize(phrase).forms) for phrase in phrases}:
            rules_by_phrase.setdefault(forms, []).append(rule)
    for forms, phrase_rules in rules_by_phrase.items():
        trie.put(forms, phrase_rules)


def _read(path: Path) -> _RuleFile:
    try:
        # BaseLoader keeps every value as text; the usual loaders turn the cue `no` into False.
        return _RuleFile.model_validate(yaml.load(path.read_bytes(), yaml.BaseLoader) or {})
    except OSError as error:
        raise FewshotError(f"Could not read the cue file {path}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise FewshotError(f"{path}, line {line}, is not valid YAML; put phrases with punctuation in quotes.") from None
    except yaml.YAMLError:
        raise FewshotError(f"{path} is not YAML text; save it as UTF-8.") from None
    except ValidationError as error:
        problem = error.errors()[0]
        place = ", ".join(f"entry {key + 1}" if isinstance(key, int) else key for key in problem["loc"])
        if not place:
            raise FewshotError(f"{path} must hold some of the keys {', '.join(_RuleFile.model_fields)}.") from None
        raise FewshotError(f"{path}, at {place}: {problem['msg']}.") from None
