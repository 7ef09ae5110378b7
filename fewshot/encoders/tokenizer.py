"""Text becomes sequences of token ids that fit the network. Nothing is ever truncated."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from fewshot.chunking import even_cuts
from fewshot.encoders.checkpoint import Checkpoint
from fewshot.encoders.windows import Window, align_words, sliding_windows
from fewshot.text.sentences import Sentence

_LONGEST_WINDOW = 512  # tokens; attention's cost grows with the square of it


class TokenSequence(NamedTuple):
    """One input of the network, with its special tokens."""

    ids: list[int]
    first_start: int  # where the text starts, after the special tokens and the prefix
    second_start: int  # where the second text of a pair starts; the sequence's length if there is none


class WindowTokenizer:
    """A Hugging Face tokenizer that cuts long texts into windows, and keeps track of words."""

    def __init__(self, tokenizer: Any, config: Any, checkpoint: Checkpoint) -> None:
        self._tokenizer = tokenizer.backend_tokenizer
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._tokenizer.encode_special_tokens = True  # "[SEP]" or "<pad>" in a note is just text
        self._pad_id = tokenizer.pad_token_id or 0
        self._uses_token_types = getattr(config, "type_vocab_size", 0) > 1
        self._has_prefix = bool(checkpoint.prefix)

        # The special tokens around a text are read off an example, since each architecture has its own.
        single, pair = self._tokenizer.encode("a"), self._tokenizer.encode("a", "a")
        text_start = single.sequence_ids.index(0)
        text_end = text_start + single.sequence_ids.count(0)
        (prefix,) = self._encode([checkpoint.prefix.rstrip()])
        self._before = single.ids[:text_start] + prefix.ids
        self._between = pair.ids[text_end : pair.sequence_ids.index(1)]
        self._after = single.ids[text_end:]

        positions = getattr(config, "max_position_embeddings", _LONGEST_WINDOW)
        if self._pad_id:  # RoBERTa and its kin spend two positions on padding
            positions -= 2
        self.max_length = min(checkpoint.limit or tokenizer.model_max_length, positions, _LONGEST_WINDOW)
        self._max_text_length = self.max_length - len(self._before) - len(self._after)

    def single(self, token_ids: list[int]) -> TokenSequence:
        """As in `[CLS] text [SEP]`."""
        ids = self._before + token_ids + self._after
        return TokenSequence(ids, len(self._before), len(ids))

    def pair(self, first: list[int], second: list[int]) -> TokenSequence:
        """As in `[CLS] first [SEP] second [SEP]`."""
        first_part = self._before + first + self._between
        return TokenSequence(first_part + second + self._after, len(self._before), len(first_part))

    def text_windows(self, texts: Sequence[str]) -> list[list[TokenSequence]]:
        """For each text, windows of equal length that do not overlap."""
        lead = " " if self._has_prefix else ""
        windows = []
        for encoding in self._encode([lead + text.strip() for text in texts]):
            ids = encoding.ids
            windows.append([self.single(ids[start:end]) for start, end in even_cuts(len(ids), self._max_text_length)])
        return windows

    def word_windows(self, sentences: Sequence[Sentence], *, paired: bool = False) -> list[Window]:
        """The windows of all the sentences, in order. Any two `paired` ones fit one sequence together."""
        max_length = (self._max_text_length - len(self._between)) // 2 if paired else self._max_text_length
        # With a space before it, a byte-level tokenizer spells the first word like any other.
        encodings = self._encode([" " + sentence.text for sentence in sentences])
        windows: list[Window] = []
        for position, (sentence, encoding) in enumerate(zip(sentences, encodings, strict=True)):
            word_ranges = align_words(encoding.offsets, np.add(sentence.words, 1))
            windows += sliding_windows(position, encoding.ids, word_ranges, max_length)
        return windows

    def collate(self, sequences: Sequence[TokenSequence], device: torch.device) -> dict[str, Tensor]:
        """The network's arguments, padded on the right: each is [sequences, tokens]."""
        lengths = np.array([len(sequence.ids) for sequence in sequences])
        positions = np.arange(lengths.max())
        is_token = positions < lengths[:, None]
        input_ids = np.full(is_token.shape, self._pad_id)
        input_ids[is_token] = np.concatenate([sequence.ids for sequence in sequences])
        inputs = {"input_ids": input_ids, "attention_mask": is_token}
        if self._uses_token_types:
            second_starts = np.array([sequence.second_start for sequence in sequences])
            inputs["token_type_ids"] = is_token & (positions >= second_starts[:, None])
        return {name: torch.tensor(values, dtype=torch.long, device=device) for name, values in inputs.items()}

    def _encode(self, texts: list[str]) -> list[Any]:
        # A lone surrogate, which JSON allows and the tokenizer does not, becomes one "?".
        encodable = [text.encode(errors="replace").decode() for text in texts]
        return self._tokenizer.encode_batch(encodable, add_special_tokens=False)
