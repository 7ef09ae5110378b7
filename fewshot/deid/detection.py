"""Every source of finds, and which of them yields to which."""

import logging
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from fewshot.chunking import chunked
from fewshot.deid.categories import AGES, OTHER, category_of
from fewshot.deid.detector import ADAPTER, Detector, Reading, probability, threshold_at
from fewshot.deid.guards import Guards
from fewshot.deid.known import find_known
from fewshot.deid.language import is_english
from fewshot.deid.overlaps import merge_overlaps, offsets_of, whole_words, without
from fewshot.deid.patterns import patterns, plain
from fewshot.deid.phrases import find_phrases, phrase_of
from fewshot.deid.repeats import STRONG, find_repeats
from fewshot.deid.settings import RedactionSettings
from fewshot.documents import Document, Span
from fewshot.encoders.checkpoint import find_checkpoint, needs_download
from fewshot.encoders.hardware import Hardware
from fewshot.encoders.token_classifier import TokenClassifier
from fewshot.errors import FewshotError
from fewshot.models.base import Model
from fewshot.models.tagging.base import SequenceTagger

log = logging.getLogger(__name__)
LISTED = "REDACTED"  # the label of a word in `hide_words`
_REMEDY = "Run `fewshot redact` with no checkpoint on a machine with a network, and copy its Hugging Face cache here."
_GAP = 2  # characters between finds that adjoin, as in "Dr. Quill"
_CHUNK_CHARACTERS = 400_000  # bounds the memory, however many the notes
_SHORTEST_PATIENT_ID = 5  # characters; a shorter one, such as 12, would be found in every note


class Detected(NamedTuple):
    """What is to be hidden in one note."""

    spans: list[Span]
    read_by_detector: bool  # the built-in one


class Detection:
    """The built-in detector and patterns, with whatever the user adds: a tagger, a checkpoint and word lists."""

    def __init__(self, settings: RedactionSettings, hardware: Hardware, tagger: Model | None = None) -> None:
        if tagger is not None and not isinstance(tagger, SequenceTagger):
            raise FewshotError("Redaction needs a model that was trained on spans; this one is a classifier.")
        self.settings = settings
        self.tagger = tagger
        self.detector = _detector_beside(tagger, hardware) if tagger else _open_detector(hardware)
        self.further = TokenClassifier(settings.detector, hardware) if settings.detector else None
        self._to_keep = {phrase_of(words): Span(0, 0, "") for words in settings.keep_words}
        self._to_hide = {phrase_of(words): Span(0, 0, LISTED) for words in settings.hide_words}

    def detect(self, documents: Sequence[Document], known: Sequence[Mapping[str, Any]] | None = None) -> list[Detected]:
        """`known` has, for each document, the identifiers that the user knows, by their columns' names."""
        rows = zip(documents, known or [{}] * len(documents), strict=True)
        chunks = chunked(rows, lambda row: len(row[0].text), _CHUNK_CHARACTERS)
        return [detected for chunk in chunks for detected in self._detect(*zip(*chunk, strict=True))]

    def _detect(self, documents: Sequence[Document], known: Sequence[Mapping[str, Any]]) -> list[Detected]:
        texts, caution = [document.text for document in documents], self.settings.caution
        # On another language the detector would hide ordinary words, so there it gives way to the user's tagger.
        to_read = list(dict.fromkeys(text for text in texts if self.tagger is None or is_english(text)))
        readings = dict(zip(to_read, self.detector.read(to_read, caution), strict=True)) if self.detector else {}
        nothing: list[Sequence[Span]] = [()] * len(texts)
        tagged = self.tagger.redaction_candidates(documents) if self.tagger else nothing
        further = self.further.find(texts, probability(threshold_at(caution))) if self.further else nothing

        detected = []
        for row, document in enumerate(documents):
            text = document.text
            reading = readings.get(text, Reading([], set()))
            values = dict(known[row])
            patient = document.group or ""
            if len(patient) >= _SHORTEST_PATIENT_ID and not patient.isalpha():  # one word may be a study's arm
                values = {"patient": patient} | values
            given = [*find_known(text, values), *find_phrases(text, self._to_hide)]
            spans = resolve(
                text,
                given=given,
                tagged=tagged[row],
                annotated=self.tagger.classes if self.tagger else (),
                found=[*reading.finds, *further[row]],
                ordinary=reading.ordinary,
                kept=list(find_phrases(text, self._to_keep)),
            )
            detected.append(Detected(spans, text in readings))
        return detected


