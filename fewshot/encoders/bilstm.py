"""The StructShot paper's BiLSTM embedder (§4.3): an LSTM over each word's characters, then a BiLSTM over the words."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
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

_CHARACTERS = 1024  # rows of the character embedding; larger code points wrap around
_CHARACTER_SIZE = 30
_SPELLING_SIZE = 50  # of the character LSTM's state
_WORD_SIZE = 100  # of a word embedding, as GloVe's
_HIDDEN_SIZE = 200  # of both directions together
_BATCH_SIZE = 64  # sentences
_LONGEST_SPELLING = 24  # the last characters of a longer word; the whole of it still finds its word embedding


class _Network(nn.Module):
    """Words are known by their hashes, so a saved vocabulary spells nobody's name. Row 0 is for unknown words.

    The attributes' names are those of the stored tensors.
    """

    source_words: Tensor  # [vocabulary]: sorted hashes of the source corpus's words
    glove_words: Tensor  # [GloVe's vocabulary]: likewise
    glove: Tensor  # [1 + GloVe's vocabulary, word size]

    def __init__(self, source_words: Tensor, glove_words: Tensor, glove: Tensor) -> None:
        super().__init__()
        self.register_buffer("source_words", source_words)
        self.register_buffer("glove_words", glove_words)
        self.register_buffer("glove", glove)
        self.characters = nn.Embedding(_CHARACTERS, _CHARACTER_SIZE)
        self.spelling = nn.LSTM(_CHARACTER_SIZE, _SPELLING_SIZE)
        # Added to GloVe's fixed vector, which fine-tunes the source's words without a gradient for all of GloVe.
        self.words = nn.Embedding(len(source_words) + 1, _WORD_SIZE)
        nn.init.normal_(self.words.weight, std=0.1)
        self.dropout = nn.Dropout(0.5)
        # Two LSTMs over padded sentences are several times quicker on a CPU than one over packed ones.
        self.rightwards = nn.LSTM(_SPELLING_SIZE + _WORD_SIZE, _HIDDEN_SIZE // 2)
        self.leftwards = nn.LSTM(_SPELLING_SIZE + _WORD_SIZE, _HIDDEN_SIZE // 2)

    def forward(self, sentences: list[list[str]]) -> list[Tensor]:
        """For each sentence, [words, hidden size]."""
        words = list(chain.from_iterable(sentences))
        distinct_words = list(dict.fromkeys(words))  # each is embedded once
        row_of = {word: row for row, word in enumerate(distinct_words)}
        embeddings = torch.cat([self._embed_characters(distinct_words), self._embed_words(distinct_words)], dim=1)
        inputs = self.dropout(embeddings[[row_of[word] for word in words]])
        return self._contextualise(inputs.split([len(sentence) for sentence in sentences]))

    def _embed_characters(self, words: list[str]) -> Tensor:
        """[words, spelling size]: the character LSTM's state at each word's last character."""
        character_ids = [_character_ids(word) for word in words]
        padded = pad_sequence(character_ids).to(self.glove.device)  # [characters, words]
        states, _ = self.spelling(self.characters(padded))
        last_positions = [len(ids) - 1 for ids in character_ids]
        return states[last_positions, range(len(words))]

    def _embed_words(self, words: list[str]) -> Tensor:
        """[words, word size]: the learned embedding plus GloVe's."""
        hashes = _word_hashes(words).to(self.glove.device)
        learned = self.words(_embedding_rows(self.source_words, hashes))
        pretrained = self.glove[_embedding_rows(self.glove_words, hashes)]
        return learned + pretrained

    def _contextualise(self, sentences: Sequence[Tensor]) -> list[Tensor]:
        """The BiLSTM: for each sentence, [words, hidden size] from [words, spelling size + word size]."""
        reversed_sentences = [sentence.flip(0) for sentence in sentences]
        forward_states, _ = self.rightwards(pad_sequence(list(sentences)))  # [words, sentences, hidden size / 2]
        backward_states, _ = self.leftwards(pad_sequence(reversed_sentences))
        outputs = []
        for sentence, forwards, backwards in zip(
            sentences, forward_states.unbind(1), backward_states.unbind(1), strict=True
        ):
            length = len(sentence)
            both_directions = torch.cat([forwards[:length], backwards[:length].flip(0)], dim=1)
            outputs.append(self.dropout(both_directions))
        return outputs


