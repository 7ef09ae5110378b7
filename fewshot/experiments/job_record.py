"""What a training job's record says before the job has run. Its digests decide whether the job is run again."""

from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fewshot.config.commands import TrainConfig
from fewshot.encoders.checkpoint import short_name
from fewshot.experiments.inputs import fingerprint
from fewshot.experiments.plan import TrainingPlan
from fewshot.records import Record
from fewshot.storage import digest

_ESTIMATE = (
    "These are cross-validated estimates, for new texts in the same mix of classes as your labelled rows. "
    "Where the mix differs, as when you labelled equally many of a rare class, precision and F1 will differ too."
)


def describe(config: TrainConfig, plan: TrainingPlan) -> Record:
    """The record, but for what running the job adds."""
    spec, episode = plan.spec, plan.episodes.final
    tested = [document for scored in plan.episodes.scored for document in scored.test]
    source = spec.checkpoint.source
    record: Record = {
        "model": spec.name,
        "plm": short_name(spec.checkpoint.name),
        "revision": spec.checkpoint.revision,
        "data": config.data["name"],
        "shots": "all" if plan.shots is None else plan.shots,
        "seed": config.seed,
        "task": spec.task,
        "evaluation": "episodes" if plan.protocol.episodes else "test set",
        "source": {key: source[key] for key in ("corpus", "glove") if key in source},
        "choices": _choices(config, plan),
        "counts": {"support": len(episode.support), "test": len(tested), "classes": len(episode.classes)},
    }
    if plan.is_cross_validated:
        record |= {"evaluation": "cross-validation", "estimates": _ESTIMATE}

    digests = {
        "corpus": digest(plan.origin["splits"]),
        "support": fingerprint(episode.support),
        "test": fingerprint(tested),
    }
    logger = {key: value for key, value in config.logger.items() if key != "dir"}  # a folder may be moved
    other_inputs = [fingerprint(episode.unlabelled), fingerprint(plan.validation), asdict(spec.checkpoint)]
    outputs = [logger, config.copy_encoder, config.map]
    digests["job"] = digest([digests, record, other_inputs, outputs, version("clinical-fewshot")])
    if spec.model_class.is_source_stage:
        digests["source"] = digest([fingerprint(plan.corpus.dev), _size_and_age(record["choices"].get("model.glove"))])
    return record | {"digests": digests}


def _choices(config: TrainConfig, plan: TrainingPlan) -> dict[str, Any]:
    """Every setting, under its key. The user's own text stands here only as a short fingerprint."""
    settings, checkpoint = plan.spec.settings, plan.spec.checkpoint
    groups = {
        "model": settings.public(),
        "protocol": config.protocol,
        "trainer": config.trainer,
        "plm": {key: getattr(checkpoint, key) for key in ("pooling", "prefix", "cased", "normalise", "limit")},
    }
    choices = {f"{group}.{key}": value for group, values in groups.items() for key, value in values.items()}
    if "descriptions" in type(settings).model_fields:
        descriptions = dict(settings)["descriptions"] or {}
        by_name = {str(label): text for label, text in descriptions.items()}
        choices["model.descriptions"] = digest(by_name)[:6] if by_name else None
    choices["precision"] = config.precision
    if isinstance(plan.unlabelled, list):
        choices |= {"data.unlabelled": len(plan.unlabelled), "data.unlabelled_rows": fingerprint(plan.unlabelled)[:6]}
    else:
        choices |= {"data.unlabelled": plan.unlabelled, "data.unlabelled_rows": None}
    return choices


def _size_and_age(name: str | None) -> list[int] | None:
    """Stands in for the checksum of a file that is too large to read for every job."""
    path = Path(name or "").expanduser()
    return [path.stat().st_size, path.stat().st_mtime_ns] if path.is_file() else None
