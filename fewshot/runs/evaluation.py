"""Scores a saved model on a test set."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from fewshot.data.documents import Document, Task
from fewshot.data.formats.labels import label_key, renamed
from fewshot.data.protocol import Protocol
from fewshot.errors import FewshotError
from fewshot.models.finding import saved_folder
from fewshot.notes.review import review_path, write_review
from fewshot.runs.inputs import fingerprint, read_inputs
from fewshot.runs.records import check_folder, read_record, write_record
from fewshot.runs.summary import summary


def evaluate(config: dict[str, Any], folder: Path) -> None:
    if (folder / "model").exists():
        raise FewshotError(f"{folder} holds a training job, whose record would be lost; choose another hydra.run.dir.")
    check_folder(folder)
    checkpoint = saved_folder(Path(config["checkpoint"]))
    review = config["review"] and review_path(config["review"])
    protocol = Protocol(**config["protocol"])
    if protocol.split == "rest" or protocol.episodes:
        raise FewshotError("protocol.split=rest and protocol.episodes draw supports, so they need fewshot train.")
    test = protocol.apply(read_inputs(config["data"]).corpus).test
    if not test:
        raise FewshotError("There is no test set; name a file with data.test=.")
    # Imported only now, so that a mistyped file is refused without the wait for torch.
    from fewshot.encoding.checkpoint import short_name
    from fewshot.models.redaction import redact
    from fewshot.models.saving import load_model, public_settings
    from fewshot.runs.devices import job_hardware
    from fewshot.scoring.intervals import f1_interval
    from fewshot.scoring.leaks import leak_scores
    from fewshot.scoring.rows import scored_rows
    from fewshot.scoring.scores import scores

    with job_hardware(config) as hardware:
        model = load_model(checkpoint, hardware)
        test = [_for_model(document, model.task, model.classes) for document in test]
        predictions = model.predict(test)
        rows = scored_rows(test, predictions)
        metrics = scores(rows) | {"f1_interval": f1_interval(rows)}
        if model.task == "spans":
            metrics["redaction"] = leak_scores(test, [redacted.spans for redacted in redact(model, test)])
    groups = {"model": public_settings(model.settings), "protocol": config["protocol"]}
    record = {
        "model": model.name,
        "plm": short_name(model.encoder.checkpoint.name),
        "revision": model.encoder.checkpoint.revision,
        "data": config["data"]["name"],
        **model.facts.get("job", {"shots": "all", "seed": None}),
        "task": model.task,
        "evaluation": "test set",
        "choices": {f"{group}.{key}": value for group, own in groups.items() for key, value in own.items()},
        "counts": {"test": len(test), "unlabelled": model.facts.get("unlabelled", 0)},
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
