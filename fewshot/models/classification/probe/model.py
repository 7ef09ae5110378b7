"""The default classifier: two readers on one frozen encoder, of which the examples choose one or both.

`passages/` finds the sentence that asserts a class. `whole_text/` weighs a text as a whole. `readings.py` joins them,
and `selection.py` compares the readings.
"""

import re
from collections.abc import Sequence
from functools import partial

import numpy as np
import torch

from fewshot.data.sampling import at_most
from fewshot.documents import Document, Span
from fewshot.encoders.entailment import find_entailment
from fewshot.errors import FewshotError
from fewshot.models.base import TrainingData
from fewshot.models.classification.base import Scores, TextClassifier
from fewshot.models.classification.probe.abstention import is_near_tie
from fewshot.models.classification.probe.passages.index import NoteIndex
from fewshot.models.classification.probe.passages.reader import PassageReader, PassageScores
from fewshot.models.classification.probe.quotes import quotes
from fewshot.models.classification.probe.readings import Answers, Reading, combine
from fewshot.models.classification.probe.selection import (
    estimate_prevalence,
    expected_f1,
    terms_mark_examples,
    text_handicap,
)
from fewshot.models.classification.probe.settings import ClassProbeSettings
from fewshot.models.classification.probe.whole_text.reader import Examples, WholeTextReader
from fewshot.models.classification.probe.wording import class_wordings, none_column
from fewshot.text.label_names import name_examples
from fewshot.text.rules import read_cues

_NEEDS_WORDS = "With no examples, each class needs a name in words, or a description."
_WORD = re.compile(r"[^\W\d_]{2}")


