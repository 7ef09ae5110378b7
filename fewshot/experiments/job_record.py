"""What a training job's record says before the job has run. Its digests decide whether the job is run again."""

from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fewshot.data.episodes import ClassData
from fewshot.encoders.checkpoint import short_name
from fewshot.experiments.inputs import fingerprint
from fewshot.models.saving import public_settings
from fewshot.models.spec import Recipe
from fewshot.records import Record
from fewshot.storage import digest

_ESTIMATE = (
    "These are cross-validated estimates, for new texts in the same mix of classes as your labelled rows. "
    "Where the mix differs, as when you labelled equally many of a rare class, precision and F1 will differ too."
)


def describe(config: dict[str, Any], recipe: Recipe, data: ClassData, splits: list[str]) -> Record:
    episode, checkpoint, choices = data.episode, recipe.checkpoint, _choices(config, recipe, data)
    shots = "all" if data.shots is None else data.shots
    tested = [document for trial in data.trials for document in trial.test]
    digests = {"corpus": digest(splits), "support": fingerprint(episode.support), "test": fingerprint(tested)}
    logger = {key: value for key, value in config["logger"].items() if key != "dir"}  # a folder may be moved
    job: list[Any] = [digests, fingerprint(episode.unlabelled), asdict(checkpoint), choices]
    job += [version("clinical-fewshot")]
    job += [recipe.name, shots, config["seed"], logger, config["copy_encoder"], config["map"]]
    digests = digests | {"job": digest(job)}
    if recipe.kind.is_source_stage:
        digests["source"] = digest([fingerprint(data.corpus.dev), _stamp(recipe.settings.get("glove"))])
    # The job's digest covers these already; a table needs them to keep such jobs apart.
    choices |= {"plm.normalise": checkpoint.normalise, "plm.limit": checkpoint.limit}
    choices["data.unlabelled_rows"] = fingerprint(data.unlabelled)[:6] if isinstance(data.unlabelled, list) else None
    cross_validated = not data.corpus.test and data.protocol.split == "fixed"
    return {
        "model": recipe.name,
        "plm": short_name(checkpoint.name),
        "revision": checkpoint.revision,
        "data": config["data"]["name"],
        "shots": shots,
        "seed": config["seed"],
        "task": recipe.task,
        "evaluation": "cross-validation" if cross_validated else "episodes" if data.protocol.episodes else "test set",
        **({"estimates": _ESTIMATE} if cross_validated else {}),
        "source": {key: checkpoint.source[key] for key in ("corpus", "glove") if key in checkpoint.source},
        "choices": choices,
        "counts": {"support": len(episode.support), "test": len(tested), "classes": len(episode.classes)},
        "digests": digests,
    }


def _choices(config: dict[str, Any], recipe: Recipe, data: ClassData) -> dict[str, Any]:
    settings, checkpoint = recipe.settings, recipe.checkpoint
    choices = {f"model.{key}": value for key, value in public_settings(settings).items()}
    if "descriptions" in settings:
        choices["model.descriptions"] = settings["descriptions"] and digest(settings["descriptions"])[:6]
    for group in ("protocol", "trainer"):
        choices |= {f"{group}.{key}": value for key, value in config[group].items()}
    choices |= {"plm.pooling": checkpoint.pooling, "plm.prefix": checkpoint.prefix, "plm.cased": checkpoint.cased}
    unlabelled = len(data.unlabelled) if isinstance(data.unlabelled, list) else data.unlabelled
    return choices | {"precision": config["precision"], "data.unlabelled": unlabelled}


def _stamp(name: str | None) -> list[int] | None:
    """The size and age of a file that is too large to read for every job."""
    path = Path(name or "").expanduser()
    return [path.stat().st_size, path.stat().st_mtime_ns] if path.is_file() else None
