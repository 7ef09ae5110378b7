"""The Prototypical Network with pair-wise embedding and dependency transfer (Hou et al. 2020).

The query is encoded beside every support sentence. A query word is the mean of its vectors, the prototypes come from
the same pairs, and an emission is their scaled dot product. A CRF with learned abstract transitions decodes them.
"""

import logging
import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from fewshot.encoders.base import Encoder
from fewshot.encoders.transformer import TransformerEncoder
from fewshot.encoders.windows import Window
from fewshot.errors import FewshotError
from fewshot.models.base import TrainingData, empty_buffer
from fewshot.models.crf import IMPOSSIBLE, LinearChainCRF
from fewshot.models.tagging.base import (
    SequenceTagger,
    TaggedSentence,
    TaggerSettings,
    sentences_and_tags,
    tagged_sentences,
)
from fewshot.models.tagging.protonet import compute_prototypes
from fewshot.models.tagging.transitions import ABSTRACT_TRANSITIONS, abstract_transitions
from fewshot.text.sentences import Sentence

log = logging.getLogger(__name__)
# What is learned is one vector: a score for each abstract transition, and then these three.
_END_O, _END_I, _LOG_SCALE = range(ABSTRACT_TRANSITIONS, ABSTRACT_TRANSITIONS + 3)


class PairedProtoNetSettings(TaggerSettings):
    """See conf/model/protonet_pd.yaml."""

    save_support: bool


class PairedProtoNet(SequenceTagger):
    """It reads its support again for every query, so it is saved only if the user agrees to save that text."""

    settings: PairedProtoNetSettings

    def _build(self) -> None:
        self.head = PairedPrototypeHead(self.encoder, self.tags)

    def _fit(self, data: TrainingData) -> None:
        if "pd_scores" not in self.encoder.source:
            log.warning("This encoder is not from source_protonet_pd, so protonet_pd has no learned transitions.")
        scores = torch.as_tensor(self.encoder.source.get("pd_scores", untrained_scores(self.encoder)))
        self.head.fit(tagged_sentences(data.support, self.classes, self.settings.scheme), scores)

    def emissions(self, sentences: Sequence[Sentence]) -> Tensor:
        """[words, tags]: scaled dot products with the prototypes."""
        return torch.cat([self.head(sentence) for sentence in sentences])

    def crf(self) -> LinearChainCRF:
        """The learned transitions, on the target's tags."""
        return copied_crf(self.head.learned_scores, self.tags)

    def why_not_saved(self) -> str | None:
        """Without its support it can do nothing."""
        if self.settings.save_support:
            return None
        return f"A saved {self.name} would hold its support's text; model.save_support=true allows that."


class PairedPrototypeHead(nn.Module):
    """Keeps the support's tokens, from which its text can be read."""

    def __init__(self, encoder: Encoder, tags: Sequence[str]) -> None:
        super().__init__()
        if not isinstance(encoder, TransformerEncoder):
            raise FewshotError("Pair-wise embedding needs a transformer; choose another plm than the BiLSTM.")
        self.encoder = encoder
        self.tags = tags
        self.learned_scores = empty_buffer()
        self.support_token_ids = empty_buffer()  # [tokens of all the windows]
        self.support_word_ranges = empty_buffer()  # [support words, 2], each within its window
        self.support_window_sizes = empty_buffer()  # [windows, 2]: tokens and words
        self.support_targets = empty_buffer()  # [support words, tags], one-hot

    def fit(self, support: Sequence[TaggedSentence], learned_scores: Tensor) -> None:
        """Tokenise these sentences, to be paired with each query."""
        sentences, tags = sentences_and_tags(support)
        windows = self.encoder.tokenizer.word_windows(sentences, paired=True)
        self.learned_scores = learned_scores
        self.support_token_ids = torch.tensor([token for window in windows for token in window.token_ids])
        self.support_word_ranges = torch.cat([torch.tensor(window.word_ranges) for window in windows])
        self.support_window_sizes = torch.tensor([[len(w.token_ids), len(w.word_ranges)] for w in windows])
        self.support_targets = F.one_hot(tags, len(self.tags))

    def forward(self, query: Sentence) -> Tensor:
        """[words, tags]: the emissions of one sentence."""
        scale = self.learned_scores[_LOG_SCALE].exp()
        emissions = []
        for query_vectors, support_vectors in self.encoder.embed_word_pairs(query, self._support_windows()):
            prototypes, tag_mask = compute_prototypes(support_vectors, self.support_targets)
            with torch.autocast(query_vectors.device.type, enabled=False):
                emissions.append(scale * query_vectors @ prototypes.T + tag_mask)
        return torch.cat(emissions)

    def _support_windows(self) -> list[Window]:
        if not len(self.support_window_sizes):
            raise FewshotError("This model was saved without its support; use it as the plm.name of protonet_pd.")
        token_counts, word_counts = self.support_window_sizes.T.tolist()
        token_ids = self.support_token_ids.split(token_counts)
        word_ranges = self.support_word_ranges.split(word_counts)
        return [Window(0, ids.tolist(), ranges.numpy()) for ids, ranges in zip(token_ids, word_ranges, strict=True)]


def untrained_scores(encoder: Encoder) -> Tensor:
    """Every transition is alike, and dot products are scaled as in attention."""
    scores = torch.zeros(_LOG_SCALE + 1)
    scores[_LOG_SCALE] = -0.5 * math.log(encoder.size)
    return scores


def copied_crf(learned_scores: Tensor, tags: Sequence[str]) -> LinearChainCRF:
    """Each abstract transition's score is copied, not divided, onto its concrete transitions."""
    with_forbidden = F.pad(learned_scores[:ABSTRACT_TRANSITIONS], (0, 1), value=IMPOSSIBLE)
    scores = with_forbidden[abstract_transitions(tags)]
    end = learned_scores[[_END_O if tag == "O" else _END_I for tag in tags]]
    return LinearChainCRF(start=scores[0], transitions=scores[1:], end=end)
