"""The built-in detector: MiniLM with a LoRA adapter and a BIO head, trained by `experiment=deid_minilm`."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from fewshot.documents import Document, Span
from fewshot.encoders.checkpoint import Checkpoint
from fewshot.encoders.factory import open_encoder
from fewshot.encoders.hardware import Hardware
from fewshot.models.tagging.base import lengths_of, sentence_blocks
from fewshot.models.tagging.source_head import LAST_LAYER, SourceHead
from fewshot.text.sentences import Sentence, sentences_of

ADAPTER = "deid_minilm"
# All in log odds that a word is part of an identifier.
_THRESHOLD = -2.5  # at the default caution
_CAUTION_RANGE = 10.0  # how far the threshold falls as caution goes from 0 to 1
_CAPITAL = 1.5  # added for a capital inside a sentence, since the encoder is uncased
_NO_CAPITAL = -1.5  # added for a lower-case word, where the writer uses capitals
_NEIGHBOUR = 2.0  # added for a capitalised word or a number beside a find: hysteresis, so that a name goes whole
_ORDINARY = -3.5  # this far under the threshold, a word is surely no identifier


class Reading(NamedTuple):
    """What the detector makes of one note."""

    finds: list[Span]
    ordinary: set[int]  # the characters of words that are surely no identifier


def threshold_at(caution: float) -> float:
    """The log odds above which a word is hidden."""
    return _THRESHOLD - _CAUTION_RANGE * (caution - 0.5)


def probability(log_odds: float) -> float:
    """The logistic function."""
    return (1 + math.tanh(log_odds / 2)) / 2


class Detector:
    """Finds names, places, facilities, dates and numbers in English notes."""

    def __init__(self, checkpoint: Checkpoint, hardware: Hardware) -> None:
        self.encoder = open_encoder(checkpoint, hardware.quickest())
        tags = self.encoder.source["tags"]  # O, each type's I, and each type's B
        self.types = [tag.removeprefix("I-") for tag in tags if tag.startswith("I-")]
        self.head = SourceHead(self.encoder.size, [0] * (len(tags) - 1)).requires_grad_(False)
        assert self.encoder.adapter
        self.head.load_state_dict(self.encoder.adapter.head)

    def read(self, texts: Sequence[str], caution: float) -> list[Reading]:
        """A reading of each text."""
        by_text = [sentences_of(Document(text)) for text in texts]
        # Headings and templates repeat from note to note, and are read once.
        distinct = list({sentence.text: sentence for sentences in by_text for sentence in sentences}.values())
        logits = dict(zip((sentence.text for sentence in distinct), self._logits(distinct), strict=True))
        readings = [Reading([], set()) for _ in texts]
        for reading, sentences in zip(readings, by_text, strict=True):
            for sentence in sentences:
                self._decode(sentence, logits[sentence.text], threshold_at(caution), reading)
        return readings

    def _logits(self, sentences: Sequence[Sentence]) -> Iterator[Tensor]:
        """For each sentence, [words, tags]."""
        for block in sentence_blocks(sentences):
            vectors = torch.cat(self.encoder.embed_words(block, LAST_LAYER)).float()
            yield from self.head(vectors, torch.zeros(len(vectors), dtype=torch.long)).split(lengths_of(block))

    def _decode(self, sentence: Sentence, logits: Tensor, threshold: float, reading: Reading) -> None:
        """Add one sentence's finds and ordinary words to `reading`."""
        words = [sentence.text[start:end] for start, end in sentence.words]
        offsets = sentence.offsets
        from_model = (logits[:, 1:].logsumexp(1) - logits[:, 0]).tolist()
        log_odds = [odds + by_case for odds, by_case in zip(from_model, _case_evidence(words), strict=True)]
        for (start, end), odds in zip(offsets, log_odds, strict=True):
            if odds < threshold + _ORDINARY:
                reading.ordinary.update(range(start, end))
        is_found = _with_neighbours(words, log_odds, threshold)
        if not any(is_found):
            return
        inside, begin = logits[:, 1:].softmax(1).chunk(2, dim=1)  # each [words, types]
        for run in _runs(is_found, (begin.sum(1) > 0.5).tolist()):
            label = self.types[int((inside + begin)[run].sum(0).argmax())]
            score = probability(max(from_model[run]))
            reading.finds.append(Span(offsets[run][0][0], offsets[run][-1][1], label, score))


def _case_evidence(words: list[str]) -> Iterator[float]:
    """What each word's case says. It says nothing in a line that is all in one case."""
    has_names_capitalised = any(word.istitle() and len(word) > 1 for word in words[1:])
    for previous, word in zip([".", *words], words, strict=False):
        if word.istitle() and (previous.isalnum() or previous in ",("):
            yield _CAPITAL
        else:
            yield _NO_CAPITAL if has_names_capitalised and word.islower() and word.isalpha() else 0.0


def _with_neighbours(words: list[str], log_odds: list[float], threshold: float) -> list[bool]:
    """Whether each word is over the threshold, or is near it, not in lower case and beside one that is found."""
    is_found = [odds > threshold for odds in log_odds]
    forwards = [(position, position - 1) for position in range(1, len(words))]
    backwards = [(before, position) for position, before in reversed(forwards)]
    for position, neighbour in forwards + backwards:
        may_belong = words[position][0].isupper() or words[position].isdigit()
        if is_found[neighbour] and may_belong and log_odds[position] + _NEIGHBOUR > threshold:
            is_found[position] = True
    return is_found


def _runs(is_found: list[bool], begins: list[bool]) -> Iterator[slice]:
    """Runs of found words, cut wherever an identifier begins."""
    first = None
    for position, (found, begin) in enumerate(zip([*is_found, False], [*begins, False], strict=True)):
        if first is not None and (begin or not found):
            yield slice(first, position)
            first = None
        if found and first is None:
            first = position