class ClassProbe(TextClassifier):
    """Linear heads on a frozen encoder."""

    settings: ClassProbeSettings
    is_semi_supervised = True
    bf16_tasks = ("classes",)

    @property
    def multilabel(self) -> bool:
        """Whether each class is a yes-or-no question of its own."""
        return self.task == "multilabel"

    @property
    def seeks_findings(self) -> bool:
        """Whether a text may have none of the classes, so that a class is something to be found in it."""
        return self.multilabel or self.metadata["none"] is not None

    def _build(self) -> None:
        self.passage_reader = PassageReader(self.encoder, self.settings, self.metadata)
        self.text_reader = WholeTextReader(self.encoder, self.settings, self.metadata, multilabel=self.multilabel)

    def _fit(self, data: TrainingData) -> None:
        settings = self.settings
        is_word_task = any(document.focus for document in data.support)
        self.metadata["support"] = [document.id for document in data.support]
        self.metadata["inner_layer"] = not is_word_task  # a word has one vector
        self.metadata["cues"] = read_cues(settings.cues) if settings.cues else None
        self.metadata["none"] = none_column(self.classes, self.task, settings, self.passage_reader.rules)
        self.metadata["unlabelled"] = 0

        support, names = self._examples(data.support), self._examples(self._name_examples())
        if is_word_task or settings.reading == "text":
            self.metadata["reading"] = "text"
        else:
            self.metadata["reading"] = self._fit_passages(support, names, data.unlabelled)
        if self.metadata["reading"] != "passages":
            self._fit_text(support, names, data.unlabelled)

    def _fit_passages(self, support: Examples, names: Examples, unlabelled: Sequence[Document]) -> Reading:
        """Fit the passage reader, as far as it takes to learn whether it helps, and return the reading."""
        settings, reader = self.settings, self.passage_reader
        if settings.reading == "passages" and not self.seeks_findings:
            raise FewshotError("model.reading=passages needs a class called none, for notes with no passage; add it.")
        has_examples = bool(support.documents)
        pool = at_most(unlabelled, settings.max_prevalence_notes) if self.seeks_findings and has_examples else []
        self.metadata["unlabelled"] = len(pool)
        index = NoteIndex([document.text for document in (*support.documents, *pool)], reader.rules)

        wordings = class_wordings(self.classes, self.metadata["none"], settings)
        if not wordings:
            raise FewshotError("There is nothing to look for; name at least one class beside none.")
        has_class = support.targets[:, list(wordings)] > 0
        queries = reader.make_queries(wordings, index, has_class, extend_names=self.seeks_findings)
        if not has_examples and not all(query.patterns for query in queries):
            raise FewshotError(_NEEDS_WORDS)
        is_named_finding = self.seeks_findings and any(query.patterns for query in queries)
        is_screened = settings.reading == "auto" and has_examples and not is_named_finding
        if is_screened and not terms_mark_examples(index, queries, has_class, settings):
            return "text"

        reader.start(queries, wordings)
        if is_named_finding:
            self.entailment = find_entailment(settings.entailment, self.encoder.checkpoint)
        if not has_examples:
            by_classes: Reading = "passages" if self.seeks_findings else "both"
            return by_classes if settings.reading == "auto" else settings.reading

        candidates = reader.candidates(index, self.entailment)
        before_labels = reader(index, candidates)
        prevalence = has_class.mean(0)
        if is_named_finding or pool:
            prevalence = estimate_prevalence(before_labels.logits[:, reader.columns], has_class, settings)
        reading = settings.reading
        if reading == "auto":
            held_out = before_labels._replace(logits=reader.held_out_logits(index, candidates, has_class))
            reading = self._choose_reading(index, held_out, support, names, prevalence)
        reader.fit(candidates, before_labels, support.targets, prevalence)
        return reading

    def _choose_reading(
        self, index: NoteIndex, found: PassageScores, support: Examples, names: Examples, prevalence: np.ndarray
    ) -> Reading:
        """Compare the readings fairly: each example is scored by readers that have not learned from it."""
        settings, columns = self.settings, self.passage_reader.columns
        rows = at_most(range(len(support.documents)), settings.max_selection_examples)
        sample = Examples([support.documents[row] for row in rows], support.targets[rows])
        from_text = self.text_reader.held_out_probabilities(sample, names)
        join = partial(combine, found.logits[rows], found.denied[rows], self.metadata["none"], self.multilabel)

        probabilities: dict[Reading, np.ndarray] = {"text": from_text, "both": join(from_text)}  # the first wins a tie
        handicap = 0.0
        if self.seeks_findings:
            probabilities = {"both": join(from_text), "text": from_text, "passages": join(None)}
            handicap = text_handicap(index, len(support.documents), settings) / len(columns)
        has_class = sample.targets[:, columns] > 0
        examples_found = (has_class & (found.logits[rows][:, columns] > 0)).sum()
        if self.seeks_findings and examples_found >= settings.min_sensitivity * has_class.sum():
            longest = max(settings.passage_length, *(len(document.text) for document in support.documents))
            self.metadata["longest_whole_text"] = int(settings.max_length_ratio * longest)

        def f1(reading: Reading) -> float:
            own = probabilities[reading]
            is_given = own >= (0.5 if self.multilabel else own.max(1, keepdims=True))
            false_alarms = 0 if reading == "passages" else handicap
            return expected_f1(is_given[:, columns], has_class, prevalence, false_alarms)

        return max(probabilities, key=f1)

    def _fit_text(self, support: Examples, names: Examples, unlabelled: Sequence[Document]) -> None:
        if not support.documents and len(names.documents) < len(self.classes):
            raise FewshotError(_NEEDS_WORDS)
        pool = at_most(unlabelled, self.settings.max_unlabelled) if self.settings.rounds else []
        self.metadata["unlabelled"] = len(pool)
        self.text_reader.fit(support, names, pool)
        if pool and self.metadata["none"] is not None:
            self.text_reader.shift_priors(pool)

    def _examples(self, documents: Sequence[Document]) -> Examples:
        return Examples(documents, self.one_hot(documents).numpy())

    def _name_examples(self) -> list[Document]:
        names = name_examples(self.classes, self.settings.descriptions or {})
        return names if len(names) >= 2 and self.settings.name_weight else []  # names are read by how they differ

    def _score(self, documents: Sequence[Document]) -> Scores:
        readings = [self._reading_of(document) for document in documents]
        probabilities = np.zeros((len(documents), len(self.classes)))
        similarities = np.zeros((len(documents), len(self.metadata["support"])))
        in_doubt = np.zeros(len(documents), dtype=bool)
        passages: list[list[Span]] = [[] for _ in documents]
        for reading in set(readings):
            rows = [row for row, own in enumerate(readings) if own == reading]
            answers = self._read([documents[row] for row in rows], reading)
            probabilities[rows], similarities[rows], in_doubt[rows] = answers[:3]
            for row, own in zip(rows, answers.passages, strict=True):
                passages[row] = quotes(own, self.classes)
        in_doubt |= is_near_tie(probabilities, self.settings.min_margin, multilabel=self.multilabel)
        return Scores(torch.tensor(probabilities), torch.tensor(similarities), torch.tensor(in_doubt), passages)

    def _reading_of(self, document: Document) -> Reading:
        """A finding that was learned from sentences would be averaged away in a long note, so its passages decide."""
        longest = self.metadata.get("longest_whole_text")
        return "passages" if longest is not None and len(document.text) > longest else self.metadata["reading"]

    def _read(self, documents: list[Document], reading: Reading) -> Answers:
        from_text = None if reading == "passages" else self.text_reader(documents)
        if from_text and reading == "text":
            return from_text
        index = NoteIndex([document.text for document in documents], self.passage_reader.rules)
        found = self.passage_reader(index, self.passage_reader.candidates(index, self.entailment))
        text_probabilities = from_text.probabilities if from_text else None
        probabilities = combine(found.logits, found.denied, self.metadata["none"], self.multilabel, text_probabilities)
        if from_text:
            passages = [one + other for one, other in zip(found.passages, from_text.passages, strict=True)]
            return from_text._replace(probabilities=probabilities, passages=passages)
        similarities = self.passage_reader.similarities(found, probabilities)
        return Answers(probabilities, similarities, self._is_no_note(documents), found.passages)

    def _is_no_note(self, documents: list[Document]) -> np.ndarray:
        """[documents]: whether it has no word at all. To any other text, "not mentioned" is a true answer."""
        return np.array([not _WORD.search(document.text) for document in documents])
