"""Vectors of texts and words from a Hugging Face transformer."""

import copy
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from fewshot.encoders.base import FIRST_PIECE, Encoder, View
from fewshot.encoders.batching import inference, training
from fewshot.encoders.cache import CACHE, Encode
from fewshot.encoders.checkpoint import Checkpoint
from fewshot.encoders.hardware import Hardware
from fewshot.encoders.huggingface import finish_only_cls, load_config, load_network, load_tokenizer
from fewshot.encoders.tokenizer import Pieces, Row
from fewshot.encoders.windows import Window
from fewshot.progress import progress
from fewshot.text.sentences import Sentence

_POOLINGS: dict[str, Callable[[Tensor], Tensor]] = {
    "mean": lambda states: states.mean(0),
    "max": lambda states: states.amax(0),
    "cls": lambda states: states[0],
    "lasttoken": lambda states: states[-1],
}


class TransformerEncoder(Encoder):
    """The files are read on first use. Only an encoder that is never trained goes through the cache."""

    def __init__(self, checkpoint: Checkpoint, hardware: Hardware, *, tuned: bool) -> None:
        super().__init__(checkpoint, hardware, tuned=tuned)
        self.folder = checkpoint.folder
        self._fast_networks: dict[tuple[int, bool], Any] = {}

    @cached_property
    def network(self) -> Any:
        return load_network(self.folder)

    @cached_property
    def pieces(self) -> Pieces:
        return Pieces(load_tokenizer(self.folder, self.checkpoint.cased), self.config, self.checkpoint)

    @cached_property
    def config(self) -> Any:
        return load_config(self.folder)

    @property
    def size(self) -> int:
        return self.config.hidden_size

    def readings(self, texts: Sequence[str]) -> Tensor:
        """The checkpoint's own pooling, and the mean of the last layer but one, which still knows a text's style."""
        return torch.stack(self._cached("readings", texts, self._encode_texts))

    def words(self, sentences: Sequence[Sentence], view: View) -> list[Tensor]:
        anywhere = [sentence._replace(start=0) for sentence in sentences]
        return self._cached(view, anywhere, lambda missing: self._encode_words(missing, view))

    def paired_words(self, query: Sentence, others: Sequence[Window]) -> Iterator[tuple[Tensor, Tensor]]:
        """Read the query beside every support sentence, as `[CLS] query [SEP] support [SEP]`.

        For each window of the query: its words' vectors, averaged over the pairs, and all the support words' vectors.
        """
        for window in self.pieces.word_windows([query], paired=True):
            rows = [self.pieces.pair(window, other) for other in others]
            states = dict(self._states(rows, FIRST_PIECE))
            own = [_word_vectors(states[n][len(self.pieces.head) :], window, FIRST_PIECE) for n in range(len(rows))]
            theirs = [_word_vectors(states[n][rows[n].second :], other, FIRST_PIECE) for n, other in enumerate(others)]
            yield torch.stack(own).mean(0), torch.cat(theirs)

    def save_network(self, folder: Path) -> None:
        self.network.save_pretrained(folder)
        load_tokenizer(self.folder, self.checkpoint.cased).save_pretrained(folder)

    def _cached(self, kind: Any, items: Sequence[Any], encode: Encode) -> list[Tensor]:
        if self.tuned:
            return list(encode(list(items)))
        return CACHE.vectors([asdict(self.checkpoint), self.hardware.precision, kind], items, encode)

    def _encode_texts(self, texts: list[str]) -> list[Tensor]:
        """A long text's vector is the mean of its windows' vectors; the windows are equally long."""
        owners, rows = self.pieces.text_rows(texts)
        pool = _POOLINGS[self.checkpoint.pooling]
        pooled = {row: torch.stack([pool(both[:, 0]), both[:, 1].mean(0)]) for row, both in self._states(rows, None)}
        vectors = torch.stack([part.mean(0) for part in _by_owner(owners, pooled, torch.stack)])
        return list(F.normalize(vectors, dim=2) if self.checkpoint.normalise else vectors)

    def _encode_words(self, sentences: list[Sentence], view: View) -> list[Tensor]:
        windows = self.pieces.word_windows(sentences)
        rows, skip = [self.pieces.row(window.pieces) for window in windows], len(self.pieces.head)
        with closing(self._states(rows, view)) as states:  # so that Ctrl-C also stops the batches that are waiting
            vectors = {row: _word_vectors(own[skip:], windows[row], view) for row, own in states}
        return _by_owner([window.owner for window in windows], vectors, torch.cat)

    def _fast_network(self, depth: int, cls_only: bool) -> Any:
        """Nothing is computed that is never read: no layer above `depth` and, with `cls_only`, little of the last."""
        if (depth, cls_only) not in self._fast_networks:
            network = copy.deepcopy(self.network) if self.tuned else load_network(self.folder, depth)
            if cls_only:
                finish_only_cls(network)
            self._fast_networks[depth, cls_only] = self.hardware.accelerate(network)
        return self._fast_networks[depth, cls_only]

    def _states(self, rows: list[Row], view: View | None) -> Generator[tuple[int, Tensor], None, None]:
        """Each row's number and its pieces' states, in the order that is cheapest to compute.

        With no view, a piece's state is [2, size]: the last layer and the one before it.
        """
        depth, lengths = self.config.num_hidden_layers, [len(row.ids) for row in rows]
        blocks = None if view is None else [[round(share * depth) for share in block] for block in view.blocks]
        cls_only = view is None and self.checkpoint.pooling == "cls"
        network = self._fast_network(max(map(max, blocks or [[depth]])), cls_only) if self.frozen else self.network

        def run(batch: list[int]) -> Tensor:
            inputs = self.pieces.tensors([rows[row] for row in batch], network.device)
            return _read(network(**inputs, output_hidden_states=blocks != []), blocks)

        with progress(None, "Encoding", "piece", sum(lengths)) as bar:
            bar.disable = not self.frozen  # training has a bar of its own
            for batch, states in (inference if self.frozen else training)(run, lengths, self.hardware):
                yield from ((row, own[: lengths[row]]) for row, own in zip(batch, states, strict=True))
                bar.update(sum(lengths[row] for row in batch))


def _read(output: Any, blocks: list[list[int]] | None) -> Tensor:
    if blocks is None:
        return torch.stack(torch.broadcast_tensors(output.last_hidden_state, output.hidden_states[-2]), 2).float()
    if not blocks:
        return output.last_hidden_state.float()
    stacks = [torch.stack([output.hidden_states[layer] for layer in block]).float() for block in blocks]
    return torch.cat([F.layer_norm(stack, stack.shape[-1:]).mean(0) for stack in stacks], -1)


def _word_vectors(states: Tensor, window: Window, view: View) -> Tensor:
    first, stop = window.ranges.T
    if view.first_piece:
        return states[torch.tensor(first)]
    counts = stop - first
    bags = counts.cumsum() - counts
    members = np.repeat(first - bags, counts) + np.arange(counts.sum())
    return F.embedding_bag(
        torch.tensor(members, device=states.device), states, torch.tensor(bags, device=states.device)
    )


def _by_owner(owners: list[int], parts: dict[int, Tensor], join: Callable[[list[Tensor]], Tensor]) -> list[Tensor]:
    grouped: dict[int, list[Tensor]] = {}
    for row, owner in enumerate(owners):
        grouped.setdefault(owner, []).append(parts.pop(row))
    return [join(grouped.pop(owner)) for owner in list(grouped)]
