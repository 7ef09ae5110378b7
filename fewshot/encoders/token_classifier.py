"""A published token-classification checkpoint, with its own head and labels."""

import re
from collections.abc import Sequence
from itertools import groupby

import torch
from torch import Tensor

from fewshot.documents import Document, Span
from fewshot.encoders.batching import Batch, run_frozen
from fewshot.encoders.checkpoint import find_checkpoint
from fewshot.encoders.hardware import Hardware
from fewshot.encoders.huggingface import load_token_classifier, load_tokenizer
from fewshot.encoders.pooling import pool_words
from fewshot.encoders.tokenizer import WindowTokenizer
from fewshot.errors import FewshotError
from fewshot.text.sentences import Sentence, sentences_of

_NO_IDENTIFIER = ("O", "MISC")  # CoNLL's MISC is mostly nationalities and, in notes, diseases


class TokenClassifier:
    """Reads texts of any length, in windows.

    Args:
        name: A preset, a Hub id or a folder.
    """

    def __init__(self, name: str, hardware: Hardware) -> None:
        checkpoint = find_checkpoint(name)
        self.hardware = hardware
        self.network = hardware.accelerate(load_token_classifier(checkpoint.folder))
        config = self.network.config
        self.tokenizer = WindowTokenizer(load_tokenizer(checkpoint.folder, checkpoint.cased), config, checkpoint)
        self.types = [re.sub(r"^[BILUES]-", "", config.id2label[tag]) for tag in range(config.num_labels)]
        if "O" not in self.types:
            raise FewshotError(f"The detector {name} has no label O, so nothing says which words to leave.")
        self._is_entity = torch.tensor([name not in _NO_IDENTIFIER for name in self.types])

    def find(self, texts: Sequence[str], threshold: float) -> list[list[Span]]:
        """In each text, the runs of words whose probability of being in an entity is above `threshold`."""
        return [self._find(sentences_of(Document(text)), threshold) if text.strip() else [] for text in texts]

    def _find(self, sentences: list[Sentence], threshold: float) -> list[Span]:
        probabilities = self._probabilities(sentences) * self._is_entity
        scores, tags = probabilities.sum(1).tolist(), probabilities.argmax(1).tolist()
        words = [(number, word) for number, sentence in enumerate(sentences) for word in sentence.offsets]

        def kind(position: int) -> tuple[int, str | None]:
            return words[position][0], self.types[tags[position]] if scores[position] > threshold else None

        spans = []
        for (_, label), group in groupby(range(len(words)), kind):
            if label:
                run = list(group)
                score = min(max(scores[position] for position in run), 1.0)
                spans.append(Span(words[run[0]][1][0], words[run[-1]][1][1], label, score))
        return spans

    def _probabilities(self, sentences: list[Sentence]) -> Tensor:
        """[words of all the sentences, tags], from each word's first token."""
        windows = self.tokenizer.word_windows(sentences)
        sequences = [self.tokenizer.single(window.token_ids) for window in windows]
        word_ranges = [window.word_ranges + sequences[0].first_start for window in windows]

        def forward(batch: Batch) -> Tensor:
            inputs = self.tokenizer.collate([sequences[position] for position in batch], self.network.device)
            logits = self.network(**inputs).logits.float()
            return pool_words(logits, [word_ranges[position] for position in batch], first_token=True)

        by_window: dict[int, Tensor] = {}
        for batch, logits in run_frozen(forward, [len(sequence.ids) for sequence in sequences], self.hardware):
            by_window.update(zip(batch, logits.split([len(word_ranges[position]) for position in batch]), strict=True))
        return torch.cat([by_window[position] for position in range(len(windows))]).softmax(1)
