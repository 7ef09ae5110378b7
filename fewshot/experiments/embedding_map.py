"""A t-SNE map of an encoder's word vectors, as in the StructShot paper's Figure 3."""

import logging
import random
from collections.abc import Sequence
from pathlib import Path

import torch

from fewshot.documents import Document
from fewshot.encoders.base import FIRST_TOKEN, Encoder
from fewshot.records import MAP, job_output
from fewshot.storage import write_json
from fewshot.text.sentences import sentences_of
from fewshot.text.tags import tags_from_spans

log = logging.getLogger(__name__)
_WORDS, _ENTITY_WORDS, _FEWEST = 1500, 1100, 4


def write_map(encoder: Encoder, documents: Sequence[Document], folder: Path) -> None:
    """Every encoder gets the same words of the same documents. The file holds their places and types, and no text."""
    from sklearn.manifold import TSNE  # few jobs need it

    words = [
        (sentence, position, None if tag == "O" else tag[2:])
        for document in documents
        if document.spans is not None
        for sentence in sentences_of(document)
        for position, tag in enumerate(tags_from_spans(sentence.offsets, document.spans, "io"))
    ]
    if len(words) < _FEWEST:
        log.warning("map=true needs documents with spans; no map was made.")
        return
    random.Random(0).shuffle(words)
    entities = [word for word in words if word[2] is not None][:_ENTITY_WORDS]
    chosen = entities + [word for word in words if word[2] is None][: _WORDS - len(entities)]
    sentences = list(dict.fromkeys(sentence for sentence, *_ in chosen))
    vectors = dict(zip(sentences, encoder.embed_words(sentences, FIRST_TOKEN), strict=True))
    points = torch.stack([vectors[sentence][position] for sentence, position, _ in chosen]).float()
    # Cosine, since that is what the taggers compare.
    tsne = TSNE(perplexity=min(30, (len(chosen) - 1) / 3), metric="cosine", random_state=0)
    x, y = tsne.fit_transform(points.numpy()).astype(float).round(2).T.tolist()
    with job_output(folder, MAP).replacing() as draft:
        write_json(draft, {"x": x, "y": y, "type": [entity_type for *_, entity_type in chosen]})
