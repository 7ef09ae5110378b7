"""What the tagging probe knows of a word: its vector and its shape."""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from fewshot.encoders.base import Encoder, View
from fewshot.text.sentences import Sentence

# Middle layers know a word's kind and upper ones its role. The last quarter adds little, and is never run.
LAYERS = View(blocks=((3 / 12, 4 / 12, 5 / 12), (7 / 12, 8 / 12, 9 / 12)))
SPACE = ("mean", "axes", "shape_codes", "shape_mean")
_FEWEST_COMPONENTS, _MOST_COMPONENTS, _SHAPE_SIZE = 128, 384, 48
_SHAPE_CODES = F.normalize(torch.randn(1024, _SHAPE_SIZE, generator=torch.Generator().manual_seed(0)))


class Words(NamedTuple):
    """The words of some sentences, one after another."""

    vectors: Tensor  # [words, blocks, size]
    shapes: Tensor  # [words, 2]: buckets of the shape and of its first character
    spaced: Tensor  # [words]: whether white space comes before it
    plain: Tensor  # [words]: whether it is made of letters or digits


def read_words(encoder: Encoder, sentences: Sequence[Sentence], view: View) -> Words:
    vectors = torch.cat(encoder.words(sentences, view)).unflatten(1, (-1, encoder.size))
    facts = [(*_spelled(s.text[a:b]), a == 0 or s.text[a - 1].isspace()) for s in sentences for a, b in s.words]
    table = torch.tensor(facts, dtype=torch.long).T.contiguous()
    return Words(vectors, table[:2].T, table[3] > 0, table[2] > 0)


@lru_cache(maxsize=1 << 15)
def _spelled(word: str) -> tuple[int, int, bool]:
    kinds = "".join("0" if c.isdigit() else "X" if c.isupper() else "x" if c.isalpha() else c for c in word)
    shape = kinds[:8] if word.isdigit() else re.sub(r"(.)\1+", r"\1\1", kinds)
    whole, initial = (zlib.crc32(text.encode(errors="replace")) % len(_SHAPE_CODES) for text in (shape, f"^{shape[0]}"))
    return whole, initial, word[0].isalnum()


def fit_space(words: Words, shape_weight: float, mentions: int) -> dict[str, Tensor]:
    """The tensors that `place` needs: standardisation, principal components and the shapes' codes."""
    mean, variance = words.vectors.mean(0), words.vectors.var(0, correction=0)
    # Few words give unsteady deviations, so they are drawn toward the typical one.
    spread = (variance + variance.median(1, keepdim=True).values * 20 / len(words.vectors) + 1e-8).sqrt()
    sample = ((words.vectors[:: 1 + len(words.vectors) // 8000] - mean) / spread).transpose(0, 1)
    axes = torch.linalg.eigh(sample.mT @ sample).eigenvectors.flip(2)
    components = min(max(3 * mentions, _FEWEST_COMPONENTS), _MOST_COMPONENTS)  # more labels can use more detail
    # With few words, their own components would leave out most of what other words differ in.
    axes = axes[:, :, :components] if len(words.vectors) >= 2000 else axes
    space = {"mean": mean, "axes": axes / spread[:, :, None], "shape_codes": shape_weight * _SHAPE_CODES}
    return space | {"shape_mean": space["shape_codes"][words.shapes].sum(1).mean(0)}


def place(words: Words, space: dict[str, Tensor]) -> Tensor:
    """[words, features]. The last feature is a constant, for the heads' intercepts."""
    blocks = F.normalize(torch.einsum("wbd,bdc->wbc", words.vectors - space["mean"], space["axes"]), dim=2)
    shapes = (space["shape_codes"][words.shapes].sum(1) - space["shape_mean"]) / 2**0.5
    return F.pad(F.normalize(torch.cat([blocks.flatten(1), shapes], dim=1)), (0, 1), value=1)


def pair_features(words: Words, features: Tensor) -> Tensor:
    """[words, features]: each word with the one before it, for deciding whether an entity runs on between them."""
    before = features.roll(1, 0)
    likeness = 2 * (features * before)[:, :-1].sum(1) - 0.5
    between = torch.stack([likeness, 0.5 - words.spaced.float(), 0.5 * (words.plain & words.plain.roll(1))], dim=1)
    return torch.cat([1.4 * features[:, :-1], 1.4 * before[:, :-1], between, features[:, -1:]], dim=1)
