"""The library's `Redactor`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace as with_fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fewshot.data.formats.labels import as_text
from fewshot.data.in_memory import from_texts
from fewshot.deid.dates import usual_order
from fewshot.deid.detection import Detection
from fewshot.deid.key import Key
from fewshot.deid.replacement import Redacted, mask, with_surrogates
from fewshot.deid.settings import RedactionSettings, word_list
from fewshot.documents import as_list
from fewshot.encoders.hardware import choose_hardware
from fewshot.errors import FewshotError

if TYPE_CHECKING:
    from fewshot.api import Tagger

Words = list[str] | tuple[str, ...] | set[str] | str | Path


class Redactor:
    """Hides HIPAA Safe Harbor's identifiers in English notes, with no training. It certifies nothing.

    Args:
        tagger: A fitted `Tagger` of your own, whose finds add to the built-in ones.
        caution: From 0 to 1. A higher one misses less, and hides more other text.
        keep_words: Words and phrases to leave, or a file with one on each line.
        hide_words: Likewise, those to hide wherever they stand.
        detector: A token-classification checkpoint, by its Hub id or folder, as a further detector.
        replace: mask, or surrogate for realistic stand-ins and shifted dates.
        key: The file of the surrogates' secret, made if there is none. With None, it lasts as this object does.
        date_order: mdy or dmy, for shifting a date such as 03/04/21. None goes by the other dates of each call.
        precision: auto, fp32 or bf16.
        device: auto, cpu, cuda, cuda:N or mps.
    """

    def __init__(
        self,
        tagger: "Tagger | None" = None,
        *,
        caution: float = 0.5,
        keep_words: Words = (),
        hide_words: Words = (),
        detector: str | Path | None = None,
        replace: str = "mask",
        key: str | Path | None = None,
        date_order: str | None = None,
        precision: str = "auto",
        device: str = "auto",
    ) -> None:
        self.settings = RedactionSettings.parse(
            {
                "caution": caution,
                "keep_words": word_list(keep_words, "keep_words"),
                "hide_words": word_list(hide_words, "hide_words"),
                "detector": detector and str(detector),
                "replace": replace,
                "date_order": date_order,
            }
        )
        if replace == "mask" and (key or date_order):
            raise FewshotError("key and date_order apply only with replace='surrogate'; add that, or remove them.")
        if tagger is not None and not hasattr(tagger, "model_"):
            raise FewshotError("tagger must be a fitted Tagger; open a saved one with fewshot.load.")
        self._key = Key.from_file(Path(key).expanduser()) if key else Key()
        model = None if tagger is None else tagger.model_.without_cache()
        self._detection = Detection(self.settings, choose_hardware(precision, device), model)

    def redact(
        self,
        texts: Iterable[str | None],
        patients: Iterable[Any] | None = None,
        identifiers: Iterable[Mapping[str, Any]] | None = None,
    ) -> list[Redacted]:
        """Each text without its identifiers, as `.text`, and where they stood in the original, as `.spans`.

        Args:
            patients: Each text's patient, whose notes share their surrogates and their date shift.
            identifiers: For each text, what you know, as in `{"name": "Ada Quill", "mrn": 4471902}`.
        """
        documents = from_texts(texts)
        if patients is not None:
            groups = _one_each(patients, len(documents), "patients")
            documents = [with_fields(one, group=as_text(group)) for one, group in zip(documents, groups, strict=True)]
        known = None if identifiers is None else _one_each(identifiers, len(documents), "identifiers")
        if not all(isinstance(values, Mapping) for values in known or ()):
            raise FewshotError("Each of the identifiers must be a dict, as in {'name': 'Ada Quill'}.")
        pairs = list(zip(documents, self._detection.detect(documents, known), strict=True))
        if self.settings.replace == "mask":
            return [mask(document.text, detected.spans) for document, detected in pairs]
        order = self.settings.date_order or usual_order(document.text for document in documents)
        return [with_surrogates(document, detected.spans, self._key, order) for document, detected in pairs]

    def pseudonym(self, patient: Any) -> str:
        """What stands for a patient's id under this key, as in the output of `fewshot redact`."""
        return self._key.pseudonym(as_text(patient) or "")


def _one_each(values: Iterable[Any], count: int, what: str) -> list[Any]:
    listed = as_list(values, what)
    if len(listed) != count:
        raise FewshotError(f"There are {count} texts but {len(listed)} {what}; give one for each text.")
    return listed
