"""`fewshot evaluate` with no checkpoint: what survives the built-in redaction."""

import json

from fewshot.config.commands import EvaluateConfig, without_nulls
from fewshot.context import JobContext
from fewshot.deid.settings import RedactionSettings
from fewshot.documents import Document, Prediction
from fewshot.errors import FewshotError
from fewshot.metrics.leaks import leak_scores, survivors
from fewshot.overwriting import Output
from fewshot.reporting.leak_summary import leak_lines
from fewshot.reporting.review import write_review


def evaluate_redaction(config: EvaluateConfig, context: JobContext, test: list[Document]) -> None:
    """Print the scores, and write them to the job's folder."""
    if any(document.spans is None for document in test):
        raise FewshotError("checkpoint= is required, unless the test set marks identifiers to score redaction on.")
    if config.sensitivity or without_nulls(config.model):
        raise FewshotError("sensitivity= and model.* are about a saved model; add checkpoint=, or remove them.")
    output = Output(context.folder / "redaction.json", "evaluate")
    output.check()
    # Imported only now, so that a mistake is refused without the wait for torch.
    from fewshot.deid.detection import Detection
    from fewshot.encoders.devices import job_hardware

    with job_hardware(config.precision, context.sweep, device=config.device) as hardware:
        hidden = [detected.spans for detected in Detection(RedactionSettings(), hardware).detect(test)]
    scores = leak_scores(test, hidden)
    with output.replacing() as draft:
        draft.write_text(json.dumps(scores, indent=2) + "\n")
    if config.review:
        # The built-in labels are not the user's, so the page marks no find as wrong: only what survived.
        unannotated = [Document(document.text, id=document.id) for document in test]
        predictions = [Prediction(spans=tuple(spans)) for spans in hidden]
        write_review(config.review, zip(unannotated, predictions, strict=True), map(survivors, test, hidden))
    print("The built-in redaction, with its default settings", *leak_lines(scores), f"Saved in {output.path}", sep="\n")
