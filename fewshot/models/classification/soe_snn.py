"""The Siamese network with second-order embeddings of Oniani et al.: a recurrent network over a frozen encoder."""

from collections.abc import Sequence
from typing import Any, Literal

import torch
from torch import Tensor, nn
from torch.distributed.nn.functional import all_reduce
from torch.nn import functional as F
from torch.nn.utils.rnn import pack_sequence

from fewshot.documents import Document
from fewshot.encoders.base import ALL_PIECES
from fewshot.models.base import Lesson
from fewshot.models.classification.pt_snn import PretrainedSiamese
from fewshot.text.sentences import Sentence, words_of
from fewshot.training.modules import Trained


class SecondOrderSiamese(PretrainedSiamese, Trained):
    def __init__(
        self,
        *,
        cell: Literal["lstm", "gru"],
        over: Literal["pooled", "tokens"],
        hidden: int,
        layers: int,
        dropout: float,
        output: int,
        **shared: Any,
    ) -> None:
        super().__init__(similarity="cosine", **shared)
        self.cell, self.over = cell, over
        self.hidden, self.layers, self.dropout, self.output = hidden, layers, dropout, output

    def build(self) -> None:
        recurrent = nn.LSTM if self.cell == "lstm" else nn.GRU
        dropout = self.dropout if self.layers > 1 else 0
        self.rnn = recurrent(self.encoder.size, self.hidden, self.layers, dropout=dropout, bidirectional=True)
        self.projection = nn.Linear(2 * self.hidden, self.output)
        # On the raw cosine, a pair's probability could never leave 0.27 to 0.73.
        self.scale, self.bias = nn.Parameter(torch.tensor(5.0)), nn.Parameter(torch.tensor(0.0))

    def learn(self, lesson: Lesson) -> None:
        labels = self.targets(lesson.support).argmax(1).tolist()
        self.optimise(list(zip(self._sequences(lesson.support), labels, strict=True)), lesson)
        super().learn(lesson)

    def embed(self, documents: Sequence[Document]) -> Tensor:
        return self(self._sequences(documents))

    def forward(self, sequences: Sequence[Tensor]) -> Tensor:
        _, state = self.rnn(pack_sequence([own.to(self.device) for own in sequences], enforce_sorted=False))
        last = state[0] if self.cell == "lstm" else state
        return self.projection(torch.cat([last[-2], last[-1]], dim=1))

    def loss(self, batch: Sequence[tuple[Tensor, int]]) -> Tensor:
        rows, weight = self.share(range(len(batch)))
        vectors = torch.zeros(len(batch), self.output, device=self.device)
        vectors[list(rows)] = weight * self([batch[row][0] for row in rows])
        if self.trainer.world_size > 1:  # gathered with their gradients, or pairs across ranks would be lost
            vectors = all_reduce(vectors)
        labels = torch.tensor([label for _, label in batch], device=self.device)
        return self.pair_loss(vectors, labels) / self.trainer.world_size

    def pair_loss(self, vectors: Tensor, labels: Tensor) -> Tensor:
        """Mean BCE over all unique pairs, read from the Gram matrix's upper triangle."""
        unit = F.normalize(vectors)
        upper = torch.ones(len(unit), len(unit), dtype=torch.bool, device=unit.device).triu(1)
        same = (labels[:, None] == labels)[upper].float()
        return F.binary_cross_entropy_with_logits(self.scale * (unit @ unit.T)[upper] + self.bias, same)

    def _sequences(self, documents: Sequence[Document]) -> list[Tensor]:
        if self.over == "pooled" or documents[0].focus:
            return list(self.encoder.examples(documents)[:, None])
        return self.encoder.words([Sentence(d.text, 0, words_of(d.text)) for d in documents], ALL_PIECES)
