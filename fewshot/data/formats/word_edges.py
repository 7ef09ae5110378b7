"""Offsets that quote nothing are checked against the edges of words, over a whole file.

One span proves little: "smoker" may rightly cut "nonsmoker", and a shifted span may land on another word. But a tool
counts in one way throughout a file, and a wrong count cuts words all through it.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fewshot.data.formats.decoding import BOM
from fewshot.data.formats.offsets import RECOUNTED, Mention, recounted, utf16_widths
from fewshot.data.formats.tally import Changes
from fewshot.errors import FewshotError

# Two letters or two digits. "20|mg" is a fair place for a span to end, and so is any place in unspaced scripts.
_WITHIN_WORD = re.compile(r"[^\W\d_\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{2}|\d\d")
_COMBINING_ACCENTS = "".join(map(chr, range(0x300, 0x370)))  # macOS may part them from their letters
_COUNTED_DIFFERENTLY = re.compile(f"[\r{BOM}{_COMBINING_ACCENTS}\U00010000-\U0010ffff]")
_TOLERATED_CUTS = 0.25  # of a file's spans


class AnnotatedText(NamedTuple):
    """A text, and its mentions with whole numbers as their offsets."""

    where: str
    text: str
    mentions: list[Mention]


class Count(NamedTuple):
    """One way in which tools count characters."""

    utf16: bool = False  # an emoji is two, as in every browser
    uncounted: str = ""  # such as the CR of a Windows line end


def aligned_to_words(texts: Sequence[AnnotatedText], changes: Changes, *, in_utf16: bool) -> list[AnnotatedText]:
    """The texts under the count that puts most spans exactly on words; refused if many still cut one.

    A tie goes to Python's count or, if the file's tool is known to count `in_utf16`, to that.
    """
    omissions = ("", "\r", BOM, _COMBINING_ACCENTS)
    counts = [Count(utf16, uncounted) for uncounted in omissions for utf16 in (in_utf16, not in_utf16)]
    if not any(_COUNTED_DIFFERENTLY.search(item.text) for item in texts):
        counts = [Count()]
    readings = ([_converted(item, count) for item in texts] for count in counts)
    best = max(readings, key=lambda reading: sum(map(_fitting_spans, reading)))
    changes[RECOUNTED] += sum(item != as_given for item, as_given in zip(best, texts, strict=True))

    cuts = [item.where for item in best for mention in item.mentions if _cuts_word(item.text, mention)]
    total = sum(len(item.mentions) for item in best)
    if len(cuts) > _TOLERATED_CUTS * total:
        raise FewshotError(
            f"{cuts[0]}: a span cuts a word, as {len(cuts)} of the file's {total} do; count characters from 0 with "
            'the end excluded or, if they are meant so, give each span its "text".'
        )
    changes["spans that start or end inside a word"] += len(cuts)
    return best


def _converted(item: AnnotatedText, count: Count) -> AnnotatedText:
    if count == Count() or not item.mentions or not _COUNTED_DIFFERENTLY.search(item.text):
        return item
    widths = dict.fromkeys(count.uncounted, 0)
    if count.utf16:
        widths |= utf16_widths(item.text)
    if widths.keys().isdisjoint(item.text):
        return item
    return item._replace(mentions=recounted(item.text, item.mentions, widths) or item.mentions)


def _fitting_spans(item: AnnotatedText) -> int:
    fitting = 0
    for mention in item.mentions:
        ((start, end),) = mention.fragments
        entity = item.text[start:end]
        is_trim = 0 <= start < end <= len(item.text) and entity == entity.strip()
        fitting += is_trim and not _cuts_word(item.text, mention)
    return fitting


def _cuts_word(text: str, mention: Mention) -> bool:
    ((start, end),) = mention.fragments
    return any(0 < offset < len(text) and _WITHIN_WORD.match(text, offset - 1) for offset in (start, end))
