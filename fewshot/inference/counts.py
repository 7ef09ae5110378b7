"""The counts that `predict` prints at its end. They hold class names, and nothing of the notes."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from fewshot.documents import Pairs, negative_class
from fewshot.inference.predictors import Predictor
from fewshot.reporting.sweep_summary import as_text

# Rows beside the classes'. They are tuples, so that no class can have the same name.
NOTHING, ABSTAINED, EMPTY, ALL = ("none of these",), ("abstained",), ("empty",), ("all",)


class Counts:
    """The notes, patients and mentions of each class, and of the rows above."""

    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor
        self.mentions: Counter[Any] = Counter()
        self._notes: Counter[Any] = Counter()
        self._patients: dict[Any, set[str]] = defaultdict(set)

    def counting(self, pairs: Pairs) -> Pairs:
        """Yield the pairs, and count each as it passes."""
        for document, prediction in pairs:
            rows = {ALL, EMPTY} if document.blank else {ALL, *(prediction.given or [NOTHING])}
            if prediction.abstained or any(prediction.spans_abstained):
                rows.add(ABSTAINED)
            self._notes.update(rows)
            if document.group:
                for row in rows:
                    self._patients[row].add(document.group)
            if prediction.spans:
                self.mentions.update(prediction.given)
                self.mentions.update({ALL: len(prediction.spans), ABSTAINED: sum(prediction.spans_abstained)})
            yield document, prediction

    def as_text(self, patients: Counter[Any] | None = None, by: str = "any") -> str:
        """The table. `patients` are the counts of a table of patients, if one was written, and `by` is its rule."""
        columns = {"mentions": self.mentions} if self._predictor.task == "spans" else {}
        columns["notes"] = self._notes
        if self._patients:
            columns[f"patients, by {by} note"] = patients or self._patients_by_any_note()
        rows = [*self._predictor.classes]
        if self._predictor.task != "classes":
            rows.append(NOTHING)
        rows += [ABSTAINED, EMPTY, ALL] if self._notes[EMPTY] else [ABSTAINED, ALL]
        return as_text([["", *columns], *(_line(row, columns.values()) for row in rows)])

    def _patients_by_any_note(self) -> Counter[Any]:
        """One finding takes a patient out of `none`, and one note with text takes her out of `empty`."""
        classes = self._predictor.classes
        negative = negative_class(classes, self._predictor.task)
        nothing = NOTHING if negative is None else negative
        with_finding = set().union(*(self._patients[label] for label in classes if label != negative))
        counts = Counter({row: len(patients) for row, patients in self._patients.items()})
        counts[nothing] = len(self._patients[nothing] - with_finding)
        counts[EMPTY] = counts[ALL] - len(with_finding) - counts[nothing]
        return counts


def _line(row: Any, columns: Iterable[Counter[Any]]) -> list[str]:
    name = f"({row[0]})" if isinstance(row, tuple) else " ".join(str(row).split())
    return [name, *(f"{column[row]:,}" for column in columns)]
