"""Some notes as flat arrays: each token's term, sentence and assertion status. Nothing here depends on a class."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np
from scipy import sparse

from fewshot.documents import Offsets
from fewshot.text.assertion import NoteSentence, Stretch, read_note
from fewshot.text.rules import Rules, Status
from fewshot.text.terms import abbreviation_key, compound_keys, form_key, term_keys, terms_of

_STATUS_CODES = {status: code for code, status in enumerate(Status)}


class NoteIndex:
    """Tokens lie in the order of their sentences, and sentences in the order of their notes."""

    def __init__(self, texts: Sequence[str], rules: Rules) -> None:
        self.texts = texts
        self._incidences: dict[frozenset[Status], tuple[list[int], sparse.csc_array]] = {}
        self.sentence_offsets: list[Offsets] = []
        sentence_notes, first_tokens, tokens, statuses, probable = [], [], list[str](), [], []
        for row, text in enumerate(texts):
            for sentence in read_note(text, rules).sentences:
                first_token = len(tokens)
                for stretch in sentence.stretches:
                    terms = terms_of(text[stretch.start : stretch.end], negated=stretch.status == Status.ABSENT)
                    tokens += terms
                    statuses += [_STATUS_CODES[_status_of(stretch, sentence)]] * len(terms)
                    probable += [stretch.rule in rules.probable_cues] * len(terms)
                if len(tokens) > first_token:
                    self.sentence_offsets.append((sentence.start, sentence.end))
                    sentence_notes.append(row)
                    first_tokens.append(first_token)

        self.vocabulary = list(dict.fromkeys(tokens))
        id_of = {term: term_id for term_id, term in enumerate(self.vocabulary)}
        self.token_terms = np.array([id_of[term] for term in tokens], dtype=int)
        self.token_statuses = np.array(statuses, dtype=int)
        self.token_is_probable = np.array(probable, dtype=bool)  # in a doubt that leans towards yes
        self.sentence_notes = np.array(sentence_notes, dtype=int)
        self.sentence_bounds = np.array([*first_tokens, len(tokens)])  # [sentences + 1], in tokens

        self.term_forms = np.array([form_key(term) for term in self.vocabulary], dtype=int)
        self.terms_with_key: dict[int, list[int]] = defaultdict(list)
        self.compounds_with_key: dict[int, list[int]] = defaultdict(list)
        for term_id, term in enumerate(self.vocabulary):
            for key in term_keys(term):
                self.terms_with_key[key].append(term_id)
            if term.isupper():
                self.terms_with_key[abbreviation_key(term)].append(term_id)
            for key in compound_keys(term):
                self.compounds_with_key[key].append(term_id)

    def has_status(self, statuses: Collection[Status]) -> np.ndarray:
        """[tokens]: whether each has one of the statuses."""
        return np.array([status in statuses for status in Status])[self.token_statuses]

    def sentence_max(self, token_values: np.ndarray) -> np.ndarray:
        """[sentences, ...]: the greatest of each sentence's [tokens, ...] values."""
        return np.maximum.reduceat(token_values, self.sentence_bounds[:-1])

    def note_max(self, sentence_values: np.ndarray) -> np.ndarray:
        """[notes]: the greatest of each note's [sentences] values, and at least 0."""
        values = np.zeros(len(self.texts))
        np.maximum.at(values, self.sentence_notes, sentence_values)
        return values

    def key_incidence(self, statuses: Collection[Status]) -> tuple[list[int], sparse.csc_array]:
        """The keys of all the terms but numbers, and [notes, keys]: 1 where a note has it with one of the statuses."""
        wanted = frozenset(statuses)
        if wanted not in self._incidences:
            self._incidences[wanted] = self._count_keys(wanted)
        return self._incidences[wanted]

    def _count_keys(self, statuses: Collection[Status]) -> tuple[list[int], sparse.csc_array]:
        token_notes = np.repeat(self.sentence_notes, np.diff(self.sentence_bounds))
        counts = self.has_status(statuses).astype(float)
        note_terms = sparse.csr_array(
            (counts, (token_notes, self.token_terms)), (len(self.texts), len(self.vocabulary))
        )
        keys = [key for key, ids in self.terms_with_key.items() if not self.vocabulary[ids[0]].isdigit()]
        cells = np.array([(term, column) for column, key in enumerate(keys) for term in self.terms_with_key[key]])
        term_keys = sparse.csr_array(
            (np.ones(len(cells)), cells.reshape(-1, 2).T.astype(int)), (len(self.vocabulary), len(keys))
        )
        return keys, (note_terms @ term_keys).sign().tocsc()


def _status_of(stretch: Stretch, sentence: NoteSentence) -> Status:
    """A past medical history lists what the patient still has, so its title alone does not make a thing former."""
    is_from_title = sentence.section is not None and stretch.rule == sentence.section.name
    return Status.PRESENT if is_from_title and stretch.status == Status.HISTORICAL else stretch.status
