"""A saved model is never scored on rows that it was trained on."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from fewshot.data.fingerprints import FEWEST_UNDATED_WORDS, Fingerprint, fingerprints_of
from fewshot.data.splits import Overlap, find_overlap
from fewshot.documents import Document
from fewshot.errors import FewshotError
from fewshot.models.base import Model


def drop_training_rows(test: Sequence[Document], model: Model) -> tuple[list[Document], dict[str, int] | None]:
    """The test rows that are new to the model, and how many others there were, by cause.

    The counts are None for a model that was saved without fingerprints.
    """
    if "training_rows" not in model.metadata:
        return list(test), None
    trained_on = [Fingerprint.parse(row) for row in model.metadata["training_rows"]]
    fingerprints = fingerprints_of(test)
    overlaps = find_overlap(fingerprints, trained_on)
    if model.task == "spans":  # a tagger learns sentence by sentence, so an excerpt is as well known as its note
        known_sentences = {sentence for row in trained_on for sentence in row.sentences.tolist()}
        for row, fingerprint in enumerate(fingerprints):
            if overlaps[row] is None and _is_excerpt(fingerprint, known_sentences):
                overlaps[row] = "same_text"

    unseen = [document for document, overlap in zip(test, overlaps, strict=True) if overlap is None]
    if not unseen:
        raise FewshotError(
            f"The model was trained on all {len(test)} test rows, or on their near-copies or patients, so none is left "
            "to score; give data.test other patients' notes. Training without data.test gives a cross-validated score."
        )
    counts = Counter(overlaps)
    return unseen, {cause: counts[cause] for cause in get_args(Overlap)}


def _is_excerpt(fingerprint: Fingerprint, known_sentences: set[int]) -> bool:
    has_enough_words = fingerprint.sentence_lengths.sum() >= FEWEST_UNDATED_WORDS
    return has_enough_words and known_sentences.issuperset(fingerprint.sentences.tolist())
