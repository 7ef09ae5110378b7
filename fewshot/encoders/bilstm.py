"""The StructShot paper's BiLSTM embedder (§4.3): an LSTM over each word's characters, then a BiLSTM over the words."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from fewshot.chunking import even_cuts
from fewshot.encoders.base import MEAN_OF_TOKENS, Encoder, WordPooling
from fewshot.encoders.checkpoint import BILSTM, Checkpoint
from fewshot.encoders.hardware import Hardware
from fewshot.errors import FewshotError
from fewshot.storage import write_json
from fewshot.text.sentences import Sentence

_CHARACTERS, _CHARACTER_SIZE, _SPELLING_SIZE, _WORD_SIZE, _SIZE = 1024, 30, 50, 100, 200
_BATCH = 64  # sentences
_LONGEST_SPELLING = 24  # the last characters of a longer word; the whole of it still finds its word vector


class _Network(nn.Module):
    """Words are known by their hashes, so a saved vocabulary spells nobody's name. Row 0 is for unknown words."""

    source_words: Tensor
    glove_words: Tensor
    glove: Tensor

    def __init__(self, source_words: Tensor, glove_words: Tensor, glove: Tensor) -> None:
        super().__init__()
        for name, tensor in {"source_words": source_words, "glove_words": glove_words, "glove": glove}.items():
            self.register_buffer(name, tensor)
        self.characters = nn.Embedding(_CHARACTERS, _CHARACTER_SIZE)
        self.spelling = nn.LSTM(_CHARACTER_SIZE, _SPELLING_SIZE)
        # Added to GloVe's fixed vector, which fine-tunes the source's words without a gradient for all of GloVe.
        self.words = nn.Embedding(len(source_words) + 1, _WORD_SIZE)
        nn.init.normal_(self.words.weight, std=0.1)
        self.dropout = nn.Dropout(0.5)
        # Two LSTMs over padded sentences are several times quicker on a CPU than one over packed ones.
        self.rightwards, self.leftwards = (nn.LSTM(_SPELLING_SIZE + _WORD_SIZE, _SIZE // 2) for _ in range(2))

    def forward(self, sentences: list[list[str]]) -> list[Tensor]:
        device = self.glove.device
        rows = {word: row for row, word in enumerate(dict.fromkeys(word for words in sentences for word in words))}
        letters = [torch.tensor([ord(c) % _CHARACTERS for c in word[-_LONGEST_SPELLING:]]) for word in rows]
        states, _ = self.spelling(self.characters(pad_sequence(letters).to(device)))
        spelled = states[[len(word) - 1 for word in letters], range(len(letters))]
        hashes = _hashes(rows).to(device)
        known = self.words(_rows(self.source_words, hashes)) + self.glove[_rows(self.glove_words, hashes)]
        vectors = torch.cat([spelled, known], dim=1)[[rows[word] for words in sentences for word in words]]
        inputs = self.dropout(vectors).split([len(words) for words in sentences])
        ahead = self.rightwards(pad_sequence(list(inputs)))[0].unbind(1)
        behind = self.leftwards(pad_sequence([own.flip(0) for own in inputs]))[0].unbind(1)
        both = zip(ahead, behind, map(len, sentences), strict=True)
        return [self.dropout(torch.cat([right[:count], left[:count].flip(0)], dim=1)) for right, left, count in both]


class BiLstmEncoder(Encoder):
    size = _SIZE

    def __init__(self, checkpoint: Checkpoint, hardware: Hardware, *, trainable: bool) -> None:
        super().__init__(checkpoint, hardware, trainable=trainable)
        self.network = None
        if checkpoint.name != BILSTM:
            weights = load_file(checkpoint.folder / "model.safetensors")
            self.network = _Network(weights["source_words"], weights["glove_words"], weights["glove"]).eval()
            self.network.load_state_dict(weights)

    def initialise(self, sentences: Iterable[Sentence], glove: str | None) -> None:
        """Make an untrained network. Words seen once stay unknown, which trains the vector for unknown words."""
        counts = Counter(_hashes(word for sentence in sentences for word in _spellings(sentence)).tolist())
        vectors = _read_glove(Path(glove).expanduser()) if glove else {}
        glove_words, order = _hashes(vectors).sort()
        table = torch.tensor(np.array([np.zeros(_WORD_SIZE), *vectors.values()]), dtype=torch.float)
        frequent = torch.tensor(sorted(word for word, count in counts.items() if count > 1), dtype=torch.long)
        self.network = _Network(frequent, glove_words, torch.cat([table[:1], table[1:][order]]))

    def pooled_states(self, texts: Sequence[str]) -> Tensor:
        sentences = [Sentence.whole(text) for text in texts]
        return torch.stack([vectors.mean(0, keepdim=True) for vectors in self.embed_words(sentences, MEAN_OF_TOKENS)])

    def embed_words(self, sentences: Sequence[Sentence], pooling: WordPooling) -> list[Tensor]:
        """It has one layer and no subword tokens, so every pooling is the same."""
        batches = (sentences[start:end] for start, end in even_cuts(len(sentences), _BATCH))
        with torch.set_grad_enabled(torch.is_grad_enabled() and not self.frozen):
            return [vectors for batch in batches for vectors in self.network(list(map(_spellings, batch)))]

    def _save_network(self, folder: Path) -> None:
        write_json(folder / "config.json", {"model_type": BILSTM})
        save_file(
            {name: tensor.clone() for name, tensor in self.network.state_dict().items()}, folder / "model.safetensors"
        )


def _spellings(sentence: Sentence) -> list[str]:
    return [sentence.text[start:end] for start, end in sentence.words]


def _hashes(words: Iterable[str]) -> Tensor:
    digests = (hashlib.blake2b(word.lower().encode(errors="replace"), digest_size=7).digest() for word in words)
    return torch.tensor([int.from_bytes(digest) for digest in digests], dtype=torch.long)


def _rows(known: Tensor, hashes: Tensor) -> Tensor:
    after = torch.searchsorted(known, hashes, right=True)
    return after * (after > torch.searchsorted(known, hashes))


def _read_glove(path: Path) -> dict[str, np.ndarray]:
    try:
        with path.open(encoding="utf-8") as file:
            rows = (line.rstrip().split(" ") for line in file if line.strip())
            return {word: np.array(values, dtype=np.float32).reshape(_WORD_SIZE) for word, *values in rows}
    except (OSError, ValueError):
        raise FewshotError(
            f"{path} is not a file of {_WORD_SIZE}-dimensional GloVe vectors; check model.glove."
        ) from None
