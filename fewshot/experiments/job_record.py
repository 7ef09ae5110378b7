"""What the record of a training job, or of an evaluation, says beside its scores."""

from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fewshot.config.commands import EvaluateConfig, TrainConfig
from fewshot.documents import Document, Task
from fewshot.encoders.checkpoint import Checkpoint, short_name
from fewshot.experiments.inputs import fingerprint
from fewshot.experiments.plan import TrainingPlan
from fewshot.models.base import Model, ModelSettings
from fewshot.records import Record
from fewshot.storage import digest, file_sha256
from fewshot.text.rules import read_cues

_QUESTION_KEYS = ("finding", "question")  # by which one corpus gives several tasks
_ESTIMATE = (
    "These are cross-validated estimates, for new texts in the same mix of classes as your labelled rows. "
    "Where the mix differs, as when you labelled equally many of a rare class, precision and F1 will differ too."
)


def describe(config: TrainConfig, plan: TrainingPlan) -> Record:
    """A training job's record before it has run. Its digests decide whether the job is run again."""
    spec, episode = plan.spec, plan.episodes.final
    tested = [document for scored in plan.episodes.scored for document in scored.test]
    source = spec.checkpoint.source
    record = _describe_model(config, spec.name, spec.task, spec.checkpoint, spec.settings)
    record["choices"] |= _training_choices(config, plan)
    record |= {
        "shots": "all" if plan.shots is None else plan.shots,
        "seed": config.seed,
        "evaluation": "episodes" if plan.protocol.episodes else "test set",
        "source": {key: source[key] for key in ("corpus", "glove") if key in source},
        "counts": {"support": len(episode.support), "test": len(tested), "classes": len(episode.classes)},
    }
    if plan.is_cross_validated:
        record |= {"evaluation": "cross-validation", "estimates": _ESTIMATE}
    elif not tested:
        record["evaluation"] = "none"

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


def describe_evaluation(config: EvaluateConfig, model: Model, folder: Path, test: list[Document]) -> Record:
    """The record of scoring the model that was saved in `folder`, but for the scores."""
    checkpoint = model.encoder.checkpoint
    files = sorted(path for path in folder.iterdir() if path.is_file())
    model_digest = digest([checkpoint.revision, *map(file_sha256, files)])
    test_digest = fingerprint(test)
    stamp = model.metadata.get("job", {})  # a model from the library has none
    return _describe_model(config, model.name, model.task, checkpoint, model.settings) | {
        "shots": stamp.get("shots", "all"),
        "seed": stamp.get("seed"),
        "evaluation": "test set",
        "counts": {"test": len(test)},
        "digests": {
            "corpus": test_digest,
            "test": test_digest,
            "model": model_digest,
            "training": stamp.get("training", model_digest),
        },
    }


def completed(record: Record, model: Model, scored: Record) -> Record:
    """The record with its scores, and with what is known only once the model has run."""
    hardware = model.encoder.hardware
    counts = record["counts"] | {"unlabelled": model.metadata.get("unlabelled", 0)}
    return record | scored | {"counts": counts, "precision": hardware.precision, "device": hardware.device}


def training_stamp(record: Record, plan: TrainingPlan) -> dict[str, Any]:
    """What a model keeps of its job. Models with the same `training` differ only in their shots and their seed."""
    rows = fingerprint(plan.corpus.train + plan.corpus.dev)
    method = [record[key] for key in ("model", "revision", "choices")]
    training = digest([rows, method, version("clinical-fewshot")])
    return {"shots": record["shots"], "seed": record["seed"], "training": training}


def _describe_model(
    config: TrainConfig | EvaluateConfig, name: str, task: Task, checkpoint: Checkpoint, settings: ModelSettings
) -> Record:
    """The fields that every record has. `choices` holds each setting under its key."""
    encoder = {key: getattr(checkpoint, key) for key in ("pooling", "prefix", "cased", "normalise", "limit")}
    groups = {"model": settings.public(), "protocol": config.protocol, "plm": encoder}
    groups["data"] = {key: config.data[key] for key in _QUESTION_KEYS if key in config.data}
    return {
        "model": name,
        "plm": short_name(checkpoint.name),
        "revision": checkpoint.revision,
        "data": config.data["name"],
        "task": task,
        "choices": {f"{group}.{key}": value for group, values in groups.items() for key, value in values.items()},
    }


def _training_choices(config: TrainConfig, plan: TrainingPlan) -> dict[str, Any]:
    """The settings that only training has. The user's own text stands here only as a short fingerprint."""
    settings = plan.spec.settings
    choices = {f"trainer.{key}": value for key, value in config.trainer.items()}
    if "descriptions" in type(settings).model_fields:
        descriptions = dict(settings)["descriptions"] or {}
        by_name = {str(label): text for label, text in descriptions.items()}
        choices["model.descriptions"] = digest(by_name)[:6] if by_name else None
    if cues := dict(settings).get("cues"):
        choices["model.cues"] = digest(read_cues(cues))[:6]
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
