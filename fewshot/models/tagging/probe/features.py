"""What the probe knows of a word: its vectors, its spelling, and the tags that the source would give it.

This is the only costly step.
"""

import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from fewshot.encoders.base import MEAN_OF_TOKENS, Encoder, WordPooling
from fewshot.models.tagging.probe.settings import LAYER_SCALE, SpanProbeSettings
from fewshot.models.tagging.source_head import LAST_LAYER, SourcePosteriors, source_posteriors
from fewshot.text.sentences import Sentence

SHAPE_BUCKETS = 1024  # a saved model's shape embeddings have a row for each
_LONGEST_NUMBER = 8  # digits; longer numbers share a shape
_REPEATS = re.compile(r"(.)\1+")


class WordFeatures(NamedTuple):
    """The words of some sentences, one after another. Nothing here depends on any label."""

    vectors: Tensor  # [words, layer groups, size]
    shapes: Tensor  # [words, 2]: the hashes of the word's shape, and of its first character's
    follows_space: Tensor  # [words]
    is_alphanumeric: Tensor  # [words]
    source: SourcePosteriors | None  # where the encoder has an adapter


def extract_features(encoder: Encoder, sentences: Sequence[Sentence], settings: SpanProbeSettings) -> WordFeatures:
    """Encode the sentences."""
    vectors, source = _encode(encoder, sentences, settings)
    words, follows_space = [], []
    for sentence in sentences:
        for start, end in sentence.words:
            words.append(sentence.text[start:end])
            follows_space.append(start == 0 or sentence.text[start - 1].isspace())
    shape_hashes = {word: _shape_hashes(word) for word in set(words)}
    shapes = torch.tensor([shape_hashes[word] for word in words])
    is_alphanumeric = torch.tensor([word[0].isalnum() for word in words])
    return WordFeatures(vectors, shapes, torch.tensor(follows_space), is_alphanumeric, source)


def _encode(
    encoder: Encoder, sentences: Sequence[Sentence], settings: SpanProbeSettings
) -> tuple[Tensor, SourcePosteriors | None]:
    def embed(pooling: WordPooling) -> Tensor:
        return torch.cat(encoder.embed_words(sentences, pooling)).unflatten(1, (-1, encoder.size))

    depths = tuple(tuple(layer / LAYER_SCALE for layer in group) for group in settings.layer_groups)
    if not encoder.adapter:
        return embed(WordPooling(layer_groups=depths) if settings.inner_layers else MEAN_OF_TOKENS), None
    # The source's head reads the last layer, which is pooled in the same pass, as one more group.
    groups = depths if settings.inner_layers else LAST_LAYER.layer_groups
    vectors = embed(WordPooling(layer_groups=groups + LAST_LAYER.layer_groups))
    return vectors[:, :-1], source_posteriors(encoder.adapter.head, vectors[:, -1])


def word_shape(word: str) -> str:
    """`Quill` gives `Xxx`, and `2021` gives `0000`: only a number keeps its length."""
    shape = "".join(map(_character_shape, word))
    return shape[:_LONGEST_NUMBER] if word.isdigit() else _REPEATS.sub(r"\1\1", shape)


def _character_shape(character: str) -> str:
    if character.isdigit():
        return "0"
    if character.isupper():
        return "X"
    return "x" if character.isalpha() else character


def _shape_hashes(word: str) -> list[int]:
    shape = word_shape(word)
    return [zlib.crc32(text.encode(errors="replace")) % SHAPE_BUCKETS for text in (shape, f"^{shape[0]}")]
