"""Scores a saved model on a test set."""

from pathlib import Path
from typing import Any

from fewshot.config.commands import TRAINING_ONLY_KEYS, EvaluateConfig, without_nulls
from fewshot.context import JobContext
from fewshot.data.protocol import Protocol
from fewshot.deid.settings import RedactionSettings
from fewshot.encoders.cache import VectorCache
from fewshot.errors import FewshotError
from fewshot.experiments.evaluate_redaction import evaluate_redaction
from fewshot.experiments.gold_labels import in_terms_of
from fewshot.experiments.inputs import read_inputs
from fewshot.experiments.job_folder import check_folder, holds_training, make_room
from fewshot.metrics.leaks import leak_scores, survivors
from fewshot.models.folder import saved_folder
from fewshot.records import read_record, write_record
from fewshot.reporting.job_summary import summary
from fewshot.reporting.review import review_output, write_review


def evaluate(values: dict[str, Any], context: JobContext) -> None:
    """`values` is Hydra's composed config."""
    config, folder = EvaluateConfig.parse(values), context.folder
    for key in set(context.typed_keys).intersection(TRAINING_ONLY_KEYS):
        raise FewshotError(f"{key} is about the training rows, so it needs fewshot train; remove it.")
    if not config.checkpoint and not any(key.startswith("data") for key in context.typed_keys):
        raise FewshotError("checkpoint= is required or, to score the built-in redaction, data.test= alone.")
    if holds_training(folder):
        raise FewshotError(f"{folder} holds a training job, whose record would be lost; choose another hydra.run.dir.")
    check_folder(folder)
    checkpoint = saved_folder(Path(config.checkpoint)) if config.checkpoint else None
    review = review_output(config.review) if config.review else None
    if review:
        review.check()
    protocol = Protocol.parse(config.protocol, "protocol.")
    names_training_rows = not {"data.train", "data.dev"}.isdisjoint(context.typed_keys)
    inputs = read_inputs(config.data, keep_overlap=names_training_rows)
    context.console.inform(inputs.summary)
    test = protocol.apply(inputs.corpus).test
    if not test:
        raise FewshotError("There is no test set; name a file with data.test=.")
    if checkpoint is None:
        evaluate_redaction(config, context, test)
        return
    # Imported only now, so that a mistyped file is refused without the wait for torch.
    from fewshot.deid.detection import Detection
    from fewshot.encoders.devices import job_hardware
    from fewshot.experiments.job_record import completed, describe_evaluation
    from fewshot.experiments.scoring import choose_cutoffs, score_test_set
    from fewshot.experiments.training_overlap import drop_training_rows
    from fewshot.models.saving import load_model

    with job_hardware(config.precision, context.sweep, device=config.device) as hardware:
        model = load_model(
            checkpoint,
            hardware,
            cache=VectorCache(),
            config_dirs=context.config_dirs,
            adjustments=without_nulls(config.model),
        )
        if config.sensitivity and model.task == "spans":
            raise FewshotError("sensitivity= chooses a classifier's cut-offs, but this is a tagger; remove it.")
        test = in_terms_of(test, model.task, model.classes)
        if names_training_rows:
            model.add_training_rows([*inputs.corpus.train, *inputs.corpus.dev])
        test, overlap = drop_training_rows(test, model)
        predictions = model.predict(test)
        rows, scored = score_test_set(test, predictions, model.classes)
        survived = None
        if model.task == "spans":
            hidden = [detected.spans for detected in Detection(RedactionSettings(), hardware, model).detect(test)]
            survived = map(survivors, test, hidden)
            scored["metrics"]["redaction"] = leak_scores(test, hidden)
    if config.sensitivity:
        scored["wanted_sensitivity"] = config.sensitivity
        for label, point in choose_cutoffs(rows, predictions, model.classes, config.sensitivity).items():
            scored["metrics"]["per_class"][label]["at_sensitivity"] = point
    record = completed(describe_evaluation(config, model, checkpoint, test), model, scored) | {"overlap": overlap}
    make_room(folder, keeps_model=True)
    write_record(folder, record, rows)
    if review:
        write_review(review.path, zip(test, predictions, strict=True), survived)
    print(summary(read_record(folder)))
