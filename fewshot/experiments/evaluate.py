"""Scores a saved model on a test set."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from fewshot.config.commands import TRAINING_ONLY_KEYS, EvaluateConfig, without_nulls
from fewshot.context import JobContext
from fewshot.data.formats.labels import label_key, renamed
from fewshot.data.protocol import Protocol
from fewshot.documents import Document, Task
from fewshot.encoders.cache import VectorCache
from fewshot.errors import FewshotError
from fewshot.experiments.inputs import fingerprint, read_inputs
from fewshot.models.folder import saved_folder
from fewshot.records import check_folder, read_record, write_record
from fewshot.reporting.job_summary import summary
from fewshot.reporting.review import review_path, write_review


def evaluate(values: dict[str, Any], context: JobContext) -> None:
    """`values` is Hydra's composed config."""
    config, folder = EvaluateConfig.parse(values), context.folder
    for key in set(context.typed_keys).intersection(TRAINING_ONLY_KEYS):
        raise FewshotError(f"{key} is about the training rows, so it needs fewshot train; remove it.")
    if (folder / "model").exists():
        raise FewshotError(f"{folder} holds a training job, whose record would be lost; choose another hydra.run.dir.")
    check_folder(folder)
    checkpoint = saved_folder(Path(config.checkpoint))
    review = config.review and review_path(config.review)
    protocol = Protocol.parse(config.protocol, "protocol.")
    test = protocol.apply(read_inputs(config.data).corpus).test
    if not test:
        raise FewshotError("There is no test set; name a file with data.test=.")
    # Imported only now, so that a mistyped file is refused without the wait for torch.
    from fewshot.deid.redaction import redact
    from fewshot.encoders.checkpoint import short_name
    from fewshot.encoders.devices import job_hardware
    from fewshot.metrics.intervals import f1_interval
    from fewshot.metrics.leaks import leak_scores
    from fewshot.metrics.rows import scored_rows
    from fewshot.metrics.scores import scores
    from fewshot.models.saving import load_model

    with job_hardware(config.precision, context.sweep) as hardware:
        model = load_model(
            checkpoint,
            hardware,
            cache=VectorCache(),
            config_dirs=context.config_dirs,
            adjustments=without_nulls(config.model),
        )
        test = [_for_model(document, model.task, model.classes) for document in test]
        predictions = model.predict(test)
        rows = scored_rows(test, predictions)
        metrics = scores(rows) | {"f1_interval": f1_interval(rows)}
        if model.task == "spans":
            metrics["redaction"] = leak_scores(test, [redacted.spans for redacted in redact(model, test)])
    groups = {"model": model.settings.public(), "protocol": config.protocol}
    record = {
        "model": model.name,
        "plm": short_name(model.encoder.checkpoint.name),
        "revision": model.encoder.checkpoint.revision,
        "data": config.data["name"],
        **model.metadata.get("job", {"shots": "all", "seed": None}),
        "task": model.task,
        "evaluation": "test set",
        "choices": {f"{group}.{key}": value for group, own in groups.items() for key, value in own.items()},
        "counts": {"test": len(test), "unlabelled": model.metadata.get("unlabelled", 0)},
        "digests": dict.fromkeys(("corpus", "test"), fingerprint(test)),
        "metrics": metrics,
        "precision": model.encoder.hardware.precision,
        "device": hardware.device,
    }
    write_record(folder, record, rows)
    if review:
        write_review(review, zip(test, predictions, strict=True))
    print(summary(read_record(folder)))


def _for_model(document: Document, task: Task, classes: list[Any]) -> Document:
    """The document in the model's task, with the model's own spelling of each label."""
    spellings = {label_key(str(label)): label for label in classes}
    document = renamed(document, {label: spellings.get(label_key(str(label)), label) for label in document.mentions})
    if task == "multilabel" and document.spans is None:
        return replace(document, label=None, labels=document.mentions)
    if document.task != task:
        raise FewshotError(f"The model's task is {task}, but the test set's is {document.task}; give data of its kind.")
    return document
