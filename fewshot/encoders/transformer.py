"""Vectors of texts and words from a Hugging Face transformer."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from fewshot.encoders.adapter import Adapter
from fewshot.encoders.base import FIRST_TOKEN, Encoder, WordPooling
from fewshot.encoders.batching import Batch, Forward, run_frozen, run_training
from fewshot.encoders.cache import Encode, VectorCache
from fewshot.encoders.checkpoint import Checkpoint
from fewshot.encoders.hardware import Hardware
from fewshot.encoders.huggingface import load_tokenizer
from fewshot.encoders.pooling import TEXT_POOLINGS, mix_layers, pool_text, pool_words
from fewshot.encoders.pretrained import Pretrained, shared_pretrained
from fewshot.encoders.sentence_modules import copy_modules, dense_folders
from fewshot.encoders.tokenizer import TokenSequence, WindowTokenizer
from fewshot.encoders.windows import Window
from fewshot.errors import FewshotError
from fewshot.progress import progress
from fewshot.text.sentences import Sentence


class TransformerEncoder(Encoder):
    """Tokenises into windows, runs them in batches of like length, and pools each batch's hidden states."""

    def __init__(
        self, checkpoint: Checkpoint, hardware: Hardware, *, trainable: bool = False, cache: VectorCache | None = None
    ) -> None:
        super().__init__(checkpoint, hardware, trainable=trainable, cache=cache)
        self.pretrained = Pretrained(checkpoint, hardware) if trainable else shared_pretrained(checkpoint, hardware)

    @property
    def network(self) -> Any:
        """The transformer itself."""
        return self.pretrained.network

    @property
    def tokenizer(self) -> WindowTokenizer:
        """Its tokenizer."""
        return self.pretrained.tokenizer

    @property
    def size(self) -> int:
        """The hidden size."""
        return self.pretrained.config.hidden_size

    @property
    def text_size(self) -> int:
        """The output size of the last Dense module, or else the hidden size."""
        dense_layers: Any = self.pretrained.dense_layers
        return dense_layers[-1].linear.out_features if dense_layers else self.size

    @property
    def adapter(self) -> Adapter | None:
        """The checkpoint's adapter. Fine-tuning makes it part of the weights."""
        return None if self.trainable else self.pretrained.adapter

    def project(self, vectors: Tensor) -> Tensor:
        """[vectors, text_size] from [vectors, size], by any Dense modules. Fine-tuning leaves them fixed."""
        return self.pretrained.dense_layers.to(vectors.device)(vectors).float()

    def pooled_states(self, texts: Sequence[str]) -> Tensor:
        """[texts, 2, width]: the checkpoint's own pooling, and the mean of the last layer but one."""
        return torch.stack(self._cached("texts", texts, self._encode_texts))

    def embed_texts(self, texts: Sequence[str]) -> Tensor:
        """[texts, text_size]."""
        vectors = super().embed_texts(texts)
        # Only a Dense module leaves zeros to cut. Asking for the hidden size would make a cached job load its config.
        return vectors[:, : self.text_size] if self.pretrained.dense_layers else vectors

    def embed_words(self, sentences: Sequence[Sentence], pooling: WordPooling) -> list[Tensor]:
        """For each sentence, [words, layer groups * size]."""
        unplaced = [sentence._replace(start=0) for sentence in sentences]  # its place in a note changes no vector
        return self._cached(pooling, unplaced, lambda missing: self._encode_words(missing, pooling))

    def embed_word_pairs(self, query: Sentence, support: Sequence[Window]) -> Iterator[tuple[Tensor, Tensor]]:
        """Read the query beside every support sentence, as `[CLS] query [SEP] support [SEP]`.

        For each window of the query: its words' vectors, averaged over the pairs, and all the support words' vectors.
        """
        for window in self.tokenizer.word_windows([query], paired=True):
            pairs, word_ranges = [], []
            for other in support:
                pair = self.tokenizer.pair(window.token_ids, other.token_ids)
                pairs.append(pair)
                word_ranges.append(
                    np.vstack([window.word_ranges + pair.first_start, other.word_ranges + pair.second_start])
                )
            vectors = self._word_vectors(pairs, word_ranges, FIRST_TOKEN)
            query_words = len(window.word_ranges)
            query_vectors = torch.stack([words[:query_words] for words in vectors]).mean(0)
            support_vectors = torch.cat([words[query_words:] for words in vectors])
            yield query_vectors, support_vectors

    def _save_network(self, folder: Path) -> None:
        self.network.save_pretrained(folder)
        load_tokenizer(self.pretrained.folder, self.checkpoint.cased).save_pretrained(folder)
        if dense_folders(self.pretrained.folder):
            copy_modules(self.pretrained.folder, folder)

    def _cached(self, pooling: Any, items: Sequence[Any], encode: Encode) -> list[Tensor]:
        if self.cache is None:
            return list(encode(list(items)))
        return self.cache.vectors([asdict(self.checkpoint), self.hardware.precision, pooling], items, encode)

    def _encode_texts(self, texts: list[str]) -> list[Tensor]:
        """A long text's vector is the mean of its windows' vectors."""
        windows = self.tokenizer.text_windows(texts)
        sequences = [sequence for text_windows in windows for sequence in text_windows]
        mode = self.checkpoint.pooling
        if mode not in TEXT_POOLINGS:
            raise FewshotError(f"The encoder's pooling is {mode}; set plm.pooling to {' or '.join(TEXT_POOLINGS)}.")
        network = self._network(self.pretrained.config.num_hidden_layers, cls_only=mode == "cls")

        def forward(batch: Batch) -> Tensor:
            inputs = self.tokenizer.collate([sequences[position] for position in batch], network.device)
            output = network(**inputs, output_hidden_states=True)
            last = pool_text(output.last_hidden_state, inputs["attention_mask"], mode)
            inner = pool_text(output.hidden_states[-2], inputs["attention_mask"], "mean")
            return torch.stack([last, inner], dim=1)

        window_vectors = torch.cat(self._run(forward, sequences, [1] * len(sequences)))
        means = torch.stack([part.mean(0) for part in window_vectors.split(list(map(len, windows)))])
        pooled, inner = self.project(means[:, 0]), means[:, 1]
        width = max(pooled.shape[1], inner.shape[1])
        vectors = torch.stack([F.pad(layer, (0, width - layer.shape[1])) for layer in (pooled, inner)], dim=1)
        return list(F.normalize(vectors, dim=2) if self.checkpoint.normalise else vectors)

    def _encode_words(self, sentences: list[Sentence], pooling: WordPooling) -> list[Tensor]:
        windows = self.tokenizer.word_windows(sentences)
        sequences = [self.tokenizer.single(window.token_ids) for window in windows]
        word_ranges = [window.word_ranges + sequences[0].first_start for window in windows]
        by_sentence: list[list[Tensor]] = [[] for _ in sentences]
        for window, vectors in zip(windows, self._word_vectors(sequences, word_ranges, pooling), strict=True):
            by_sentence[window.sentence].append(vectors)
        return [parts[0] if len(parts) == 1 else torch.cat(parts) for parts in by_sentence]

    def _word_vectors(
        self, sequences: list[TokenSequence], word_ranges: list[np.ndarray], pooling: WordPooling
    ) -> list[Tensor]:
        depth = self.pretrained.config.num_hidden_layers
        layer_groups = [[round(share * depth) for share in group] for group in pooling.layer_groups]
        network = self._network(max(map(max, layer_groups), default=depth))

        def forward(batch: Batch) -> Tensor:
            inputs = self.tokenizer.collate([sequences[position] for position in batch], network.device)
            output = network(**inputs, output_hidden_states=bool(layer_groups))
            states = mix_layers(output.hidden_states, layer_groups) if layer_groups else output.last_hidden_state
            return pool_words(states, [word_ranges[position] for position in batch], first_token=pooling.first_token)

        return self._run(forward, sequences, list(map(len, word_ranges)))

    def _network(self, depth: int, *, cls_only: bool = False) -> Any:
        if not self.frozen:
            return self.network
        return self.pretrained.inference_network(depth, cls_only=cls_only, fine_tuned=self.trainable)

    def _run(self, forward: Forward, sequences: list[TokenSequence], output_rows: list[int]) -> list[Tensor]:
        """Each sequence's rows of the output, in the order of the sequences."""
        lengths = [len(sequence.ids) for sequence in sequences]
        run = run_frozen if self.frozen else run_training
        outputs: dict[int, Tensor] = {}
        with progress(None, "Encoding", "token", sum(lengths)) as bar:
            bar.disable = not self.frozen  # training has a bar of its own
            for batch, output in run(forward, lengths, self.hardware):
                parts = output.split([output_rows[position] for position in batch])
                outputs.update(zip(batch, parts, strict=True))
                bar.update(sum(lengths[position] for position in batch))
        return [outputs[position] for position in range(len(sequences))]
