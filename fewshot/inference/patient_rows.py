"""The table with a row for each patient. It is made from all the notes' answers, so shards may split a patient."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple

from fewshot.data.formats.class_columns import NO, YES, class_column
from fewshot.data.formats.label_lists import join_labels
from fewshot.data.formats.tables import Table
from fewshot.documents import Document, Pairs, Prediction, negative_class
from fewshot.errors import FewshotError
from fewshot.inference.chunks import ChunkedInput
from fewshot.inference.counts import ABSTAINED, ALL, EMPTY, NOTHING
from fewshot.inference.note_dates import NoteDates
from fewshot.inference.predictors import Predictor

_CLASS_FIELDS = ("predicted", "probability", "passage", "note")


class _Vote(NamedTuple):
    """What one note says of one class."""

    given: bool
    probability: float
    passage: str | None
    note: str | None
    abstained: bool


@dataclass
class _Patient:
    """What a patient's notes have said so far."""

    notes: int = 0
    latest: datetime = datetime.min
    date: str | None = None  # the same, as the input spells it
    votes: dict[Any, _Vote] = field(default_factory=dict)  # the strongest for each finding


class PatientTable:
    """A patient has a finding if any of the notes that count was given it.

    Args:
        dates: With these, only a patient's latest note counts, or all that share that time. With None, every note does.
    """

    def __init__(self, predictor: Predictor, dates: NoteDates | None, *, as_json: bool) -> None:
        self._as_json = as_json
        self._classes = predictor.classes
        self._dates = dates
        self._negative = negative_class(predictor.classes, predictor.task)
        self._findings = [label for label in predictor.classes if label != self._negative]
        # With no class that says "nothing", there is no telling which of two notes' classes should yield.
        self._has_one_label = predictor.task == "classes" and (self._negative is not None or dates is not None)
        self._patients: dict[str | None, _Patient] = defaultdict(_Patient)

    def table(self, pairs: Pairs) -> Table:
        """The rows, in the order of each patient's first note."""
        for document, prediction in pairs:
            self._add(document, prediction)
        header = ["patient", "notes", *(["date"] if self._dates else [])]
        header += ["label" if self._has_one_label else "labels", "abstained"]
        header += [class_column(name, label) for label in self._findings for name in _CLASS_FIELDS]
        rows = (self._row(name, patient) for name, patient in self._patients.items())
        return Table(header, ({column: row.get(column) for column in header} for row in rows))

    def counts(self) -> Counter[Any]:
        """Once the table is made, its rows by class, as `Counts` shows them."""
        counts = Counter[Any]()
        for patient in self._patients.values():
            counts.update(self._given(patient) or [NOTHING if patient.votes else EMPTY])
            counts.update({ALL: 1, ABSTAINED: int(_abstained(patient))})
        return counts

    def _add(self, document: Document, prediction: Prediction) -> None:
        patient = self._patients[document.group]
        patient.notes += 1
        if document.blank:
            return
        if self._dates:
            time = self._dates.time(document)
            if time < patient.latest:
                return
            if time > patient.latest:
                patient.latest, patient.date, patient.votes = time, self._dates.cell(document), {}
        for label, probability in zip(self._classes, prediction.probabilities, strict=True):
            if label == self._negative:
                continue
            passage = prediction.quote(document.text, label)
            vote = _Vote(label in prediction.given, probability, passage, document.id, prediction.abstained)
            patient.votes[label] = max(patient.votes.get(label, vote), vote, key=attrgetter("given", "probability"))

    def _given(self, patient: _Patient) -> list[Any]:
        """The patient's findings, strongest first, or else the class that says that there are none."""
        findings = [label for label, vote in patient.votes.items() if vote.given]
        if patient.votes and not findings and self._negative is not None:
            return [self._negative]
        return sorted(findings, key=lambda label: -patient.votes[label].probability)

    def _row(self, patient_id: str | None, patient: _Patient) -> dict[str, Any]:
        given = self._given(patient)
        row: dict[str, Any] = {"patient": patient_id, "notes": patient.notes, "date": patient.date}
        row["label"] = given[0] if given else None
        row["labels"] = given if self._as_json else join_labels(given)
        row["abstained"] = _abstained(patient)
        for label, vote in patient.votes.items():
            deciding_note = vote.note if vote.given or self._dates else None  # a "no" by any note rests on them all
            values = (YES if vote.given else NO, round(vote.probability, 4), vote.passage, deciding_note)
            row |= {class_column(name, label): value for name, value in zip(_CLASS_FIELDS, values, strict=True)}
        return row


def _abstained(patient: _Patient) -> bool:
    """Whether the model was unsure of a note that decided a finding, or that came nearest to one."""
    return any(vote.abstained for vote in patient.votes.values())


def require_patients(notes: ChunkedInput) -> None:
    """Refuse notes that name no patient, which would drop out of the cohort unseen."""
    if not notes.patient_count:
        raise FewshotError(
            f"rows=patients needs patient ids, but {notes.path} shows none; name them with patient=COLUMN."
        )
    if notes.first_without_patient:
        raise FewshotError(
            f"{notes.path}: note {notes.first_without_patient:,} has no patient id, which rows=patients needs; "
            "fill in every id, or remove such rows."
        )
