"""The table with a row for each note."""

from typing import Any

from fewshot.data.formats.class_columns import NO, YES, class_column
from fewshot.data.formats.label_lists import join_labels
from fewshot.data.formats.tables import Table
from fewshot.documents import Document, Pairs, Prediction
from fewshot.inference.chunks import ChunkedInput
from fewshot.inference.input_columns import InputColumns
from fewshot.inference.predictors import Predictor

_ANSWER_COLUMN = {"classes": "label", "multilabel": "labels", "spans": "spans"}
_ALWAYS_RESERVED = ("text", *_ANSWER_COLUMN.values(), "confidence", "abstained", "evidence")


def note_table(notes: ChunkedInput, predictor: Predictor, pairs: Pairs, *, as_json: bool) -> Table:
    """The user's columns, the text, the answer, and then a classifier's probabilities and passages."""
    class_fields = _json_fields if as_json else _flat_fields
    class_columns = list(class_fields(predictor, "", Prediction()))
    input_columns = InputColumns(notes, [*_ALWAYS_RESERVED, *class_columns])
    answer_columns = [_ANSWER_COLUMN[predictor.task], "confidence", "abstained", "evidence"]

    def row(document: Document, prediction: Prediction) -> dict[str, Any]:
        answer = prediction.row()
        if not as_json:
            answer["evidence"] = "|".join(prediction.evidence)
            if prediction.labels is not None:
                answer["labels"] = join_labels(prediction.labels)
        answer |= class_fields(predictor, document.text, prediction)
        return input_columns.cells(document) | {"text": document.text} | answer

    return Table([*input_columns.header, "text", *answer_columns, *class_columns], (row(*pair) for pair in pairs))


def _flat_fields(predictor: Predictor, text: str, prediction: Prediction) -> dict[str, Any]:
    """A cell for each thing that one may filter or sort on. Those of an empty note are empty."""
    if predictor.task == "spans":
        return {}
    fields: dict[str, Any] = {}
    if predictor.task == "classes":
        fields["passage"] = prediction.quote(text, prediction.label)
    for label, probability in _probabilities(predictor, prediction).items():
        if predictor.task == "classes":
            fields[class_column("probability", label)] = probability
            continue
        answer = YES if label in prediction.given else NO
        fields[class_column("predicted", label)] = None if probability is None else answer
        fields[class_column("probability", label)] = probability
        fields[class_column("passage", label)] = prediction.quote(text, label)
    return fields


def _json_fields(predictor: Predictor, text: str, prediction: Prediction) -> dict[str, Any]:
    if predictor.task == "spans":
        return {}
    passages = [
        passage._asdict() | {"score": round(passage.score, 4), "text": text[passage.start : passage.end]}
        for passage in prediction.passages
    ]
    return {"probabilities": _probabilities(predictor, prediction), "passages": passages}


def _probabilities(predictor: Predictor, prediction: Prediction) -> dict[Any, float | None]:
    rounded = [round(probability, 4) for probability in prediction.probabilities]
    return dict.fromkeys(predictor.classes) | dict(zip(predictor.classes, rounded, strict=False))