class BiLstmEncoder(Encoder):
    """A saved BiLSTM or, under the name `bilstm`, one that has no network until `initialise` is called."""

    size = _HIDDEN_SIZE

    def __init__(self, checkpoint: Checkpoint, hardware: Hardware, *, trainable: bool) -> None:
        super().__init__(checkpoint, hardware, trainable=trainable)
        self.network = None
        if checkpoint.name != BILSTM:
            weights = load_file(checkpoint.folder / "model.safetensors")
            self.network = _Network(weights["source_words"], weights["glove_words"], weights["glove"]).eval()
            self.network.load_state_dict(weights)

    def initialise(self, sentences: Iterable[Sentence], glove: str | None) -> None:
        """Make an untrained network. Words seen once stay unknown, which trains the embedding of unknown words."""
        words = chain.from_iterable(map(_words_of, sentences))
        counts = Counter(_word_hashes(words).tolist())
        repeated_hashes = sorted(word_hash for word_hash, count in counts.items() if count > 1)
        source_words = torch.tensor(repeated_hashes, dtype=torch.long)

        glove_vectors = _read_glove(Path(glove).expanduser()) if glove else {}
        glove_words, order = _word_hashes(glove_vectors).sort()
        in_file_order = torch.tensor(np.array(list(glove_vectors.values()), dtype=np.float32)).reshape(-1, _WORD_SIZE)
        unknown_word = torch.zeros(1, _WORD_SIZE)
        self.network = _Network(source_words, glove_words, torch.cat([unknown_word, in_file_order[order]]))

    def pooled_states(self, texts: Sequence[str]) -> Tensor:
        """[texts, 1, size]: the mean of each text's word vectors."""
        word_vectors = self.embed_words([Sentence.whole(text) for text in texts], MEAN_OF_TOKENS)
        return torch.stack([vectors.mean(0, keepdim=True) for vectors in word_vectors])

    def embed_words(self, sentences: Sequence[Sentence], pooling: WordPooling) -> list[Tensor]:
        """For each sentence, [words, size]. It has one layer and no subword tokens, so every pooling is the same."""
        word_vectors = []
        with torch.set_grad_enabled(torch.is_grad_enabled() and not self.frozen):
            for start, end in even_cuts(len(sentences), _BATCH_SIZE):
                batch = [_words_of(sentence) for sentence in sentences[start:end]]
                word_vectors += self.network(batch)
        return word_vectors

    def _save_network(self, folder: Path) -> None:
        write_json(folder / "config.json", {"model_type": BILSTM})
        # An LSTM's weights may be views of one buffer, which safetensors refuses.
        weights = {name: tensor.clone() for name, tensor in self.network.state_dict().items()}
        save_file(weights, folder / "model.safetensors")


def _words_of(sentence: Sentence) -> list[str]:
    return [sentence.text[start:end] for start, end in sentence.words]


def _character_ids(word: str) -> Tensor:
    """[characters]."""
    return torch.tensor([ord(character) % _CHARACTERS for character in word[-_LONGEST_SPELLING:]])


def _word_hashes(words: Iterable[str]) -> Tensor:
    """[words]: 56-bit hashes that ignore letter case."""
    hashes = []
    for word in words:
        digest = hashlib.blake2b(word.lower().encode(errors="replace"), digest_size=7).digest()
        hashes.append(int.from_bytes(digest))
    return torch.tensor(hashes, dtype=torch.long)


def _embedding_rows(vocabulary: Tensor, hashes: Tensor) -> Tensor:
    """[words]: by binary search, each hash's place in the sorted vocabulary, counted from 1; 0 if it is not there."""
    if not len(vocabulary):
        return torch.zeros_like(hashes)
    before = torch.searchsorted(vocabulary, hashes)
    after = torch.searchsorted(vocabulary, hashes, right=True)
    return torch.where(after > before, after, 0)


def _read_glove(path: Path) -> dict[str, np.ndarray]:
    """Each line is a word and its vector, separated by spaces."""
    vectors = {}
    try:
        with path.open(encoding="utf-8") as file:
            for line in filter(str.strip, file):
                word, *values = line.rstrip().split(" ")
                vectors[word] = np.array(values, dtype=np.float32).reshape(_WORD_SIZE)
    except (OSError, ValueError):
        raise FewshotError(
            f"{path} is not a file of {_WORD_SIZE}-dimensional GloVe vectors; check model.glove."
        ) from None
    return vectors
