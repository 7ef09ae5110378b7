"""Tools count characters in different ways. Here offsets are checked against their quotes, and converted."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from fewshot.data.formats.decoding import BOM
from fewshot.data.formats.labels import as_text
from fewshot.documents import Offsets
from fewshot.errors import FewshotError

RECOUNTED = "texts whose offsets counted emoji, accents, line ends or a byte-order mark another way, mended"

Widths = dict[str, int]  # how much each character adds to an offset, where that is not 1


class Mention(NamedTuple):
    """An entity as a file has it: in one fragment or several, and perhaps with a copy of its text."""

    fragments: Sequence[tuple[Any, Any]]
    label: Any
    quote: str | None = None


def whole_offsets(span: Sequence[Any], where: str, number: int) -> Offsets:
    """The first two items of `span`, as integers."""
    try:
        start, end = (int(as_text(offset).removesuffix(".0")) for offset in span[:2])
    except ValueError:
        raise FewshotError(f"{where}: span {number} needs whole numbers as its start and end.") from None
    return start, end


def with_whole_offsets(mentions: Sequence[Mention], where: str) -> list[Mention]:
    """The mentions with integers for offsets that a file may hold as text."""
    converted = []
    for number, mention in enumerate(mentions, 1):
        fragments = [whole_offsets(fragment, where, number) for fragment in mention.fragments]
        converted.append(mention._replace(fragments=fragments))
    return converted


def aligned_to_quotes(text: str, mentions: list[Mention], where: str) -> list[Mention]:
    """The mentions under the first way of counting in which each one's offsets hold its quote."""
    misquoted = [number for number, mention in enumerate(mentions, 1) if not holds_quote(text, mention)]
    if not misquoted:
        return mentions
    for candidate in _every_recount(text, mentions):
        if all(holds_quote(text, mention) for mention in candidate):
            return candidate
    raise FewshotError(
        f"{where}: the offsets of span {misquoted[0]} do not hold the text that it quotes; "
        "use the text as it was when annotated, or mend the offsets."
    )


def holds_quote(text: str, mention: Mention) -> bool:
    """Whether the mention's offsets hold the text that it quotes, if it quotes any."""
    if not mention.quote:
        return True
    found = _letters("".join(text[start:end] for start, end in mention.fragments))
    # Label Studio quotes a line break as a backslash and an n.
    return found in (_letters(mention.quote), _letters(mention.quote.replace("\\n", "")))


def _every_recount(text: str, mentions: list[Mention]) -> Iterator[list[Mention]]:
    """The mentions as other tools may have meant them: in UTF-16 units or UTF-8 bytes, or with other line ends."""
    letters = set(text)
    composed = {letter: 0 for letter in letters if unicodedata.combining(letter)}
    utf8 = {letter: len(letter.encode(errors="replace")) for letter in letters if not letter.isascii()}
    utf16 = utf16_widths(text)
    units = [{}, *filter(None, [utf16, composed, utf16 | composed, utf8])]
    line_ends: list[Widths] = [{}, {"\r": 0}, {"\r": 0, "\n": 2}]
    for unit, line_end, lost_bom in product(units, line_ends, (False, True)):
        candidate = recounted(text, mentions, {BOM: 0} | line_end | unit, lost_bom=lost_bom)
        if candidate:
            yield candidate


def recounted(text: str, mentions: list[Mention], widths: Widths, *, lost_bom: bool = False) -> list[Mention] | None:
    """The mentions converted from the count that `widths` describes, or None if one lies outside the text."""
    positions = [0] if lost_bom else []  # in `text`, for each offset of that count
    for position, letter in enumerate(text):
        positions += [position] * widths.get(letter, 1)
    positions.append(len(text))
    converted = []
    for mention in mentions:
        if not all(0 <= offset < len(positions) for fragment in mention.fragments for offset in fragment):
            return None
        fragments = [(positions[start], positions[end]) for start, end in mention.fragments]
        converted.append(mention._replace(fragments=fragments))
    return converted


def utf16_widths(text: str) -> Widths:
    """JavaScript, and so every annotation tool in a browser, counts an emoji twice."""
    return {letter: 2 for letter in set(text) if letter > "\uffff"}


def _letters(text: str) -> str:
    """Without white space, since a quote in brat or XML cannot hold a line break."""
    return unicodedata.normalize("NFC", "".join(text.split()))