def resolve(
    text: str,
    *,
    given: Sequence[Span] = (),
    tagged: Sequence[Span] = (),
    annotated: Sequence[str] = (),
    found: Sequence[Span] = (),
    ordinary: Set[int] = frozenset(),
    kept: Sequence[Span] = (),
) -> list[Span]:
    """The spans to hide: these finds, those of the patterns, and the repeats of the strong ones.

    Args:
        given: What the user knows or listed. It is hidden whatever else is said of it.
        tagged: The finds of her tagger.
        annotated: The types that it was taught.
        found: Those of the other models.
        ordinary: The characters of words that the built-in detector is sure are no identifier.
        kept: The words that she wants kept. A find that holds other words too is still hidden whole.
    """
    guards, to_keep = Guards(text), offsets_of(kept)

    def unless_kept(spans: Iterable[Span]) -> list[Span]:
        return [span for span in spans if any(without(text, span, to_keep))]

    taught = {category_of(label) for label in (*annotated, *(find.label for find in tagged))}
    firm, weak = _pattern_finds(text, taught)
    firm = unless_kept(firm)
    ordinary = ordinary - guards.yielded(taught)  # the detector was taught to leave those
    others = offsets_of([*found, *firm])
    credible = [find for find in tagged if _is_credible(text, find, ordinary, others)]
    finds = unless_kept([*guards.apply(credible, taught), *guards.apply(found)])

    # A guard drops a weak pattern's find or leaves it, but never cuts it.
    unguarded = offsets_of(guards.apply(weak))
    weak = [find for find in unless_kept(weak) if not unguarded.isdisjoint(range(find.start, find.end))]
    repeats = unless_kept(guards.apply(find_repeats(text, [*finds, *firm], ordinary), taught))

    # A firm pattern knows its kind and its extent, so it is cut out of a find of another kind.
    exact = whole_words(text, [*firm, *given], compounds=False)
    claimed = {offset: category_of(span.label) for span in exact for offset in range(span.start, span.end)}
    parts: list[Span] = []
    for find in whole_words(text, [*finds, *weak, *repeats]):
        own = category_of(find.label)
        foreign = {offset for offset in range(find.start, find.end) if own not in (claimed.get(offset, own), OTHER)}
        parts += without(text, find, foreign) if foreign else [find]
    return merge_overlaps([*parts, *exact])


def _pattern_finds(text: str, taught: Set[str]) -> tuple[list[Span], list[Span]]:
    """Those of the firm patterns, and those of the weak ones."""
    firm: list[Span] = []
    weak: list[Span] = []
    plain_text = plain(text)
    for pattern in patterns("identifiers"):
        if pattern.only_if and pattern.only_if not in taught:
            continue
        (weak if pattern.weak else firm).extend(Span(*match, pattern.label) for match in pattern.find(plain_text))
    return firm, weak


def _is_credible(text: str, find: Span, ordinary: Set[int], others: Set[int]) -> bool:
    """A tagger's weak find of an identifier is not, if it stands alone and the detector is sure of all its words."""
    if find.score >= STRONG or category_of(find.label) in (OTHER, AGES):
        return True
    adjoins_another = not others.isdisjoint(range(find.start - _GAP, find.end + _GAP))
    return adjoins_another or any(without(text, find, ordinary))


def _open_detector(hardware: Hardware) -> Detector:
    try:
        return Detector(find_checkpoint(ADAPTER), hardware)
    except FewshotError:
        if not needs_download(ADAPTER):
            raise
        raise FewshotError(f"The built-in detector's encoder could not be downloaded. {_REMEDY}") from None


def _detector_beside(tagger: Model, hardware: Hardware) -> Detector | None:
    """A tagger can do without it, as it must on a machine with no network."""
    if needs_download(ADAPTER):
        is_in_a_folder = Path(tagger.encoder.checkpoint.name).is_absolute()  # so its user has asked for no download
        if is_in_a_folder or not _downloads(hardware):
            log.warning(
                "The built-in detector's encoder is not here: only your tagger and the patterns redact. %s", _REMEDY
            )
            return None
    return _open_detector(hardware)


@lru_cache(maxsize=1)  # behind a firewall, each try would wait for its timeout
def _downloads(hardware: Hardware) -> bool:
    try:
        _open_detector(hardware)
    except FewshotError:
        return False
    return True
