"""Reads a note sentence by sentence, for classes that one passage decides."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn

from fewshot.encoders.base import Encoder
from fewshot.encoders.checkpoint import Checkpoint
from fewshot.encoders.entailment import Pair, entailment_probabilities
from fewshot.models.base import empty_buffer
from fewshot.models.classification.probe.passages.candidates import FEATURES, Candidates, find_candidates
from fewshot.models.classification.probe.passages.head import PassageHead
from fewshot.models.classification.probe.passages.index import NoteIndex
from fewshot.models.classification.probe.passages.matching import match_query
from fewshot.models.classification.probe.passages.queries import Query, Wording, build_queries, dump_queries
from fewshot.models.classification.probe.passages.term_learning import held_out_hits, learn_terms
from fewshot.models.classification.probe.passages.vectors import CentredVectors
from fewshot.models.classification.probe.quotes import Passage
from fewshot.models.classification.probe.settings import ClassProbeSettings
from fewshot.text.rules import Rules, rules_with


class PassageScores(NamedTuple):
    """What the reader makes of some notes."""

    logits: np.ndarray  # [notes, classes]: each class's log odds against nothing; -inf for `none` itself
    denied: np.ndarray  # [notes, classes]: whether the note denies the class
    passages: list[list[Passage]]  # for each note, strongest first
    vectors: np.ndarray  # [notes, size]: of its strongest passage, or zeros


class PassageReader(nn.Module):
    """Queries propose passages, and a multiple-instance head scores them.

    Args:
        metadata: The model's own, where the queries are kept.
    """

    def __init__(self, encoder: Encoder, settings: ClassProbeSettings, metadata: dict[str, Any]) -> None:
        super().__init__()
        self.encoder = encoder
        self.settings = settings
        self.metadata = metadata
        self.vectors = CentredVectors()
        self.query_vectors = empty_buffer()  # [terms and names, size]
        self.head = PassageHead()
        self.support_vectors = empty_buffer()  # [examples, size], for the evidence
        self.support_targets = empty_buffer()  # [examples, classes]

    @property
    def rules(self) -> Rules:
        """The built-in cues, and any of the user's own."""
        return rules_with(self.metadata.get("cues"))

    @property
    def columns(self) -> list[int]:
        """The column of each query's class."""
        return [query["column"] for query in self.metadata["queries"]]

    def make_queries(
        self, wordings: Mapping[int, Wording], index: NoteIndex, has_class: np.ndarray, *, extend_names: bool
    ) -> list[Query]:
        """Each class's query, from its words and from its examples.

        Args:
            has_class: [examples, queries]. The examples are the first notes of `index`.
            extend_names: Whether terms are also learned for a class that has words of its own.
        """
        queries, _ = build_queries(wordings, self.rules)
        for query, is_example in zip(queries, has_class.T, strict=True):
            if is_example.any() and (extend_names or not query.patterns):
                keys, incidence = index.key_incidence(query.statuses)
                columns = learn_terms(incidence, is_example, self._is_named(index, query), self.settings)
                query.learned_keys = [keys[column] for column in columns]
        return queries

    def start(self, queries: Sequence[Query], wordings: Mapping[int, Wording]) -> None:
        """Get ready to read with the prior's weights."""
        self.metadata["queries"] = dump_queries(queries)
        self.vectors.fit(self.encoder)
        _, texts = build_queries(wordings, self.rules)
        self.query_vectors = torch.from_numpy(self.vectors.of_texts(self.encoder, texts))
        self.head.reset(len(queries), self.encoder.text_size, self.settings)

    def candidates(self, index: NoteIndex, entailment: Checkpoint | None) -> Candidates:
        """The passages that may decide a class. This is the only costly step, and no label enters it."""
        queries = self._queries()
        query_vectors = self.query_vectors.numpy()
        cosines = None
        if len(query_vectors):
            cosines = self.vectors.of_terms(self.encoder, index.vocabulary) @ query_vectors.T
        matches = [match_query(index, query, cosines, self.settings) for query in queries]
        embed = partial(self.vectors.of_texts, self.encoder)
        entail = partial(self._entail, entailment) if entailment else None
        return find_candidates(index, queries, matches, query_vectors, embed, entail, self.settings)

    def fit(self, candidates: Candidates, scores: PassageScores, targets: np.ndarray, prevalence: np.ndarray) -> None:
        """Learn from the [examples, classes] targets of the first notes; any other notes are unlabelled."""
        self.head.fit(candidates, targets[:, self.columns], prevalence, self.settings)
        self.support_vectors = torch.from_numpy(scores.vectors[: len(targets)])
        self.support_targets = torch.from_numpy(targets)

    def forward(self, index: NoteIndex, candidates: Candidates) -> PassageScores:
        """Score the notes from their candidates."""
        note_logits, passage_logits = self.head(candidates)
        columns = self.columns
        shape = (len(index.texts), len(self.metadata["classes"]))
        logits, denied = np.full(shape, -np.inf), np.zeros(shape, dtype=bool)
        logits[:, columns] = note_logits.numpy()
        denied[:, columns] = candidates.denied

        passages: list[list[Passage]] = [[] for _ in index.texts]
        vectors = np.zeros((len(index.texts), candidates.vectors.shape[1]), dtype=np.float32)
        scores = passage_logits.sigmoid().tolist()
        for row in np.argsort(-passage_logits.numpy(), kind="stable"):
            note = candidates.notes[row]
            if not passages[note]:
                vectors[note] = candidates.vectors[row]
            start, end = index.sentence_offsets[candidates.sentences[row]]
            passages[note].append(Passage(start, end, columns[candidates.queries[row]], scores[row]))
        return PassageScores(logits, denied, passages, vectors)

    def held_out_logits(self, index: NoteIndex, candidates: Candidates, has_class: np.ndarray) -> np.ndarray:
        """[examples, classes]: the prior head's log odds, with each example's terms learned from the other examples."""
        features = candidates.features * [name != "learned" for name in FEATURES]
        logits = self(index, replace(candidates, features=features.astype(np.float32))).logits[: len(has_class)]
        for query, is_example in zip(self._queries(), has_class.T, strict=True):
            if query.learned_keys:
                _, incidence = index.key_incidence(query.statuses)
                hits = held_out_hits(incidence, is_example, self._is_named(index, query), self.settings)
                learned_logit = self.settings.passage_bias + self.settings.learned_weight
                logits[hits, query.column] = logits[hits, query.column].clip(min=learned_logit)
        return logits

    def similarities(self, scores: PassageScores, probabilities: np.ndarray) -> np.ndarray:
        """[notes, examples]: an example is like a note if it has the note's classes, and then by its best passage."""
        if not len(self.support_targets):
            return np.zeros((len(probabilities), 0))
        targets = self.support_targets.numpy()
        agreement = probabilities @ targets.T + (1 - probabilities) @ (1 - targets).T
        return agreement + scores.vectors @ self.support_vectors.numpy().T

    def _queries(self) -> list[Query]:
        return [Query.model_validate(query) for query in self.metadata["queries"]]

    def _is_named(self, index: NoteIndex, query: Query) -> np.ndarray:
        """[notes]: whether it has the stems of the query's name."""
        return index.note_max(match_query(index, query, None, self.settings).weakest) > 0

    def _entail(self, checkpoint: Checkpoint, pairs: Sequence[Pair]) -> np.ndarray:
        return entailment_probabilities(pairs, checkpoint, self.encoder.hardware, self.encoder.cache).numpy()
