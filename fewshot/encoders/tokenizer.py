"""Text becomes rows of word pieces that fit the network. Nothing is ever truncated."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from fewshot.encoders.checkpoint import Checkpoint
from fewshot.encoders.windows import Window, even_cuts, word_windows
from fewshot.text.sentences import Sentence


class Row(NamedTuple):
    ids: list[int]
    second: int  # where the second sentence of a pair starts; the row's length if there is none


class Pieces:
    def __init__(self, tokenizer: Any, config: Any, checkpoint: Checkpoint) -> None:
        self._tokenizer = tokenizer.backend_tokenizer
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._tokenizer.encode_special_tokens = True  # "[SEP]" or "<pad>" in a note is just text
        self._padding = tokenizer.pad_token_id or 0
        self._segments = getattr(config, "type_vocab_size", 0) > 1
        # RoBERTa and its kin spend two positions on padding.
        positions = getattr(config, "max_position_embeddings", 512) - 2 * bool(self._padding)
        self.limit = min(checkpoint.limit or tokenizer.model_max_length, positions, 512)
        # The special pieces around a text are read off an example, since each architecture has its own.
        single, pair = self._tokenizer.encode("a"), self._tokenizer.encode("a", "a")
        start, end = single.sequence_ids.index(0), len(single.ids) - single.sequence_ids[::-1].index(0)
        self._prefixed = bool(checkpoint.prefix)
        self.head = single.ids[:start] + self._encode([checkpoint.prefix.rstrip()])[0].ids
        self._middle, self._tail = pair.ids[end : pair.sequence_ids.index(1)], single.ids[end:]
        self._room = self.limit - len(self.head) - len(self._tail)

    def row(self, pieces: list[int]) -> Row:
        ids = self.head + pieces + self._tail
        return Row(ids, len(ids))

    def pair(self, first: Window, second: Window) -> Row:
        ids = self.head + first.pieces + self._middle
        return Row(ids + second.pieces + self._tail, len(ids))

    def text_rows(self, texts: Sequence[str]) -> tuple[list[int], list[Row]]:
        """The rows of all texts, and which text each is from."""
        owners, rows = [], []
        for owner, encoding in enumerate(self._encode([" " * self._prefixed + text.strip() for text in texts])):
            ids = encoding.ids
            for start, end in even_cuts(len(ids), self._room):
                owners.append(owner)
                rows.append(self.row(ids[start:end]))
        return owners, rows

    def word_windows(self, sentences: Sequence[Sentence], *, paired: bool = False) -> list[Window]:
        room = (self._room - len(self._middle)) // 2 if paired else self._room
        # With a space before it, a byte-level tokenizer spells the first word like any other.
        encodings = self._encode([" " + sentence.text for sentence in sentences])
        return [
            window
            for owner, (sentence, encoding) in enumerate(zip(sentences, encodings, strict=True))
            for window in word_windows(owner, encoding.ids, encoding.offsets, np.add(sentence.words, 1), room)
        ]

    def tensors(self, rows: Sequence[Row], device: torch.device) -> dict[str, Tensor]:
        width = max(len(row.ids) for row in rows)
        ids = np.full((len(rows), width), self._padding)
        for padded, row in zip(ids, rows, strict=True):
            padded[: len(row.ids)] = row.ids
        position = np.arange(width)
        inputs = {"input_ids": ids, "attention_mask": position < [[len(row.ids)] for row in rows]}
        if self._segments:
            inputs["token_type_ids"] = inputs["attention_mask"] & (position >= [[row.second] for row in rows])
        return {name: torch.tensor(values, dtype=torch.long, device=device) for name, values in inputs.items()}

    def _encode(self, texts: list[str]) -> list[Any]:
        # A lone surrogate, which JSON allows and the tokenizer does not, becomes one "?".
        encodable = [text.encode(errors="replace").decode() for text in texts]
        return self._tokenizer.encode_batch(encodable, add_special_tokens=False)
